-- Drawing: the methods that a canvas and its layers share.
local check = require "craze.check"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"
local paint = require "craze.paint"
local pen = require "craze.pen"
local value = require "craze.value"
local vec = require "craze.vec"

local target = {}

---Something to draw on: the canvas or a layer.
---@class craze.Target
local Target = {}

target.methods = Target

local layers = value.class { name = "layer", methods = Target }

-- craze.canvas puts its class here.
target.canvases = layers

---@param self any
---@return { index: integer, page: table, stretch: number }
local function state_of(self) return layers.of(self) or target.canvases.self(self) end

---@param state table
---@return craze.Target
function target.layer(state) return layers.new(state) end

---@param state table
---@param items craze.GeometryState
---@param given_paint any
---@param options table
---@param stroke? table
local function draw(state, items, given_paint, options, stroke)
  local handle = paint.check(given_paint, items.count)
  local opacity = column.per_item(options.opacity or 1, "opacity", items.count, check.share)
  native.scene_draw(
    state.index,
    geometry.shapes(items),
    handle,
    opacity,
    options.rule == "evenodd",
    stroke
  )
end

---@class craze.FillOptions
---@field opacity? craze.Amount From 0 to 1.
---@field rule? "nonzero"|"evenodd" What counts as inside where contours cross or nest.

local FILL = { opacity = check.later, rule = check.choice { "nonzero", "evenodd" } }

---Fills a shape, or the items of a set in their order.
---@param shape craze.Shape
---@param color craze.AnyPaint
---@param options? craze.FillOptions
function Target:fill(shape, color, options)
  draw(state_of(self), geometry.check(shape, "shape"), color, check.options(options, FILL))
end

---@class craze.StrokeOptions: craze.PenOptions
---@field width? craze.Amount Default 0.35 mm, or 1 px.
---@field opacity? craze.Amount From 0 to 1.

local STROKE = check.merge(pen.OPTIONS, { width = check.later, opacity = check.later })

---Draws the contours of a shape or a set. Items of one style are one stroke, so their joints do
---not darken.
---@param shape craze.Shape
---@param color craze.AnyPaint
---@param options? craze.StrokeOptions
function Target:stroke(shape, color, options)
  local state, items = state_of(self), geometry.check(shape, "shape")
  local stroke = check.options(options, STROKE)
  pen.complete(stroke, items, stroke.width or (state.page.in_pixels and 1 or 0.35))
  draw(state, items, color, stroke, stroke)
end

---@class craze.LayerOptions
---@field name? string Shown in Inkscape. A named layer of the canvas is also a plate and a pen.
---@field clip? craze.Shape It moves with the layer.
---@field opacity? number Of the layer as a whole.
---@field blend? string A CSS blend mode, such as "multiply" or "screen".
---@field translate? craze.Point
---@field rotate? number
---@field scale? number|number[]
---@field about? craze.Point What it turns and scales about. By default the canvas's centre.

local LAYER = {
  name = check.string,
  clip = function(clip, name) return native.merged(geometry.handle(clip, name)) end,
  opacity = check.share,
  blend = check.choice {
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
  },
  translate = vec.check,
  rotate = check.number,
  scale = function(scale, name)
    return vec.check(type(scale) == "number" and { scale, scale } or scale, name)
  end,
  about = vec.check,
}

---Makes a layer, stacked above what has been drawn so far and below what is drawn afterwards.
---@param options? craze.LayerOptions
---@return craze.Target
function Target:layer(options)
  local state, layer = state_of(self), check.options(options, LAYER)
  local page = state.page
  layer.scale, layer.translate = layer.scale or { 1, 1 }, layer.translate or { 0, 0 }
  layer.about = layer.about or { page.width / 2, page.height / 2 }
  local across, down = math.abs(layer.scale[1]), math.abs(layer.scale[2])
  local stretch = state.stretch * math.max(across, down)
  if stretch > 1e9 then
    check.fail "layers can enlarge at most 1e9 times in all; use a smaller `scale`"
  end
  -- cairo cannot invert so flat a map, and nothing in it could be seen.
  if
    state.stretch * math.min(across, down) < 1e-9
    or math.min(across, down) < 1e-6 * math.max(across, down)
  then
    layer.opacity = 0
  end
  return layers.new { index = native.scene_layer(state.index, layer), page = page, stretch = stretch }
end

return target
