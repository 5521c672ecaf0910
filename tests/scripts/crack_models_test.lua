-- Each crack model against the physics that it stands for, and what they do with bad input.
local craze = require "craze"
local expect = require "expect"
local crossings = require "crossings"
local plane = require "plane"

local canvas = craze.canvas { size = { 100, 100 } }
local SQUARE = craze.rect(0, 0, 100, 100)
local MIDDLE = craze.vec(50, 50)
local MODELS = { "walk", "impact", "mud", "substrate", "lightning" }

local function grow(model, options)
  options.within = options.within or SQUARE
  return craze.crack[model](options)
end

local function mean(values)
  assert(#values > 0, "there is nothing to average")
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  return sum / #values
end

local function above(actual, least, note)
  if actual > least then return end
  error(string.format("expected more than %s, got %s (%s)", least, actual, note), 2)
end

local function figure(format, ...) print("# " .. string.format(format, ...)) end

---A field that is `low` on the left half of the square and `high` on the right.
local function halves(low, high)
  return craze.rect(-500, -500, 550, 1100):distance():clamp(0, 1e-6) * ((high - low) * 1e6) + low
end

---The angle, from 0 to 90, at which a crack's end meets each segment of an older one.
local function meeting(point, neighbour, segments, position)
  local best
  for _, s in ipairs(segments) do
    if s.item >= position then break end
    local near = math.abs(s[1] - point[1]) + math.abs(s[2] - point[2]) < 1e-7
      or math.abs(s[3] - point[1]) + math.abs(s[4] - point[2]) < 1e-7
    if near then
      local turn = ((neighbour - point).angle - math.deg(math.atan(s[4] - s[2], s[3] - s[1]))) % 180
      best = math.min(best or 90, turn, 180 - turn)
    end
  end
  return best
end

expect.test("impact: a radial is at most 1.05 times its chord", function()
  local worst, worst_seed = 0, nil
  for seed = 1, expect.seeds(5, 200) do
    local count = 0
    for _, line in ipairs(grow("impact", { energy = (seed % 5) / 4, seed = seed }).lines) do
      if line.radial == 1 then
        local points, length = line:points(), 0
        for i = 2, #points do
          length = length + (points[i] - points[i - 1]).length
        end
        local ratio = length / (points[#points] - points[1]).length
        if ratio > worst then
          worst, worst_seed = ratio, seed
        end
        count = count + 1
      end
    end
    above(count, 4, seed)
  end
  figure("worst chord ratio %.4f", worst)
  expect.near(worst, 1, 0.05, worst_seed)
end)

expect.test("impact: shards grow with their reach, which is the distance from the blow", function()
  local at = craze.vec(45, 55)
  for seed = 1, expect.seeds(3, 200) do
    local shards, quarters = grow("impact", { at = at, seed = seed }).shards:sort "reach", {}
    for i, shard in ipairs(shards) do
      if i % 20 == 0 then expect.near(shard.reach, (shard.centroid - at).length, 1e-9, seed) end
      local quarter = math.ceil(4 * i / #shards)
      quarters[quarter] = quarters[quarter] or {}
      table.insert(quarters[quarter], math.log(shard.area))
    end
    for quarter = 2, 4 do
      above(mean(quarters[quarter]), mean(quarters[quarter - 1]), seed)
    end
  end
end)

local function rays_of(cracks)
  local count = 0
  for _, line in ipairs(cracks.lines:filter(function(line) return line.parent == 0 end)) do
    if line.radial == 1 and (line:along(0) - MIDDLE).length < 1e-9 then count = count + 1 end
  end
  return count
end

expect.test("impact: more energy gives more radials", function()
  for seed = 1, expect.seeds(2, 200) do
    local rays, radials = 0, 0
    for _, energy in ipairs { 0.05, 0.4, 1 } do
      local cracks = grow("impact", { energy = energy, seed = seed })
      above(rays_of(cracks), rays, seed)
      above(cracks.lines.radial:sum(), radials, seed)
      rays, radials = rays_of(cracks), cracks.lines.radial:sum()
    end
  end
end)

expect.test("impact: rays and rings are as asked", function()
  local cracks = grow("impact", { rays = 9, rings = 0, seed = 1 })
  expect.equal(rays_of(cracks), 9)
  expect.equal(cracks.lines.radial:min(), 1)
  expect.equal(grow("impact", { rays = 9, rings = 2, seed = 1 }).lines.radial:min(), 0)
end)

expect.test("impact: a second blow's cracks stop at the first's", function()
  for seed = 1, expect.seeds(2, 200) do
    local first = grow("impact", { at = { 35, 50 }, energy = 0.3, rings = 0, seed = seed })
    local options = { at = { 52, 55 }, energy = 0.3, rings = 0, seed = seed + 1000 }
    above(crossings.count(first.lines, grow("impact", options).lines), 0, seed)
    options.after = first
    local second, earlier, stopped = grow("impact", options), crossings.segments(first.lines), 0
    expect.equal(crossings.count(first.lines, second.lines), 0, seed)
    for _, line in ipairs(second.lines:slice(1, 24)) do
      if plane.distance(earlier, (line:along(1))) < 1e-6 then stopped = stopped + 1 end
    end
    above(stopped, 0, seed)
    options.at, options.after = { { 35, 50 }, { 52, 55 } }, nil
    expect.equal(crossings.count(grow("impact", options).lines), 0, seed)
  end
end)

expect.test("glaze: at least 80% of the junctions are within 15 degrees of square", function()
  local shares = {}
  for seed = 1, expect.seeds(4, 200) do
    local lines, squares = grow("mud", { roughness = 0, size = 12, seed = seed }).lines, {}
    local segments = crossings.segments(lines)
    for position, line in ipairs(lines) do
      local p = line:points()
      for _, tip in ipairs { { p[1], p[2] }, { p[#p], p[#p - 1] } } do
        local angle = meeting(tip[1], tip[2], segments, position)
        if angle then squares[#squares + 1] = angle >= 75 and 1 or 0 end
      end
    end
    above(#squares, #lines, seed)
    shares[seed] = mean(squares)
  end
  local least = math.min(table.unpack(shares))
  figure("square junctions: mean %.3f, least %.3f", mean(shares), least)
  assert(least >= 0.8, least)
end)

expect.test("mud: older cracks are wider, in their columns and in their gaps", function()
  for seed = 1, expect.seeds(3, 200) do
    local cracks = grow("mud", { size = 12, width = 1.5, seed = seed })
    local lines, stated, drawn = cracks.lines, math.huge, math.huge
    assert(lines.thickness:max() <= 1.5 + 1e-9, seed)
    for _, span in ipairs {
      { 1, #lines // 8 },
      { #lines // 8 + 1, #lines // 2 },
      { #lines // 2 + 1, #lines },
    } do
      local part = lines:slice(span[1], span[2])
      local width = cracks.gaps:slice(span[1], span[2]).area:sum() / part.length:sum()
      above(stated, part.thickness:mean(), seed)
      above(drawn, width, seed)
      stated, drawn = part.thickness:mean(), width
    end
  end
end)

for _, model in ipairs { "mud", "substrate" } do
  expect.test(model .. ": size sets the width of the pieces, as a number or a field", function()
    local function width(shards) return math.sqrt(shards.area:mean()) end
    local ratios, lefts, rights = {}, {}, {}
    for seed = 1, expect.seeds(3, 200) do
      for _, size in ipairs { 5, 12 } do
        ratios[#ratios + 1] = width(grow(model, { size = size, seed = seed }).shards) / size
        expect.near(ratios[#ratios], 1, 0.3, seed)
      end
      local shards = grow(model, { size = halves(4, 12), seed = seed }).shards
      lefts[seed] = width(shards:filter(function(shard) return shard.x < 45 end))
      rights[seed] = width(shards:filter(function(shard) return shard.x > 55 end))
    end
    figure(
      "width over size %.2f; for 4 and 12: %.1f, %.1f",
      mean(ratios),
      mean(lefts),
      mean(rights)
    )
    expect.near(mean(lefts) / 4, 1, 0.3, "left")
    expect.near(mean(rights) / 12, 1, 0.3, "right")
  end)
end

expect.test("mud: plates are longer along the grain, by stretch", function()
  local function elongation(heading, options)
    local logs = {}
    for _, shard in ipairs(grow("mud", options).shards:rotate(-heading, MIDDLE)) do
      logs[#logs + 1] = math.log(shard.width / shard.height)
    end
    return math.exp(mean(logs))
  end
  for seed = 1, expect.seeds(2, 200) do
    local heading = seed * 37 % 180
    expect.near(elongation(heading, { size = 8, seed = seed }), 1, 0.25, seed)
    local usual = elongation(heading, { size = 8, grain = heading, seed = seed })
    expect.near(usual, 3, 1.1, seed)
    above(elongation(heading, { size = 8, grain = heading, stretch = 6, seed = seed }), usual, seed)
  end
end)

expect.test(
  "substrate: straight branches leave their parents within 2 degrees of square",
  function()
    for seed = 1, expect.seeds(4, 200) do
      local lines, count = grow("substrate", { size = 8, seed = seed }).lines, 0
      for _, line in ipairs(lines) do
        local chord = line:along(1) - line:along(0)
        expect.near(line.length, chord.length, 1e-6, seed)
        if line.parent > 0 then
          local parent = lines:get(line.parent)
          expect.near((chord.angle - (parent:along(1) - parent:along(0)).angle) % 180, 90, 2, seed)
          expect.near(plane.distance(crossings.segments { parent }, (line:along(0))), 0, 1e-6, seed)
          count = count + 1
        end
      end
      above(count, 30, seed)
    end
  end
)

expect.test("substrate: curve is the share of cracks that bend", function()
  local bent = {}
  for seed = 1, expect.seeds(4, 200) do
    for _, line in ipairs(grow("substrate", { size = 8, curve = 0.4, seed = seed }).lines) do
      local chord = (line:along(1) - line:along(0)).length
      if line.length > 4 then bent[#bent + 1] = line.length > chord + 1e-7 and 1 or 0 end
    end
  end
  expect.near(mean(bent), 0.4, 0.1)
end)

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
    above(#cracks.lines, 5, seed)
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
    above(#cracks.lines, 5, seed)
    expect.near((main:along(0) - { 10, 10 }).length, 0, 1, seed)
    expect.near((main:along(1) - { 90, 90 }).length, 0, 1, seed)
    for _, point in ipairs(main:points()) do
      expect.near(plane.distance(edges, point), 0, 4, seed)
    end
  end
end)

local function lone(options)
  for name, value in pairs { count = 1, heading = 0, turn = 0, branch = 0, step = 1, steps = 10 } do
    options[name] = options[name] or value
  end
  return grow("walk", options)
end

expect.test("walk: a tip turns toward steer by pull, the short way round", function()
  for _, steer in ipairs { 80, -60, 300 } do
    local points = lone({ steer = steer, pull = 0.25 }).lines:points()
    local wanted = (steer + 180) % 360 - 180
    expect.equal(#points, 11)
    for i = 1, 10 do
      local heading = ((points[i + 1] - points[i]).angle + 180) % 360 - 180
      expect.near(heading, wanted * (1 - 0.75 ^ i), 1e-6, steer)
    end
  end
  local turned = lone { at = { 45.5, 50 }, steer = halves(0, 90), pull = 1 }
  expect.near((turned.lines[1]:along(1) - { 50.5, 55 }).length, 0, 1e-6)
end)

expect.test("walk: rate counts branches by length, whatever the step", function()
  for _, step in ipairs { 0.1, 0.5, 2 } do
    local options = { count = 2000, rate = 0.02, step = step, steps = 10 // step, avoid = false }
    local lines = grow("walk", options).lines
    local branches = #lines:filter(function(line) return line.generation == 1 end)
    -- A branch rolled in the last round has no round left to grow in.
    expect.near(branches / (2000 * step * (options.steps - 1)), 0.02, 0.0035, step)
  end
end)

expect.test("walk: a field confines the branches", function()
  for _, name in ipairs { "rate", "branch" } do
    local options = { count = 200, step = 1, steps = 20, avoid = false, [name] = halves(0, 0.05) }
    local branches = grow("walk", options).lines:filter(function(line) return line.parent > 0 end)
    above(#branches, 50, name)
    for _, line in ipairs(branches) do
      above(line:along(0).x, 49 - 1e-9, name)
    end
  end
end)

expect.test("walk: decide sees each tip before its step, and may stop it", function()
  local calls = 0
  local cracks = lone {
    step = 2,
    decide = function(tip)
      expect.equal(tip.steps, calls)
      expect.near(tip.length, 2 * calls, 1e-9)
      expect.near(tip.x, 50 + 2 * calls, 1e-9)
      expect.near(tip.y, 50, 1e-9)
      expect.equal(tip.at, craze.vec(tip.x, tip.y))
      expect.equal(tip.heading, 0)
      expect.equal(tip.generation, 0)
      calls = calls + 1
      if tip.steps == 4 then return "stop" end
    end,
  }
  expect.equal(calls, 5)
  expect.equal(cracks.segments, 4)
end)

expect.test("walk: decide overrules the dice, or leaves it to them", function()
  local points = lone({ turn = 50, decide = function() return 10 end }).lines:points()
  for i = 1, 10 do
    expect.near((points[i + 1] - points[i]).angle, 10 * i, 1e-6)
  end
  local function forked(decision)
    return lone({
      fork = 40,
      decide = function(tip) return tip.generation == 0 and tip.steps == 3 and decision or nil end,
    }).lines
  end
  for decision, angle in pairs { branch = 40, [{ branch = true }] = 40, [{ branch = 70 }] = 70 } do
    local lines = forked(decision)
    expect.equal(#lines, 2)
    local heading = ((lines[2]:along(1) - lines[2]:along(0)).angle + 180) % 360 - 180
    expect.near(angle == 40 and math.abs(heading) or heading, angle, 1e-6)
  end
  expect.near(forked({ stop = true }).length:sum(), 3, 1e-9)
  expect.equal(#lone({ branch = 1, decide = function() return { branch = false } end }).lines, 1)
  local left = grow("walk", { step = 3, seed = 4, decide = function() end })
  expect.equal(left.lines.length:sum(), grow("walk", { step = 3, seed = 4 }).lines.length:sum())
end)

expect.test("walk: an error in decide reaches the caller, and does no harm", function()
  local before = grow("walk", { step = 3, seed = 1 }).lines.length:sum()
  expect.fails("out of ink", lone, {
    decide = function(tip) assert(tip.steps < 3, "out of ink") end,
  })
  expect.fails("decide", lone, { decide = 5 })
  expect.fails("decide", lone, { decide = function() return "fork" end })
  expect.fails("turn", lone, { decide = function() return 0 / 0 end })
  expect.fails("trun", lone, { decide = function() return { trun = 5 } end })
  expect.equal(grow("walk", { step = 3, seed = 1 }).lines.length:sum(), before)
end)

expect.test("a start outside within is an error", function()
  local holed = craze.path "M0 0H100V100H0Z M40 40V60H60V40Z"
  for _, model in ipairs { "walk", "impact", "substrate", "lightning" } do
    for _, at in ipairs { { 150, 50 }, { 50, 50 }, { { 10, 10 }, { -1, 10 } } } do
      expect.fails("outside 'within'", grow, model, { within = holed, at = at })
    end
  end
end)

expect.test(
  "mud, which has no start, refuses one",
  function() expect.fails("'at'", grow, "mud", { at = { 150, 50 } }) end
)

expect.test("a chance above 1, unreadable dice and other bad options are named", function()
  for _, case in ipairs {
    { "walk", "branch", 1.5 },
    { "walk", "branch", -0.1 },
    { "walk", "pull", 2 },
    { "walk", "rate", -1 },
    { "impact", "energy", 1.5 },
    { "mud", "roughness", 2 },
    { "mud", "size", 0 },
    { "substrate", "curve", 1.5 },
    { "substrate", "size", -1 },
    { "lightning", "eta", -1 },
    { "lightning", "toward", plane.nothing() },
  } do
    expect.fails(case[2], grow, case[1], { [case[2]] = case[3] })
  end
  for _, dice in ipairs { "banana", "d6>", "2d>3", "d0>0", "" } do
    expect.fails("dice", grow, "walk", { branch = dice })
  end
  expect.fails("along", grow, "lightning", { along = SQUARE, toward = MIDDLE })
end)

for _, model in ipairs { "mud", "substrate" } do
  expect.test(model .. ": a size that would pass the budget still covers the whole area", function()
    for _, size in ipairs { 1e-9, 0.1, halves(0.001, 0.01) } do
      local cracks = grow(model, { size = size, budget = 4000, seed = 1 })
      expect.equal(cracks.truncated, true)
      expect.near(cracks.segments, 2500, 1500)
      expect.near(cracks.shards.area:sum(), 10000, 0.01)
      above(1000, cracks.shards.area:max(), "the largest shard")
    end
    expect.equal(grow(model, { size = 20, budget = 4000, seed = 1 }).truncated, false)
  end)
end

for _, case in ipairs {
  { "a sliver", craze.rect(0, 50, 100, 1e-9) },
  { "a slanting sliver", craze.polygon { { 0, 0 }, { 100, 100 }, { 50, 50 + 1e-8 } } },
  { "a flat rectangle", craze.rect(0, 50, 100, 0) },
  { "a point", craze.rect(50, 50, 0, 0) },
  { "a line", craze.line { { 0, 0 }, { 100, 100 } } },
  { "an empty shape", plane.nothing() },
  { "an empty set", craze.set {} },
} do
  expect.test(case[1] .. " gives empty results, which the looks accept", function()
    local runs = {
      { "lightning", { toward = MIDDLE } },
      { "lightning", { along = craze.line { { 0, 50 }, { 100, 50 } } } },
      { "impact", { at = MIDDLE } },
      { "mud", { size = halves(4, 12), grain = 30 } },
    }
    for _, model in ipairs(MODELS) do
      runs[#runs + 1] = { model, {} }
    end
    for _, run in ipairs(runs) do
      run[2].within = case[2]
      local cracks = grow(run[1], run[2])
      expect.equal(cracks.segments, 0, run[1])
      expect.equal(cracks.truncated, false, run[1])
      for _, part in ipairs { "lines", "gaps", "shards", "glints" } do
        expect.equal(#cracks[part], 0, run[1] .. " " .. part)
        expect.equal(#cracks:grown(0.5)[part], 0, run[1] .. " " .. part)
      end
      canvas:fill(SQUARE, cracks:wash())
      for _, look in ipairs { "glass", "mud", "lightning" } do
        local ok, problem = pcall(craze.look[look], canvas, cracks)
        assert(ok, string.format("look.%s of %s: %s", look, run[1], problem))
      end
    end
  end)
end

expect.test("the looks accept cracks that have not begun to grow", function()
  for _, model in ipairs(MODELS) do
    local cracks = grow(model, { seed = 1 }):grown(0)
    expect.equal(#cracks.lines, 0, model)
    for _, look in ipairs { "glass", "mud", "lightning" } do
      local ok, problem = pcall(craze.look[look], canvas, cracks)
      assert(ok, string.format("look.%s of %s: %s", look, model, problem))
    end
  end
end)
