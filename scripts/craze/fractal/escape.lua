-- Escape-time and Newton fractals, as fields.
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local plane = require "craze.fractal.plane"
local vec = require "craze.vec"

local escape = {}

---@class craze.EscapeOptions
---@field frame? craze.Shape Its bounds place the fractal, which goes on beyond them. By default the canvas inside its margin.
---@field center? (number|string)[] `{ re, im }` at the frame's centre. Strings keep all their digits.
---@field span? number|string The frame's width on the complex plane, whose imaginary axis points up.
---@field angle? number Turns the picture clockwise.
---@field flip? boolean Points the imaginary axis down.
---@field iterations? integer By default 1,000, and up to a million at deep zooms.
---@field bailout? number The radius at which an orbit has escaped. Default 256.
---@field measure? "smooth"|"count"|"distance"|"trap"|"stripe"|"root" Default "smooth".
---@field trap? craze.Point|craze.Shape|craze.Field|"cross"|"circle" On the plane: what "trap" measures the orbit's least distance from.
---@field inside? boolean Gives "trap" a value inside the set too.
---@field stripes? integer How many "stripe" has in one turn. Default 5.

---@class craze.JuliaOptions: craze.EscapeOptions
---@field c? (number|string)[] `{ re, im }`.

---@class craze.NewtonOptions: craze.JuliaOptions
---@field formula? string In z.
---@field constants? table<string, number|number[]> The values of the formula's other names.

---@class craze.FormulaOptions: craze.NewtonOptions
---@field preset? "mandelbrot"|"burning_ship"|"tricorn"|"multibrot"|"celtic"|"buffalo" A well-known one, whose settings the other options change.
---@field power? number Of a preset. Default 2, or 3 for "multibrot".
---@field start? string|number|number[] The first z, unless `c` is given. It may be a formula in c. Default 0.

---@param given any
---@param name string
---@return craze.FieldHandle
local function check_trap(given, name)
  local x, y = field.wrap(native.field_coordinate(false)), field.wrap(native.field_coordinate(true))
  if type(given) == "string" and check.choice { "cross", "circle" }(given, name) then
    given = given == "cross" and x:abs():clamp(nil, y:abs())
      or field.wrap(native.field_radial({ 0, 0 }, 1e13)) * 1e13 - 1
  elseif geometry.of(given) then
    if geometry.size(geometry.self(given)) > 1e6 then
      check.fail "'trap' lies on the complex plane, where over 1e6 across is too large; scale it down"
    end
    given = given:distance()
  elseif not field.of(given) then
    given = field.wrap(native.field_radial(vec.check(given, name), 1e13)) * 1e13
  end
  return field.handle(given, name)
end

local OPTIONS = {
  frame = check.later,
  center = plane.complex,
  span = function(span, name)
    local text = plane.decimal(span, name)
    if string.find(text, "^%-") or native.magnitude(text) < -1e5 then
      check.expected(name, "a number above 0, down to 1e-100000", span)
    end
    return text
  end,
  angle = check.number,
  flip = check.boolean,
  iterations = check.whole(1, 1000000000),
  bailout = check.between(1.001, 1e12),
  measure = check.choice { "smooth", "count", "distance", "trap", "stripe", "root" },
  trap = check_trap,
  inside = check.boolean,
  stripes = check.whole(1, 100),
}
local JULIA = check.merge(OPTIONS, { c = plane.complex })
local NEWTON = check.merge(JULIA, { formula = check.string, constants = plane.constants })
local FORMULA = check.merge(NEWTON, {
  power = check.between(-100, 100),
  start = function(start, name)
    if type(start) == "string" then return check.string(start, name) end
    start = plane.complex(start, name)
    return string.format("%s + (%s) * i", start.re, start.im)
  end,
})

local PRESETS = {
  mandelbrot = { formula = "z^power + c", power = 2 },
  multibrot = { formula = "z^power + c", power = 3 },
  burning_ship = { formula = "fold(z)^power + c", power = 2 },
  tricorn = { formula = "conj(z)^power + c", power = 2 },
  celtic = { formula = "abs(re(z^power)) + i * im(z^power) + c", power = 2 },
  buffalo = { formula = "fold(z^power) + c", power = 2 },
}

-- Below these shares of the centre's size, as powers of ten, doubles first grow coarse for a poster
-- and then fail it.
local COARSE, FINEST = -10, -12

-- The shares of a survey that a ramp's default range runs between.
local USEFUL =
  { distance = { 0, 0.6 }, trap = { 0, 0.6 }, stripe = { 0.01, 0.99 }, root = { 0, 1 } }

