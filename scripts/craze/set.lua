-- Sets: ordered lists of shapes with named columns.
local check = require "craze.check"
local column = require "craze.column"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local paint = require "craze.paint"
local shape = require "craze.shape"
local value = require "craze.value"
local vec = require "craze.vec"

local set = {}

---An ordered list of shapes with named columns. `#set`, `set[i]` and `ipairs` go by position. It
---has every method of a shape, and keeps its ids and columns through them.
---@class craze.Set: craze.Shape
---@field [integer] craze.Shape
---@field id craze.Column
---@field area craze.Column
---@field length craze.Column
---@field x craze.Column Of each item's centroid.
---@field y craze.Column
---@operator len: integer
local Set = {}

---@type craze.Class
local class

local getters = check.merge(shape.getters)
getters.id = function(state) return column.wrap(geometry.ids(state)) end
for _, name in ipairs(shape.MEASURES) do
  getters[name] = function(state) return column.wrap(native.measure(geometry.shapes(state), name)) end
end

---One item's geometry. A set counts as the one shape that it covers.
---@param object any
---@param name string
---@return craze.ColumnHandle
local function as_item(object, name)
  local state = geometry.check(object, name)
  return state.is_set and native.merged(geometry.shapes(state)) or geometry.shapes(state)
end

---Makes a set of a list of shapes. Its ids run from 1.
---@param list craze.Shape[]
---@return craze.Set
function set.set(list)
  local parts = {}
  for i = 1, #check.list(list, "list") do
    parts[i] = as_item(list[i], geometry.of(list[i]) and "" or "list[" .. i .. "]")
  end
  return geometry.set(native.concatenate(parts))
end

---The items for which `fn(item, position)` is true.
---@param fn fun(item: craze.Shape, position: integer): any
---@return craze.Set
function Set:filter(fn)
  local state, kept = class.self(self), {}
  check.callback(fn, "fn")
  for position = 1, state.count do
    if fn(geometry.item(state, position), position) then kept[#kept + 1] = position end
  end
  return geometry.select(state, native.column(kept, #kept))
end

---Replaces each item with the shape that `fn(item, position)` returns.
---@param fn fun(item: craze.Shape, position: integer): craze.Shape
---@return craze.Set
function Set:map(fn)
  local state, parts = class.self(self), {}
  check.callback(fn, "fn")
  for position = 1, state.count do
    parts[position] = as_item(fn(geometry.item(state, position), position), "the function's result")
  end
  return geometry.replace(state, native.concatenate(parts))
end

---The items from one position to another. A negative position counts from the end.
---@param first? integer
---@param last? integer
---@return craze.Set
function Set:slice(first, last)
  local state = class.self(self)
  first, last = check.integer(first or 1, "first"), check.integer(last or -1, "last")
  first = math.max(1, first < 0 and state.count + 1 + first or first)
  last = math.min(state.count, last < 0 and state.count + 1 + last or last)
  return geometry.select(state, native.column_range(first, last >= first and last - first + 1 or 0))
end

---The items in ascending order of a column, ties as they were and missing entries last.
---@param by craze.Column|string A column or its name.
---@return craze.Set
function Set:sort(by)
  local state = class.self(self)
  if type(by) == "string" then by = self[by] end
  return geometry.select(state, native.column_order(column.handle(by, "column", state.count)))
end

---The same set with one more column, or with one replaced.
---@param name string
---@param values craze.Column|number[]|number
---@return craze.Set
function Set:with(name, values)
  local state = class.self(self)
  check.string(name, "name")
  if getters[name] then
    check.fail(
      "a column cannot be called '%s', which every set already has; choose another name",
      name
    )
  end
  local copy = check.merge(state)
  local handle = column.per_item(values, name, state.count, check.finite)
  copy.columns =
    check.merge(state.columns, { [name] = native.column_operate("add", handle, 0, state.count) })
  return class.new(copy)
end

---The item with this id, or nil.
---@param id integer
---@return craze.Shape?
function Set:get(id)
  local state = class.self(self)
  local position = geometry.position_of(state, check.number(id, "id"))
  return position and geometry.item(state, position)
end

---The topmost item that holds the point, or nil.
---@param point craze.Point
---@return craze.Shape?
function Set:at(point)
  local state = class.self(self)
  local position = native.item_at(geometry.shapes(state), vec.check(point, "point"))
  return position and geometry.item(state, position)
end

---A field of the value of the topmost item under each point. It has none outside the items.
---@param values craze.Column|number[]|string A column or its name.
---@return craze.Field
function Set:field(values)
  local state = class.self(self)
  local given = type(values) == "string" and self[values] or values
  local handle = column.handle(given, "column", state.count)
  local low, high = native.column_summarise(handle)
  local made = field.wrap(native.field_items(geometry.shapes(state), handle), geometry.box(state))
  field.self(made).extent = { low, high }
  return made
end

---One shape that covers what the items cover.
---@return craze.Shape
function Set:merge() return geometry.shape(native.merged(geometry.shapes(class.self(self)))) end

---Each line along which two items touch, once. The columns `a` and `b` are their ids.
---@return craze.Set
function Set:borders()
  local state = class.self(self)
  local lines, firsts, seconds = native.borders(geometry.shapes(state))
  local ids = geometry.ids(state)
  return geometry.set(
    lines,
    { a = native.column_select(ids, firsts), b = native.column_select(ids, seconds) }
  )
end

class = value.class {
  name = "set",
  methods = Set,
  hides = shape.has_column,
  getters = getters,
  meta = { __len = function(self) return class.self(self).count end },
  other = function(state, key)
    local found, position = value.position(key, state.count)
    if found then return true, position and geometry.item(state, position) end
    local values = geometry.column(state, key)
    if values then return true, column.wrap(values) end
    if state.extras and state.extras[key] ~= nil then return true, state.extras[key] end
    if shape.methods[key] then return true, shape.methods[key] end
    local colors = type(key) == "string" and geometry.column(state, geometry.COLORS .. key)
    if colors then
      return true,
        paint.colors(native.paint_cycle(colors, native.column_range(0, state.count)), state.count)
    end
    return false
  end,
  other_names = function(state)
    return check.merge(geometry.column_names(state), shape.methods, state.extras or {})
  end,
}

geometry.classes.set = class

return set
