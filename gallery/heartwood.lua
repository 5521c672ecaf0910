-- Heartwood, in ink and wash. A round maze runs with the grain, and is warped into a tree's rings.
-- Drying cracks cut it, a stain seeps along its corridors, and one red way leads to the pith.
local craze = require "craze"

local PAPER = "#f5f0e4"
-- The wood, its heart, the stain, the ink and the route.
local PALETTES = {
  oak = { "#f0d3a0", "#dd9f5c", "#7d5238", "#231710", "#0e6f9c" },
  yew = { "#f6dfba", "#e88a58", "#8f4a48", "#261114", "#0b6f86" },
  walnut = { "#e3d0b2", "#ad8a68", "#514a58", "#191413", "#e2420f" },
  indigo = { "#c6d8dc", "#86aec8", "#2f528c", "#0e162c", "#e2420f" },
  verdigris = { "#eee2bd", "#d6bb7c", "#1f8583", "#101d1b", "#cf2c1c" },
  sumi = { "#d6d2c9", "#aeaaa3", "#54555d", "#111114", "#d42a12" },
}
-- Each trunk's place on the page, and its radius as a share of the short side.
local LAYOUTS = {
  whole = { { 0.5, 0.46, 0.39 } },
  close = { { 0.68, 0.62, 0.66 } },
  quarter = { { 0.14, 0.2, 0.92 } },
  pair = { { 0.3, 0.24, 0.5 }, { 0.66, 0.8, 0.17 } },
  half = { { 0.02, 0.5, 0.62 } },
}
local wood, heart, stain, ink, red = table.unpack(craze.trait("palette", { choices = PALETTES }))
local layout =
  craze.trait("layout", { choices = LAYOUTS, weights = { close = 2, quarter = 1.5, pair = 0.4 } })
local ground = craze.trait("ground", { choices = { "paper", "ink" }, weights = { 2, 1 } })
local ring = craze.trait("ring", { min = 3, max = 4.5, step = 0.5 })
local spread = craze.trait("stain", { min = 0.15, max = 0.55, step = 0.1 })

local weather =
  craze.param("weather", 3.4, { min = 0, max = 5, doc = "How much good and bad years differ" })
local BARK = 1.07 -- Its outside, as a share of the wood's radius.

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = PAPER }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local x, y = craze.field.x(), craze.field.y()
local flip_x, flip_y = dice:chance(0.5), layout ~= LAYOUTS.whole and dice:chance(0.5)
ring = ring * short / 420

