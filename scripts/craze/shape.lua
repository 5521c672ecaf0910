-- Shapes: how to make, measure and move them. Sets share these methods.
local check = require "craze.check"
local color = require "craze.color"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"
local value = require "craze.value"
local vec = require "craze.vec"

local shape = {}

---Any number of open and closed contours. It covers what its closed contours wind round.
---@class craze.Shape
---@field area number
---@field length number Of all its contours.
---@field width number Of its bounds.
---@field height number
---@field empty boolean
---@field centroid craze.Vec? Of its area, or else of its lines. Nil when it is empty.
---@field x number? The centroid's.
---@field y number?
---@field bounds craze.Shape A rectangle.
---@field center craze.Vec? Of its bounds.
---@field id integer For an item of a set, which also has the set's columns as fields.
---@field [string] any A column of a set, or an item's value in it.
local Shape = {}

shape.methods = Shape

---A column wins over a method of the same name, so that a new method never breaks a script.
---@param state craze.GeometryState
---@param key string
---@return boolean
function shape.has_column(state, key)
  local columns = (state.owner or state).columns
  return columns ~= nil and columns[key] ~= nil
end

---@param state craze.GeometryState
---@param name string
---@return number?
local function measure(state, name)
  return native.column_get(native.measure(geometry.shapes(state), name), 1)
end

---@param state craze.GeometryState
---@return craze.Vec?
local function center_of(state)
  local box = geometry.box(state)
  return box and vec.new((box[1] + box[3]) / 2, (box[2] + box[4]) / 2)
end

---@param state craze.GeometryState
---@param axis integer
---@return number
local function extent(state, axis)
  local box = geometry.box(state)
  local size = box and box[axis + 2] - box[axis] or 0
  return math.tointeger(size) or size
end

-- What describes a shape or a whole set alike.
shape.getters = {
  center = center_of,
  width = function(state) return extent(state, 1) end,
  height = function(state) return extent(state, 2) end,
  empty = function(state) return not geometry.box(state) end,
  bounds = function(state)
    return geometry.shape(native.rect(geometry.box(state) or { 0, 0, 0, 0 }))
  end,
  centroid = function(state)
    local x, y = native.centroid(geometry.shapes(state))
    return x and vec.new(x, y)
  end,
}

shape.MEASURES = { "area", "length", "x", "y" }

---A point within the bounds: (0, 0) is their top left and (1, 1) their bottom right. Nil when empty.
---@param u number
---@param v number
---@return craze.Vec
function Shape:point(u, v)
  local box = geometry.box(geometry.self(self))
  u, v = check.number(u, "u"), check.number(v, "v")
  return box and vec.new(box[1] + (box[3] - box[1]) * 1.0 * u, box[2] + (box[4] - box[2]) * 1.0 * v) --[[@as craze.Vec]]
end

---The point at a share of the length, and the heading there in degrees. Nil when empty.
---@param t number From 0 to 1.
---@return craze.Vec?, number?
function Shape:along(t)
  local x, y, heading = native.along(
    geometry.shapes(geometry.self(self)),
    math.min(1, math.max(0, check.number(t, "t")))
  )
  if not x then return nil end
  return vec.new(x, y), heading
end

---Whether the point lies in the area or on its outline.
---@param point craze.Point
---@return boolean
function Shape:contains(point)
  return native.item_at(geometry.shapes(geometry.self(self)), vec.check(point, "point")) ~= nil
end

---A list of point lists, each with `closed`. Curves are flattened.
---@return { [integer]: craze.Vec, closed: boolean }[]
function Shape:contours()
  local contours = native.contours(geometry.shapes(geometry.self(self)))
  for i, flat in ipairs(contours) do
    local points = { closed = flat.closed }
    for k = 1, #flat // 2 do
      points[k] = vec.new(flat[2 * k - 1], flat[2 * k])
    end
    contours[i] = points
  end
  return contours
end

