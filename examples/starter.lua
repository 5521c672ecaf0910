-- Cracked plates, with a maze in each. Open it with `craze live`, and drag or change anything.
local craze = require "craze"

-- The seed draws each trait. `craze sheet` shows many seeds, and `craze traits` counts them.
local colors = craze.palette(craze.trait("palette", { choices = craze.palettes() }))
local layout = craze.trait("layout", {
  choices = { "moon", "rising", "pair", "band", "wall" },
  weights = { 3, 3, 2, 2, 1 },
})
local plate = craze.trait("plate", { min = 35, max = 85, step = 5 })

-- A parameter is yours to choose. Like a trait, it is a control in the studio and a --set flag.
local cell = craze.param("cell", 3, { min = 2, max = 8, step = 0.1 })

local canvas = craze.canvas { size = "A3", margin = 24, bleed = 3, background = colors.paper }
local inner, dice = canvas.inner, craze.random "layout"
local width, side = inner.width, dice:pick { 0.3, 0.7 }
local body = ({
  moon = craze.circle(inner:point(0.5, dice:float(0.36, 0.55)), width * dice:float(0.38, 0.5)),
  rising = craze.circle(inner:point(side, dice:pick { 0.1, 0.9 }), width * 0.72),
  pair = craze
    .circle(inner:point(side, 0.22), width * 0.28)
    :union(craze.circle(inner:point(0.8 - 0.6 * side, 0.67), width * 0.38)),
  band = craze.line({ inner:point(side, -0.2), inner:point(1 - side, 1.2) }):outline(width * 0.5),
  wall = inner,
})[layout]

-- Crack it into plates, and carve a maze in each.
local room = craze.rect(24, 24, width, inner.height - 14)
local plates = craze.crack.mud({ within = body:intersect(room), size = plate }).shards
if #plates < 5 then craze.reject "too few plates" end

local heart = dice:pick(plates, plates.area ^ 2)
local ink = craze.ramp { colors[1], colors[2], colors[3] }
local accent = craze.ramp { colors.accent:darken(0.2), colors.accent:lighten(0.25) }
for _, shard in ipairs(plates) do
  local own = craze.random("look", shard.id)
  local maze = craze.maze {
    within = shard:offset(-1.2):round(3),
    edge = "clip",
    cell = cell * own:float(0.8, 1.25),
    angle = own:float(90),
    key = { "maze", shard.id },
  }
  canvas:fill(maze.cells, (shard.id == heart.id and accent or ink)(maze.cells.depth:default(0)))
  canvas:stroke(maze.walls, colors.paper, { width = cell / 5 })
end

canvas:fill(
  craze.text("No. " .. craze.seed, { at = inner:point(0, 1), size = 6, weight = 600 }),
  colors.ink
)
