local craze = require "craze"
local expect = require "expect"

-- One unit of the page is one of the plane, so the point (x, y) is x - iy.
local function plane(options)
  options.frame, options.center, options.span =
    craze.rect(-2, -2, 4, 4), options.center or { 0, 0 }, 4
  return options
end

local function count(x, y, re, im, bailout, iterations)
  for n = 1, iterations do
    x, y = x * x - y * y + re, 2 * x * y + im
    if x * x + y * y > bailout * bailout then return n end
  end
end

local function scatter(name, how_many, reach)
  local dice, points = craze.random(name), {}
  for i = 1, how_many do
    local x = dice:int(-reach, reach) / 1024
    points[i] = { x, dice:int(-reach, reach) / 1024 }
  end
  return points
end

expect.test("Mandelbrot counts match a plain iteration, alone and in bulk", function()
  local points = scatter("mandelbrot", expect.seeds(2001, 50001), 2048)
  for _, bailout in ipairs { 2, 256 } do
    local field =
      craze.fractal.mandelbrot(plane { measure = "count", bailout = bailout, iterations = 100 })
    local counts = field:sample(points)
    for i, p in ipairs(points) do
      local wanted = count(0, 0, p[1], -p[2], bailout, 100)
      expect.equal(counts[i], wanted, craze.vec(p))
      expect.equal(field:sample(p), wanted, craze.vec(p))
    end
  end
end)

expect.test("Julia counts match a plain iteration, with the imaginary axis up", function()
  local points = scatter("julia", expect.seeds(2001, 50001), 1400)
  local counts = craze.fractal
    .julia(plane { c = { "-0.4", "0.6" }, measure = "count", bailout = 2, iterations = 100 })
    :sample(points)
  for i, p in ipairs(points) do
    expect.equal(counts[i], count(p[1], -p[2], -0.4, 0.6, 2, 100), craze.vec(p))
  end
end)

expect.test("an orbit that escapes at the last iteration counts", function()
  local function at(iterations)
    return craze.fractal
      .mandelbrot(plane { measure = "count", bailout = 2, iterations = iterations })
      :sample { 1, 0 }
  end
  expect.equal(at(3), 3)
  expect.equal(at(2), nil)
end)

expect.test("the Mandelbrot set's area is 1.5066", function()
  local field, inside, pitch = craze.fractal.mandelbrot(plane { iterations = 20000 }), 0, 1 / 300
  for row = 0.5, 1.2 / pitch do
    local points = {}
    for col = 1, 750 do
      points[col] = { -2 + (col - 0.5) * pitch, row * pitch }
    end
    inside = inside + (field:sample(points) * 0):default(1):sum()
  end
  expect.near(2 * inside * pitch * pitch, 1.50659, 0.004)
end)

expect.test("the smooth measure has no steps, and stays near the count", function()
  local smooth, counts =
    craze.fractal.mandelbrot(plane {}), craze.fractal.mandelbrot(plane { measure = "count" })
  local before = smooth:sample { 0.5, 0 }
  for x = 0.501, 3, 0.001 do
    local value = smooth:sample { x, 0 }
    assert(value < before and before - value < 0.03, x)
    expect.near(value, counts:sample { x, 0 }, 1.001)
    before = value
  end
end)

expect.test("center, angle and arithmetic place and change a field", function()
  local plain, p = craze.fractal.mandelbrot(plane {}), craze.vec(0.5, -0.75)
  local value = plain:sample(p)
  expect.near(
    craze.fractal.mandelbrot(plane { center = { 0.5, 0.75 } }):sample { 0, 0 },
    value,
    1e-9
  )
  expect.near(
    craze.fractal.mandelbrot(plane { angle = 30 }):sample(craze.polar(p.length, p.angle + 30)),
    value,
    1e-6
  )
  expect.near((1 - plain ^ 2 / 4):sample(p), 1 - value ^ 2 / 4, 1e-9)
  expect.equal((plain + 1):sample { 0, 0 }, nil)
  expect.equal(plain:default(7):sample { 0, 0 }, 7)
end)
