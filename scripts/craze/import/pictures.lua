-- Users' images and SVG drawings.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local paint = require "craze.paint"
local svg_notes = require "craze.import.svg_notes"

local pictures = {}

---@param frame any
---@param name string
---@return number[]
local function check_frame(frame, name)
  local box = geometry.box(geometry.check(frame, name))
  if not box or box[3] - box[1] < 1e-9 or box[4] - box[2] < 1e-9 then
    return { 0, 0, 1e-9, 1e-9, is_empty = true }
  end
  return box
end

---A picture as a paint. Outside it there is no colour, and its fields have no value.
---@class craze.Image: craze.Paint
---@field lightness craze.Field From 0 to 1, as it looks on white.
---@field alpha craze.Field From 0, where it is transparent, to 1.
---@field frame craze.Shape The rectangle that it covers.
---@field width integer In pixels.
---@field height integer

---@class craze.ImageOptions
---@field frame? craze.Shape It is centred in these bounds. By default the canvas's inner area, or its own pixels.
---@field fit? "contain"|"cover"|"stretch" Default "contain".

local IMAGE = { frame = check_frame, fit = check.choice { "contain", "cover", "stretch" } }

local decoded = setmetatable({}, { __mode = "v" })

---Reads a PNG, JPEG, TIFF, WebP or GIF.
---@param file string
---@param options? craze.ImageOptions
---@return craze.Image
function pictures.image(file, options)
  local image = check.options(options, IMAGE)
  local read = decoded[check.string(file, "file")] or { native.image(file) }
  decoded[file] = read
  local bitmap, width, height = table.unpack(read)
  local box = image.frame
    or canvas.current and check_frame(canvas.area(nil, "frame"), "frame")
    or { 0, 0, width, height }
  if image.fit ~= "stretch" then
    local choose = image.fit == "cover" and math.max or math.min
    local scale = choose((box[3] - box[1]) / width, (box[4] - box[2]) / height)
    local across, down =
      (box[3] - box[1] - scale * width) / 2, (box[4] - box[2] - scale * height) / 2
    box = { box[1] + across, box[2] + down, box[3] - across, box[4] - down }
  end
  local colors, lightness, alpha = native.image_placed(bitmap, box)
  return paint.shaded(colors, {
    lightness = field.wrap(lightness, box),
    alpha = field.wrap(alpha, box),
    frame = geometry.shape(native.rect(box)),
    width = width,
    height = height,
  }) --[[@as craze.Image]]
end

---@class craze.SvgOptions
---@field frame? craze.Shape Its page is centred in these bounds. By default it keeps the units of its viewBox.
---@field strokes? "outlines"|"lines" Whether a stroke becomes the area that it covers, the default, or its centre line.

local SVG = { frame = check_frame, strokes = check.choice { "outlines", "lines" } }

---Reads an SVG file: an item for each fill and each stroke. `.fill` has their colours. To draw
---it with its gradients, use `target:place`.
---@param file string
---@param options? craze.SvgOptions
---@return craze.Set
function pictures.svg(file, options)
  local svg = check.options(options, SVG)
  local notes, shapes, colors =
    native.svg(check.string(file, "file"), svg.frame, svg.strokes == "lines")
  svg_notes.warn(file, notes)
  if svg.frame and svg.frame.is_empty then shapes = native.emptied(shapes) end
  return geometry.set(shapes, { [geometry.COLORS .. "fill"] = colors })
end

return pictures
