-- Soundings, for a pen plotter. The coast of a Julia set, engraved: lines follow its
-- contours, and crowd together on the slopes that face away from the light.
local craze = require "craze"

local PEN = 0.5
-- The paper, and the pens for the sea and for the land.
local PENS = {
  chart = { "#f4efe3", "#1f5c9e", "#15151a" },
  vermilion = { "#f4eee0", "#16203f", "#e0381a" },
  sepia = { "#f1e6cf", "#2a1a12", "#c2330f" },
  night = { "#13151b", "#4f7db0", "#ffe9a8" },
  blueprint = { "#0f2354", "#5f98d8", "#fbf7ec" },
  kelp = { "#f0eee2", "#1a7f78", "#122238" },
}
-- Julia sets that wind round a fixed point: c, and the width of a good view of it.
local COASTS = {
  seahorse = { -0.8, 0.18, 1 },
  fern = { 0.3, 0.022, 1.3 },
  nautilus = { 0.27, 0.004, 0.9 },
  whirlpool = { -0.76, 0.13, 0.9 },
  kelp = { -0.835, -0.2321, 1 },
}
local paper, pen, accent = table.unpack(craze.trait("pens", { choices = PENS }))
local coast = craze.trait("coast", { choices = COASTS })
local zoom = craze.trait("zoom", { choices = { wide = 1.15, near = 0.8, close = 0.5 } })
local lean = craze.trait("lines", { choices = { contours = 90, whirl = 60, rays = 0 } })

local canvas = craze.canvas {
  size = craze.param("paper", "A2"),
  margin = { 28, 28, 38, 28 },
  bleed = 3,
  background = paper,
}
local frame, dice = canvas.inner, craze.random "layout"
local c = craze.vec(coast[1], coast[2])
local under = craze.vec(1, 0) - c * 4
local eye = (craze.vec(1, 0) - craze.polar(under.length ^ 0.5, under.angle / 2)) / 2
local span, angle = coast[3] * zoom, dice:float(360)
local at = eye + craze.polar(span * dice:float(0.1, 0.25), dice:float(360))
local gap = craze.fractal
  .julia({
    c = { c.x, c.y },
    center = { at.x, at.y },
    span = span,
    angle = angle,
    iterations = 200,
    measure = "distance",
  })
  :default(0)
  :resample(1)
local land = gap:sample(craze.grid { within = frame, cols = 24 }):step(0.6, 0.4):mean()
if land > 0.33 then craze.reject "too much land" end

local heading = gap:resample(1.6):heading()
local shade = 0.5 + 0.5 * (heading - dice:float(360)):cos()
local near = gap:step(frame.width * 0.16, 0)
local tone = (near ^ 2 * (0.15 + 0.75 * shade) + gap:step(6, 0) * 0.5):clamp(0.085, 1)
local spacing = (PEN * 1.15 / tone):where(gap - 1.4):resample(1)
local swell = ((craze.noise { scale = 26, octaves = 1 } - 0.5) * 40 * (1 - near) ^ 2):resample(3)
local lines = craze.flow { heading = heading + lean + swell, spacing = spacing }
lines = lines:filter(function(line) return line.length > 4 end)
local pole = frame.center + craze.vec(eye.x - at.x, at.y - eye.y):rotate(angle) * frame.width / span
local maze =
  craze.maze { mask = gap:step(1, 0.8), cell = 1, grid = "polar", center = pole, bias = 0.2 }

-- A picture shows the paper, and how the ink takes on it. A plot has only the lines.
craze.look.paper(canvas:layer { plot = "never" }, canvas.sheet, { color = paper })
local flow = craze.noise { scale = 1.4, octaves = 4, roughness = 1, fade = true }
local function draw(name, shapes, color, style)
  canvas:layer({ name = name, plot = "only" }):stroke(shapes, color, { width = PEN })
  local ink = craze.ramp { craze.color(color):alpha(0.7), color }(flow:step(0.2, 0.55))
  canvas:layer({ plot = "never" }):stroke(shapes, ink, style)
end
draw("sea", lines, pen, { width = PEN, taper = { 0.45, 1, 1.05, 0.95, 0.3 } })
draw("land", maze.ribbons:round(0.6), accent, { width = 0.24 + gap:step(0.9, 0.05) * 0.4 })

local specks = craze.ramp { "#00000020", "#00000000", "#ffffff00", "#ffffff14" }
canvas:layer({ plot = "never" }):fill(canvas.sheet, specks(flow:scale(0.6)))

local title = ("Soundings   %d/%d"):format(craze.edition.number, craze.edition.size)
canvas:layer({ name = "land" }):stroke(
  craze.text(
    title,
    { at = frame:point(0, 1) + { 0, 14 }, size = 4.5, weight = 100, tracking = 0.08 }
  ),
  accent,
  { width = 0.2 }
)
