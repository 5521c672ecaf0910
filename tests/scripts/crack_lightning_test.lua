-- Lightning against the physics that it stands for.
local craze = require "craze"
local crossings = require "crossings"
local expect = require "expect"
local fracture = require "fracture"
local plane = require "plane"

local MIDDLE = fracture.MIDDLE
local grow, mean, figure = fracture.grow, fracture.mean, fracture.figure

expect.test("lightning: at eta 1 its dimension is 1.7, with no preferred direction", function()
  local disc, slopes, waves = craze.circle(MIDDLE, 50), {}, {}
  local radii, total, seeds = { 4, 5.66, 8, 11.3, 16, 22.6 }, 0, expect.seeds(12, 200)
  for seed = 1, seeds do
    local masses = {}
    local lines = grow("lightning", { within = disc, eta = 1, seed = seed }).lines
    for _, s in ipairs(crossings.segments { lines }) do
      local dx, dy, x, y = s[3] - s[1], s[4] - s[2], (s[1] + s[3]) / 2 - 50, (s[2] + s[4]) / 2 - 50
      local length, reach = math.sqrt(dx * dx + dy * dy), math.sqrt(x * x + y * y)
      for i, radius in ipairs(radii) do
        masses[i] = (masses[i] or 0) + (reach <= radius and length or 0)
      end
      -- A lattice would show as a harmonic in the links' headings, or in the arms' bearings.
      for k, angle in ipairs { math.atan(dy, dx), math.atan(y, x) } do
        for _, n in ipairs { 1, 2, 4, 6, 8 } do
          local wave = waves[k * 10 + n] or { 0, 0 }
          wave[1], wave[2] =
            wave[1] + length * math.cos(n * angle), wave[2] + length * math.sin(n * angle)
          waves[k * 10 + n] = wave
        end
      end
      total = total + length
    end
    local sx, sy, sxx, sxy, n = 0, 0, 0, 0, #radii
    for i, radius in ipairs(radii) do
      local x, y = math.log(radius), math.log(masses[i])
      sx, sy, sxx, sxy = sx + x, sy + y, sxx + x * x, sxy + x * y
    end
    slopes[seed] = (n * sxy - sx * sy) / (n * sxx - sx * sx)
  end
  local strongest = { 0, 0 }
  for key, wave in pairs(waves) do
    strongest[key // 10] =
      math.max(strongest[key // 10], craze.vec(wave[1], wave[2]).length / total)
  end
  figure(
    "dimension %.3f; harmonics: headings %.4f, bearings %.4f",
    mean(slopes),
    table.unpack(strongest)
  )
  expect.near(mean(slopes), 1.7, 0.1)
  -- Chance alone leaves a remainder that falls with the root of the count.
  expect.near(strongest[1], 0, 0.15 / math.sqrt(seeds), "headings")
  expect.near(strongest[2], 0, 0.4 / math.sqrt(seeds), "bearings")
end)

local function widest(cracks) return cracks.lines:sort(-cracks.lines.thickness)[1] end

expect.test("lightning: it spreads until it reaches the outline", function()
  for seed = 1, expect.seeds(2, 200) do
    local nearest = math.huge
    for _, p in ipairs(grow("lightning", { seed = seed }).lines:points()) do
      nearest = math.min(nearest, p[1], p[2], 100 - p[1], 100 - p[2])
    end
    expect.near(nearest, 0, 1, seed)
  end
end)

expect.test("lightning: its widest channel runs from the start to the target", function()
  local point, ground = craze.vec(70, 90), craze.line { { 0, 95 }, { 100, 85 } }
  for seed = 1, expect.seeds(4, 200) do
    local target = seed % 2 == 0 and point or ground
    local cracks = grow("lightning", { at = { 40, 5 }, toward = target, width = 2, seed = seed })
    local main = widest(cracks)
    local tip = main:along(1)
    expect.near((main:along(0) - { 40, 5 }).length, 0, 1e-9, seed)
    local miss = target == point and (tip - point).length
      or plane.distance(plane.edges(ground), tip)
    expect.near(miss, 0, 0.01, seed)
    expect.near(main.thickness, 2, 0.1, seed)
    expect.above(#cracks.lines, 5, seed)
    for _, line in ipairs(cracks.lines) do
      if line.parent > 0 then
        assert(line.thickness < main.thickness, seed)
        assert(line.thickness <= cracks.lines:get(line.parent).thickness, seed)
      end
    end
  end
end)

expect.test("lightning: its widest channel follows a line from end to end", function()
  local guide = craze.line { { 10, 10 }, { 80, 25 }, { 30, 70 }, { 90, 90 } }
  local edges = plane.edges(guide)
  for seed = 1, expect.seeds(2, 200) do
    local cracks = grow("lightning", { along = guide, seed = seed })
    local main = widest(cracks)
    expect.above(#cracks.lines, 5, seed)
    expect.near((main:along(0) - { 10, 10 }).length, 0, 1, seed)
    expect.near((main:along(1) - { 90, 90 }).length, 0, 1, seed)
    for _, point in ipairs(main:points()) do
      expect.near(plane.distance(edges, point), 0, 4, seed)
    end
  end
end)
