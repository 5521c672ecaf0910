local craze = require "craze"
local expect = require "expect"
local listed = require "listed"
local plane = require "plane"

local pi, box = math.pi, craze.rect(0, 0, 100, 100)
local x, y = craze.field.x(), craze.field.y()
local cone = craze.field.radial { center = { 50, 50 }, radius = 100 } * 100
local fine = { within = box, step = 0.5 }

expect.test("linear and radial fields follow their formulas and level off", function()
  local linear = craze.field.linear { from = { 20, 30 }, to = { 50, 70 } }
  local radial = craze.field.radial { center = { 20, 30 }, radius = 50 }
  local formula = (x * 2 - y) / 4 + x % 7
  for _, p in ipairs(plane.points(craze.random "formulas", 200)) do
    local d = p - { 20, 30 }
    expect.near(linear:sample(p), math.max(0, math.min(1, (d.x * 30 + d.y * 40) / 2500)), 1e-6)
    expect.near(radial:sample(p), math.min(1, d.length / 50), 1e-6)
    expect.near(formula:sample(p), (p.x * 2 - p.y) / 4 + p.x % 7, 1e-4)
  end
end)

expect.test(
  "sampling gives a column for a set or a list, and nothing where there is no value",
  function()
    expect.equal(
      listed(x:sample(craze.set { box, plane.nothing(), craze.rect(0, 0, 4, 4) })),
      "50 - 2"
    )
    expect.equal(listed((8 / y):sample { { 1, 2 }, { 1, 0 } }), "4 -")
    expect.equal(y:sample(box), 50)
    expect.equal((1 / x):sample { 0, 0 }, nil)
    expect.equal((1 / x):default(7):sample { 0, 0 }, 7)
  end
)

expect.test("distance is to a line or to the edge of what is covered, negative inside", function()
  for seed = 1, expect.seeds(40, 1000) do
    local dice = craze.random("distance", seed)
    local shape = seed % 4 == 0 and craze.line(plane.points(dice, 5)) or plane.shape(dice)
    local distance, edges =
      shape:distance(), plane.edges(shape.area > 0 and shape:union(shape) or shape)
    for _, p in ipairs(plane.points(dice, 30)) do
      expect.near(
        distance:sample(p),
        plane.distance(edges, p) * (plane.inside(edges, p) and -1 or 1),
        0.01,
        seed
      )
    end
  end
  expect.near(craze.path("M0 0H20V20H0Z M10 0H30V20H10Z"):distance():sample { 11, 10 }, -10, 1e-6)
  expect.near(box:distance():sample { -3000, -4000 }, 5000, 1e-3)
  expect.equal(plane.nothing():distance():sample { 1, 1 }, nil)
end)

expect.test(
  "a closed contour without area still has a distance",
  function() expect.near(craze.path("M0 0H10Z"):distance():sample { 5, 3 }, 3, 1e-6) end
)

expect.test("noise spreads over 0 to 1 and is continuous", function()
  for seed = 1, expect.seeds(6, 100) do
    local dice = craze.random("noise", seed)
    local noise = craze.noise { scale = 5, octaves = dice:int(6), warp = seed % 2 }
    local points = plane.points(dice, 2000)
    local values = noise:sample(points)
    assert(
      values:min() >= 0 and values:min() < 0.3 and values:max() > 0.7 and values:max() <= 1,
      seed
    )
    expect.near(values:mean(), 0.5, 0.05, seed)
    for i = 1, 200 do
      expect.near(noise:sample(points[i]), values[i], 1e-6, seed)
      expect.near(noise:sample(points[i] + { 1e-3, 1e-3 }), values[i], 0.02, seed)
    end
  end
end)

expect.test("noise follows its seed, scale, octaves and warp", function()
  local points = plane.points(craze.random "options", 300)
  local function noise(options)
    options.seed, options.scale = options.seed or 1, options.scale or 20
    return craze.noise(options)
  end
  local function apart(a, b) return (noise(a) - noise(b)):abs():sample(points):mean() end
  expect.equal(apart({}, {}), 0)
  expect.near(apart({ octaves = 1 }, { octaves = 5, roughness = 0 }), 0, 1e-6)
  for _, other in ipairs { { seed = 2 }, { octaves = 1 }, { warp = 1 }, { roughness = 1 } } do
    assert(apart({}, other) > 0.01, (next(other)))
  end
  local small, large = noise {}, noise { scale = 60 }
  for _, p in ipairs(points) do
    expect.near(large:sample(p * 3), small:sample(p), 1e-4)
  end
end)

