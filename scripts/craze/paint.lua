-- Paints: what `fill` and `stroke` take besides a plain colour.
local check = require "craze.check"
local color = require "craze.color"
local native = require "craze.native"
local value = require "craze.value"

local paint = {}

---Colours that vary from place to place, from a ramp, a gradient or an image.
---@class craze.Paint

---One colour for each item of a set.
---@class craze.Colors
---@field [integer] craze.Color
---@operator len: integer

---@alias craze.AnyPaint craze.AnyColor|craze.AnyColor[]|craze.Colors|craze.Paint

local shaded = value.class {
  name = "paint",
  other = function(state, key) return state.extras[key] ~= nil, state.extras[key] end,
  other_names = function(state) return state.extras end,
}

---@type craze.Class
local colors
colors = value.class {
  name = "list of colours",
  meta = { __len = function(self) return colors.self(self).count end },
  other = function(state, key)
    local found, position = value.position(key, state.count)
    return found, position and color.wrap(native.paint_item_color(state.handle, position))
  end,
}

---@param handle craze.PaintHandle
---@param extras? table<string, any> Its fields.
---@return craze.Paint
function paint.shaded(handle, extras) return shaded.new { handle = handle, extras = extras or {} } end

---@param handle craze.PaintHandle
---@param count integer
---@return craze.Colors
function paint.colors(handle, count) return colors.new { handle = handle, count = count } end

---A column of a list's colours, each as one number, with half its exact alpha as the fraction.
---@param list any[]
---@param name string
---@return craze.ColumnHandle
function paint.pack(list, name)
  local packed = {}
  for i = 1, #list do
    local channels = color.read(list[i]) or color.check(list[i], name .. "[" .. i .. "]")
    packed[i] = native.color_pack(channels) + channels[4] / 2
  end
  return native.column(packed, #packed)
end

local HINTS = {
  ramp = "call the ramp with a number, a column or a field, as in ramp(cells.depth)",
  column = "turn it into colours with a ramp, as in craze.ramp { 'black', 'white' }(column)",
  palette = "pick from it, as in palette[1] or palette:cycle(cells.depth)",
}

local grey

---The handle of a paint for `count` items.
---@param given any
---@param count integer
---@return craze.PaintHandle
function paint.check(given, count)
  local class = getmetatable(given)
  if type(given) == "string" or class == "colour" then
    local channels = color.check(given, "paint") --[[@as table]]
    channels.solid = channels.solid or native.paint_solid(channels)
    return channels.solid
  end
  if class == "field" then -- From black to white.
    grey = grey or require("craze.ramp").ramp { "black", "white" }
    given = grey(given)
  end
  if HINTS[class] then check.fail("a %s is not a paint; %s", class, HINTS[class]) end
  if shaded.of(given) then return shaded.self(given).handle end
  if type(given) ~= "table" or (class and not colors.of(given)) then
    check.expected("paint", "a colour such as '#0a6e6e', or a paint", given)
  end
  local state = colors.of(given)
    or {
      count = #given,
      handle = native.paint_cycle(paint.pack(given, "paint"), native.column_range(0, #given)),
    }
  if state.count ~= count then
    check.fail(
      "there are %d colours for %d items; take them from a column of the same set",
      state.count,
      count
    )
  end
  return state.handle
end

return paint
