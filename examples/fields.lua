-- One field as a paint, as regions and as contours, under a little grain.
local craze = require "craze"

local colors = craze.palette "abyss"
local canvas = craze.canvas { size = { 240, 160 }, background = colors.paper }

local land = craze.noise { scale = 70, octaves = 5, warp = 0.3 }
  - craze.field.radial { radius = 130 } ^ 2 * 0.7
local island = land:region(0.4)

canvas:fill(
  canvas.page,
  craze.ramp { colors[4], colors.paper }(island:distance(), { range = { 0, 35 } })
)
canvas:fill(island, craze.ramp { colors[3], colors[2], colors.ink }(land, { range = { 0.4, 0.8 } }))
for level = 0.2, 0.9, 0.05 do
  canvas:stroke(land:contour(level), level < 0.39 and colors[3] or colors.paper, { width = 0.15 })
end
canvas:fill(canvas.page, craze.grain { amount = 0.12 })
