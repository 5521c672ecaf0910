-- Sparks that circle a Julia set, and leave fading trails. Try -o trails.mp4 and -o trails.pdf.
local craze = require "craze"

local canvas = craze.canvas { size = { 240, 180 }, background = "#0c1020" }
local height = craze.fractal.julia({ c = { -0.76, 0.12 }, iterations = 40, span = 3.6 }):log()
height = height:default(4):blur(1.5)
local wind = height:heading() + 86
local heat = craze.ramp { "#27496d", "#3fb8af", "#f6d55c", "#fff7e8" }

local dice, count = craze.random "sparks", craze.param("sparks", 2500, { min = 100, max = 20000 })
local function anywhere()
  return dice:column(count) * canvas.width, dice:column(count) * canvas.height
end
local x, y = anywhere()

local trails = canvas:layer { fade = craze.param("fade", 0.03, { min = 0.005, max = 0.2 }) }
canvas:simulate({ seconds = 6, warmup = 30 }, function()
  local from = craze.points(x, y)
  local heading, nearness = wind:sample(from), height:sample(from)
  x, y = x + heading:cos() * 0.7, y + heading:sin() * 0.7
  local color = heat(nearness, { range = { 1.2, 3.6 } })
  trails:stroke(craze.segments(from, craze.points(x, y)), color, { width = 0.2, cap = "butt" })

  -- A spark that enters the set starts again elsewhere, and now and then so does any other.
  local lives = (3.7 - nearness):min(dice:column(count) - 0.01)
  local new_x, new_y = anywhere()
  x, y = x:where(lives):default(new_x), y:where(lives):default(new_y)
end)
