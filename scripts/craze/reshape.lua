-- The methods that change a shape's outline or combine it with another. Sets share them.
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local pen = require "craze.pen"
local shape = require "craze.shape"
local vec = require "craze.vec"

---@class craze.Shape
local Shape = shape.methods

local MOST_POINTS = 5e7

---@param self any
---@param other any
---@param operation string
---@return any
local function combine(self, other, operation)
  local state = geometry.self(self)
  return geometry.replace(
    state,
    native.combine(geometry.shapes(state), geometry.handle(other, "other"), operation)
  )
end

---What either covers.
---@generic T
---@param self T
---@param other craze.Shape
---@return T
function Shape.union(self, other) return combine(self, other, "union") end

---What both cover. Lines are cut to the area, whose outline counts as inside.
---@generic T
---@param self T
---@param other craze.Shape
---@return T
function Shape.intersect(self, other) return combine(self, other, "intersect") end

---What the other does not cover.
---@generic T
---@param self T
---@param other craze.Shape
---@return T
function Shape.subtract(self, other) return combine(self, other, "subtract") end

local OFFSET = { join = pen.OPTIONS.join }

---Grows it, or shrinks it by a negative distance. An open line grows into the area round it.
---@generic T
---@param self T
---@param distance craze.Amount
---@param options? { join: "round"|"miter"|"bevel"? } How corners grow. Default "round".
---@return T
function Shape.offset(self, distance, options)
  local state = geometry.self(self)
  local amount, join =
    shape.amount(state, distance, "distance"), check.options(options, OFFSET).join
  return geometry.replace(state, native.offset(geometry.shapes(state), amount, join))
end

---The area that a stroke of it would cover.
---@generic T
---@param self T
---@param width craze.Amount|craze.Field
---@param options? craze.PenOptions
---@return T
function Shape.outline(self, width, options)
  local state, stroke = geometry.self(self), check.options(options, pen.OPTIONS)
  pen.complete(stroke, state, width)
  return geometry.replace(state, native.outline(geometry.shapes(state), stroke))
end

---@param state craze.GeometryState
---@param how string
---@param amount number|craze.ColumnHandle
---@return any
local function reshape(state, how, amount)
  return geometry.replace(state, native.reshape(geometry.shapes(state), how, amount))
end

---Rounds its corners, as far as there is room between them.
---@generic T
---@param self T
---@param radius craze.Amount
---@return T
function Shape.round(self, radius)
  local state = geometry.self(self)
  return reshape(state, "round", shape.amount(state, radius, "radius", check.length))
end

---Turns each contour into a flowing curve that its points steer. A line keeps its ends.
---@generic T
---@param self T
---@return T
function Shape.smooth(self) return reshape(geometry.self(self), "smooth", 1) end

---Drops the points that make little difference.
---@generic T
---@param self T
---@param tolerance? craze.Amount How far it may move. By default a 2,000th of its size.
---@return T
function Shape.simplify(self, tolerance)
  local state = geometry.self(self)
  return reshape(
    state,
    "simplify",
    shape.amount(state, tolerance or geometry.size(state) / 2000, "tolerance", check.length)
  )
end

---@param state craze.GeometryState
---@param step any
---@return number|craze.ColumnHandle
local function check_step(state, step)
  local amount = shape.amount(state, step, "step", check.positive)
  local lengths = native.measure(geometry.shapes(state), "length")
  local points = native.column_sum(
    native.column_operate(
      "divide",
      lengths,
      native.column_operate("greater", amount, 1e-100, state.count),
      state.count
    )
  )
  if points > MOST_POINTS then
    check.fail "that would be over 50 million points; make 'step' larger"
  end
  return amount
end

---Replaces each contour's points with evenly spaced ones.
---@generic T
---@param self T
---@param step craze.Amount About how far apart they are.
---@return T
function Shape.resample(self, step)
  local state = geometry.self(self)
  return reshape(state, "resample", check_step(state, step))
end

---The part between two shares of its length.
---@generic T
---@param self T
---@param from craze.Amount From 0 to 1.
---@param to? craze.Amount Default 1.
---@return T
function Shape.trim(self, from, to)
  local state = geometry.self(self)
  local first, last = shape.amount(state, from, "from"), shape.amount(state, to or 1, "to")
  return geometry.replace(state, native.trim(geometry.shapes(state), first, last))
end

---@class craze.HatchOptions
---@field spacing? craze.Amount By default a 50th of its size.
---@field angle? craze.Amount Default 45.

local HATCH = { spacing = check.later, angle = check.later }

---Parallel lines across its area.
---@generic T
---@param self T
---@param options? craze.HatchOptions
---@return T
function Shape.hatch(self, options)
  local state, hatch = geometry.self(self), check.options(options, HATCH)
  local spacing =
    shape.amount(state, hatch.spacing or geometry.size(state) / 50, "spacing", check.positive)
  local angle = shape.amount(state, hatch.angle or 45, "angle")
  return geometry.replace(state, native.hatch(geometry.shapes(state), spacing, angle))
end

local WARP = { step = check.later }

---Moves every point: by two fields, or to the point that `fn(point)` returns.
---@generic T
---@param self T
---@param dx craze.Field|number|fun(point: craze.Vec): craze.Point
---@param dy? craze.Field|number|{ step: number? } With a function, the options go here.
---@param options? { step: number? } Edges are first cut to `step`, by default a 400th of its size.
---@return T
function Shape.warp(self, dx, dy, options)
  local state, by_function = geometry.self(self), type(dx) == "function"
  local step = check.options(by_function and dy or options, WARP).step
  local fine = native.reshape(
    geometry.shapes(state),
    "subdivide",
    check_step(state, step or geometry.size(state) / 400)
  )
  if not by_function then
    return geometry.replace(
      state,
      native.displace(fine, field.handle(dx, "dx"), field.handle(dy, "dy"))
    )
  end
  return geometry.replace(
    state,
    native.map_points(fine, function(x, y)
      local moved, down = dx(vec.new(x, y))
      return vec.coordinates(
        type(moved) == "number" and { moved, down } or moved,
        "the function's result"
      )
    end)
  )
end

---A field of the distance to its outline or its lines, negative inside.
---@return craze.Field
function Shape:distance()
  return field.wrap(native.field_distance(geometry.shapes(geometry.self(self))))
end

---A field that is 1 inside it and 0 outside.
---@return craze.Field
function Shape:cover()
  local state = geometry.self(self)
  local ones = native.column_range(1, state.count, 0)
  return field.wrap(native.field_items(geometry.shapes(state), ones)):default(0)
end
