-- A maze whose cells are coloured by their distance from the edge.
local craze = require "craze"

local canvas = craze.canvas { size = "400x400px" }
local maze = craze.maze { within = canvas.page, cell = 20, start = "top_left" }
local colors = craze.palette { "#FF5733", "#FFC300", "#36D7B7", "#3498DB", "#9B59B6" }

canvas:fill(maze.cells, colors:cycle(maze.cells.ring))
canvas:stroke(maze.walls, "black", { width = 2, cap = "square" })
