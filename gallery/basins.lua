-- Riso Basins. Newton's method divides the plane among a polynomial's roots. The widest basin holds
-- a maze that follows its shore, and the others are quiet. `--plates` gives a file for each ink.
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
local finest = craze.trait("cell", { min = 1, max = 1.4, step = 0.2 })
local order = craze.trait("order", { min = 0, max = 2, step = 1 })

local swell = craze.param("swell", 0.11, { min = 0, max = 0.3, doc = "How fast cells grow inland" })
local slip =
  craze.param("slip", 0.25, { min = 0, max = 1, doc = "The inks' misregistration, in mm" })

local size, dice = craze.param("paper", "A3"), craze.random "layout"
local canvas = craze.canvas { size = size, margin = { 14, 14, 22, 14 }, background = PAPER }
local frame = canvas.inner
for _, ink in ipairs(inks) do
  ink.layer = canvas:layer {
    name = ink.name,
    blend = "multiply",
    translate = craze.polar(slip, dice:float(360)),
  }
end
local light, middle, dark = table.unpack(inks)

local at = craze.polar(span * zoom * dice:float(0.08, 0.2), dice:float(360)) + heart
local roots = craze.fractal.newton {
  formula = formula,
  center = { at.x, at.y },
  span = span * zoom,
  angle = dice:float(360),
  iterations = 20,
  measure = "root",
}

---1 inside a basin, and 0 outside.
---@param basin table
local function only(basin) return ((roots % 3):default(2) - basin.number):abs():step(0.6, 0.4) end

local places, basins = craze.grid { within = frame, cols = 24 }, {}
for k = 1, 3 do
  basins[k] = { number = k - 1 }
  basins[k].share = only(basins[k]):sample(places):mean()
end
table.sort(basins, function(a, b) return a.share > b.share end)
if basins[1].share > 0.7 then craze.reject "one basin fills the sheet" end

---A basin's larger pools as a shape, and how far each point lies from its shore.
---@param basin table
local function pools_of(basin)
  local all = only(basin):region(0.5, nil, { step = 0.7, within = canvas.page:offset(60) })
  return all:parts():filter(function(pool) return pool.area > 12 end):merge(),
    all:distance():abs():resample(1)
end

---A risograph has no tints, only more grains or fewer.
---@param ink table
---@param tint craze.Field
local function print_grains(ink, tint)
  local specks = craze.noise { scale = 0.3, octaves = 2, roughness = 1, fade = true } - 0.5
  local grains = tint + specks * 5 * (tint * (1 - tint)):abs() ^ 0.5
  ink.layer:fill(frame, craze.ramp { ink.color:alpha(0), ink.color }(grains))
end

local widest, second, third = table.unpack(basins)
if order == 1 then
  second, third = third, second
end

-- The quiet basins: one fades from its shore to bare paper, and the other is solid ink.
local pools, inland = pools_of(widest)
local _, fading = pools_of(second)
local shore = (fading / frame.width * -9):exp()
local maze_side = pools:cover():resample(1)
print_grains(
  light,
  (0.1 + 0.9 * shore ^ 0.5):mix(0.25 + 0.7 * inland:step(30, 0), maze_side):resample(1)
)
print_grains(middle, (shore ^ 2 * 0.98):resample(1))

---Newton's method is slow, so it paints only along the shores, where all three basins meet.
local shores = inland:region(nil, 2.5, { step = 1 })
local function print_solid(ink, color, basin)
  ink.layer:fill((only(basin) * inland:step(1, 2)):region(0.5, nil, { step = 1 }), color)
  ink.layer:fill(shores, craze.ramp { craze.color(color):alpha(0), color }(only(basin)))
end
print_solid(middle, PAPER, widest)
print_solid(dark, dark.color, third)

-- The maze is finest at the shore, and its corridors swell as they go inland.
local cell = (finest + inland * swell):clamp(nil, finest * 8)
local maze = craze.maze {
  grid = "flow",
  within = pools:intersect(frame:offset(finest * 10)),
  heading = inland:blur(2):heading() + (order == 2 and 60 or 90),
  cell = cell,
  bias = 0.75,
}
local inside = { clip = frame }
dark.layer
  :layer(inside)
  :stroke(maze.ribbons, dark.color, { width = cell * (0.3 + 0.28 * inland:step(0, 40)) })
middle.layer:layer(inside):stroke(
  maze.ribbons:translate(0.3, 0.3),
  middle.color,
  { width = cell * 0.5 * inland:step(-6, 30) }
)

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
