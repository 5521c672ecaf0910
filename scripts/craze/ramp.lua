-- Ramps turn numbers, columns and fields into colours and paints.
local check = require "craze.check"
local color = require "craze.color"
local column = require "craze.column"
local field = require "craze.field"
local native = require "craze.native"
local numeric = require "craze.numeric"
local paint = require "craze.paint"
local value = require "craze.value"

local ramp = {}

---@class craze.RampOptions
---@field range? number[] The values at the ramp's two ends. By default a column's own extent, a fractal's useful extent, or 0..1.
---@field wrap? boolean Repeats the ramp beyond its range, rather than holding its ends.
---@field missing? craze.AnyColor For missing values. Transparent by default.

---Call it with a number for a colour, a column for colours, or a field for a paint, and then these options.
---@class craze.Ramp
---@overload fun(values: number|craze.Column|craze.Field|nil, options?: craze.RampOptions): any

local OPTIONS = { range = check.pair, wrap = check.boolean, missing = color.check }
local CLEAR = { 0, 0, 0, 0 }

---@type craze.Class
local class

---@param self craze.Ramp
---@param values any
---@param given? craze.RampOptions
---@return any
local function apply(self, values, given)
  local handle, options = class.self(self).handle, check.options(given, OPTIONS)
  local missing, many = options.missing or CLEAR, column.of(values) or field.of(values)
  if values == nil then return color.wrap(missing) end
  if not many and type(values) ~= "number" then
    check.expected("values", "a number, a column or a field", values)
  end
  local low, high = 0, 1
  if options.range then
    low, high = options.range[1], options.range[2]
  elseif many then
    low, high = numeric.extent(values)
  end
  if not many then
    return color.wrap(
      native.ramp_number(handle, check.finite(values, "value"), low, high, options.wrap, missing)
    )
  end
  if field.of(values) then
    return paint.shaded(native.ramp_field(handle, many.handle, low, high, options.wrap, missing))
  end
  return paint.colors(
    native.ramp_column(handle, many.handle, low, high, options.wrap, missing),
    many.count
  )
end

class = value.class { name = "ramp", meta = { __call = apply } }

---Colours without a position are spread evenly between their neighbours, as in CSS.
---@param stops table[]
local function spread(stops)
  stops[1][1] = stops[1][1] or 0
  stops[#stops][1] = stops[#stops][1] or 1
  local placed = 1
  for i = 2, #stops do
    local from, to = stops[placed][1], stops[i][1]
    if to and to < from then
      check.fail("a ramp's positions must not fall, and %g follows %g", to, from)
    end
    if to then
      for k = placed + 1, i - 1 do
        stops[k][1] = from + (to - from) * (k - placed) / (i - placed)
      end
      placed = i
    end
  end
end

local MIXING = { space = check.choice { "oklab", "oklch", "srgb", "linear" } }

---The space that stands by name in a plain list of colours.
---@param list table
---@return string?
local function space_of(list)
  local named = {}
  for _, name in ipairs(getmetatable(list) and {} or check.names(list)) do
    named[name] = list[name]
  end
  return check.options(named, MIXING).space
end

---The handle of a ramp, or of a list that makes one.
---@param given any
---@param name string
---@return craze.RampHandle
function ramp.check(given, name)
  if class.of(given) then return class.self(given).handle end
  if #check.list(given, name) == 0 then check.fail "a ramp needs at least one colour" end
  local space = space_of(given)
  if #given == 1 and getmetatable(given[1]) == "palette" then given = given[1] end
  local own = getmetatable(given) == "palette" and require("craze.palette").stops(given)
  if own then return native.ramp(own, space) end
  local stops = {}
  for i = 1, #given do
    local stop, label = given[i], name .. "[" .. i .. "]"
    local placed = type(stop) == "table" and not getmetatable(stop)
    stops[i] = placed
        and { check.share(stop[1], label .. "[1]"), color.check(stop[2], label .. "[2]") }
      or { false, color.check(stop, label) }
  end
  spread(stops)
  return native.ramp(stops, space)
end

---Makes a ramp from colours, `{ position, colour }` stops or a palette. It mixes in Oklab, unless the
---list has `space = "oklch"`, `"srgb"` or `"linear"`.
---@param colors (craze.AnyColor|any[])[]|craze.Palette
---@return craze.Ramp
function ramp.ramp(colors) return class.new { handle = ramp.check(colors, "colors") } end

return ramp
