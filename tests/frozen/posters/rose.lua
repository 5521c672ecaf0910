-- Rose Window. Orbit traps are the glass, and steer the cracks that lead it, twelve times round a
-- labyrinth.
local craze = require "craze"

local night, white, flame, sky = "#0b0a10", "#fff3c4", "#e8391e", "#58a8f5"
local blue, red, gold = "#1746a2", "#a4161a", "#f2a900"
local canvas = craze.canvas { size = "A2", bleed = 3, background = night }
local pane = craze.param("pane", 7, { min = 4, max = 14, doc = "A pane's width" })
local lead = craze.param("lead", 0.55, { min = 0.3, max = 1.4, doc = "The leading's width" })
local rings = craze.param("rings", 12, { min = 8, max = 16, step = 2, doc = "Of the labyrinth" })
local hub, origin, dice = craze.vec(210, 256), craze.vec(0, 0), craze.random "glass"
local function disc(radius) return craze.circle(origin, radius) end

-- The tracery of one bay, which points along +x. Half of it is glazed, and then mirrored.
local half = craze.polygon { origin, { 200, 0 }, craze.polar(200, 15) }
local petal = craze.path "M41 -11 L101 -27 Q124 -29 146 0 Q124 29 101 27 L41 11 Z"
local roundel, eye = craze.circle(craze.polar(148, 15), 26.5), craze.circle({ 162, 0 }, 13)
local spandrel = disc(175):subtract(disc(108):union(petal):union(roundel):union(eye))

-- Each opening has its own Julia set, which glows where orbits pass near the trap.
local edge = 0.36 -- The colour changes here, under a lead.
local sapphire =
  craze.ramp { white, gold, { edge, flame }, { edge, sky }, { 0.5, "#1f5fd0" }, blue }
local ruby = craze.ramp { white, { edge, gold }, { edge, flame }, { 0.6, red }, "#861016" }
local swap = dice:float() > 0.7
local lights = {
  {
    shape = petal:subtract(disc(44)),
    ramp = swap and ruby or sapphire,
    span = dice:float(2.7, 3.6),
  },
  { shape = roundel, ramp = swap and sapphire or ruby, span = dice:float(1.8, 2.9), heading = 15 },
  { shape = eye, ramp = ruby, span = 0.8, center = { 0, 0.62 } },
  { shape = spandrel, ramp = craze.ramp { sky, blue }, span = 3, plain = true },
  { shape = disc(186):subtract(disc(174)), ramp = ruby, span = 3, plain = true },
}

local halo = craze.gradient { center = hub, radius = 250, colors = { { 0.6, "#131d45" }, night } }
canvas:fill(canvas.sheet, halo)
local window = canvas:layer { translate = hub, about = origin, scale = 0.96 }
local tint = craze.ramp { "#30000848", "#20001000", "#ffffff14" }
window:fill(disc(190), night)
for _, light in ipairs(lights) do
  local opening = light.shape:offset(-2.8):offset(0.9):intersect(half)
  local trap = craze.fractal.julia {
    c = { dice:float(0.38, 0.47), dice:float(-0.06, 0.06) },
    measure = "trap",
    trap = { 0, dice:float(0.15) },
    inside = true,
    iterations = 24,
    frame = light.shape,
    center = light.center,
    span = light.span,
    angle = 90 + (light.heading or 0),
  }

  local inlay = trap:contour(edge, { within = opening, step = 0.15 })
  local size = pane * (0.5 + trap:clamp() * 0.7)
  local cracks = craze.crack.mud { within = opening, size = size, roughness = 0.1, after = inlay }
  local panes = cracks.shards
  local glass = light.ramp(light.plain and trap:sample(panes) or trap, { range = { 0, 1 } })
  for i = 0, 23 do
    local bay = window:layer { about = origin, rotate = i // 2 * 30, scale = { 1, (-1) ^ i } }
    bay:fill(light.plain and panes or opening, glass)
    bay:fill(panes, tint(dice:column(panes), { range = { 0, 1 } }))
    bay:stroke(cracks.lines, night, { width = lead })
    bay:stroke(inlay, night, { width = lead * 0.7 })
    bay:stroke(opening, night, { width = lead })
  end
end

local heart = disc(41)
local maze =
  craze.maze { within = heart, grid = "polar", rows = rings, unicursal = true, bias = 0.5 }
window:fill(heart, craze.gradient { center = origin, radius = 56, colors = { white, gold, flame } })
window:stroke(maze.walls, night, { width = lead * 1.8 })

local function caption(text, y, size, color)
  local style = { at = { hub.x, y }, size = size, tracking = 0.6, align = "center" }
  canvas:fill(craze.text(text, style), color)
end
caption("ROSE WINDOW", 522, 9, white)
caption("SEED " .. craze.seed, 536, 4.5, gold)
