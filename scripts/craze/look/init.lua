-- Finished looks for cracks. Each file here uses only the public API, so you can copy it beside
-- your script and change it.
local check = require "craze.check"
local color = require "craze.color"
local result = require "craze.crack.result"

local look = {}

---@param given any
---@param name string
---@return craze.Color
local function a_color(given, name) return color.wrap(color.check(given, name)) end

---@param name string
---@param target any
---@param cracks any
---@param options table
local function draw(name, target, cracks, options)
  if getmetatable(target) ~= "canvas" and getmetatable(target) ~= "layer" then
    check.expected("target", "a canvas or a layer", target)
  end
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

return look