---The points of all its contours, in one list.
---@return craze.Vec[]
function Shape:points()
  local points = {}
  for _, contour in ipairs(Shape.contours(self)) do
    table.move(contour, 1, #contour, #points + 1, points)
  end
  return points
end

---A set of its islands, each with its holes, and of its open lines. A set's parts keep its columns.
---@return craze.Set
function Shape:parts()
  local state = geometry.self(self)
  local parts, owners = native.parts(geometry.shapes(state))
  return geometry.set(parts, state.is_set and geometry.select_columns(state, owners) or nil)
end

---@alias craze.Amount number|craze.Column On a set, a column gives each item its own.
---@alias craze.About craze.Point|"each" By default the centre of the bounds. "each" is each item's own.

---A numeric argument of a method that works on each item.
---@param state craze.GeometryState
---@param given any
---@param name string
---@param check_one? craze.Check
---@return number|craze.ColumnHandle
function shape.amount(state, given, name, check_one)
  return column.per_item(given, name, state.count, check_one or check.number)
end

---@param state craze.GeometryState
---@param about any
---@param change table
---@return any
local function transform(state, about, change)
  if type(about) == "string" and about ~= "each" then
    check.expected("about", 'a point or "each"', about)
  end
  if about ~= "each" then
    change.about = about and vec.check(about, "about") or center_of(state) or { 0, 0 }
  end
  return geometry.replace(state, native.transform(geometry.shapes(state), change))
end

---Moves it.
---@generic T
---@param self T
---@param dx craze.Amount|craze.Point
---@param dy? craze.Amount
---@return T
function Shape.translate(self, dx, dy)
  local state = geometry.self(self)
  if dy == nil and type(dx) == "table" and not column.of(dx) then
    dx, dy = vec.coordinates(dx, "dx")
  end
  return transform(
    state,
    { 0, 0 },
    { dx = shape.amount(state, dx, "dx"), dy = shape.amount(state, dy, "dy") }
  )
end

---Turns it clockwise.
---@generic T
---@param self T
---@param angle craze.Amount
---@param about? craze.About
---@return T
function Shape.rotate(self, angle, about)
  local state = geometry.self(self)
  return transform(state, about, { angle = shape.amount(state, angle, "angle") })
end

---Scales it, by one factor or by `{ x, y }`.
---@generic T
---@param self T
---@param factor craze.Amount|craze.Amount[]
---@param about? craze.About
---@return T
function Shape.scale(self, factor, about)
  local state, across, down = geometry.self(self), factor, factor
  if type(factor) == "table" and not column.of(factor) and rawlen(factor) == 2 then
    across, down = factor[1], factor[2]
  end
  if type(about) == "number" then
    check.fail "to scale each axis by its own factor, write :scale { x, y }"
  end
  return transform(state, about, {
    scale_x = shape.amount(state, across, "factor"),
    scale_y = shape.amount(state, down, "factor"),
  })
end

---Reflects it in a line.
---@generic T
---@param self T
---@param angle? craze.Amount The line's: 0 swaps top and bottom, and 90, the default, left and right.
---@param about? craze.About
---@return T
function Shape.mirror(self, angle, about)
  local state = geometry.self(self)
  return transform(
    state,
    about,
    { scale_y = -1, mirror = shape.amount(state, angle or 90, "angle") }
  )
end

---Scales and centres it in the bounds of `frame`, keeping its proportions.
---@generic T
---@param self T
---@param frame craze.Shape
---@return T
function Shape.fit(self, frame)
  local state, target = geometry.self(self), geometry.check(frame, "frame")
  local from, to = center_of(state), center_of(target)
  if not from then return self end
  if not to then return geometry.replace(state, native.emptied(geometry.shapes(state))) end
  local factor = math.huge
  for axis = 1, 2 do
    if extent(state, axis) > 0 then
      factor = math.min(factor, extent(target, axis) / extent(state, axis))
    end
  end
  if factor == math.huge then factor = 1 end
  return transform(
    state,
    from,
    { scale_x = factor, scale_y = factor, dx = to.x - from.x, dy = to.y - from.y }
  )
end

local getters = check.merge(shape.getters)
for _, name in ipairs(shape.MEASURES) do
  getters[name] = function(state) return measure(state, name) end
end

geometry.classes.shape = value.class {
  name = "shape",
  methods = Shape,
  hides = shape.has_column,
  getters = getters,
  other = function(state, key)
    if state.extras and state.extras[key] ~= nil then return true, state.extras[key] end
    local owner = state.owner
    if not owner then return false end
    if key == "id" then return true, geometry.id_at(owner, state.position) end
    local values = geometry.column(owner, key)
    local colors = not values
      and type(key) == "string"
      and geometry.column(owner, geometry.COLORS .. key)
    if colors then
      return true, color.wrap(native.color_unpack(native.column_get(colors, state.position)))
    end
    return values ~= nil, values and native.column_get(values, state.position)
  end,
  other_names = function(state)
    return check.merge(
      state.extras or {},
      state.owner and check.merge(geometry.column_names(state.owner), { id = true }) or {}
    )
  end,
  meta = {
    -- Two looks at one item of one set are the same item.
    __eq = function(a, b)
      local left, right = geometry.of(a), geometry.of(b)
      if not (left and right and left.owner and right.owner) then return false end
      return geometry.id_at(left.owner, left.position)
          == geometry.id_at(right.owner, right.position)
        and native.same_shapes(geometry.shapes(left), geometry.shapes(right))
    end,
  },
}

return shape