---Fills in the defaults, and gives the span as text, and how many tenfold zooms are left to doubles.
---@param spec table
---@param center number[]
---@param whole number[] The width and height that show all of it.
---@return string, number
local function complete(spec, center, whole)
  local width, height = spec.frame[3] - spec.frame[1], spec.frame[4] - spec.frame[2]
  local fitted = math.min(1e12, math.max(whole[1], height > 0 and whole[2] * width / height or 0))
  local span = spec.span --[[@as string?]] or plane.decimal(fitted, "span")
  local depth = math.max(0, math.log(4, 10) - native.magnitude(span))
  spec.center, spec.span = spec.center or plane.complex(center, "center"), plane.number(span)
  spec.iterations, spec.bailout =
    spec.iterations or math.max(1000, math.min(1000000, math.floor(250 * depth ^ 1.5))),
    spec.bailout or 256
  spec.measure = spec.measure or spec.trap and "trap" or spec.stripes and "stripe" or "smooth"
  spec.trap = spec.measure == "trap" and (spec.trap or check_trap({ 0, 0 }, "trap")) or nil
  if spec.inside and not spec.trap then check.fail "'inside' goes with measure = \"trap\"" end
  spec.stripes = spec.measure == "stripe" and (spec.stripes or 5) or nil
  if spec.power then
    spec.constants = check.merge(spec.constants or {}, { power = { spec.power, 0 } })
  end
  spec.constants, spec.start = plane.list_constants(spec.constants), spec.start or "0"
  return span,
    native.magnitude(span) - math.log(
      math.max(math.abs(spec.center[1]), math.abs(spec.center[2]), 0.25),
      10
    )
end

---@param spec table
---@param kind "quadratic"|"escape"|"newton"
---@param center number[]
---@param whole number[]
---@return craze.Field
local function make(spec, kind, center, whole)
  if spec.measure == "root" and kind ~= "newton" then
    check.fail 'only craze.fractal.newton has measure = "root"'
  end
  spec.frame = plane.frame(spec.frame)
  if not spec.frame then return field.wrap(native.field_constant(0)) / 0 end
  local span, fineness = complete(spec, center, whole)
  local handle, parts
  if kind == "quadratic" and not spec.c and fineness < COARSE then
    handle = native.deep(spec, spec.center.re, spec.center.im, span)
  elseif fineness < FINEST then
    check.fail(
      "a span of %s is too deep for double precision; keep it above about 1e-12, or use craze.fractal.mandelbrot, which goes on",
      span
    )
  elseif kind == "quadratic" and (spec.measure == "smooth" or spec.measure == "count") then
    handle = native.quadratic(spec)
  else
    spec.formula = spec.formula or "z^2 + c"
    handle, parts = native[kind == "newton" and kind or "escape"](spec)
  end
  local roots = parts and {}
  for i = 2, parts and native.column_count(parts) or 0, 2 do
    roots[i // 2] = vec.new(native.column_get(parts, i - 1), native.column_get(parts, i))
  end
  return field.wrap(handle, spec.frame, USEFUL[spec.measure] or { 0, 0.98 }, { roots = roots })
end

---The Mandelbrot set, as a field of how soon each point escapes. It has no value inside the set.
---@param options? craze.EscapeOptions
---@return craze.Field
function escape.mandelbrot(options)
  return make(check.options(options, OPTIONS), "quadratic", { -0.7, 0 }, { 3, 2.6 })
end

---The Julia set of `c`, as a field of how soon each point escapes.
---@param options? craze.JuliaOptions
---@return craze.Field
function escape.julia(options)
  local spec = check.options(options, JULIA)
  spec.c = spec.c or { -0.8, 0.156 }
  return make(spec, "quadratic", { 0, 0 }, { 3.4, 2.6 })
end

---Iterates a formula in z and c. Each point is c, or with the option `c` the first z.
---@param options? craze.FormulaOptions
---@return craze.Field
function escape.escape(options)
  local spec = plane.with_preset(options, FORMULA, PRESETS, "formula", "burning_ship")
  local is_quadratic = spec.formula == PRESETS.mandelbrot.formula
    and spec.power == 2
    and not spec.start
  return make(
    spec,
    is_quadratic and "quadratic" or "escape",
    { not spec.c and spec.power == 2 and -0.4 or 0, 0 },
    { 3.8, 3.8 }
  )
end

---Newton's method on a formula in z. The field's `.roots` lists the roots that it found, by angle.
---@param options? craze.NewtonOptions
---@return craze.Field
function escape.newton(options)
  local spec = check.options(options, NEWTON)
  spec.formula, spec.iterations = spec.formula or "z^3 - 1", spec.iterations or 200
  spec.constants = check.merge(spec.constants or {}, { c = spec.c })
  return make(spec, "newton", { 0, 0 }, { 3.4, 3.4 })
end

return escape
