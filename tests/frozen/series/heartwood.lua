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
    local bark = pith + craze.polar(radius * 1.08, angle)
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
---@return fun(shape: craze.Shape): craze.Shape
local function growth(pith, radius)
  local angle = craze.field.angle { center = pith }
  local age = craze.field.radial { center = pith, radius = radius * 2 } * 2
  local function along(noise, u, v) return noise:warp(x - u, y - v) - 0.5 end
  local lobes = along(craze.noise { scale = 1.3, octaves = 2 }, angle:cos(), angle:sin())
  local flutes = along(craze.noise { scale = 0.26, octaves = 2 }, angle:cos(), angle:sin())
  local years = along(craze.noise { scale = 9 * ring / radius, octaves = 1 }, age, lobes * 0.1)
  local out = radius * age * (0.25 * lobes + 0.075 * flutes * age - 0.03)
    + 2.3 * ring * years * age:step(0, 0.2)
  local lean, young = craze.polar(radius * 0.17, dice:float(360)), 1 - age ^ 1.3
  local dx, dy = out * angle:cos() + lean.x * young, out * angle:sin() + lean.y * young
  dx, dy = dx:resample(ring), dy:resample(ring)
  return function(shape) return shape:warp(dx, dy, { step = ring / 2 }) end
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

if ground == "ink" then
  local brushed = craze.noise { scale = 2, octaves = 4, roughness = 0.9, fade = true }
  local strokes = brushed:scale({ 60, 1 }):rotate(-8) * 0.6 + brushed * 0.4
  canvas:fill(canvas.sheet, craze.ramp { "#08080b", craze.color(ink):lighten(0.07) }(strokes))
else
  craze.look.paper(canvas, canvas.sheet, { color = PAPER })
end

local first
for _, place in ipairs(layout) do
  local radius, pith, grow = place[3] * short, nil, nil
  for try = 1, 4 do
    local play = 0.03 * try
    local u, v = place[1] + dice:float(-play, play), place[2] + dice:float(-play, play)
    pith = canvas.page:point(flip_x and 1 - u or u, flip_y and 1 - v or v)
    grow = growth(pith, radius)
    if not grazes(grow(craze.circle(pith, radius)), radius * 0.045 + 5, 12) then break end
    if try == 4 then craze.reject "the bark grazes the trim" end
  end
  first = first or pith
  local splits, shakes = checks(pith, radius)
  local seen = canvas.sheet:offset(radius * 0.2)
  local function disc(share)
    return craze.circle(pith, radius * share):intersect(seen):subtract(splits)
  end
  local maze = craze.maze {
    within = disc(1),
    grid = "polar",
    center = pith,
    cell = ring,
    edge = "clip",
    algorithm = "kruskal",
    bias = 0.8,
    from = pith,
    to = pith + (canvas.center + { 0, 1 } - pith):unit() * radius,
  }
  local route = maze:solve()
  if route.empty then craze.reject "a crack cuts off the pith" end

  local rough = craze.noise { scale = ring * 4, octaves = 4, roughness = 0.45 } * 6 - 3
  local function ragged(shape) return grow(shape):warp(rough, rough:rotate(90), { step = 0.8 }) end
  local outline = ragged(disc(1.045))
  if ground == "ink" then craze.look.paper(canvas, outline, { color = PAPER }) end
  local function wash(shape, color, width)
    craze.look.watercolor(canvas, shape, { color = color, width = width })
  end
  wash(outline, wood)
  local core = dice:float(0.5, 0.75)
  wash(grow(disc(core)), heart)
  local seeped =
    maze.passages:sort(maze:distances(dice:shuffle(maze.cells):slice(1, 2)):take(maze.passages.to))
  wash(grow(seeped:slice(1, math.floor(#seeped * spread))), stain, ring * 1.05)
  wash(outline:subtract(grow(craze.circle(pith, radius))), stain)

  -- Summer wood is darker, and lies just inside each wall.
  local tooth = craze.noise { scale = 0.4, octaves = 2, roughness = 1, fade = true }
  local crayon = craze.ramp { craze.color(stain):alpha(0), craze.color(stain):alpha(0.8) }
  local pressure = craze.noise({ scale = 22, octaves = 2 }):step(0.3, 0.75)
  local summer = grow(maze.walls:scale(1 - ring * 0.2 / radius, pith))
  local rubbed = crayon(tooth * 1.3 - 0.68 + pressure * 0.62)
  canvas:stroke(summer, rubbed, { width = (ring * (0.1 + pressure * 0.5)):resample(3) })

  -- Fine rays cross the rings, and short strokes make the bark.
  local rays, flakes = {}, {}
  for i = 1, math.floor(radius * 6) do
    local angle, inner = dice:float(360), dice:float(0.02, 0.9) ^ 0.5 * radius
    local outer = math.min(radius, inner + dice:float(2, 9) * ring)
    rays[i] = craze.line { pith + craze.polar(inner, angle), pith + craze.polar(outer, angle) }
    flakes[i] = craze.arc(
      pith,
      radius * dice:float(1.002, 1.045),
      angle,
      angle + dice:float(200, 900) / radius
    )
  end
  local grown = grow(craze.set(rays)):warp(rough * 0.25, 0, { step = 2 })
  canvas:layer({ clip = outline }):stroke(
    grown:filter(function(ray) return not grazes(ray, 0.5, 3) end),
    ink,
    { width = 0.15, opacity = 0.22 }
  )
  craze.look.ink(
    canvas:layer { clip = outline },
    ragged(craze.set(flakes)),
    { color = ink, width = 0.6 }
  )
  craze.look.ink(canvas, grow(maze.walls), { color = ink, width = ring * 0.11 })
  canvas:fill(grow(shakes), ink, { opacity = 0.9 })

  -- The way is drawn in dry pigment, which misses the hollows of the paper.
  local dry = craze.ramp { craze.color(red):alpha(0), red, craze.color(red):darken(0.12) }
  local way, firm = grow(route:round(ring / 2)), pressure:rotate(90)
  local taken = (tooth + firm * 0.14):step(0.3, 0.48) * (0.3 + tooth * 0.6)
  canvas:stroke(way:warp(rough * 0.15, 0), dry(taken), { width = ring * (0.24 + firm * 0.2) })
end

local title = ("Heartwood   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = first.x < canvas.center.x, first.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), red)
