-- Fields: a number at every point, worked out only where it is asked for.
local check = require "craze.check"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"
local numeric = require "craze.numeric"
local value = require "craze.value"
local vec = require "craze.vec"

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

---The value at a point, or a column of the values at the centroids of a set or at a list of points.
---@param where craze.Point|craze.Point[]|craze.Shape|craze.Set
---@return any
function Field:sample(where)
  local handle = class.self(self).handle
  local kind = getmetatable(where)
  if kind == "point" or not kind and type(where) == "table" and type(where[1]) == "number" then
    return native.field_sample(handle, vec.coordinates(where, "point"))
  end
  local state = geometry.of(where)
  if state and state.is_set then
    return column.wrap(
      native.field_sample_columns(handle, column.of(where.x).handle, column.of(where.y).handle)
    )
  end
  if state then return where.centroid and Field.sample(self, where.centroid) end
  if vec.is_list(where) then
    local flat = vec.pack(where, "points")
    local count = native.column_count(flat) // 2
    local xs, ys = native.column_range(1, count, 2), native.column_range(2, count, 2)
    return column.wrap(
      native.field_sample_columns(
        handle,
        native.column_select(flat, xs),
        native.column_select(flat, ys)
      )
    )
  end
  return native.field_sample(handle, vec.coordinates(where, "point"))
end

---The values below which these shares of a grid of samples lie. Nil when the field has none there.
---@param handle craze.FieldHandle
---@param box number[]
---@param ... number
---@return number? ...
function field.quantiles(handle, box, ...)
  local values = native.field_survey(handle, box, 64)
  local _, _, _, present = native.column_summarise(values)
  if present == 0 then return nil end
  local order, found = native.column_order(values), {}
  for i, share in ipairs { ... } do
    found[i] =
      native.column_get(values, native.column_get(order, 1 + math.floor(share * (present - 1))))
  end
  return table.unpack(found)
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
    if not state.surveyed then return 0, 1 end
    state.extent = state.extent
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
