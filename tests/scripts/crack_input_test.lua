-- What every crack model does with bad input, and with shapes that hold nothing.
local craze = require "craze"
local expect = require "expect"
local fracture = require "fracture"
local plane = require "plane"

local SQUARE, MIDDLE = fracture.SQUARE, fracture.MIDDLE
local grow, halves = fracture.grow, fracture.halves
local canvas = craze.canvas { size = { 100, 100 } }
local MODELS = { "walk", "impact", "mud", "substrate", "lightning" }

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
      expect.above(1000, cracks.shards.area:max(), "the largest shard")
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
