-- The methods that move, warp, blur and differentiate fields, and those of them that paints share.
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local page = require "craze.page"
local paint = require "craze.paint"
local vec = require "craze.vec"

---@class craze.Field
local Field = field.methods

---@class craze.Paint
local Paint = paint.methods

---@class craze.Placing
---@field translate craze.Point
---@field rotate number
---@field scale number[]
---@field about craze.Point

---@param dx any
---@param dy any
---@return craze.Placing
local function translation(dx, dy)
  local by = dy == nil and type(dx) == "table" and vec.check(dx, "dx")
    or { check.number(dx, "dx"), check.number(dy, "dy") }
  return { translate = by, rotate = 0, scale = { 1, 1 }, about = { 0, 0 } }
end

---@param angle any
---@param factor any
---@param about any
---@return craze.Placing
local function turning(angle, factor, about)
  if type(about) == "number" then
    check.fail "to scale each axis by its own factor, write :scale { x, y }"
  end
  local scale = type(factor) == "table" and check.pair(factor, "factor")
    or { check.number(factor, "factor"), factor }
  for axis = 1, 2 do
    if math.abs(scale[axis]) < 1e-6 or math.abs(scale[axis]) > 1e6 then
      check.expected("factor", "a number whose size is from 1e-6 to 1e6", scale[axis])
    end
  end
  if about == nil and not page.current then
    check.expected("about", "a point, or make the canvas first", nil)
  end
  return {
    translate = { 0, 0 },
    rotate = check.number(angle, "angle"),
    scale = scale,
    about = about ~= nil and vec.check(about, "about")
      or { page.current.width / 2, page.current.height / 2 },
  }
end

---@param shape craze.Shape
---@param placing craze.Placing
---@return craze.Shape
local function move_shape(shape, placing)
  return shape
    :scale(placing.scale, placing.about)
    :rotate(placing.rotate, placing.about)
    :translate(placing.translate)
end

---@param self craze.Field
---@param placing craze.Placing
---@return craze.Field
local function move_field(self, placing)
  local state = field.self(self)
  local frame = state.box and move_shape(geometry.shape(native.rect(state.box)), placing)
  local box = frame and geometry.box(geometry.self(frame))
  return field.derived(self, native.field_moved(state.handle, placing), box)
end

---An image's `lightness`, `alpha` and `frame` go with it.
---@param self craze.Paint
---@param placing craze.Placing
---@return craze.Paint
local function move_paint(self, placing)
  local state, extras = paint.self(self), {}
  for name, extra in next, state.extras do
    extras[name] = field.of(extra) and move_field(extra, placing)
      or geometry.of(extra) and move_shape(extra, placing)
      or extra
  end
  return paint.shaded(native.paint_moved(state.handle, placing), extras)
end

---Moves it.
---@param dx number|craze.Point
---@param dy? number
---@return craze.Field
function Field:translate(dx, dy) return move_field(self, translation(dx, dy)) end

---Turns it clockwise.
---@param angle number
---@param about? craze.Point By default the canvas's centre.
---@return craze.Field
function Field:rotate(angle, about) return move_field(self, turning(angle, 1, about)) end

---Spreads it out, by one factor or by `{ x, y }`. Its values stay as they are.
---@param factor number|number[]
---@param about? craze.Point By default the canvas's centre.
---@return craze.Field
function Field:scale(factor, about) return move_field(self, turning(0, factor, about)) end

---Pushes it by two fields: the value at p comes from p - (dx, dy). A missing push is 0.
---@param dx craze.Field|number
---@param dy craze.Field|number
---@return craze.Field
function Field:warp(dx, dy)
  local state = field.self(self)
  local handle = native.field_warped(state.handle, field.handle(dx, "dx"), field.handle(dy, "dy"))
  return field.derived(self, handle, state.box)
end

---Its Gaussian blur. Where values are missing it is the mean of the rest, if any are near.
---@param radius number The standard deviation.
---@return craze.Field
function Field:blur(radius)
  local state = field.self(self)
  if check.length(radius, "radius") < 1e-6 then return self end
  return field.derived(self, native.field_blurred(state.handle, radius), state.box)
end

---A smooth copy, from one sample at each point of a grid. It is quick to read however slow the
---field is, as when flow lines follow a fractal. Finer details are lost.
---@param step number The grid's pitch.
---@return craze.Field
function Field:resample(step)
  local state = field.self(self)
  step = check.between(1e-6, 1e12)(step, "step")
  return field.derived(self, native.field_resampled(state.handle, step), state.box)
end

---Its rise for each unit across and down, measured over a length too small to see.
---@param self craze.Field
---@return craze.Field, craze.Field
local function gradient(self)
  local step = page.size() / 16384
  return (Field.translate(self, -step, 0) - Field.translate(self, step, 0)) / (2 * step),
    (Field.translate(self, 0, -step) - Field.translate(self, 0, step)) / (2 * step)
end

---How steeply it rises, for each unit of length.
---@return craze.Field
function Field:slope()
  local across, down = gradient(self)
  return (across ^ 2 + down ^ 2) ^ 0.5
end

---The heading uphill, from -180 to 180 degrees.
---@return craze.Field
function Field:heading()
  local across, down = gradient(self)
  local handle = native.field_operate("heading", field.self(across).handle, field.self(down).handle)
  return field.wrap(handle, field.self(self).box)
end

---Moves it.
---@param dx number|craze.Point
---@param dy? number
---@return craze.Paint
function Paint:translate(dx, dy) return move_paint(self, translation(dx, dy)) end

---Turns it clockwise. A relief's light turns with it.
---@param angle number
---@param about? craze.Point By default the canvas's centre.
---@return craze.Paint
function Paint:rotate(angle, about) return move_paint(self, turning(angle, 1, about)) end

---Scales it, by one factor or by `{ x, y }`.
---@param factor number|number[]
---@param about? craze.Point By default the canvas's centre.
---@return craze.Paint
function Paint:scale(factor, about) return move_paint(self, turning(0, factor, about)) end

---Pushes it by two fields: the colour at p comes from p - (dx, dy). A missing push is 0.
---@param dx craze.Field|number
---@param dy craze.Field|number
---@return craze.Paint
function Paint:warp(dx, dy)
  local handle = paint.self(self).handle
  return paint.shaded(native.paint_warped(handle, field.handle(dx, "dx"), field.handle(dy, "dy")))
end
