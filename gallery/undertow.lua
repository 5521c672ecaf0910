-- Undertow. The sea is one maze, whose corridors follow the currents into its breaking waves. They
-- are wide and dark in the deep, and fine as foam at the surface. One way leads up to the eye.
local craze = require "craze"

-- The sky, the sun and the way, and the water from its deepest to its foam.
local WATERS = {
  prussian = { "#f1e7d0", "#e2482a", "#0b1a3a", "#1d4f8c", "#6fa8c8", "#f7f2e4" },
  lagoon = { "#f4ecd9", "#f08a24", "#072a30", "#0e6f74", "#7cc4b0", "#f8f4e2" },
  night = { "#0d1226", "#f2c14e", "#141c44", "#2f4ea0", "#86b0e0", "#f4f0e4" },
  wine = { "#f3e3d2", "#1f8a8c", "#2a0c1e", "#8c1f3c", "#e8805e", "#fbeedc" },
  sumi = { "#ebe5d6", "#d42a16", "#111216", "#3e434c", "#9a9ea0", "#f6f2e8" },
  ember = { "#16121a", "#8fd8d0", "#341018", "#b0301c", "#f09a3a", "#fdf0cc" },
}
-- Each curl's place on the page, its radius as a share of the short side, and its turn in degrees.
local SEAS = {
  wave = { { 0.55, 0.5, 0.4, 400 } },
  twins = { { 0.3, 0.42, 0.26, 430 }, { 0.76, 0.58, 0.17, 380 } },
  maelstrom = { { 0.52, 0.42, 0.42, 720 } },
  train = { { 0.68, 0.46, 0.3, 420 }, { 0.26, 0.6, 0.15, 360 }, { 0.04, 0.66, 0.07, 300 } },
}
local sky, accent, deepest, deep, shallow, foam =
  table.unpack(craze.trait("water", { choices = WATERS }))
local sea = craze.trait("sea", { choices = SEAS })
local side = craze.trait("side", { choices = { left = -1, right = 1 } })
local tide = craze.trait("tide", { choices = { low = 0.12, middling = 0, high = -0.12 } })
local sun = craze.trait("sun", { choices = { small = 0.08, large = 0.15 } })

local finest = craze.param("finest", 1.5, { min = 0.8, max = 4, doc = "The smallest cell, in mm" })
local widest = craze.param("widest", 12, { min = 4, max = 24, doc = "The largest cell, in mm" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = sky }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"

---Turns a field round a point, most at the middle, as a breaking wave rolls up the surface.
local function curl(field, eye, radius, turn)
  local across, down = craze.field.x() - eye.x, craze.field.y() - eye.y
  local angle = turn * side * (-((across ^ 2 + down ^ 2) / radius ^ 2) ^ 0.7 * 2.4):exp()
  return field:warp(
    across - across * angle:cos() + down * angle:sin(),
    down - down * angle:cos() - across * angle:sin()
  )
end

-- Currents run along the level lines of the depth, and the sea lies where that is above 0.
local eyes = {}
for i, roll in ipairs(sea) do
  eyes[i] = canvas.page:point(0.5 + (roll[1] - 0.5) * side, roll[2] + tide)
    + craze.polar(short * 0.02, dice:float(360))
end
local slope = eyes[2] and (eyes[2].y - eyes[1].y) / (eyes[2].x - eyes[1].x)
  or dice:float(-0.45, 0.1) * side
local depth = (craze.field.y() - eyes[1].y - (craze.field.x() - eyes[1].x) * slope) / short + 0.015
depth = depth + depth:step(0, 0.4) * (craze.noise { scale = short * 0.5, octaves = 1 } - 0.5) * 0.2
for i, roll in ipairs(sea) do
  depth = curl(depth, eyes[i], roll[3] * short, roll[4])
end
local water = depth:region(0, nil, { within = canvas.sheet:offset(widest) }):parts()
water = water:sort(-water.area)[1]
if water:intersect(canvas.page).area > canvas.page.area * 0.76 then
  craze.reject "too little sky"
end

-- Cells are finest at the surface, where the water breaks into foam.
local beyond = canvas.sheet:offset(short * 0.6) -- So that the page's edge is no shore.
local offshore = depth:region(0, nil, { within = beyond, step = 1.5 }):distance():resample(1)
local calm = (-offshore / (short * 0.55)):clamp(0, 1)
local cell = finest + (widest - finest) * calm
local maze = craze.maze {
  grid = "flow",
  within = water,
  heading = (offshore:blur(2) + offshore:blur(14) * calm:step(0.02, 0.2) * 3):heading() + 90,
  cell = cell,
  bias = 0.85,
  algorithm = "kruskal",
  from = eyes[1],
  to = canvas.page:point(0.5 - side * 0.4, 1),
}

---The sun is ruled in fine lines, and stands in open sky as near the first curl as it can.
local function draw_sun()
  local places = craze.grid { within = canvas.page:offset(-short * (sun + 0.06)), cols = 12 }
  local at =
    places:sort((offshore:sample(places) - short * (sun + 0.05)):abs() + places.y * 0.15)[1].centroid
  canvas:stroke(
    craze.circle(at, sun * short):hatch { spacing = 0.7, angle = 0 },
    accent,
    { width = 0.6, cap = "butt" }
  )
  return at
end

---Each corridor is a ribbon with two fine lines along it, where it is wide enough for them.
local function draw_sea()
  local ink = craze.ramp { deepest, { 0.3, deep }, { 0.7, shallow }, foam }
  local tone = 0.17 + 0.88 * (calm * -7):exp() + (depth * 2600):sin() * 0.07
  canvas:fill(water, deepest)
  canvas:stroke(maze.ribbons, ink(tone), { width = cell * 0.66 })
  canvas:stroke(maze.ribbons, ink(tone + 0.3 * cell:step(2, 4)), { width = cell * 0.32 })
  canvas:stroke(maze.ribbons, ink(tone - 0.08), { width = (cell * 0.32 - 0.5):clamp(0) })
  canvas:stroke(maze:solve(), accent, { width = cell * 0.28 + 0.45 })
end

---Spray flies off the surface, in gusts.
local function draw_spray()
  local count = math.floor(canvas.sheet.area * 2)
  local corner, sheet = canvas.sheet:point(0, 0), canvas.sheet
  local xs, ys = dice:column(count) * sheet.width, dice:column(count) * sheet.height
  local drops = craze.points(xs + corner.x, ys + corner.y)
  local reach = 0.5 + 26 * craze.noise { scale = 60 } ^ 3
  local mist = (offshore / reach):sample(drops)
  local kept = ((-mist):exp() * 0.8 - dice:column(count)):where(mist):step(0, 0.001):default(0)
  canvas:points(
    drops,
    craze.color(sky).lightness > 0.5 and deep or shallow,
    { size = 0.16 + dice:column(count) ^ 12 * 0.7, opacity = kept }
  )
end

craze.look.paper(canvas, canvas.sheet, { color = sky })
local at = draw_sun()
draw_spray()
draw_sea()

-- The caption takes the top corner away from the sun.
local title = ("Undertow   %d/%d"):format(craze.edition.number, craze.edition.size)
local right = at.x < canvas.center.x
local corner = canvas.page:offset(-16):point(right and 1 or 0, 0.005)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), accent)
