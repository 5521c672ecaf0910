local craze = require "craze"
local expect = require "expect"
local fracture = require "fracture"
local plane = require "plane"
local crossings = require "crossings"

local halves = fracture.halves

local function walk(options) return fracture.grow("walk", options) end

expect.test("the crossing check tells a cross from a touch", function()
  local function count(point)
    return crossings.count(
      craze.set { craze.line { { 0, 0 }, { 9, 0 } }, craze.line { { 4, -3 }, point } }
    )
  end
  expect.equal(count { 4, 0.01 }, 1)
  expect.equal(count { 4, 0 }, 0)
  assert(crossings.count(walk({ avoid = false, turn = 40, steps = 60, seed = 1 }).lines) > 0)
end)

for name, options in pairs {
  defaults = {},
  ["sharp turns"] = { turn = 170, branch = 0.3, count = 12 },
  ["branches along their parents"] = { turn = 15, fork = 0, branch = 0.1, step = { 1, 2 } },
  ["right angles"] = { turn = 0, fork = 90, heading = 0, count = 4, step = 2, branch = 0.3 },
  ["sixty degrees"] = { turn = 0, fork = 60, heading = 0, step = 2, branch = 0.3 },
  ["uneven steps"] = { step = { 0.05, 25 }, branch = 0.5, turn = 30 },
  ["several starts"] = { at = { { 20, 50 }, { 80, 50 }, { 50, 20 } }, step = 1.5 },
} do
  expect.test("no cracks cross under avoid: " .. name, function()
    for seed = 1, expect.seeds(3, 40) do
      options.seed = seed
      local cracks = walk(options)
      assert(cracks.segments > 10, seed)
      -- A crack that stops on another adds one point to it.
      local added = #crossings.segments(cracks.lines) - cracks.segments
      assert(added >= 0 and added <= #cracks.lines, seed)
      expect.equal(crossings.count(cracks.lines), 0, seed)
    end
  end)
end

expect.test("cracks stop at the outline, at holes and at earlier cracks", function()
  local within = craze.path "M0 0H100V100H0Z M40 40V60H60V40Z"
  for seed = 1, expect.seeds(3, 30) do
    local first = walk { within = within, at = { 20, 20 }, step = 2, branch = 0.1, seed = seed }
    local second = walk { within = within, at = { 80, 80 }, step = 2, after = first, seed = seed }
    assert(second.segments > 0)
    expect.equal(crossings.count(craze.set { within }, first.lines, second.lines), 0, seed)
  end
end)

expect.test("branch = 1 ends by itself under avoid", function()
  for _, fork in ipairs { 0, 35, 90 } do
    local cracks = walk { branch = 1, fork = fork, step = 3, seed = fork }
    expect.equal(cracks.truncated, false, fork)
    assert(cracks.segments < 100000, cracks.segments)
    expect.equal(crossings.count(cracks.lines), 0, fork)
  end
  expect.equal(walk({ branch = 1 }).truncated, false)
end)

expect.test("the budget stops a runaway tree", function()
  local cracks = walk { branch = "d1000>600", avoid = false, budget = 5000 }
  expect.equal(cracks.segments, 5000)
  expect.equal(cracks.truncated, true)
  expect.equal(walk({ branch = 0, count = 2, steps = 5, budget = 10 }).truncated, false)
end)

expect.test("tips fan out evenly, and keep to their step and turn", function()
  for i, line in
    ipairs(walk({ count = 4, heading = 10, turn = 0, branch = 0, step = 2, steps = 5 }).lines)
  do
    expect.near((line:along(1) - craze.polar(10, 90 * i - 80) - { 50, 50 }).length, 0, 1e-9)
  end
  local points, sharpest =
    walk({ count = 1, turn = 15, step = { 0.1, 0.2 }, steps = 200, branch = 0, avoid = false }).lines:points(),
    0
  expect.equal(#points, 201)
  for i = 3, #points do
    local step, before = points[i] - points[i - 1], points[i - 1] - points[i - 2]
    expect.near(step.length, 0.15, 0.05 + 1e-9)
    sharpest = math.max(sharpest, math.abs((step.angle - before.angle + 180) % 360 - 180))
  end
  expect.near(sharpest, 14.5, 0.5 + 1e-6)
end)

expect.test("dice branch as often as their odds say", function()
  for branch, odds in pairs { ["2d6>=11"] = 3 / 36, ["d1000>900"] = 0.1, [0.2] = 0.2 } do
    local lines = walk({ count = 10000, steps = 2, branch = branch, avoid = false }).lines
    -- A branch rolled in the last round has no round left to grow in.
    expect.near(#lines / 10000 - 1, odds, 0.015, branch)
  end
end)

expect.test("a branch starts on its parent, one generation down", function()
  local lines = walk({ step = 2, branch = 0.15, seed = 5 }).lines
  assert(lines.generation:max() > 1)
  for position, line in ipairs(lines) do
    expect.equal(line.birth, position)
    expect.equal(line.generation, line.parent == 0 and 0 or lines:get(line.parent).generation + 1)
    if line.parent > 0 then
      expect.near(
        plane.distance(crossings.segments { lines:get(line.parent) }, (line:along(0))),
        0,
        1e-6
      )
    end
  end
end)

expect.test("grown cracks are the start of the whole", function()
  local cracks = walk { step = 2, seed = 2 }
  for _, t in ipairs { 0, 0.25, 0.5, 1 } do
    local part = cracks:grown(t)
    expect.equal(part.segments, math.floor(t * cracks.segments))
    expect.near(
      part.lines.length:sum(),
      t * cracks.lines.length:sum(),
      0.1 * t * cracks.lines.length:sum()
    )
    for id, line in ipairs(part.lines) do
      local points = line:points()
      expect.equal(points[#points], cracks.lines[id]:points()[#points])
    end
  end
end)

expect.test("`spread` makes a fan about the heading", function()
  local fan = craze.crack.walk {
    within = craze.rect(0, 0, 99, 99),
    count = 3,
    heading = 90,
    spread = 60,
    turn = 0,
    branch = 0,
  }
  for i, wanted in ipairs { 60, 90, 120 } do
    expect.near(select(2, fan.lines[i]:along(0.5)), wanted, 1e-6)
  end
end)

local function lone(options)
  for name, value in pairs { count = 1, heading = 0, turn = 0, branch = 0, step = 1, steps = 10 } do
    options[name] = options[name] or value
  end
  return walk(options)
end

expect.test("a tip turns toward steer by pull, the short way round", function()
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

expect.test("rate counts branches by length, whatever the step", function()
  for _, step in ipairs { 0.1, 0.5, 2 } do
    local options = { count = 2000, rate = 0.02, step = step, steps = 10 // step, avoid = false }
    local lines = walk(options).lines
    local branches = #lines:filter(function(line) return line.generation == 1 end)
    -- A branch rolled in the last round has no round left to grow in.
    expect.near(branches / (2000 * step * (options.steps - 1)), 0.02, 0.0035, step)
  end
end)

expect.test("a field confines the branches", function()
  for _, name in ipairs { "rate", "branch" } do
    local options = { count = 200, step = 1, steps = 20, avoid = false, [name] = halves(0, 0.05) }
    local branches = walk(options).lines:filter(function(line) return line.parent > 0 end)
    expect.above(#branches, 50, name)
    for _, line in ipairs(branches) do
      expect.above(line:along(0).x, 49 - 1e-9, name)
    end
  end
end)

expect.test("decide sees each tip before its step, and may stop it", function()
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

expect.test("decide overrules the dice, or leaves it to them", function()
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
  local left = walk { step = 3, seed = 4, decide = function() end }
  expect.equal(left.lines.length:sum(), walk({ step = 3, seed = 4 }).lines.length:sum())
end)

expect.test("an error in decide reaches the caller, and does no harm", function()
  local before = walk({ step = 3, seed = 1 }).lines.length:sum()
  expect.fails("out of ink", lone, {
    decide = function(tip) assert(tip.steps < 3, "out of ink") end,
  })
  expect.fails("decide", lone, { decide = 5 })
  expect.fails("decide", lone, { decide = function() return "fork" end })
  expect.fails("turn", lone, { decide = function() return 0 / 0 end })
  expect.fails("trun", lone, { decide = function() return { trun = 5 } end })
  expect.equal(walk({ step = 3, seed = 1 }).lines.length:sum(), before)
end)
