-- A maze through Delaunay triangles, which shrink toward one point.
local craze = require "craze"

local canvas = craze.canvas { size = { 200, 200 }, margin = 14, background = "#f4efe4" }
local spacing = craze.field.radial { center = canvas.inner:point(0.62, 0.4), radius = 14 } + 1.6
local disc = craze.circle(canvas.center, 86)
local points = disc:resample(6):points()
for _, point in ipairs(craze.scatter { within = disc:offset(-4), spacing = spacing }) do
  points[#points + 1] = point
end
local maze = craze.maze { cells = craze.delaunay(points) }
canvas:fill(maze.cells, craze.ramp { "#f2c14e", "#e4572e", "#76b3b0" }(maze.cells.depth))
canvas:stroke(maze.walls, "#1d2430", { width = 0.55 })
