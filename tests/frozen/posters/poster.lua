-- Kintsugi. The inside of a Julia set is carved into mazes, and the whole is mended with gold.
local craze = require "craze"

local paper, night, gold = "#f1eadb", "#14213d", "#c9962b"
local canvas = craze.canvas { size = "A2", margin = { 34, 34, 62, 34 }, background = paper }
local cell = craze.param("cell", 3, { min = 2, max = 8, doc = "The width of a maze's cell" })

-- The fractal: a night sky that glows toward the set's edge.
local julia =
  craze.fractal.julia { c = { -0.39054, -0.58679 }, span = 1.92, angle = -47, iterations = 600 }
local glow = craze.ramp {
  { 0, "#0c1428" },
  { 0.3, night },
  { 0.52, "#1d4e6b" },
  { 0.75, "#2f8591" },
  { 1, "#74bdb4" },
}
local panel = canvas:layer { name = "fractal", clip = canvas.inner }
panel:fill(canvas.inner, glow(julia:log(), { range = { 1.35, 3.7 }, missing = paper }))

-- The mazes lie inside the set, where the field has no value.
local inland = julia:default(-1):region(nil, 0, { step = 0.5 })
local maze =
  craze.maze { within = inland, cell = cell, angle = 38, start = "center", from = "center" }
local glaze =
  craze.ramp { night, "#1c3f77", "#2c7590" }(maze.passages.depth, { missing = "#2c7590" })
canvas:layer({ name = "maze" }):stroke(maze.passages, glaze, { width = cell * 0.42 })

-- The cracks: one blow, and gold in every line.
local cracks = craze.crack.walk {
  at = canvas.inner:point(0.6, 0.4),
  count = 7,
  turn = 11,
  step = { 3, 15 },
  branch = "d100>87",
  fork = 38,
  width = 2.8,
}
local mend = canvas:layer { name = "gold", clip = canvas.inner }
local widths = cracks.lines.thickness:clamp(0.16)
local leaf =
  craze.ramp { "#a8741a", gold, "#f3d57e" }(julia:log():default(2.4), { range = { 1, 3.4 } })
mend:stroke(
  cracks.lines:translate(0.35, 0.5),
  "#080d1a",
  { width = widths * 1.25, taper = { 1, 0.25 }, opacity = 0.55 }
)
mend:stroke(cracks.lines, leaf, { width = widths, taper = { 1, 0.2 } })
mend:stroke(
  cracks.lines:translate(-0.15, -0.25),
  "#fff3c4",
  { width = (widths * 0.22):clamp(0.15), taper = { 1, 0.1 }, opacity = 0.8 }
)

local type = canvas:layer { name = "type" }
local left, right = canvas.inner:point(0, 1) + { 0, 28 }, canvas.inner:point(1, 1) + { 0, 28 }
type:fill(craze.text("KINTSUGI", { at = left, size = 13, weight = 300, tracking = 0.6 }), night)
type:fill(
  craze.text(
    "MAZE · CRACK · FRACTAL · SEED " .. craze.seed,
    { at = right, align = "right", size = 3.6, weight = 500, tracking = 0.25 }
  ),
  night
)
