-- Finished looks. Each file here uses only the public API, so you can copy it beside
-- your script and change it.
local check = require "craze.check"
local color = require "craze.color"
local geometry = require "craze.geometry"
local page = require "craze.page"
local result = require "craze.crack.result"

local look = {}

---@param given any
---@param name string
---@return craze.Color
local function a_color(given, name) return color.wrap(color.check(given, name)) end

---@param target any
local function check_target(target)
  if getmetatable(target) ~= "canvas" and getmetatable(target) ~= "layer" then
    check.expected("target", "a canvas or a layer", target)
  end
end

---@param name string
---@param target any
---@param cracks any
---@param options table
local function draw(name, target, cracks, options)
  check_target(target)
  result.check(cracks, "cracks")
  if not cracks.within.empty then require("craze.look." .. name)(target, cracks, options) end
end

---@class craze.GlassLook
---@field color? craze.AnyColor Of the light in the cracks. Default white.
---@field tint? craze.AnyColor Of the glass, seen edge on. Default a pale aqua.
---@field shadow? craze.AnyColor Default near black.

local GLASS = { color = a_color, tint = a_color, shadow = a_color }

---Draws cracks as broken glass, over whatever lies behind it. It shows best on a dark ground.
---@param target craze.Target
---@param cracks craze.Cracks
---@param options? craze.GlassLook
function look.glass(target, cracks, options)
  draw("glass", target, cracks, check.options(options, GLASS))
end

---@class craze.MudLook
---@field color? craze.AnyColor Of the clay.
---@field shadow? craze.AnyColor Of the depths. By default the clay, nearly black.
---@field light? number The heading toward the light. Default -125, the upper left.

local MUD = { color = a_color, shadow = a_color, light = check.number }

---Fills the cracks' area with dried clay.
---@param target craze.Target
---@param cracks craze.Cracks
---@param options? craze.MudLook
function look.mud(target, cracks, options) draw("mud", target, cracks, check.options(options, MUD)) end

---@class craze.LightningLook
---@field color? craze.AnyColor Of the glow. Default violet.
---@field core? craze.AnyColor Default white.
---@field glow? number How far the glow reaches. By default 22 times the cracks' width.

local LIGHTNING = { color = a_color, core = a_color, glow = check.length }

---Draws cracks as a glowing discharge. It needs a dark ground.
---@param target craze.Target
---@param cracks craze.Cracks
---@param options? craze.LightningLook
function look.lightning(target, cracks, options)
  draw("lightning", target, cracks, check.options(options, LIGHTNING))
end

---@class craze.MaterialLook
---@field color? craze.AnyColor Of the material. Each has its own default.
---@field light? number The heading toward the light. Default -125, the upper left.
---@field scale? number The size of its finest texture, such as the paper's tooth. Default 1 mm, unless the page is tiny or huge.

---@class craze.LinedLook: craze.MaterialLook
---@field width? number Of the lines. With it, a closed shape counts as a line too. By default it suits their spacing.

---@class craze.GoldLook: craze.LinedLook
---@field flush? boolean Grinds the seam nearly level, and fuses it where lines meet.

---@class craze.PaneLook: craze.MaterialLook
---@field thickness? number Of the glass. By default it suits the cracks' spacing.
---@field shift? number The most that a shard moves what lies behind it. Default 1.5 thicknesses.

local check_size = check.between(1e-4, 1e5)
local MATERIAL = { color = a_color, light = check.number, scale = check_size }
local LINED = check.merge(MATERIAL, { width = check_size })
local GOLD = check.merge(LINED, { flush = check.boolean })
local PANE = check.merge(MATERIAL, { thickness = check_size, shift = check.length })

---@param name string
---@param target any
---@param subject any Cracks, or a shape.
---@param options table
---@return any
local function material(name, target, subject, options)
  check_target(target)
  local extent = geometry.of(subject) and subject or subject.within
  if name ~= "pane" and math.max(extent.width, extent.height) < 1e-3 then return end
  local size, millimetre = page.size(), page.current.in_pixels and 96 / 25.4 or 1
  options.scale = options.scale or math.min(math.max(millimetre, size / 1200), size / 60)
  return require("craze.look." .. name)(target, subject, options)
end

---@param cracks any
---@return any
local function some_cracks(cracks) return result.check(cracks, "cracks") and cracks end

---@param subject any
---@return any
local function a_shape(subject) return geometry.check(subject, "subject") and subject end

---Draws cracks, lines or areas as a raised seam of metal.
---@param target craze.Target
---@param subject craze.Cracks|craze.Shape
---@param options? craze.GoldLook
function look.gold(target, subject, options)
  local is_cracks = getmetatable(subject) == "web of cracks"
  material("gold", target, is_cracks and subject or a_shape(subject), check.options(options, GOLD))
end

---Fills the cracks' area with a crazed glaze.
---@param target craze.Target
---@param cracks craze.Cracks
---@param options? craze.MaterialLook
function look.glaze(target, cracks, options)
  material("glaze", target, some_cracks(cracks), check.options(options, MATERIAL))
end

---Fills the cracks' area with dry clay under a low sun.
---@param target craze.Target
---@param cracks craze.Cracks
---@param options? craze.MaterialLook
function look.clay(target, cracks, options)
  material("clay", target, some_cracks(cracks), check.options(options, MATERIAL))
end

---Draws cracks as a broken pane, and returns the layer that is seen through it.
---@param target craze.Target
---@param cracks craze.Cracks
---@param options? craze.PaneLook
---@return craze.Target
function look.pane(target, cracks, options)
  return material("pane", target, some_cracks(cracks), check.options(options, PANE))
end

---Fills an area with cotton paper.
---@param target craze.Target
---@param area craze.Shape
---@param options? craze.MaterialLook
function look.paper(target, area, options)
  material("paper", target, a_shape(area), check.options(options, MATERIAL))
end

---Prints areas, or lines, deep into the paper under them.
---@param target craze.Target
---@param subject craze.Shape
---@param options? craze.LinedLook
function look.letterpress(target, subject, options)
  material("letterpress", target, a_shape(subject), check.options(options, LINED))
end

---Lays a wash over areas, or along lines.
---@param target craze.Target
---@param subject craze.Shape
---@param options? craze.LinedLook
function look.watercolor(target, subject, options)
  material("watercolor", target, a_shape(subject), check.options(options, LINED))
end

---Draws lines with a dip pen.
---@param target craze.Target
---@param lines craze.Shape
---@param options? craze.LinedLook
function look.ink(target, lines, options)
  material("ink", target, a_shape(lines), check.options(options, LINED))
end

---Draws lines with a soft pencil.
---@param target craze.Target
---@param lines craze.Shape
---@param options? craze.LinedLook
function look.pencil(target, lines, options)
  material("pencil", target, a_shape(lines), check.options(options, LINED))
end

---Pours sand along lines.
---@param target craze.Target
---@param lines craze.Shape
---@param options? craze.LinedLook
function look.sand(target, lines, options)
  material("sand", target, a_shape(lines), check.options(options, LINED))
end

return look
