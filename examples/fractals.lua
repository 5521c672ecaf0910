-- Every kind of fractal and every measure, with little more than its defaults.
local craze = require "craze"

local colors, fractal = craze.palette "abyss", craze.fractal
local canvas =
  craze.canvas { size = { 300, 246 }, margin = { 6, 6, 12, 6 }, background = colors.paper }
local glow = craze.ramp { colors.paper, colors[4], colors[3], colors[2], colors.ink, colors.accent }
local frames, count = craze.grid { cols = 4, rows = 3, gap = { 5, 10 } }, 0

local function frame(label)
  count = count + 1
  canvas:fill(
    craze.text(label, { size = 3.4, at = frames[count]:point(0, 1) + { 0, 5.5 } }),
    colors.ink
  )
  return frames[count]
end
local function show(label, kind, options, ramp_options)
  options.frame = frame(label)
  canvas:fill(options.frame, glow(fractal[kind](options), ramp_options))
end

show("mandelbrot", "mandelbrot", {})
show('span = "1e-400"', "mandelbrot", { center = { 0, 1 }, span = "1e-400" })
show(
  'measure = "distance"',
  "julia",
  { measure = "distance", span = 2 },
  { range = { 0.12, -0.03 } }
)
show('measure = "stripe"', "julia", { measure = "stripe", c = { -0.75, 0.2 }, span = 2 })
show(
  'measure = "trap"',
  "julia",
  { trap = { 0.4, 0.3 }, c = { 0.285, 0.01 }, span = 2 },
  { range = { 0.45, 0 } }
)
show(
  "burning_ship",
  "escape",
  { preset = "burning_ship", center = { -1.762, -0.028 }, span = 0.09, flip = true }
)
show("z^3 + c / z^3", "escape", { formula = "z^3 + c / z^3", c = { -0.012, 0.03 }, span = 2.4 })
show("newton", "newton", { formula = "z^5 - 1", measure = "root" }, { range = { 0, 5 } })
show("ifs", "ifs", { preset = "fern" })
show("attractor", "attractor", { preset = "clifford" })

local plant = fractal.lsystem { frame = frame "lsystem", preset = "plant" }
canvas:stroke(plant, glow(plant.depth, { range = { -8, 8 } }), { width = plant.thickness * 2 })

local fire = frame "flame"
canvas:fill(fire, fractal.flame { frame = fire })
