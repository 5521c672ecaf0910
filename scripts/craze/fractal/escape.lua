-- Escape-time fractals, as fields.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"

local escape = {}

---@class craze.EscapeOptions
---@field frame? craze.Shape Its bounds place the fractal, which goes on beyond them. By default the canvas inside its margin.
---@field center? (number|string)[] `{ re, im }` at the frame's centre.
---@field span? number|string The frame's width on the complex plane, whose imaginary axis points up.
---@field angle? number Turns the picture clockwise.
---@field iterations? integer By default 1,000, and more at deep zooms.
---@field bailout? number The radius at which an orbit has escaped. Default 256.
---@field measure? "smooth"|"count" "count" is the first n at which |z| passes `bailout`, and "smooth", the default, adds a fraction.

---@class craze.JuliaOptions: craze.EscapeOptions
---@field c? (number|string)[] `{ re, im }`.

---@param given any
---@param name string
---@return number
local function decimal(given, name)
  return check.number(type(given) == "string" and tonumber(given) or given, name)
end

---@param given any
---@param name string
---@return number[]
local function complex(given, name)
  if type(given) ~= "table" or rawlen(given) ~= 2 then check.expected(name, "{ re, im }", given) end
  return { decimal(given[1], name .. "[1]"), decimal(given[2], name .. "[2]") }
end

local OPTIONS = {
  frame = check.later,
  center = complex,
  span = function(span, name) return check.positive(decimal(span, name), name) end,
  angle = check.number,
  iterations = check.whole(1, 1000000000),
  bailout = check.between(1.001, 1e12),
  measure = check.choice { "smooth", "count" },
}

local JULIA = check.merge(OPTIONS, { c = complex })

-- Below this share of the centre's size, doubles no longer tell a poster's pixels apart.
local FINEST_SPAN = 1e-12

---@param spec table
---@param whole number[] The width and height that show all of it.
---@return craze.Field
local function quadratic(spec, whole)
  local box = geometry.box(geometry.check(canvas.area(spec.frame, "frame"), "frame"))
  if not box or box[3] == box[1] then return field.wrap(native.field_constant(0)) / 0 end
  local width, height = box[3] - box[1], box[4] - box[2]
  spec.frame, spec.span =
    box, spec.span or math.max(whole[1], height > 0 and whole[2] * width / height or 0)
  if
    spec.span < FINEST_SPAN * math.max(math.abs(spec.center[1]), math.abs(spec.center[2]), 0.25)
  then
    check.fail(
      "a span of %g is too deep for double precision; keep it above %g",
      spec.span,
      FINEST_SPAN * 2
    )
  end
  local depth = math.max(0, math.log(4 / spec.span, 10))
  spec.iterations, spec.bailout =
    spec.iterations or math.max(1000, math.floor(250 * depth ^ 1.5)), spec.bailout or 256
  return field.wrap(native.quadratic(spec), box, true)
end

---The Mandelbrot set, as a field of how soon each point escapes. It has no value inside the set.
---@param options? craze.EscapeOptions
---@return craze.Field
function escape.mandelbrot(options)
  local spec = check.options(options, OPTIONS)
  spec.center = spec.center or { -0.7, 0 }
  return quadratic(spec, { 3, 2.6 })
end

---The Julia set of `c`, as a field of how soon each point escapes.
---@param options? craze.JuliaOptions
---@return craze.Field
function escape.julia(options)
  local spec = check.options(options, JULIA)
  spec.center, spec.c = spec.center or { 0, 0 }, spec.c or { -0.8, 0.156 }
  return quadratic(spec, { 3.4, 2.6 })
end

return escape
