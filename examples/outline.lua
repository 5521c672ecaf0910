-- A Julia set inside an outline from an SVG file, in colours from a palette file.
local craze = require "craze"

local colors = craze.palette "data/tide.gpl"
local canvas = craze.canvas { size = { 200, 200 }, margin = 18, background = colors.paper }

local drawing = craze.svg("data/moth.svg", { frame = canvas.inner })
local wings, body = drawing:slice(1, 2), drawing:slice(3)
local julia = craze.fractal.julia { frame = wings, c = { -0.79, 0.15 }, span = 2.3, angle = 15 }

canvas:fill(
  wings,
  craze.ramp(colors)(julia:log(), { range = { 2.5, 5.6 }, missing = colors.paper })
)
canvas:stroke(wings, colors.ink, { width = 0.8 })
canvas:fill(body, body.fill)
