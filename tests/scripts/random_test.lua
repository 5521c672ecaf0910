local craze = require "craze"
local expect = require "expect"
local listed = require "listed"

-- Each outcome lies within five standard deviations of its share.
local function follows(odds, draw)
  local rolls, tally, total = expect.seeds(10000, 300000), {}, 0
  for _, weight in pairs(odds) do
    total = total + weight
  end
  for _ = 1, rolls do
    local outcome = draw()
    assert(odds[outcome], outcome)
    tally[outcome] = (tally[outcome] or 0) + 1
  end
  for outcome, weight in pairs(odds) do
    local p = weight / total
    expect.near(tally[outcome] or 0, rolls * p, 5 * math.sqrt(rolls * p * (1 - p)), outcome)
  end
end

local function births(options)
  options.within, options.cols = craze.rect(0, 0, 9, 9), 9
  return listed(craze.maze(options).cells.birth)
end

expect.test("a key names one stream, and other keys name others", function()
  assert(rawequal(craze.random("a", 1), craze.random("a", 1.0)))
  local seen = {}
  for _, key in ipairs {
    { "ab" },
    { "a", "b" },
    { "a", 1, 2 },
    { "a", 12 },
    { "a", 1.5 },
    { "ab", "" },
  } do
    local first = craze.random(key):float()
    assert(not seen[first])
    seen[first] = true
  end
end)

expect.test("the first draws of neighbouring keys are independent", function()
  local id = 0
  follows({ [0] = 1, 1, 1, 1 }, function()
    id = id + 2
    return craze.random("cell", id):int(0, 1) * 2 + craze.random("cell", id + 1):int(0, 1)
  end)
end)

expect.test("draws and generators leave other streams alone", function()
  math.randomseed(4)
  local alone = math.random()
  math.randomseed(4)
  craze.random("busy"):column(99)
  births {}
  expect.equal(math.random(), alone)
end)

expect.test("a seed pins a generator, and without one each differs", function()
  expect.equal(births { seed = "oak", key = "one" }, births { seed = "oak", key = { "two", 2 } })
  assert(births { seed = "oak" } ~= births { seed = "elm" })
  assert(births {} ~= births {})
end)

expect.test("dice follow their odds", function()
  local dice = craze.random "dice"
  follows({
    [3] = 1,
    [4] = 2,
    [5] = 3,
    [6] = 4,
    [7] = 5,
    [8] = 6,
    [9] = 5,
    [10] = 4,
    [11] = 3,
    [12] = 2,
    [13] = 1,
  }, function() return dice:roll "2d6+1" end)
  follows({ [true] = 5, [false] = 995 }, function() return dice:roll "d1000>995" end)
  follows({ [true] = 3, [false] = 33 }, function() return dice:roll "2d6>=11" end)
end)

expect.test("int, float, chance, normal, pick and shuffle follow their odds", function()
  local dice = craze.random "odds"
  follows({ [-1] = 1, [0] = 1, 1 }, function() return dice:int(-1, 1) end)
  follows({ [2] = 1, [3] = 1, [4] = 1 }, function() return math.floor(dice:float(2, 5)) end)
  follows({ [true] = 3, [false] = 7 }, function() return dice:chance(0.3) end)
  follows(
    { [true] = 0.6827, [false] = 0.3173 },
    function() return math.abs(dice:normal(10, 2) - 10) < 2 end
  )
  follows({ a = 1, c = 3 }, function() return dice:pick({ "a", "b", "c" }, { 1, 0, 3 }) end)
  follows(
    { abc = 1, acb = 1, bac = 1, bca = 1, cab = 1, cba = 1 },
    function() return table.concat(dice:shuffle { "a", "b", "c" }) end
  )
  expect.near(dice:column(10000):mean(), 0.5, 0.015)
end)
