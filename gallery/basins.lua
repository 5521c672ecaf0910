-- Riso Basins. Newton's method divides the plane among a polynomial's roots. Each basin gets an ink,
-- and a maze that follows its shore and fades inland. `--plates` gives a file for each ink.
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
local finest = craze.trait("cell", { min = 1.4, max = 1.8, step = 0.2 })
local order = craze.trait("order", { min = 0, max = 2, step = 1 })

local swell =
  craze.param("swell", 0.045, { min = 0, max = 0.3, doc = "How fast cells grow inland" })
local slip =
  craze.param("slip", 0.12, { min = 0, max = 1, doc = "The inks' misregistration, in mm" })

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
  iterations = 40, -- With fewer, the basins stop short of the points where they meet.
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
  local all = only(basin):region(0.5, nil, { step = 0.8, within = canvas.page })
  local shore = only(basin):contour(0.5, { step = 1, within = canvas.page:offset(40) })
  return all:parts():filter(function(pool) return pool.area > 60 end):merge(),
    shore:distance():abs():default(99):resample(1)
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

if order == 2 then
  widest, second = second, widest
end

-- The light ink glows along the shores, and thins to nearly bare paper inland.
local pools, inland = pools_of(widest)
local other_pools, other_inland = pools_of(second)
local far, other_far = inland / frame.width, other_inland / frame.width
local glow = 0.22 + 0.75 * far:step(0.26, 0) ^ 2
print_grains(light, glow:mix(0.97 * other_far:step(0.05, 0), other_pools:cover()):resample(1.2))

-- Newton's method is slow, so it paints only along the shores, where all three basins meet.
local shores = inland:region(nil, 2.5, { step = 1 })
for _, pair in ipairs { { middle, second }, { dark, third } } do
  local ink, basin = pair[1], only(pair[2])
  ink.layer:fill((basin * inland:step(1, 2)):region(0.5, nil, { step = 1 }), ink.color)
  ink.layer:fill(shores, craze.ramp { ink.color:alpha(0), ink.color }(basin))
end

---A maze that follows a basin's shore. Its corridors start as hairlines, so that the shore stays
---sharp. Then they swell, and thin again within `reach`, a share of the page's width.
---@param ink table
---@param color craze.AnyColor
---@param reach number
---@param within craze.Shape
---@param distance craze.Field
local function draw_maze(ink, color, reach, within, distance)
  local cell = (finest + distance * swell):clamp(nil, finest * 5)
  local maze = craze.maze {
    grid = "flow",
    within = within:offset(-1.2):intersect(frame:offset(finest * 6)),
    heading = (distance:blur(1.5) + distance:blur(9) * distance:step(3, 20) * 3):heading() + 90,
    cell = cell,
    bias = 0.45,
  }
  local weight = (distance / frame.width):step(reach, 0.02) ^ 2 * distance:step(-1, 9)
  ink.layer
    :layer({ clip = frame })
    :stroke(maze.ribbons, color, { width = 0.24 + cell * 0.46 * weight })
end

-- The first maze is printed. The others are cut out of their inks, and the dark one soon fades.
draw_maze(middle, middle.color, 0.36, pools, inland)
draw_maze(middle, PAPER, 0.26, other_pools, other_inland)
draw_maze(dark, PAPER, 0.1, pools_of(third))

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
