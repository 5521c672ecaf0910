local craze = require "craze"
local expect = require "expect"

local fractal = craze.fractal

-- Complex numbers in plain Lua, from the textbook's real forms.
local Complex = {}
local function C(x, y)
  return type(x) == "table" and x or setmetatable({ x = x + 0.0, y = y or 0.0 }, Complex)
end
local function abs(z) return math.sqrt(z.x * z.x + z.y * z.y) end
local function arg(z) return math.atan(z.y, z.x) end
local function polar(size, angle) return C(size * math.cos(angle), size * math.sin(angle)) end
local function exp(z) return polar(math.exp(z.x), z.y) end
local function log(z) return C(math.log(abs(z)), arg(z)) end
local function conj(z) return C(z.x, -z.y) end
local function fold(z) return C(math.abs(z.x), math.abs(z.y)) end
local function sinh(x) return (math.exp(x) - math.exp(-x)) / 2 end
local function cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
local function sin(z) return C(math.sin(z.x) * cosh(z.y), math.cos(z.x) * sinh(z.y)) end
local function cos(z) return C(math.cos(z.x) * cosh(z.y), -math.sin(z.x) * sinh(z.y)) end
local function asin(z)
  local far, near = abs(z + 1), abs(z - 1)
  local mean = (far + near) / 2
  local height = math.log(mean + math.sqrt(mean * mean - 1))
  return C(math.asin((far - near) / 2), z.y < 0 and -height or height)
end
local I = C(0, 1)
function Complex.__add(a, b)
  a, b = C(a), C(b)
  return C(a.x + b.x, a.y + b.y)
end
function Complex.__sub(a, b) return a + -b end
function Complex.__unm(a) return C(-a.x, -a.y) end
function Complex.__mul(a, b)
  a, b = C(a), C(b)
  return C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x)
end
function Complex.__div(a, b) return a * conj(C(b)) * (1 / abs(C(b)) ^ 2) end
function Complex.__pow(a, b)
  if math.type(b) == "integer" and b > 0 then return b == 1 and a or a * a ^ (b - 1) end
  return abs(C(a)) == 0 and C(0) or exp(b * log(C(a)))
end
function Complex.__tostring(z) return string.format("%.17g%+.17gi", z.x, z.y) end

-- One unit of the page is one of the plane, unless the options have a span.
local function plane(options)
  options.frame = options.frame or craze.rect(-2, -2, 4, 4)
  options.center, options.span = options.center or { 0, 0 }, options.span or 4
  return options
end

-- Places on the plane, and the points of the page that show them.
local function scatter(name, how_many, reach)
  local dice, places, points = craze.random(name), {}, {}
  for i = 1, how_many do
    local x = dice:float(-reach, reach)
    places[i] = C(x, dice:float(-reach, reach))
    points[i] = { x, -places[i].y }
  end
  return places, points
end

-- The points after z up to the first beyond the bailout, or nil.
local function orbit_of(step, z, c, bailout, iterations)
  local orbit = {}
  for n = 1, iterations do
    z = C(step(z, c))
    orbit[n] = z
    if abs(z) > bailout then return orbit end
  end
end

