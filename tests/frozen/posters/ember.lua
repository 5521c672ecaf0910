-- Ember. A fractal flame, slipped along one fault line.
local craze = require "craze"

local coal, ash = "#0e0c10", "#d8c9b8"
local canvas = craze.canvas { size = "A2", bleed = 3, background = coal }
local curl =
  craze.param("curl", 0, { min = -10, max = 10, doc = "Degrees more in each turn of the spiral" })
local dice = craze.random "look"

local function turned(size, degrees, x, y)
  local way = craze.polar(size, degrees)
  return { way.x, -way.y, way.y, way.x, x, y }
end
local fire = craze.fractal.flame {
  frame = craze.rect(20, 30, 380, 480),
  transforms = {
    {
      affine = turned(0.93, 27 + curl + dice:float(-2, 2), 0, 0),
      weight = 9,
      color = 1,
      color_speed = 0.055,
    },
    {
      affine = turned(0.9, 100 + dice:float(-15, 15), 0.55, 0.1),
      variations = { julian = 0.3, julian_power = 3, julian_dist = -1 },
      post = turned(1, 0, 1, 0),
      weight = 0.9,
      color = 0.12,
      color_speed = 0.75,
    },
    {
      affine = turned(0.5, 0, 0, 0),
      variations = { bubble = 0.42 },
      post = turned(1, 0, 1, 0),
      weight = 0.35,
      color = 0.55,
      color_speed = 0.8,
    },
  },
  palette = { "#5a1426", "#c0321c", "#f07c22", "#ffc766", "#fff3d6" },
  center = { 0.1, 0.12 },
  span = 2.45,
  angle = 100,
  brightness = 0.85,
  gamma = 2.1,
  samples = 4e7,
}

local fault = craze.crack.walk {
  within = canvas.sheet:offset(6, { join = "miter" }),
  at = { -9, 405 },
  heading = -30,
  count = 1,
  steer = -30,
  pull = 0.2,
  turn = 22,
  step = { 3, 14 },
  branch = 0,
  width = 1.3,
}
local plates = fault.shards
for i, plate in ipairs(plates) do
  canvas:layer({ translate = craze.polar(i == 1 and 5 or -5, -42), clip = plate }):fill(plate, fire)
end
canvas:stroke(
  fault.lines,
  craze.gradient {
    from = { 0, 0 },
    to = { 420, 0 },
    colors = { "#f07c2200", "#ffe2a8", "#f07c2200" },
  },
  { width = 0.5 }
)

canvas:fill(
  craze.text(
    "EMBER",
    { at = { 210, 548 }, align = "center", size = 11, weight = 300, tracking = 1.1 }
  ),
  ash
)
canvas:fill(
  craze.text(
    "SEED " .. craze.seed,
    { at = { 210, 560 }, align = "center", size = 3.4, tracking = 0.4 }
  ),
  "#a4603a"
)
