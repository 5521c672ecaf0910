-- Celadon Moon. A glaze crazes more finely toward one side, and a maze runs through its shards:
-- the walls are the cracks, and the one way across is mended with gold.
local craze = require "craze"

local night, gold = "#191d1d", "#d9a93c"
local canvas =
  craze.canvas { size = "A2", margin = { 34, 34, 58, 34 }, bleed = 3, background = night }
local plate =
  craze.param("plate", 13, { min = 6, max = 30, doc = "The width of the largest shards" })

local moon = craze.circle({ 210, 252 }, 172)
local sunward = craze.field.radial { center = moon:point(0.3, 0.27), radius = 300 }
local glaze = craze.crack.mud {
  within = moon,
  size = sunward:ease():remap(plate, plate * 0.24),
  roughness = 0.08,
}
local maze = craze.maze {
  cells = glaze.shards,
  algorithm = "wilson",
  from = moon:point(0.17, 0.12),
  to = moon:point(0.8, 0.9),
  doors = true,
}

local celadon =
  craze.ramp { "#e2ecdc", "#b4cfbc", { 0.62, "#6f9a8c" }, { 0.85, "#35544f" }, "#1f2d2d" }
local pooling = (craze.noise { scale = 70, octaves = 5 } - 0.5) * 0.12
canvas:fill(
  canvas.sheet,
  craze.ramp { "#33413e", night }(moon:distance(), { range = { -20, 110 } })
)
canvas:fill(moon, celadon(sunward ^ 1.3 + pooling))
canvas:fill(
  maze.cells,
  "#12302c",
  { opacity = (maze.cells.depth:default(0) / 26 % 2 - 1):abs() * 0.24 }
)

local cracks = canvas:layer { name = "cracks", clip = moon }
cracks:stroke(glaze.lines, "#7a5a2c", { width = 0.16, opacity = 0.55 })
cracks:stroke(maze.walls:translate(0.25, 0.3), "white", { width = 0.6, opacity = 0.3 })
cracks:stroke(maze.walls, "#1c211f", { width = sunward:sample(maze.walls):remap(1, 0.45) })

local route = maze:solve()
local mend = canvas:layer { name = "gold" }
mend:fill(
  route.cells:offset(-0.4),
  craze.ramp { "#f7e3a1", gold, "#a06f1c" }(sunward * 0.9 + craze.noise { scale = 9 } * 0.4 - 0.15)
)

local type = canvas:layer { name = "type" }
type:fill(
  craze.text(
    "CELADON MOON",
    { at = { 210, 522 }, align = "center", size = 11, weight = 300, tracking = 0.6 }
  ),
  "#c5d6c8"
)
type:fill(
  craze.text(
    ("%d SHARDS · ONE WAY ACROSS · SEED %s"):format(#maze.cells, craze.seed),
    { at = { 210, 536 }, align = "center", size = 3.6, tracking = 0.3 }
  ),
  gold
)
