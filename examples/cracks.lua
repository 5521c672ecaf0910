-- Every crack model, with little more than its defaults.
local craze = require "craze"

local canvas = craze.canvas { size = { 300, 202 }, background = "white" }
local glass, mud, glaze, city, sky, sand = table.unpack(craze.grid { cols = 3, rows = 2, gap = 3 })

canvas:fill(glass, "#12304a")
craze.look.glass(canvas, craze.crack.impact { within = glass, width = 0.2 })

craze.look.mud(canvas, craze.crack.mud { within = mud, size = 12 })

local crazing = craze.crack.mud { within = glaze, size = 7, roughness = 0, width = 0.4 }
canvas:fill(glaze, "#a9c5b4")
canvas:fill(crazing.gaps, craze.ramp { "#a5702f", "#202322" }(crazing.gaps.thickness))

local streets = craze.crack.substrate { within = city, size = 4, curve = 0.1 }
canvas:fill(city, "#f4efe6")
canvas:fill(city, streets:wash())
canvas:fill(streets.gaps, "#33302a")

canvas:fill(sky, "#0a0a1f")
craze.look.lightning(canvas, craze.crack.lightning { within = sky, toward = sky:point(0.5, 1) })

local roots = craze.crack.walk {
  within = sand,
  at = sand:point(0.5, 0),
  heading = 90,
  count = 1,
  steer = 90,
  pull = 0.02,
  rate = 0.17,
  width = 1.6,
}
canvas:fill(sand, "#ead9bd")
canvas:fill(roots.gaps, "#3a2a20")
