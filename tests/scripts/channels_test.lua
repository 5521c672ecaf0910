-- Arithmetic, colours and lines that are made from columns and fields.
local craze = require "craze"
local expect = require "expect"

craze.canvas { size = { 100, 100 } }

local function numbers(dice, count, low, high)
  local list = {}
  for i = 1, count do
    list[i] = dice:float(low, high)
  end
  return list
end

expect.test("min, max, sqrt and floor agree with Lua's, for columns and fields", function()
  local dice = craze.random "arithmetic"
  local xs, ys = numbers(dice, 200, -9, 9), numbers(dice, 200, -9, 9)
  local places = craze.points(xs, ys)
  for _, case in ipairs {
    { function(x, y) return x:min(y) end, math.min },
    { function(x, y) return x:max(y) end, math.max },
    { function(x) return x:min(2) end, function(x) return math.min(x, 2) end },
    { function(x) return x:max(2) end, function(x) return math.max(x, 2) end },
    { function(x) return x:sqrt() end, function(x) return x >= 0 and math.sqrt(x) or nil end },
    { function(x) return x:floor() end, math.floor },
  } do
    local of_columns = case[1](places.x, places.y)
    local of_fields = case[1](craze.field.x(), craze.field.y()):sample(places)
    for i = 1, #xs do
      expect.equal(of_columns[i], case[2](xs[i], ys[i]))
      expect.equal(of_fields[i], case[2](xs[i], ys[i]))
    end
  end
end)

expect.test("a column's min and max are its extremes without an argument", function()
  local values = craze.column { 3, false, -1 }
  expect.equal(values:min(), -1)
  expect.equal(values:max(), 3)
  expect.equal(values:max(0)[2], nil)
  expect.fails("other", function() return craze.field.x():min() end)
  expect.fails("do not mix", function() return craze.field.x():max(values) end)
end)

for _, space in ipairs { "rgb", "oklch" } do
  expect.test(space .. " of columns and of fields agrees with that of numbers", function()
    local dice, make = craze.random(space), craze[space]
    local places = craze.points(numbers(dice, 500, 0, 100), numbers(dice, 500, 0, 100))
    local function channels(x, y)
      return x / 100, y / 250, (x + y) * (space == "rgb" and 0.005 or 7), 0.5 + y / 200
    end
    local of_columns = make(channels(places.x, places.y))
    local of_fields = make(channels(craze.field.x(), craze.field.y())):sample(places)
    expect.equal(#of_columns, #places)
    for i, place in ipairs(places) do
      local wanted = make(channels(place.x, place.y))
      expect.equal(of_columns[i].hex, wanted.hex)
      for _, name in ipairs { "r", "g", "b", "a" } do
        expect.near(of_fields[i][name], wanted[name], 0.52 / 255)
      end
    end
  end)
end

expect.test("channels are clamped, and a missing one is clear", function()
  local colors = craze.rgb(craze.column { 7, -1, false }, 0, 1)
  expect.equal(
    table.concat({ colors[1].hex, colors[2].hex, colors[3].hex }, " "),
    "#ff00ff #0000ff #00000000"
  )
  local paint = craze.rgb(0, craze.field.x():sqrt(), 0)
  expect.equal(paint:sample({ 9, 0 }).hex, "#00ff00")
  expect.equal(paint:sample({ -9, 0 }).a, 0)
end)

expect.test("channels that cannot go together are refused", function()
  local two, three = craze.column { 0, 1 }, craze.column { 0, 1, 0 }
  expect.fails("'g' has 3 entries for 2 items", craze.rgb, two, three, 0)
  expect.fails("do not mix", craze.oklch, two, 0.1, craze.field.x())
  expect.fails("from 0 to 1", craze.rgb, two, 255, 0)
end)

expect.test("segments join each pair, and are empty where a coordinate is missing", function()
  local from = craze.points({ 0, 1, false, 5 }, { 0, 1, 2, 5 })
  local lines = craze.segments(from, { { 3, 4 }, craze.vec(1, 3), { 9, 9 }, { 5, 5 } })
  expect.equal(#lines, 4)
  for i, length in ipairs { 5, 2, 0, 0 } do
    expect.equal(lines.length[i], length)
  end
  expect.equal(lines.x[1], 1.5)
  expect.equal(lines.x[3], nil)
  expect.equal(lines.x[4], 5)
  expect.equal(lines[1]:points()[1].x, 0)
  expect.equal(#craze.segments({}, {}), 0)
  expect.fails("'from' has 4 points and 'to' has 1", craze.segments, from, { { 1, 1 } })
end)
