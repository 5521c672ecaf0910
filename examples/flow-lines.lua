-- Lines that run round a Julia set, closer together as they near it.
local craze = require "craze"

local canvas = craze.canvas { size = { 200, 200 }, margin = 14, background = "#f4efe4" }
local height =
  craze.fractal.julia({ c = { -0.4, 0.59 }, iterations = 60 }):log():default(4):blur(1.2)
local nearness = height:remap(0, 1, { range = { 1, 3.6 } }):clamp(0, 1)
local lines = craze.flow { heading = height:heading() + 70, spacing = 3.2 - 2.4 * nearness }
canvas:stroke(
  lines,
  craze.ramp { "#27496d", "#16222f", "#c8452d" }(nearness, { range = { 0, 1 } }),
  {
    width = 0.9 - 0.5 * nearness,
    taper = { 0.2, 1, 0.2 },
  }
)
