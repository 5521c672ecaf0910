-- Drawing: the methods that a canvas and its layers share.
local check = require "craze.check"
local colors = require "craze.color"
local column = require "craze.column"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local paint = require "craze.paint"
local pen = require "craze.pen"
local points = require "craze.points"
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

target.state_of = state_of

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
---@field width? craze.Amount|craze.Field A field is followed along each line. Default 0.35 mm, or 1 px.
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

---@class craze.PointsOptions
---@field size? craze.Amount Across each grain. Default 0.2 mm, or 1 px.
---@field opacity? craze.Amount From 0 to 1.

local POINTS = { size = check.later, opacity = check.later }

-- How many times over the grains may cover the page. Each time costs as much as a fill of it.
local MOST_COATS = 500

---Draws a round grain at each point. Tens of millions pile up exactly, however faint they are. A PDF
---or an SVG holds them as an image.
---@param places craze.AnyPoints
---@param color craze.AnyPaint
---@param options? craze.PointsOptions
function Target:points(places, color, options)
  local state, grains = state_of(self), check.options(options, POINTS)
  local xs, ys = points.columns(places, "points")
  local count, page = native.column_count(xs), state.page
  local size = grains.size or page.in_pixels and 1 or 0.2
  size = column.per_item(size, "size", count, check.length)
  local widest = math.max(page.width, page.height) / state.stretch
  local squares = type(size) == "number" and count * math.min(size, widest) ^ 2
    or (column.wrap(size --[[@as craze.ColumnHandle]]):clamp(nil, widest) ^ 2):sum()
  if squares > MOST_COATS * widest ^ 2 then
    check.fail(
      "these grains would cover the page over %d times; make 'size' smaller, or draw fewer",
      MOST_COATS
    )
  end
  local opacity = column.per_item(grains.opacity or 1, "opacity", count, check.share)
  local pile, left, top, right, bottom =
    native.paint_points(xs, ys, size, opacity, paint.check(color, count))
  if not pile then return end
  native.scene_draw(state.index, native.rect { left, top, right, bottom }, pile, 1, false)
end

---@class craze.ShadowOptions
---@field offset? craze.Point Default none, which with a light colour makes a glow.
---@field blur? number A standard deviation. Default 0.
---@field color? craze.AnyColor Default "#0006".

local SHADOW = { offset = vec.check, blur = check.length, color = colors.check }

---Its effects apply in this order: warp, blur, shadow, mask, clip, opacity, blend.
---@class craze.LayerOptions
---@field name? string Shown in Inkscape. A named layer of the canvas is also a plate and a pen.
---@field spot? boolean In a CMYK PDF, the named layer is an ink of its own, which overprints.
---@field clip? craze.Shape It moves with the layer.
---@field opacity? number Of the layer as a whole.
---@field fade? number In a simulation, each mark on it loses this share of its opacity with every later frame.
---@field blend? "normal"|"multiply"|"screen"|"overlay"|"darken"|"lighten"|"color-dodge"|"color-burn"|"hard-light"|"soft-light"|"difference"|"exclusion"|"hue"|"saturation"|"color"|"luminosity"|"add" A blend mode of CSS, or "add", which adds light.
---@field warp? (craze.Field|number)[] `{ dx, dy }`: what shows at p comes from p - (dx, dy).
---@field blur? number A standard deviation.
---@field shadow? craze.ShadowOptions A copy in one colour, under the layer.
---@field mask? craze.Field Multiplies its opacity. Where it is missing, nothing shows.
---@field plot? "only"|"never"|"warn" It is only for a pen plotter; a plot leaves it out; a plot leaves it out and says so.
---@field translate? craze.Point How far it moves, after it is scaled and turned.
---@field rotate? number In degrees, clockwise.
---@field scale? number|number[] A factor, or `{ across, down }`.
---@field about? craze.Point What it turns and scales about. By default the canvas's centre.

local LAYER = {
  name = check.string,
  spot = check.boolean,
  clip = function(clip, name) return native.merged(geometry.handle(clip, name)) end,
  opacity = check.share,
  fade = check.share,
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
    "add",
  },
  warp = function(warp, name)
    if type(warp) ~= "table" or getmetatable(warp) or #warp ~= 2 then
      check.expected(name, "two fields, as in { dx, dy }", warp)
    end
    return { field.handle(warp[1], "warp[1]"), field.handle(warp[2], "warp[2]") }
  end,
  blur = check.length,
  shadow = function(shadow, name)
    if type(shadow) ~= "table" then
      check.expected(name, "a table such as { offset = { 2, 3 }, blur = 3 }", shadow)
    end
    return check.merge(
      { offset = { 0, 0 }, color = { 0, 0, 0, 0.4 } },
      check.options(shadow, SHADOW)
    )
  end,
  mask = function(mask, name)
    if geometry.of(mask) then
      check.fail "'mask' takes a field; use mask = shape:cover(), or clip = shape"
    end
    return field.check(mask, name).handle
  end,
  plot = check.choice { "only", "never", "warn" },
  translate = vec.check,
  rotate = check.number,
  scale = function(scale, name)
    return vec.check(type(scale) == "number" and { scale, scale } or scale, name)
  end,
  about = vec.check,
}

local RESERVED_SPOTS = { All = "ink on every plate", None = "no ink" }

---Makes a layer, stacked above what has been drawn so far and below what is drawn afterwards.
---@param options? craze.LayerOptions
---@return craze.Target
function Target:layer(options)
  local state, layer = state_of(self), check.options(options, LAYER)
  local page = state.page
  if page.is_in_frame and (layer.fade or layer.spot and state.index == 0) then
    check.fail(
      "make a layer with '%s' once, before canvas:simulate",
      layer.fade and "fade" or "spot"
    )
  end
  page.fades_at = page.fades_at or (layer.fade or 0) > 0 and native.locate()
  if layer.spot and (state.index > 0 or (layer.name or "") == "") then
    check.fail 'a spot colour is a named layer of the canvas, as in canvas:layer { name = "foil", spot = true }'
  end
  if layer.spot and RESERVED_SPOTS[layer.name] then
    check.fail(
      ('a spot colour cannot be named "%s", which in a PDF means %s; give it the name of its ink'):format(
        layer.name,
        RESERVED_SPOTS[layer.name]
      )
    )
  end
  layer.scale, layer.translate = layer.scale or { 1, 1 }, layer.translate or { 0, 0 }
  layer.push_x, layer.push_y = table.unpack(layer.warp or {})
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
