local craze = require "craze"
local expect = require "expect"

expect.test("points add, scale and compare", function()
  local p = craze.vec(3, 4)
  expect.equal(p.length, 5)
  expect.equal(p + { 1, 2 }, craze.vec(4, 6))
  expect.equal({ 1, 2 } - p, craze.vec(-2, -2))
  expect.equal(2 * p / 4, craze.vec(1.5, 2))
  expect.equal(-p, craze.vec { x = -3, y = -4 })
  assert(p ~= craze.vec(4, 3))
end)

expect.test("angles are degrees, clockwise with y down", function()
  expect.equal(craze.polar(2, 90), craze.vec(0, 2))
  for angle = -175, 180, 5 do
    expect.near(craze.polar(7, angle).angle, angle, 1e-9)
    expect.near(craze.polar(7, angle).length, 7, 1e-12)
  end
end)

expect.test("a point never changes", function()
  local p = craze.vec(3, 4)
  expect.fails("never changes", function() p.x = 1 end)
  expect.fails("never changes", rawset, p, 1, 1)
  expect.fails("by 0", function() return p / 0 end)
end)

expect.test("writing to a shape's point does not change the shape", function()
  local box = craze.rect(0, 0, 10, 10)
  pcall(function() box.center[1] = 99 end)
  expect.equal(box.center, craze.vec(5, 5))
end)

expect.test("arithmetic on points is Lua's own, and keeps integers as integers", function()
  local dice = craze.random "arithmetic"
  local function any()
    return dice:pick { dice:int(-9, 9), dice:int(-9, 9) * 1.0, dice:float(-1e5, 1e5) }
  end
  local function same(point, x, y)
    expect.equal(("%q %q"):format(point.x, point.y), ("%q %q"):format(x, y))
  end
  for _ = 1, 1000 do
    local x, y, u, v = any(), any(), any(), any()
    local point = craze.vec(x, y)
    same(point + { u, v }, x + u, y + v)
    same(point - craze.vec(u, v), x - u, y - v)
    same(point * u, x * u, y * u)
    same(u * point, x * u, y * u)
    if u ~= 0 then same(point / u, x / u, y / u) end
    expect.near(point:unit():dot(point), point.length, 1e-9)
  end
  expect.fails("two numbers", function() return craze.vec(1, 2) + { 1, 2, 3 } end)
  expect.fails("colon", craze.vec(1, 2).unit)
end)
