-- Riso Basins. The three basins of Newton's method, each a maze of its own kind, in three inks.
local craze = require "craze"

local canvas = craze.canvas { size = "A3", margin = { 22, 22, 48, 22 }, background = "#f7f2e8" }
local cell = craze.param("cell", 2.6, { min = 1.8, max = 5 })
local frame = canvas.inner

local view = {
  formula = "z^3 - 1",
  center = { -0.42, 0.1 },
  span = 1.35,
  angle = 62 + craze.random("look"):float(-12, 12),
  measure = "root",
}
local roots = craze.fractal.newton(view)
view.measure = "distance"
local shore = craze.fractal.newton(view)

local inks = {
  {
    name = "yellow",
    color = "#ffe800",
    tint = 0.16,
    maze = { grid = "polar", cell = cell * 1.2, bias = 0.6, center = frame:point(0.9, 0.1) },
  },
  {
    name = "pink",
    color = "#ff48b0",
    tint = 0.2,
    maze = { grid = "hex", cell = cell * 1.15, algorithm = "prim" },
  },
  { name = "blue", color = "#0078bf", tint = 0.12, maze = { cell = cell, angle = 45 } },
}
local layers = {}
for i, ink in ipairs(inks) do
  layers[i] = canvas:layer { name = ink.name, blend = "multiply" }
end

for i, ink in ipairs(inks) do
  local here = (roots - i):abs()
  -- Solid along the shore, and open to the maze farther in.
  layers[i]:fill(
    frame,
    craze.ramp { ink.color, craze.color(ink.color):alpha(0) }(
      here * 100 + shore,
      { range = { 1.9, 2 } }
    )
  )
  local basin = here:region(0, 0.5, { step = 0.4 })
  ink.maze.within, ink.maze.mask, ink.maze.key = frame:offset(4), basin, { "maze", i }
  local ribbons = craze.maze(ink.maze).ribbons:round(cell / 2)
  basin = basin:intersect(frame)
  layers[i]
    :layer({ clip = basin })
    :stroke(ribbons, ink.color, { width = cell * (i == 1 and 0.8 or 0.5) })
  -- A tint of another ink lies under it.
  local under = ink.name == "pink" and 1 or 2
  layers[under]:layer({ clip = basin }):fill(frame, inks[under].color, { opacity = ink.tint })
end

local foot = frame:point(0, 1) + { 0, 23 }
layers[3]:fill(
  craze.text("z³ = 1", { at = foot, size = 17, weight = 800, tracking = -0.03 }),
  inks[3].color
)
layers[2]:fill(
  craze.text(
    "three roots, three inks, seed " .. craze.seed,
    { at = foot + { frame.width, 0 }, size = 4.4, weight = 600, align = "right" }
  ),
  inks[2].color
)