---Checks open at the bark and close on their way in, and a star of shakes opens at the pith.
---@param pith craze.Vec
---@param radius number
---@return craze.Shape all, craze.Shape shakes
local function checks(pith, radius)
  local all, first = {}, dice:float(360)
  local function add(from, heading, length, width, taper)
    local crack = craze.crack.walk {
      within = craze.circle(pith, radius * 1.2),
      at = from,
      heading = heading,
      steer = heading,
      count = 1,
      turn = 16,
      step = length / 30,
      steps = 30,
      branch = 0,
    }
    all[#all + 1] = crack.lines:outline(width, { taper = taper }):merge()
  end
  for i = 1, 9 do
    local angle, depth = first + i * 137.5 + dice:float(-20, 20), 0.95 / i ^ 0.8
    local bark = pith + craze.polar(radius * (BARK + 0.03), angle)
    add(bark, angle + 180, radius * depth, radius * 0.13 * depth ^ 1.5, { 1, 0.45, 0 })
  end
  for i = 1, 3 do
    local angle = first + 195 + i * 105 + dice:float(-25, 25)
    local from = pith + craze.polar(ring * 4, angle)
    add(from, angle, radius * dice:float(0.2, 0.5), radius * 0.01, { 0, 1, 0.4, 0 })
  end
  return craze.set(all):merge(), craze.set(all):slice(-3)
end

---From a perfect disc to a trunk with lobes, a lean, and good years and bad.
---@param pith craze.Vec
---@param radius number
---@return fun(shape: craze.Shape): craze.Shape grow, craze.Field dx, craze.Field dy
local function growth(pith, radius)
  local angle = craze.field.angle { center = pith }
  local age = craze.field.radial { center = pith, radius = radius * 2 } * 2
  local function along(noise, u, v) return noise:warp(x - u, y - v) - 0.5 end
  local lobes = along(craze.noise { scale = 1.3, octaves = 2 }, angle:cos(), angle:sin())
  local flutes = along(craze.noise { scale = 0.26, octaves = 2 }, angle:cos(), angle:sin())
  local years = along(craze.noise { scale = 11 * ring / radius, octaves = 1 }, age, lobes * 0.1)
  local out = radius * age * (0.25 * lobes + 0.075 * flutes * age - 0.03)
    + weather * ring * years * age:step(0, 0.2)
  local lean, young = craze.polar(radius * 0.17, dice:float(360)), 1 - age ^ 1.3
  local dx, dy = out * angle:cos() + lean.x * young, out * angle:sin() + lean.y * young
  dx, dy = dx:resample(ring), dy:resample(ring)
  return function(shape) return shape:warp(dx, dy, { step = ring * 0.7 }) end, dx, dy
end

---Whether a shape ends so near the page's edge that it would seem cut by mistake.
---@param shape craze.Shape
---@param inside number
---@param outside number
---@return boolean
local function grazes(shape, inside, outside)
  local from, to = shape:point(0, 0), shape:point(1, 1)
  for _, past in ipairs { -from.x, -from.y, to.x - canvas.width, to.y - canvas.height } do
    if past > -inside and past < outside then return true end
  end
  return false
end

local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end

local function veil(color, strength)
  return craze.ramp { craze.color(color):alpha(0), color }(strength)
end

---A trunk is drawn as a perfect disc, and each part is then passed through its `grow`.
---@param place number[]
local function plant(place)
  local radius = place[3] * short
  for try = 1, 4 do
    local play = 0.03 * try
    local u, v = place[1] + dice:float(-play, play), place[2] + dice:float(-play, play)
    local pith = canvas.page:point(flip_x and 1 - u or u, flip_y and 1 - v or v)
    local grow, dx, dy = growth(pith, radius)
    if not grazes(grow(craze.circle(pith, radius)), radius * (BARK - 1) + 5, 12) then
      local splits, shakes = checks(pith, radius)
      local seen = canvas.sheet:offset(radius * 0.2)
      local function disc(share)
        return craze.circle(pith, radius * share):intersect(seen):subtract(splits)
      end
      return {
        pith = pith,
        radius = radius,
        grow = grow,
        dx = dx,
        dy = dy,
        seen = seen,
        disc = disc,
        shakes = shakes,
      }
    end
  end
  return craze.reject "the bark grazes the trim"
end

---The rings are the walls of a round maze.
---@param trunk table
local function carve(trunk)
  return craze.maze {
    within = trunk.disc(1),
    grid = "polar",
    center = trunk.pith,
    cell = ring,
    edge = "clip",
    algorithm = "kruskal",
    bias = 0.8,
    from = trunk.pith,
    to = trunk.pith + (canvas.center + { 0, 1 } - trunk.pith):unit() * trunk.radius,
  }
end

---Three washes: the sapwood, the heart, and a stain that seeps along the corridors from two places.
---@param trunk table
---@param maze craze.Maze
local function wash(trunk, maze)
  local outline = trunk.grow(trunk.disc(1.01))
  if ground == "ink" then craze.look.paper(canvas, outline, { color = PAPER }) end
  craze.look.watercolor(canvas, outline, { color = wood })
  craze.look.watercolor(canvas, trunk.grow(trunk.disc(dice:float(0.55, 0.78))), { color = heart })
  local steps = maze:distances(dice:shuffle(maze.cells):slice(1, 2)):take(maze.passages.to)
  local seeped = maze.passages:sort(steps):slice(1, math.floor(#maze.passages * spread))
  craze.look.watercolor(canvas, trunk.grow(seeped), { color = stain, width = ring * 1.05 })
  return outline
end

---Summer wood is denser, so hairlines crowd toward each year's wall. Spring wood has open pores.
---@param trunk table
---@param layer craze.Target
local function draw_grain(trunk, layer)
  local pith, years, hairs = trunk.pith, trunk.radius // ring, {}
  for year = 1, years do
    local late = dice:float(0.25, 0.8)
    for k = 1, 4 do
      hairs[#hairs + 1] = craze.arc(pith, (year + 0.5 - late * (k / 4) ^ 1.5) * ring, 0, 360)
    end
  end
  local fibre = (0.55 + noise(5, 2) * 1.2 + noise(70, 1) * 0.7):clamp(0, 0.9)
  layer:stroke(
    trunk.grow(craze.set(hairs):intersect(trunk.seen)),
    veil(craze.color(stain):mix(ink, 0.45), fibre),
    { width = 0.15 }
  )

  local count = math.floor(trunk.radius ^ 2 * 1.2)
  local around = dice:column(count) * 360
  local out = ((dice:column(count) ^ 0.5 * years):floor() + 0.6 + dice:column(count) * 0.25) * ring
  local at = craze.points(around:cos() * out + pith.x, around:sin() * out + pith.y)
  local pores = craze.points(at.x + trunk.dx:sample(at), at.y + trunk.dy:sample(at))
  layer:points(pores, ink, { size = 0.08 + dice:column(count) ^ 3 * 0.26, opacity = 0.6 })

  local rays = {}
  for i = 1, math.floor(trunk.radius * 5) do
    local angle, inner = dice:float(360), dice:float(0.02, 0.9) ^ 0.5 * trunk.radius
    local outer = math.min(trunk.radius, inner + dice:float(2, 12) * ring)
    rays[i] = craze.line { pith + craze.polar(inner, angle), pith + craze.polar(outer, angle) }
  end
  layer:stroke(trunk.grow(craze.set(rays)), PAPER, { width = 0.16, opacity = 0.3 })
end

---The bark is layers of cork that have split into plates, each engraved with fine lines.
---@param trunk table
local function draw_bark(trunk)
  local around = craze.field.angle { center = trunk.pith } + 90
  local out = craze.field.radial { center = trunk.pith, radius = trunk.radius * 2 } * 2
  local band = trunk.disc(BARK + 0.02):subtract(craze.circle(trunk.pith, trunk.radius))
  local plates = craze.crack.mud({
    within = band,
    size = 1.6 + trunk.radius / 130,
    grain = around + noise(12) * 40,
    stretch = 3,
    roughness = 0.8,
  }).shards
  -- Some of the outer plates have fallen away.
  local loose = (out + noise(trunk.radius / 7) * (BARK - 1) * 1.2):sample(plates)
  plates = plates:with("loose", loose):filter(function(plate) return plate.loose < BARK - 0.012 end)
  local lines = craze.flow {
    within = band,
    heading = around + noise(5) * 50,
    spacing = 0.55,
    length = { 1, 9 },
  }
  local cork = craze.ramp { craze.color(ink):mix(stain, 0.55), stain, heart }
  plates = trunk.grow(plates)
  canvas:fill(plates, cork(dice:column(plates) ^ (ground == "ink" and 0.7 or 1.6)))
  canvas:layer({ clip = plates }):stroke(trunk.grow(lines), ink, { width = 0.17, opacity = 0.75 })
  canvas:stroke(plates:translate(-0.2, -0.25), wood, { width = 0.2, opacity = 0.4 })
  canvas:stroke(plates, ink, { width = 0.3 })
end

-- The ground is bare paper, or ink laid with a wide brush.
if ground == "ink" then
  local brushed = craze.noise { scale = 1.5, octaves = 3, roughness = 0.9, fade = true }
  local strokes = brushed:scale({ 60, 1 }):rotate(-8) * 0.6 + brushed * 0.4
  canvas:fill(canvas.sheet, craze.ramp { "#08080b", craze.color(ink):lighten(0.07) }(strokes))
else
  craze.look.paper(canvas, canvas.sheet, { color = PAPER })
end

local first
for _, place in ipairs(layout) do
  local trunk = plant(place)
  local maze = carve(trunk)
  local route = maze:solve()
  if route.empty then craze.reject "a crack cuts off the pith" end
  draw_grain(trunk, canvas:layer { clip = wash(trunk, maze) })
  local pressure = (noise(30) + noise(5) * 0.5):resample(1)
  canvas:stroke(
    trunk.grow(maze.walls),
    ink,
    { width = ring * (0.11 + pressure * 0.15):clamp(0.05), opacity = 0.92 }
  )
  draw_bark(trunk)
  canvas:fill(trunk.grow(trunk.shakes), ink)
  canvas:stroke(
    trunk.grow(route:round(ring / 2)),
    veil(red, 0.95 + noise(0.5) * 0.4),
    { width = ring * (0.3 - pressure * 0.2) }
  )
  first = first or trunk.pith
end

-- The caption takes the corner farthest from the pith.
local title = ("Heartwood   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = first.x < canvas.center.x, first.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), red)
