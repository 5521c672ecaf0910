-- A maze inside a word. Each letter is an island with a maze of its own.
local craze = require "craze"

local colors = craze.palette "amethyst"
local canvas = craze.canvas { size = { 300, 130 }, margin = 20, background = colors.paper }

local word =
  craze.text(craze.param("word", "LOST"), { weight = 900, tracking = -0.02 }):fit(canvas.inner)
local maze = craze.maze { within = word:offset(0.8), cell = 2.2 }

canvas:stroke(maze.ribbons:round(1.1), colors.ink, { width = 1.4 })
canvas:stroke(
  maze:solve({ from = "top_left", to = "farthest" }):round(1.1),
  colors.accent,
  { width = 1.4 }
)
