-- Struck glass against the physics that it stands for.
local craze = require "craze"
local crossings = require "crossings"
local expect = require "expect"
local fracture = require "fracture"
local plane = require "plane"

local MIDDLE = fracture.MIDDLE
local grow, mean, figure = fracture.grow, fracture.mean, fracture.figure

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
    expect.above(count, 4, seed)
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
      expect.above(mean(quarters[quarter]), mean(quarters[quarter - 1]), seed)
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
      expect.above(rays_of(cracks), rays, seed)
      expect.above(cracks.lines.radial:sum(), radials, seed)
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
    expect.above(crossings.count(first.lines, grow("impact", options).lines), 0, seed)
    options.after = first
    local second, earlier, stopped = grow("impact", options), crossings.segments(first.lines), 0
    expect.equal(crossings.count(first.lines, second.lines), 0, seed)
    for _, line in ipairs(second.lines:slice(1, 24)) do
      if plane.distance(earlier, (line:along(1))) < 1e-6 then stopped = stopped + 1 end
    end
    expect.above(stopped, 0, seed)
    options.at, options.after = { { 35, 50 }, { 52, 55 } }, nil
    expect.equal(crossings.count(grow("impact", options).lines), 0, seed)
  end
end)
