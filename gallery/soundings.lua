-- Soundings, for a pen plotter. The coast of a Julia set is engraved as a chart. Lines follow the
-- sea's contours, and swell on the slopes that face away from the light. The land is a maze.
local craze = require "craze"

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

local closest =
  craze.param("spacing", 0.95, { min = 0.6, max = 2, doc = "Of the lines at the coast, in mm" })
local silt =
  craze.param("silt", 1.1, { min = 0.5, max = 4, doc = "Narrower inlets become land, in mm" })

local canvas = craze.canvas {
  size = craze.param("paper", "A2"),
  margin = { 28, 28, 38, 28 },
  bleed = 3,
  background = paper,
}
local frame, dice = canvas.inner, craze.random "layout"

---The distance to the Julia set, in a view of the fixed point that it winds round.
local function survey()
  local c = craze.vec(coast[1], coast[2])
  local root = craze.vec(1, 0) - c * 4
  local eye = (craze.vec(1, 0) - craze.polar(root.length ^ 0.5, root.angle / 2)) / 2
  local span = coast[3] * zoom
  local at = eye + craze.polar(span * dice:float(0.1, 0.25), dice:float(360))
  local julia = craze.fractal.julia {
    c = { c.x, c.y },
    center = { at.x, at.y },
    span = span,
    angle = dice:float(360),
    iterations = 200,
    measure = "distance",
  }
  return julia:default(0):resample(1)
end

---A picture shows how the ink swells and takes on the paper. A plot has only the lines.
---@param name string
---@param lines craze.Shape
---@param color string
---@param width craze.Field|number
local function draw(name, lines, color, width)
  canvas:layer({ name = name, plot = "only" }):stroke(lines, color)
  local flow = craze.noise { scale = 1.4, octaves = 3, roughness = 1, fade = true }
  local ink = craze.ramp { craze.color(color):alpha(0.8), color }(flow:step(0.2, 0.55))
  canvas:layer({ plot = "never" }):stroke(lines, ink, { width = width })
end

craze.look.paper(canvas:layer { plot = "never" }, canvas.sheet, { color = paper })

-- Inlets too narrow for a pen have silted up, so the land has a clear coast.
local gap = survey()
local land = gap:blur(0.9):region(nil, silt, { step = 0.7 }):parts()
land = land:filter(function(island) return island.area > 8 end):merge()
if land.area > frame.area * 0.52 then craze.reject "too much land" end
local offshore = land:distance():default(99):resample(1.2)

-- The sea's lines part and thin toward open water.
local uphill = gap:resample(2.5):heading()
local near = gap:step(frame.width * 0.26, 0) ^ 2
local shade = (0.5 + 0.5 * (uphill - dice:float(360)):cos())
local spacing = (closest * (1 + 1.8 * (1 - near) + offshore:step(0, 12) * 0.5)):resample(1)
local swell = ((craze.noise { scale = 26, octaves = 1 } - 0.5) * 40 * (1 - near) ^ 3):resample(3)
local lines =
  craze.flow { heading = uphill + lean + swell, spacing = spacing:where(offshore - 0.8) }
lines = lines:filter(function(line) return line.length > 6 end)
draw("sea", lines, pen, 0.17 + spacing * (0.8 * near * (0.08 + shade)):resample(1))

-- The land's maze follows the coast, and is boldest inland.
local cell = (0.85 - offshore * 0.1):clamp(0.85, 4)
local maze = craze.maze {
  grid = "flow",
  within = land:offset(-0.45),
  heading = gap:blur(5):resample(2):heading() + 90,
  cell = cell,
}
draw("land", maze.ribbons, accent, cell * 0.62)
draw("land", land, accent, 0.4)

local title = ("Soundings   %d/%d"):format(craze.edition.number, craze.edition.size)
local style = { font = "stroke", at = frame:point(0, 1) + { 0, 14 }, size = 4.5, tracking = 0.08 }
draw("land", craze.text(title, style), accent, 0.3)
