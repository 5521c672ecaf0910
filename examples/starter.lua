-- Run `craze live` on this file, change anything, and save. `craze doc maze` explains the options.
local craze = require "craze"

local colors = craze.palette(craze.param("palette", "lagoon", { choices = craze.palettes() }))
local canvas = craze.canvas { size = "A3", margin = 24, background = colors.paper }

-- Each parameter is a control in the studio, and a --set flag.
local plate = craze.param("plate", 52, { min = 20, max = 120 })
local cell = craze.param("cell", 3, { min = 2, max = 8, step = 0.1 })
local heart =
  craze.param("heart", canvas.inner:point(0.36, 0.34), { doc = "The plate that stands out" })

-- Crack a disc into plates, and carve a maze in each.
local disc = craze.circle(canvas.inner:point(0.5, 0.45), canvas.inner.width / 2)
local plates = craze.crack.mud({ within = disc, size = plate }).shards
local ink, accent =
  craze.ramp { colors[1], colors[2], colors[3] },
  craze.ramp { colors.accent:darken(0.2), colors.accent:lighten(0.25) }

for _, shard in ipairs(plates) do
  local dice = craze.random("look", shard.id)
  local maze = craze.maze {
    within = shard:offset(-1.2):round(3),
    edge = "clip",
    cell = cell * dice:float(0.8, 1.25),
    angle = dice:float(90),
    key = { "maze", shard.id },
  }
  canvas:fill(maze.cells, (shard:contains(heart) and accent or ink)(maze.cells.depth:default(0)))
  canvas:stroke(maze.walls, colors.paper, { width = cell / 5 })
end

canvas:fill(
  craze.text("No. " .. craze.seed, { at = canvas.inner:point(0, 1), size = 6, weight = 600 }),
  colors.ink
)
