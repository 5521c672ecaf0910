-- Paints: what `fill` and `stroke` take besides a plain colour.
local check = require "craze.check"
local color = require "craze.color"
local field = require "craze.field"
local native = require "craze.native"
local page = require "craze.page"
local points = require "craze.points"
local value = require "craze.value"

local paint = {}

---Colours that vary from place to place, from a ramp, a gradient or an image.
---@class craze.Paint
local Paint = {}

paint.methods = Paint

---One colour for each item of a set.
---@class craze.Colors
---@field [integer] craze.Color
---@operator len: integer

---@alias craze.AnyPaint craze.AnyColor|craze.AnyColor[]|craze.Colors|craze.Paint

local shaded = value.class {
  name = "paint",
  methods = Paint,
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

paint.self = shaded.self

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

---The handle of a colour, a field or a paint: of anything but colours by item.
---@param given any
---@param name string
---@return craze.PaintHandle
function paint.single(given, name)
  local class = getmetatable(given)
  if type(given) ~= "string" and (type(class) ~= "string" or class == "list of colours") then
    check.expected(name, "a colour or a paint", given)
  end
  return paint.check(given, 1)
end

---Mixes in Oklab.
---@param other craze.AnyColor|craze.Paint
---@param t? number|craze.Field This paint at 0 or where it is missing, and the other at 1. Default 0.5.
---@return craze.Paint
function Paint:mix(other, t)
  shaded.self(self)
  return paint.mix(self, other, t)
end

---@param from any
---@param to any
---@param t any
---@return craze.Paint
function paint.mix(from, to, t)
  t = field.or_number(check.share)(t or 0.5, "t")
  if color.read(from) and color.read(to) then
    return require("craze.ramp").ramp { from, to }(t, { range = { 0, 1 }, missing = from })
  end
  return paint.shaded(
    native.paint_mixed(paint.single(from, "self"), paint.single(to, "other"), field.handle(t, "t"))
  )
end

---It is read as if the page had 4,096 pixels on its long side, whatever the picture's size.
---@param state table
---@param xs craze.ColumnHandle
---@param ys craze.ColumnHandle
---@return craze.Colors
local function sample_many(state, xs, ys)
  state.pixel = state.pixel or page.size() / 4096
  state.shader = state.shader or native.paint_prepared(state.handle, page.box(), state.pixel)
  return paint.colors(
    native.paint_sample(state.shader, state.pixel, xs, ys),
    native.column_count(xs)
  )
end

---@param state table
---@param x number
---@param y number
---@return craze.Color
local function sample_one(state, x, y)
  return sample_many(state, native.column_range(x, 1), native.column_range(y, 1))[1]
end

---The colour at a point, or the colours at the centroids of a set or at a list of points.
---@param where craze.Point|craze.AnyPoints|craze.Shape|craze.Set
---@return any
function Paint:sample(where) return points.sample(where, sample_one, sample_many, shaded.self(self)) end

return paint
