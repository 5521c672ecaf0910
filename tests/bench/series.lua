-- A light script with traits.
local craze = require "craze"

local colors = craze.palette(craze.trait("palette", { choices = craze.palettes() }))
local canvas = craze.canvas { size = "A4", margin = 20, background = colors.paper }
local maze = craze.maze { cell = craze.trait("cell", { min = 8, max = 30 }) }
canvas:stroke(maze.walls, colors.ink, { width = craze.trait("wall", { min = 1, max = 6 }) })
