-- Text is a set of glyphs, so each can be moved and coloured by a column.
local craze = require "craze"

local colors = craze.palette "blueprint"
local canvas = craze.canvas { size = { 240, 160 }, margin = 20, background = colors.paper }

local glyphs = craze.text(
  "Every letter is a shape, and every shape can be shaken loose from its line",
  { size = 21, weight = 700, leading = 1.1, tracking = -0.02, width = 200, at = { 20, 45 } }
)
local dice, loose = craze.random "look", glyphs.id:remap(0, 1) ^ 3
local fallen = glyphs
  :rotate((dice:column(#glyphs) - 0.5) * loose * 90, "each")
  :translate(0, dice:column(#glyphs) * loose * 30)

canvas:fill(fallen, craze.ramp { colors.ink, colors.accent }(loose))
