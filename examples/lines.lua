-- Smoothing, warping, trimming and tapering a set of lines, each by its own column.
local craze = require "craze"

local colors = craze.palette "abyss"
local canvas = craze.canvas { size = { 240, 160 }, margin = 20, background = colors.paper }

local lines = canvas.inner:hatch({ spacing = 2, angle = 0 }):parts()
local dice = craze.random "look"
local swell = (craze.noise { scale = 90, octaves = 2 } - 0.5)
  * 50
  * craze.field.linear { from = { 20, 0 }, to = { 220, 0 } }
local waves = lines
  :warp(0, swell)
  :simplify(0.02)
  :smooth()
  :trim(dice:column(#lines) * 0.25, 1 - dice:column(#lines) * 0.1)

canvas:stroke(
  waves,
  craze.ramp { colors[4], colors[3], colors.ink, colors.accent }(lines.y),
  { width = 1.3, taper = { 0, 1, 0.1 } }
)
