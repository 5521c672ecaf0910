-- Heartwood. A polar maze that runs with the grain, warped into the rings of a tree. Drying cracks
-- cut it, and the route from the bark to the pith finds its way round them.
local craze = require "craze"

local paper, ink, red = "#f3e7d0", "#4b3121", "#c8401f"
local canvas = craze.canvas { size = "A2", margin = { 34, 34, 58, 34 }, background = paper }
local years = craze.param("years", 58, { min = 20, max = 90, step = 1 })

local pith, radius = craze.vec(210, 270), 156
local trunk, dice = craze.circle(pith, radius), craze.random "look"

-- Checks open at the bark and close on their way in.
local checks = {}
for i, depth in ipairs { 0.86, 0.3, 0.52, 0.2, 0.36 } do
  local angle = -52 + (i - 1) * 72 + dice:float(-22, 22)
  local crack = craze.crack.walk {
    at = pith + craze.polar(radius + 3, angle),
    within = canvas.page,
    heading = angle + 180,
    count = 1,
    turn = 9,
    steer = angle + 180,
    step = 4,
    steps = math.floor(radius * depth / 4),
    branch = 0,
  }
  checks[i] = crack.lines:outline(depth * 15, { taper = { 1, 0.42, 0 } }):merge()
end
local splits = craze.set(checks)

local maze = craze.maze {
  within = trunk:subtract(splits),
  center = pith,
  cell = radius / years,
  grid = "polar",
  edge = "clip",
  algorithm = "wilson",
  bias = 0.68,
  from = "bottom",
  to = pith,
  doors = true,
}

-- Good years and bad, and a trunk that leans toward the light.
local lobes, knots, seasons =
  craze.noise { scale = 170, octaves = 2 },
  craze.noise { scale = 34, octaves = 2 },
  craze.noise { scale = 34, octaves = 1 }
local function grow(point)
  local out = point - pith
  local age = out.length / radius
  local swell = 0.9
    + 0.24 * lobes:sample(pith + craze.polar(120, out.angle))
    + 0.03 * knots:sample(point)
  local weather = (seasons:sample { out.length, 0 } - 0.5) * 9 * math.min(1, age * 4)
  return pith
    + craze.polar(out.length * swell + weather, out.angle)
    + craze.vec(-24, 18) * (1 - age ^ 1.3)
end
local fine = { step = 1.2 }

local wood = craze.ramp { "#c98d55", "#e0b57f", { 0.7, "#e8c795" }, { 0.78, "#f0dcb4" }, "#efd9ae" }
local discs = {}
for i = 1, 40 do
  discs[i] = craze.circle(pith, radius * (41 - i) / 40)
end
local rings = craze.set(discs):subtract(splits)
canvas:fill(rings:warp(grow, { step = 2.5 }), wood(1 - (rings.id - 0.5) / 40, { range = { 0, 1 } }))
canvas:stroke(maze.walls:warp(grow, fine), ink, { width = 0.55 })
for ring = 1, 4 do
  local bark = craze
    .arc(pith, radius + ring * 1.7 - 0.9, 94, 446)
    :subtract(splits:offset(ring * 0.5))
    :warp(grow, fine)
  local rough = craze.noise({ scale = 7 }):remap(-0.6 * ring, 0.6 * ring)
  canvas:stroke(
    bark:warp(rough, rough, fine),
    ink,
    { width = 2.3 - ring * 0.35, dash = ring > 2 and { 19, 3, 7, 4 } or nil }
  )
end
canvas:stroke(maze:solve():warp(grow, fine):smooth(), red, { width = 0.95 })
canvas:fill(craze.circle(grow(pith), 2), red)

local foot = canvas.inner:point(0, 1) + { 0, 14 }
canvas:fill(craze.text("Heartwood", { at = foot, size = 17, weight = 300, tracking = -0.01 }), ink)
canvas:fill(
  craze.text(
    years .. " years · seed " .. craze.seed,
    { at = foot + { canvas.inner.width, 0 }, size = 4.5, align = "right" }
  ),
  red
)
