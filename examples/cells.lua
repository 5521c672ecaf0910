-- Points whose spacing follows a field, their Voronoi cells, and a column for each cell.
local craze = require "craze"

local colors = craze.palette "adobe"
local canvas = craze.canvas { size = { 200, 200 }, margin = 16, background = colors.paper }

local disc = craze.circle(canvas.center, 84)
local reach = craze.field.radial { center = disc:point(0.65, 0.35), radius = 120 }
local cells = craze.voronoi(craze.scatter { within = disc, spacing = reach:remap(1.6, 15) }, disc)
local size = cells.area ^ 0.5

local pebbles = cells:offset(-0.1 - size * 0.04):round(size * 0.3)
canvas:fill(
  pebbles,
  craze.ramp { colors.accent, colors.ink, colors[2], colors[3], colors[4] }(size)
)
