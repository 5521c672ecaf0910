-- The methods that turn a field into shapes.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"

---@class craze.Field
local Field = field.methods

---@class craze.ContourOptions
---@field within? craze.Shape By default a fractal's or an image's frame, or else the canvas's inner area.
---@field step? number The pitch of the samples. Finer details may be missed. By default a 600th of the size of `within`.

local OPTIONS = { within = check.later, step = check.positive }

---@param state table
---@param given any
---@return craze.ShapesHandle within, number[]? box, number step
local function sampling(state, given)
  local options = check.options(given, OPTIONS)
  local frame = options.within or state.box and geometry.shape(native.rect(state.box))
  local area = geometry.check(canvas.area(frame, "within"), "within")
  local box, step = geometry.box(area), options.step or geometry.size(area) / 600
  if box and ((box[3] - box[1]) / step + 4) * ((box[4] - box[2]) / step + 4) > 4e8 then
    check.fail "that would be over 400 million samples; make 'step' larger"
  end
  return geometry.shapes(area), box, step
end

---@param level any
---@param name string
---@return number
local function check_limit(level, name)
  return (level == math.huge or level == -math.huge) and level or check.finite(level, name)
end

---The area where the value lies from `low` to `high`.
---@param low? number No limit by default.
---@param high? number
---@param options? craze.ContourOptions
---@return craze.Shape
function Field:region(low, high, options)
  local state = field.self(self)
  low, high = check_limit(low or -math.huge, "low"), check_limit(high or math.huge, "high")
  if low > high then check.fail("region needs the lower limit first, not %g, %g", low, high) end
  local within, box, step = sampling(state, options)
  if not box then return geometry.shape(native.rect { 0, 0, 0, 0 }) end
  local area = native.field_area(state.handle, low, box, step, false)
  local above = high < math.huge and native.field_area(state.handle, high, box, step, true)
  if above and native.bounds(above) then area = native.combine(area, above, "subtract") end
  return geometry.shape(native.combine(area, within, "intersect"))
end

---The lines along which the value is `level`.
---@param level number
---@param options? craze.ContourOptions
---@return craze.Shape
function Field:contour(level, options)
  local state = field.self(self)
  check.finite(level, "level")
  local within, box, step = sampling(state, options)
  if not box then return geometry.shape(native.rect { 0, 0, 0, 0 }) end
  return geometry.shape(
    native.combine(native.field_lines(state.handle, level, box, step), within, "intersect")
  )
end
