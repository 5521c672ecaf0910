-- Riso Basins. Newton's method divides the plane among a polynomial's roots. Each basin gets an
-- ink, and a maze whose corridors swell toward its shore. `--plates` gives a file for each ink.
local craze = require "craze"

local PAPER = "#f7f2e6"
-- Three inks, from the lightest to the darkest.
local INKS = {
  harbour = { aqua = "#8fd0e0", coral = "#f4685e", navy = "#24305e" },
  ember = { melon = "#ffb95e", scarlet = "#ee4a36", black = "#262223" },
  orchard = { peach = "#fac9a4", pink = "#f2609a", burgundy = "#55203e" },
  delft = { mist = "#c2d3e4", blue = "#2a6fc0", midnight = "#1b2545" },
  moss = { gold = "#e6c36a", brick = "#c4573c", hunter = "#20463f" },
  dusk = { blush = "#f7bcb4", teal = "#128a8f", plum = "#35244a" },
}
-- A formula, a point where its basins meet, and the width of a good view.
local FIGURES = {
  trefoil = { "z^3 - 1", { -0.1, 0 }, 2.4 },
  chain = { "z^3 - 1", { -0.7, 0 }, 1 },
  star = { "z^4 - 1", { 0.2, 0.2 }, 2.2 },
  lily = { "z^4 - 1", { 0.5, 0.5 }, 1.1 },
  knot = { "z^3 - z + 0.8i", { 0.55, 0 }, 1.3 },
  beetle = { "z^3 - 2z + 2.6", { 0.85, 0 }, 0.45 },
}
local inks = {}
for name, color in pairs(craze.trait("inks", { choices = INKS })) do
  inks[#inks + 1] = { name = name, color = craze.color(color) }
end
table.sort(inks, function(a, b) return a.color.lightness > b.color.lightness end)
local formula, heart, span = table.unpack(craze.trait("figure", { choices = FIGURES }))
local zoom = craze.trait("zoom", { choices = { wide = 1, near = 0.6, close = 0.35 } })
local cell = craze.trait("cell", { min = 2, max = 3.2, step = 0.6 })
local turn = craze.trait("order", { min = 0, max = 2, step = 1 })

local size, dice = craze.param("paper", "A3"), craze.random "layout"
local canvas = craze.canvas { size = size, margin = { 14, 14, 22, 14 }, background = PAPER }
local frame = canvas.inner
local off = craze.polar(span * zoom * dice:float(0.08, 0.2), dice:float(360))
local at, angle = off + heart, dice:float(360)
local roots = craze.fractal.newton {
  formula = formula,
  center = { at.x, at.y },
  span = span * zoom,
  angle = angle,
  iterations = 32,
  measure = "root",
}
local basin = ((roots + turn) % 3):default(2)
local function only(k) return (basin - k + 1):abs():step(0.6, 0.4) end

local places = craze.grid { within = frame, cols = 24 }
for k = 1, 3 do
  if only(k):sample(places):mean() > 0.64 then craze.reject "one basin fills the sheet" end
end
local function away(k)
  return only(k):contour(0.5, { step = 0.9, within = canvas.page }):distance():abs()
end
local inland = away(1):default(1e3):clamp(nil, away(2):default(1e3)):resample(1.2)
local shore = inland / frame.width

for _, ink in ipairs(inks) do
  ink.layer = canvas:layer { name = ink.name, blend = "multiply" }
end

-- A risograph has no tints, only more grains or fewer.
local light, middle, dark = table.unpack(inks)
local near, wide = shore:step(0.05, 0), shore:step(0.26, 0)
local tint = (0.22 + wide ^ 2 * 0.75):mix(near * 0.97, only(2))
local specks = craze.noise { scale = 0.4, octaves = 2, roughness = 1.0, fade = true } - 0.5
tint = tint:resample(1.2)
light.layer:fill(
  frame,
  craze.ramp { light.color:alpha(0), light.color }(tint + specks * 5 * (tint * (1 - tint)) ^ 0.5)
)
middle.layer:fill(frame, craze.ramp { middle.color:alpha(0), middle.color }(only(2)))
dark.layer:fill(frame, craze.ramp { dark.color:alpha(0), dark.color }(only(3)))

-- The first maze is printed. The others are cut out of an ink, and show what lies under it.
local pole = frame:point(dice:float(), dice:float())
local MAZES = {
  { middle, middle.color, { grid = "polar", bias = 0.7, center = pole } },
  { middle, PAPER, { grid = "hex" } },
  { dark, PAPER, { angle = angle } },
}
for k, plan in ipairs(MAZES) do
  local ink, paint, options = table.unpack(plan)
  options.within, options.cell, options.key = frame, cell, { "maze", k }
  options.mask = only(k) * inland:step(0.6, 1)
  local ribbons = craze.maze(options).ribbons
  local swell = shore:step(0.32, 0.02) ^ 2 * inland:step(-1, cell * 3.5)
  ink.layer:stroke(ribbons:round(cell / 2), paint, { width = 0.25 + cell * 0.42 * swell })
end

-- Solid ink has pinholes, in streaks along the paper's way through the drum.
local streaks = craze.noise({ scale = 25, octaves = 2 }):scale { 1, 6 }
local count = math.floor(frame.area * 2)
for _, ink in ipairs { middle, dark } do
  local from, to = frame:point(0, 0), frame:point(1, 1)
  local holes = craze.points(
    dice:column(count) * (to.x - from.x) + from.x,
    dice:column(count) * (to.y - from.y) + from.y
  )
  local sizes = dice:column(count) ^ 2 * (0.08 + streaks:sample(holes) * 0.16) + 0.05
  ink.layer:points(holes, PAPER, { size = sizes, opacity = 0.7 })
end

local title = ("Riso Basins   %d/%d"):format(craze.edition.number, craze.edition.size)
dark.layer:fill(
  craze.text(
    title,
    { at = frame:point(0, 1) + { 0, 9 }, size = 3.2, weight = 600, tracking = 0.08 }
  ),
  dark.color
)
