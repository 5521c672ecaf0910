-- Gradients, and the blend modes of layers.
local craze = require "craze"

local canvas = craze.canvas { size = { 240, 160 }, margin = 14, background = "oklch(96% 0.015 85)" }

local modes =
  { "normal", "multiply", "screen", "overlay", "difference", "color-burn", "hue", "luminosity" }
for i, frame in ipairs(craze.grid { cols = 4, rows = 2, gap = { 6, 14 } }) do
  canvas:fill(
    frame,
    craze.gradient {
      from = frame:point(0, 0),
      to = frame:point(0, 1),
      colors = { "#12355b", "hsl(185 45% 50%)", "wheat" },
    }
  )
  local sun, glow = craze.circle(frame.center, 19), craze.color "tomato"
  canvas:layer({ blend = modes[i] }):fill(
    sun,
    craze.gradient {
      center = sun:point(0.35, 0.3),
      radius = 30,
      colors = { glow:lighten(0.5), glow:darken(0.15) },
    }
  )
  canvas:fill(craze.text(modes[i], { size = 3.5, at = frame:point(0, 1) + { 0, 5.5 } }), "#22333b")
end
