-- Finding what lies near a point.
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local value = require "craze.value"
local vec = require "craze.vec"

local index = {}

local coordinates = vec.coordinates

---Points and shapes, to be found by their distance. Unlike other values, it changes as you add to it.
---@class craze.Index
---@operator len: integer
local Index = {}

---@type craze.Class
local class
class = value.class {
  name = "spatial index",
  methods = Index,
  meta = { __len = function(self) return class.self(self).count end },
}

---Makes an empty index.
---@return craze.Index
function index.index() return class.new { handle = native.index(), count = 0 } end

---Adds a point or a shape, and returns its id. Ids count from 1.
---@param entry craze.Point|craze.Shape
---@return integer
function Index:add(entry)
  local state, shape = class.self(self), geometry.of(entry)
  if shape then
    state.count = native.index_add(state.handle, 0, 0, geometry.shapes(shape))
  else
    local x, y = coordinates(entry, "entry")
    state.count = native.index_add(state.handle, x, y)
  end
  return state.count
end

---The ids of all that lies within a distance, in ascending order.
---@param point craze.Point
---@param radius number
---@return integer[]
function Index:near(point, radius)
  local x, y = coordinates(point, "point")
  -- Scripts call this in their tightest loops, so a plain number skips the call that checks it.
  if not (type(radius) == "number" and radius >= 0) then check.length(radius, "radius") end
  return native.index_near(class.self(self).handle, x, y, radius)
end

---The distance to the nearest entry, which is 0 inside a shape, or nil when there is none.
---@param point craze.Point
---@return number?
function Index:distance(point)
  return native.index_distance(class.self(self).handle, coordinates(point, "point"))
end

return index