expect.test("a cone's contours are circles, and its regions discs and rings", function()
  local circle, ring = cone:contour(30, fine), cone:region(20, 40, fine)
  expect.near(circle.length, 60 * pi, 0.05)
  expect.equal(#circle:contours(), 1)
  expect.near(ring.area, 1200 * pi, 1)
  expect.equal(listed { #ring:parts(), #ring:contours() }, "1 2")
  expect.near(cone:region(nil, 30, fine).area, 900 * pi, 1)
  expect.near(cone:region(30, nil, fine).area, 10000 - 900 * pi, 1)
  local rings = (((cone - 25):abs() - 10):abs()):region(nil, 3, fine)
  expect.equal(listed { #rings:parts(), #rings:contours() }, "2 4")
  expect.near(rings.area, 12 * (15 + 35) * pi, 2)
end)

expect.test("levels that fall exactly on samples or plateaus give whole shapes", function()
  local whole = { within = box, step = 1 }
  expect.near(x:contour(40, whole).length, 100, 1e-3)
  expect.near((x + y):contour(100, whole).length, 100 * math.sqrt(2), 1e-3)
  expect.near(x:region(20, 50, whole).area, 3000, 0.01)
  expect.near(((x - 50) * (y - 50)):region(0, nil, whole).area, 5000, 2)
  local slope = craze.field.linear { from = { 25, 0 }, to = { 75, 0 } }
  expect.near(slope:region(0, 1, whole).area, 10000, 0.01)
  expect.near(slope:region(1, 1, whole).area, 2500, 100)
  expect.near(slope:region(0, 0, whole).area, 2500, 100)
end)

expect.test("contours and regions agree with the field's samples", function()
  for seed = 1, expect.seeds(12, 300) do
    local dice = craze.random("contours", seed)
    local noise = craze.noise { scale = dice:float(20, 50), octaves = 2 }
    local low, high = dice:float(0.35, 0.5), dice:float(0.55, 0.7)
    local options = { within = seed % 2 == 0 and box or plane.shape(dice), step = 0.5 }
    local edges, band = plane.edges(options.within), plane.edges(noise:region(low, high, options))
    local lines = noise:contour(low, options)
    for i, p in ipairs(lines:points()) do
      expect.near(noise:sample(p), low, 0.005, seed)
      if i % 20 == 0 then
        assert(plane.inside(edges, p) or plane.distance(edges, p) < 0.01, seed)
      end
    end
    for _, p in ipairs(plane.points(dice, 150)) do
      local v = noise:sample(p)
      if
        math.min(math.abs(v - low), math.abs(v - high)) > 0.005
        and plane.distance(edges, p) > 0.01
      then
        expect.equal(plane.inside(band, p), low < v and v < high and plane.inside(edges, p), seed)
      end
    end
    local below, above = noise:region(nil, low, options), noise:region(low, nil, options)
    expect.near(below.area + above.area, options.within.area, plane.slack(options.within), seed)
    if options.within == box then
      expect.near(2 * lines.length, below.length + above.length - 400, 0.1, seed)
    end
  end
end)

expect.test("a region leaves out where the field has no value", function()
  local holed = (cone - 20):log()
  for _, region in ipairs { holed:region(nil, nil, fine), holed:region(nil, 9, fine) } do
    expect.near(region.area, 10000 - 400 * pi, 40 * pi * 0.5)
    assert(not region:contains { 50, 50 })
  end
  expect.near(holed:contour(math.log(10), fine).length, 60 * pi, 0.1)
end)

expect.test("a level never reached, or no area, gives an empty shape", function()
  assert(cone:contour(500, fine).empty and cone:region(500, 600, fine).empty)
  assert(cone:region(-2, -1, fine).empty)
  assert(cone:contour(30, { within = plane.nothing() }).empty)
  assert(cone:region(0, 30, { within = plane.nothing() }).empty)
  expect.equal(cone:region(0, 99, { within = craze.rect(0, 0, 10, 0) }).area, 0)
end)

expect.test("bad arguments are named", function()
  expect.fails("same point", craze.field.linear, { from = { 1, 1 }, to = { 1, 1 } })
  expect.fails("radius", craze.field.radial, { center = { 0, 0 }, radius = 0 })
  expect.fails("scale", craze.noise, { scale = 0 })
  expect.fails("octaves", craze.noise, { octaves = 13 })
  expect.fails("level", cone.contour, cone, 0 / 0, fine)
  expect.fails("lower limit first", cone.region, cone, 2, 1, fine)
  expect.fails("step", cone.contour, cone, 1, { within = box, step = 0 })
  expect.fails("step", cone.contour, cone, 1, { within = box, step = 1e-4 })
  expect.fails("point", cone.sample, cone, "here")
  expect.fails("field:sample", function() return cone + craze.column { 1 } end)
  expect.fails("colors", craze.gradient, { from = { 0, 0 }, to = { 1, 1 } })
  expect.fails(
    "not both",
    craze.gradient,
    { from = { 0, 0 }, radius = 1, colors = { "red", "blue" } }
  )
  expect.fails("amount", craze.grain, { amount = 2 })
end)

expect.test("the angle field, sines and cosines agree with Lua's own", function()
  local dice, angle = craze.random "angles", craze.field.angle { center = { 3, 4 } }
  for _ = 1, 50 do
    local radians = dice:float(-3.1, 3.1)
    local point = { 3 + 9 * math.cos(radians), 4 + 9 * math.sin(radians) }
    expect.near(angle:sample(point), math.deg(radians), 1e-9)
    expect.near(angle:sin():sample(point), math.sin(radians), 1e-9)
    expect.near(angle:cos():sample(point), math.cos(radians), 1e-9)
  end
end)

expect.test("with `inside`, a trap is the orbit's least distance there too", function()
  local options = { frame = craze.rect(-1, -1, 2, 2), span = 2, c = { 0, 0 }, trap = { 0.2, 0 } }
  expect.equal(craze.fractal.julia(options):sample { 0.5, 0 }, nil)
  options.inside = true
  expect.near(craze.fractal.julia(options):sample { 0.5, 0 }, 0.05, 1e-3) -- 0.5, 0.25, 0.0625, ...
end)
