-- Fields: a number at every point, worked out only where it is asked for.
local check = require "craze.check"
local column = require "craze.column"
local native = require "craze.native"
local numeric = require "craze.numeric"
local points = require "craze.points"
local value = require "craze.value"

local field = {}

---A number at every point, or none, as inside a fractal.
---@class craze.Field: craze.Numeric
---@operator add(craze.Field|number): craze.Field
---@operator sub(craze.Field|number): craze.Field
---@operator mul(craze.Field|number): craze.Field
---@operator div(craze.Field|number): craze.Field
---@operator mod(craze.Field|number): craze.Field
---@operator pow(craze.Field|number): craze.Field
---@operator unm: craze.Field
local Field = {}

field.methods = Field

---@type craze.Class
local class

---@param handle craze.FieldHandle
---@param box? number[] Where it is of interest: the default `within` of its contours.
---@param surveyed? number[] Its default range lies between these shares of a survey of that box.
---@param extras? table<string, any> Further fields and methods.
---@return craze.Field
function field.wrap(handle, box, surveyed, extras)
  return class.new { handle = handle, box = box, surveyed = surveyed, extras = extras or {} }
end

---@param handle craze.FieldHandle
---@param xs craze.ColumnHandle
---@param ys craze.ColumnHandle
---@return craze.Column
local function sample_many(handle, xs, ys)
  return column.wrap(native.field_sample_columns(handle, xs, ys))
end

---The value at a point, or a column of the values at the centroids of a set or at a list of points.
---@param where craze.Point|craze.AnyPoints|craze.Shape|craze.Set
---@return any
function Field:sample(where)
  return points.sample(where, native.field_sample, sample_many, class.self(self).handle)
end

---The values below which these shares of a grid of samples lie. Nil when the field has none there.
---@param handle craze.FieldHandle
---@param box number[]
---@param ... number
---@return number? ...
function field.quantiles(handle, box, ...)
  local values = native.field_survey(handle, box, 64)
  local _, _, present = native.column_summarise(values)
  if present == 0 then return nil end
  local order, found = native.column_order(values), {}
  for i, share in ipairs { ... } do
    found[i] =
      native.column_get(values, native.column_get(order, 1 + math.floor(share * (present - 1))))
  end
  return table.unpack(found)
end

---A field with another's values in other places, which keeps that one's default range.
---@param source craze.Field
---@param handle craze.FieldHandle
---@param box? number[]
---@return craze.Field
function field.derived(source, handle, box)
  local state = class.self(source)
  return class.new {
    handle = handle,
    box = box,
    surveyed = state.surveyed,
    source = state.source or source,
    extras = {},
  }
end

---The handle of a field, or of a number as a field.
---@param given any
---@param name string
---@return craze.FieldHandle
function field.handle(given, name)
  if column.of(given) then
    check.fail "a field and a column do not mix; make a column with field:sample(set)"
  end
  local state = class.of(given)
  return state and state.handle or native.field_constant(check.finite(given, name))
end

local meta = numeric.extend("field", Field, {
  operate = function(operator, left, right)
    local box = (class.of(left) or {}).box or (class.of(right) or {}).box
    local handle = native.field_operate(
      operator,
      field.handle(left, "the other side"),
      field.handle(right, "the other side")
    )
    return field.wrap(handle, box, operator == "log" and class.self(left).surveyed or nil)
  end,
  extent = function(self)
    local state = class.self(self)
    if state.source then return numeric.extent(state.source) end
    state.extent = state.extent
      or not state.surveyed and {}
      or { field.quantiles(state.handle, state.box, table.unpack(state.surveyed)) }
    return state.extent[1] or 0, state.extent[2] or 1
  end,
})

class = value.class {
  name = "field",
  methods = Field,
  meta = meta,
  other = function(state, key) return state.extras[key] ~= nil, state.extras[key] end,
  other_names = function(state) return state.extras end,
}

field.of, field.self, field.check = class.of, class.self, class.check

---A check for an option that takes a field as well as a number.
---@param check_number craze.Check
---@return craze.Check
function field.or_number(check_number)
  return function(given, name) return class.of(given) and given or check_number(given, name) end
end

---Such an option as the engine takes it: the number, or the field with its median over `box`.
---@param given number|craze.Field
---@param box number[]
---@param otherwise number Where the field has no value at all.
---@return any
function field.per_place(given, box, otherwise)
  local state = class.of(given)
  return state and { state.handle, field.quantiles(state.handle, box, 0.5) or otherwise } or given
end

return field