local function expect_counts(name, options, step, start)
  options.measure, options.bailout, options.iterations = "count", 8, 12
  local places, points = scatter(name, expect.seeds(100, 3000), 1.5)
  local counts, escaped = fractal.escape(plane(options)):sample(points), 0
  for i, place in ipairs(places) do
    local z = options.c and place or start and start(place) or C(0)
    local orbit = orbit_of(step, z, options.c and C(options.c[1], options.c[2]) or place, 8, 12)
    expect.equal(counts[i], orbit and #orbit, name .. " at " .. tostring(place))
    escaped = escaped + (orbit and 1 or 0)
  end
  assert(escaped >= 10, name .. " hardly escapes")
end

expect.test("a typed z^2 + c gives the built-in's counts", function()
  local _, points = scatter("typed", expect.seeds(5001, 100001), 1.6)
  for _, c in ipairs { false, { -0.8, 0.156 } } do
    local function options(formula)
      return plane { formula = formula, c = c or nil, measure = "count", iterations = 200 }
    end
    local wanted = (c and fractal.julia or fractal.mandelbrot)(options()):sample(points)
    for _, formula in ipairs { "z^2 + c", "c + z*z" } do
      local counts = fractal.escape(options(formula)):sample(points)
      for i = 1, #points do
        expect.equal(counts[i], wanted[i], formula)
      end
    end
  end
end)

local A = C(0.3, -0.7)
local FORMULAS = {
  { "z + a", function(z) return z + A end },
  { "z - a - 1", function(z) return z - A - 1 end },
  { "1 + a * z", function(z) return 1 + A * z end },
  { "a / z / 2", function(z) return A / z / 2 end },
  { "-z^2", function(z) return -(z * z) end },
  { "z^7", function(z) return z ^ 7 end },
  { "z^-2", function(z) return 1 / (z * z) end },
  { "z^0", function() return 1 end },
  { "z^2.5", function(z) return z ^ 2.5 end },
  { "z^a", function(z) return z ^ A end },
  { "2^z^2", function(z) return 2 ^ (z * z) end },
  { "x^1.5", function(z) return C(z.x) ^ 1.5 end },
  { "2z^2 + 3(z - 1)(z + i)", function(z) return 2 * z * z + 3 * (z - 1) * (z + I) end },
  { "x*y + i*(x - y)", function(z) return C(z.x * z.y, z.x - z.y) end },
  { "pi*z + e + 1.5e-1", function(z) return math.pi * z + math.exp(1) + 0.15 end },
  { "|z - |a||", function(z) return abs(z - abs(A)) end },
  { "conj(z)", conj },
  { "re(z)", function(z) return z.x end },
  { "im(z)", function(z) return z.y end },
  { "abs(z)", abs },
  { "arg(z)", arg },
  { "fold(z)", fold },
  { "exp(z)", exp },
  { "log(z)", log },
  { "log(x)", function(z) return log(C(z.x)) end },
  { "sqrt(z)", function(z) return polar(math.sqrt(abs(z)), arg(z) / 2) end },
  { "sqrt(x)", function(z) return C(z.x) ^ 0.5 end },
  { "sqrt(-x)", function(z) return C(-z.x) ^ 0.5 end },
  { "sin(z)", sin },
  { "cos(z)", cos },
  { "tan(z)", function(z) return sin(z) / cos(z) end },
  { "sin(x) + i*cos(y)", function(z) return C(math.sin(z.x), math.cos(z.y)) end },
  { "sinh(z)", function(z) return -I * sin(I * z) end },
  { "cosh(z)", function(z) return cos(I * z) end },
  { "tanh(z)", function(z) return -I * sin(I * z) / cos(I * z) end },
  { "asin(z)", asin },
  { "acos(z)", function(z) return math.pi / 2 - asin(z) end },
  {
    "atan(z)",
    function(z)
      return C(math.atan(2 * z.x, 1 - abs(z) ^ 2) / 2, math.log(abs(z + I) / abs(z - I)) / 2)
    end,
  },
}

for _, case in ipairs(FORMULAS) do
  local formula, truth, constants = case[1], case[2], { a = { A.x, A.y } }
  expect.test(formula .. " agrees with plain complex arithmetic", function()
    local options =
      { formula = "z^2 + (" .. formula .. ")/4 + c", constants = constants, c = { 0.1, 0.2 } }
    expect_counts(formula, options, function(z, c) return z * z + C(truth(z)) / 4 + c end)
    -- Counts are coarse. This orbit escapes at once unless the value is right to nine places.
    for _, z in ipairs { C(0.6, 0.3), C(-1.2, 0.7), C(-0.4, -1.4), C(1.7, -0.2) } do
      local function count(value)
        local field = fractal.escape(plane {
          formula = "2e9 * ((" .. formula .. ") - c)",
          constants = constants,
          c = { value.x, value.y },
          measure = "count",
          bailout = 2,
          iterations = 1,
        })
        return field:sample { z.x, -z.y }
      end
      expect.equal(count(C(truth(z))), nil, z)
      expect.equal(count(C(truth(z)) + 1e-8), 1, z)
    end
  end)
end

expect.test("each preset and its Julia form follow their formula, at any power", function()
  for _, case in ipairs {
    { "mandelbrot", 2, function(z, n) return z ^ n end },
    { "multibrot", 3, function(z, n) return z ^ n end },
    { "burning_ship", 2, function(z, n) return fold(z) ^ n end },
    { "tricorn", 2, function(z, n) return conj(z) ^ n end },
    { "celtic", 2, function(z, n) return C(math.abs((z ^ n).x), (z ^ n).y) end },
    { "buffalo", 2, function(z, n) return fold(z ^ n) end },
  } do
    for _, power in ipairs { false, 5, 2.5 } do
      local function step(z, c) return case[3](z, power or case[2]) + c end
      for _, c in ipairs { false, { -0.4, 0.3 } } do
        local options = { preset = case[1], power = power or nil, c = c or nil }
        expect_counts(case[1] .. " " .. (power or case[2]), options, step)
      end
    end
  end
end)

expect.test("an orbit begins at `start`, a number or a formula in c", function()
  local function logistic(z, c) return 3 * c * z * (1 - z) end
  local formula = "3c*z*(1 - z)"
  expect_counts(
    "number",
    { formula = formula, start = { 0.5, -0.1 } },
    logistic,
    function() return C(0.5, -0.1) end
  )
  expect_counts(
    "formula",
    { formula = formula, start = "c/2" },
    logistic,
    function(c) return c / 2 end
  )
end)

expect.test("a formula's error points at its column", function()
  for _, case in ipairs {
    { "z^2 + ", 7, "ends too soon" },
    { "z^2 + * c", 7, "expected a number" },
    { "(z + c", 7, "expected ')'" },
    { "|z + c", 7, "expected '|'" },
    { "z + c)", 6, "expected + - * / or ^" },
    { "z^2 + k", 7, "unknown name 'k'" },
    { "c + sqrtt(z)", 5, "did you mean 'sqrt'" },
    { "sin z", 5, "expected '('" },
    { "z = z^2 + c", 3, "what follows the '='" },
    { "z + 1e999", 5, "too large" },
  } do
    local formula, column = case[1], case[2]
    for _, make in ipairs { fractal.escape, fractal.newton } do
      local options = plane { formula = formula, c = { 0, 1 } }
      expect.fails("column " .. column .. ":", make, options)
      expect.fails(case[3], make, options)
      expect.fails(formula .. "\n    " .. string.rep(" ", column - 1) .. "^", make, options)
    end
  end
  expect.fails("nests too deeply", fractal.escape, plane { formula = string.rep("(", 5000) })
  expect.fails("does not depend on z", fractal.newton, plane { formula = "3 + i" })
end)

expect.test("Newton's basins end at the true roots, numbered by angle", function()
  for _, case in ipairs {
    { "z^3 - 1", { C(1), polar(1, 2 * math.pi / 3), polar(1, 4 * math.pi / 3) } },
    { "z^4 + 4", { C(1, 1), C(-1, 1), C(-1, -1), C(1, -1) } },
    { "(z + 1)(z - a)(z - 2i)(z - 0.5)", { C(0.5), C(0, 2), C(-1), A } },
  } do
    local formula, roots = case[1], case[2]
    local field = fractal.newton(
      plane { formula = formula, constants = { a = { A.x, A.y } }, measure = "root" }
    )
    expect.equal(#field.roots, #roots, formula)
    for k, root in ipairs(roots) do
      expect.near(abs(C(field.roots[k].x, field.roots[k].y) - root), 0, 1e-9, formula)
    end
    local places, points = scatter(formula, expect.seeds(150, 5000), 2)
    local basins = field:sample(points)
    for i, z in ipairs(places) do
      local reached
      for _ = 1, 150 do
        local ratio = C(0) -- f' / f, from the roots alone.
        for k, root in ipairs(roots) do
          reached, ratio = abs(z - root) < 1e-6 and k or reached, ratio + 1 / (z - root)
        end
        if reached then break end
        z = z - 1 / ratio
      end
      expect.equal(basins[i], reached, formula .. " at " .. tostring(places[i]))
    end
  end
end)

expect.test("Newton differentiates functions, quotients and powers", function()
  for _, case in ipairs {
    { "sin(z) - 0.5", function(z) return sin(z) - 0.5 end },
    { "exp(z) - 2", function(z) return exp(z) - 2 end },
    { "log(z) - 0.5i", function(z) return log(z) - 0.5 * I end },
    { "sqrt(z) - 1.1", function(z) return z ^ 0.5 - 1.1 end },
    { "(z^2 - 1)/(z + 3)", function(z) return (z * z - 1) / (z + 3) end },
    { "z^z - 1.2", function(z) return z ^ z - 1.2 end },
  } do
    -- A wrong derivative may still find the root, but by way of other points.
    local f, z = case[2], C(0.9, 0.2)
    local wanted = z - f(z) * 2e-5 / (f(z + 1e-5) - f(z - 1e-5))
    local field = fractal.newton(plane { formula = case[1], trap = { wanted.x, wanted.y } })
    expect.near(field:sample { z.x, -z.y }, 0, 1e-7, case[1])
  end
end)

expect.test("the distance to a Julia set that is the unit circle is in page units", function()
  for _, width in ipairs { 4, 300 } do
    for _, formula in ipairs { false, "z*z + c", "z^3 + c", "conj(z)^2 + c", "fold(z)^2 + c" } do
      local field = (formula and fractal.escape or fractal.julia)(plane {
        frame = craze.rect(-width / 2, -width / 2, width, width),
        formula = formula or nil,
        c = { 0, 0 },
        angle = 20,
        measure = "distance",
      })
      local radius = width / 4
      for angle = 5, 360, 50 do
        for _, share in ipairs { 1e-6, 1e-4, 0.01 } do
          local gap = share * radius
          expect.near(field:sample(craze.polar(radius + gap, angle)), gap, gap / 100, formula)
        end
        expect.equal(field:sample(craze.polar(radius * 0.99, angle)), nil)
      end
    end
  end
end)

-- Left of the tip at -2 the potential is the root of the gap, so the estimate is twice the gap.
expect.test("the distance to the Mandelbrot set's tip is in page units at any depth", function()
  local function check(make, span, formula)
    local field = make {
      frame = craze.rect(-100, -100, 200, 200),
      formula = formula,
      center = { "-2", "0" },
      span = span,
      iterations = 2000,
      measure = "distance",
    }
    for _, gap in ipairs { 0.2, 7, 90 } do
      expect.near(field:sample { -gap, 0 }, 2 * gap, gap / 50, span)
    end
  end
  check(fractal.escape, "1e-6", "z*z + c")
  for _, span in ipairs { "1e-6", "1e-14", "1e-50", "1e-260", "1e-400", "1e-1000" } do
    check(fractal.mandelbrot, span)
  end
end)

local function square(z, c) return z * z + c end

local function least(orbit, distance)
  local found = math.huge
  for _, z in ipairs(orbit) do
    found = math.min(found, distance(z))
  end
  return found
end

-- How much of its last step an orbit needed to pass a bailout of 100.
local function last_share(orbit) return 1 - math.log(math.log(abs(orbit[#orbit]), 100), 2) end

local function striped(orbit, stripes)
  local function mean(count)
    local total = 0
    for n = 1, count do
      total = total + (1 + math.sin(stripes * arg(orbit[n]))) / 2
    end
    return total / count
  end
  local share = math.max(0, last_share(orbit))
  return share * mean(#orbit) + (1 - share) * mean(#orbit - 1)
end

local function expect_orbits(name, options, measure)
  local places, points = scatter(name, expect.seeds(150, 3000), 1.5)
  options.bailout, options.iterations = 100, 20
  local values = fractal.mandelbrot(plane(options)):sample(points)
  for i, c in ipairs(places) do
    local orbit = orbit_of(square, C(0), c, 100, 20)
    if orbit then
      expect.near(values[i], measure(orbit), 1e-6, name .. " at " .. tostring(c))
    else
      expect.equal(values[i], nil, name)
    end
  end
end

expect.test("a trap gives the orbit's least distance from it", function()
  for _, case in ipairs {
    { "origin", nil, abs },
    { "point", { 0.3, -0.7 }, function(z) return abs(z - A) end },
    { "cross", "cross", function(z) return math.min(math.abs(z.x), math.abs(z.y)) end },
    { "circle", "circle", function(z) return math.abs(abs(z) - 1) end },
    { "field", craze.field.y() - 0.5, function(z) return math.abs(z.y - 0.5) end },
    {
      "shape",
      craze.line { { -1, 0.5 }, { 1, 0.5 } },
      function(z) return abs(z - C(math.max(-1, math.min(1, z.x)), 0.5)) end,
    },
  } do
    expect_orbits(
      case[1],
      { measure = "trap", trap = case[2] },
      function(orbit) return least(orbit, case[3]) end
    )
  end
end)

expect.test("stripes are the orbit's average, blended over its last step", function()
  for _, stripes in ipairs { false, 1, 8 } do
    expect_orbits(
      "stripes",
      { measure = "stripe", stripes = stripes or nil },
      function(orbit) return striped(orbit, stripes or 5) end
    )
  end
end)

-- The orbit of i is exact in doubles, so a neighbour's can be followed as its difference from that.
expect.test("a deep zoom turns with `angle`, and has the same measures", function()
  local function view(measure)
    return fractal.mandelbrot(plane {
      center = { 0, 1 },
      span = "4e-30",
      angle = 30,
      bailout = 100,
      measure = measure,
    })
  end
  local counts, smooth, trap, stripe = view "count", view "smooth", view "trap", view "stripe"
  local places, points = scatter("deep", expect.seeds(20, 500), 2)
  for i, place in ipairs(places) do
    local offset, exact, gap, orbit = place * polar(1e-30, math.rad(30)), C(0), C(0), {}
    repeat
      exact, gap = square(exact, I), (2 * exact + gap) * gap + offset
      orbit[#orbit + 1] = exact + gap
    until abs(exact + gap) > 100
    expect.equal(counts:sample(points[i]), #orbit)
    expect.near(smooth:sample(points[i]), #orbit + last_share(orbit), 1e-6)
    expect.near(trap:sample(points[i]), least(orbit, abs), 1e-6)
    expect.near(stripe:sample(points[i]), striped(orbit, 5), 1e-6)
  end
end)

expect.test("a formula that cannot go deep says so", function()
  local function deep(options)
    options.center, options.span = { 0, 1 }, options.span or "1e-20"
    return plane(options)
  end
  expect.fails("too deep", fractal.escape, deep { formula = "z^3 + c" })
  expect.fails("too deep", fractal.escape, deep { preset = "burning_ship", span = "1e-400" })
  expect.fails("too deep", fractal.escape, deep { preset = "mandelbrot", power = 3 })
  expect.fails("too deep", fractal.julia, deep { span = 1e-13 })
  expect.fails("too deep", fractal.newton, deep {})
  assert(fractal.escape(deep { preset = "tricorn", span = 1e-11 }))
  local wanted = assert(fractal.mandelbrot(deep {}):sample { 1, 1 })
  expect.equal(fractal.escape(deep { preset = "mandelbrot" }):sample { 1, 1 }, wanted)
end)
