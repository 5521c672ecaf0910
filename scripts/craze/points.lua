-- Packed points, and the places at which fields and paints are sampled.
local check = require "craze.check"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"
local value = require "craze.value"
local vec = require "craze.vec"

local points = {}

---Points packed in two columns. They serve wherever a list of points does, and take a tenth of the
---memory.
---@class craze.Points
---@field [integer] craze.Vec? Nil where a coordinate is missing.
---@field x craze.Column
---@field y craze.Column
---@operator len: integer

---@alias craze.AnyPoints craze.Point[]|craze.Points

---@type craze.Class
local class
class = value.class {
  name = "list of points",
  getters = {
    x = function(state) return column.wrap(state.xs) end,
    y = function(state) return column.wrap(state.ys) end,
  },
  meta = { __len = function(self) return class.self(self).count end },
  other = function(state, key)
    local found, position = value.position(key, state.count)
    local x = position and native.column_get(state.xs, position)
    local y = position and native.column_get(state.ys, position)
    return found, x and y and vec.new(x, y)
  end,
}

---Packs points from their coordinates.
---@param xs craze.Column|number[]
---@param ys craze.Column|number[]
---@return craze.Points
function points.points(xs, ys)
  xs = column.of(xs) and xs or column.column(check.list(xs, "xs"))
  ys = column.of(ys) and ys or column.column(check.list(ys, "ys"))
  if #xs ~= #ys then check.fail("there are %d xs and %d ys; give as many of each", #xs, #ys) end
  return class.new {
    xs = column.per_item(xs, "xs", #xs, check.number),
    ys = column.per_item(ys, "ys", #xs, check.number),
    count = #xs,
  }
end

---As vec.pack.
---@param given craze.Points
---@param name string
---@return craze.ColumnHandle
function points.pack(given, name)
  local state = class.self(given)
  local flat = native.column_interleave(state.xs, state.ys)
  if select(3, native.column_summarise(flat)) < 2 * state.count then
    check.fail("'%s' has points with a missing coordinate; fill them in with :default", name)
  end
  return flat
end

---The coordinates of a list of points, or of the centroids of a set.
---@param given any
---@param name string
---@return craze.ColumnHandle xs, craze.ColumnHandle ys
function points.columns(given, name)
  local state = class.of(given)
  if state then return state.xs, state.ys end
  if getmetatable(given) == "set" then
    return column.of(given.x).handle, column.of(given.y).handle
  end
  local flat = vec.pack(given, name)
  local count = native.column_count(flat) // 2
  return native.column_select(flat, native.column_range(1, count, 2)),
    native.column_select(flat, native.column_range(2, count, 2))
end

---Calls `one` with the coordinates of a point or of a shape's centroid, or `many` with columns of them.
---@param where any
---@param one fun(subject: any, x: number, y: number): any
---@param many fun(subject: any, xs: craze.ColumnHandle, ys: craze.ColumnHandle): any
---@param subject any
---@return any
function points.sample(where, one, many, subject)
  local kind = getmetatable(where)
  if kind == "point" then return one(subject, vec.coordinates(where, "point")) end
  if kind == "set" or vec.is_list(where) then
    return many(subject, points.columns(where, "points"))
  end
  if geometry.of(where) then
    local centroid = where.centroid
    return centroid and one(subject, centroid[1], centroid[2])
  end
  return one(subject, vec.coordinates(where, "point"))
end

return points
