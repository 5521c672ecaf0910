local craze = require "craze"
local expect = require "expect"

craze.canvas { size = { 100, 80 } }
local x, y, dice = craze.field.x(), craze.field.y(), craze.random "test"
local hills = craze.noise { scale = 20 }

local function anywhere() return craze.vec(dice:float(100), dice:float(80)) end

expect.test("a moved field has its old values where a moved shape has gone", function()
  for _ = 1, expect.seeds(20, 500) do
    local at, about, angle = anywhere(), anywhere(), dice:float(360)
    local dot = craze.circle(at, 1)
    for _, move in ipairs {
      function(it) return it:translate(7, -3) end,
      function(it) return it:rotate(angle, about) end,
      function(it) return it:scale({ 2, -0.5 }, about) end,
    } do
      expect.near(move(hills):sample(move(dot).centroid), hills:sample(at), 1e-6)
    end
  end
  expect.near(x:rotate(180):sample { 10, 5 }, 90, 1e-9, "about the canvas's centre")
end)

expect.test("a warp reads from the point less the push", function()
  expect.near(hills:warp(y / 2, 3):sample { 40, 20 }, hills:sample { 30, 17 }, 1e-12)
  local paint = craze.ramp { "red", "blue" }(x / 100)
  expect.equal(paint:warp(25, 0):sample({ 60, 9 }).hex, paint:sample({ 35, 9 }).hex)
end)

expect.test("a blurred edge follows the error function", function()
  local edge = craze.rect(50, -900, 900, 1900):cover():blur(4)
  for deviations, share in pairs { [-2] = 0.0228, [-1] = 0.1587, [0] = 0.5, [1] = 0.8413 } do
    expect.near(edge:sample { 50 + 4 * deviations, 33 }, share, 0.008)
  end
  expect.near(x:blur(1e9):sample { 5, 5 }, 5, 1e7, "a vast blur ends, with a value")
end)

expect.test(
  "a resampled field keeps a plane, and adds a quarter step squared to a parabola",
  function()
    for _ = 1, expect.seeds(20, 500) do
      local at, step = anywhere(), dice:float(0.5, 6)
      expect.near((3 * x - 4 * y):resample(step):sample(at), 3 * at.x - 4 * at.y, 1e-3)
      expect.near((x ^ 2):resample(step):sample(at), at.x ^ 2 + step ^ 2 / 4, 0.01)
    end
    expect.equal((x - 50):log():resample(1):sample { 40, 5 }, nil)
  end
)

expect.test("slope and heading are the gradient's length and angle", function()
  local plane = 3 * x + 4 * y
  expect.near(plane:slope():sample { 9, 9 }, 5, 1e-6)
  expect.near(plane:heading():sample { 9, 9 }, math.deg(math.atan(4, 3)), 1e-6)
  expect.near(((x - 50) ^ 2):slope():sample { 20, 1 }, 60, 1e-6)
end)

expect.test("exp, step and mix agree between columns and fields", function()
  local column = craze.column { 1, 2.5, 5 }
  for i, at in ipairs { 1, 2.5, 5 } do
    local t = math.max(0, math.min(1, (at - 2) / 2))
    for name, case in pairs {
      exp = { math.exp(at) },
      step = { t * t * (3 - 2 * t), 2, 4 },
      mix = { at + (10 - at) / 4, 10, 0.25 },
    } do
      expect.near(column[name](column, table.unpack(case, 2))[i], case[1], 1e-9, name)
      expect.near(x[name](x, table.unpack(case, 2)):sample { at, 0 }, case[1], 1e-9, name)
    end
  end
end)

expect.test("a set's field is its topmost item's value, and none outside", function()
  local pair = craze.set { craze.rect(0, 0, 30, 30), craze.rect(20, 20, 30, 30) }
  local field = pair:field(craze.column { 7, 9 })
  expect.equal(field:sample { 5, 5 }, 7)
  expect.equal(field:sample { 25, 25 }, 9)
  expect.equal(field:sample { 45, 5 }, nil)
  expect.equal(pair:cover():sample { 45, 5 }, 0)
  expect.equal(pair:with("cover", craze.column { 3, 4 }).cover[2], 4, "a column wins")
  expect.equal(pair:with("field", craze.column { 3, 4 }).field[1], 3, "a column wins")
end)

expect.test("noise flows smoothly, is new after a time of 1, and loops", function()
  local grid = craze.grid { cols = 60 }
  local function at(time, loop)
    return craze.noise({ scale = 4, seed = 1, time = time, loop = loop }):sample(grid) - 0.5
  end
  local function likeness(a, b) return (a * b):sum() / math.sqrt((a * a):sum() * (b * b):sum()) end
  expect.above(likeness(at(0.3), at(0.32)), 0.97)
  expect.near(likeness(at(0.3), at(2)), 0, 0.2)
  expect.near((at(0.3, 3) - at(3.3, 3)):abs():max(), 0, 1e-5)
  expect.fails("'loop' needs 'time'", craze.noise, { loop = 1 })
end)

expect.test("paints mix as colours do", function()
  local mixed = craze.color("crimson"):mix("teal", x / 100)
  for at = 0, 100, 12.5 do
    local got, wanted = mixed:sample { at, 0 }, craze.color("crimson"):mix("teal", at / 100)
    for _, channel in ipairs { "r", "g", "b" } do
      expect.near(got[channel], wanted[channel], 2 / 255, at)
    end
  end
end)

expect.test("packed points serve as a list of points", function()
  local points = craze.points({ 0, 10, 10 }, craze.column { 0, 0, 6 })
  expect.equal(#points, 3)
  expect.equal(points[3].y, 6)
  expect.equal(points.x:sum(), 20)
  expect.near(craze.polygon(points).area, 30, 1e-9)
  expect.equal(x:sample(points)[2], 10)
  expect.fails("give as many of each", craze.points, { 1 }, { 1, 2 })
end)

expect.test("an outline's area is the integral of its width", function()
  local line = craze.line { { 0, 40 }, { 100, 40 } }
  expect.near(line:outline(x ^ 2 / 1000, { cap = "butt" }).area, 1000 / 3, 3)
  local taper = { 1, 0.2, 0.7, 0.1, 1 }
  local beads = line:outline(10, { cap = "butt", taper = taper })
  for i = 2, 4 do
    expect.near((beads:distance():sample { 25 * (i - 1), 40 }), -5 * taper[i], 0.05, i)
  end
end)
