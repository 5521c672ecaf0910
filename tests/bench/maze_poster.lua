local craze = require "craze"

local canvas = craze.canvas { size = "A1", margin = 20, background = "white" }
local maze = craze.maze { within = canvas.inner, cols = 500, rows = 700 }
canvas:stroke(maze.walls, "#1a1a1a", { width = 0.3, cap = "square" })
