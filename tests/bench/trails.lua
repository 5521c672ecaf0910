-- Fading trails, for so many frames.
local craze = require "craze"

local canvas = craze.canvas { size = "800x600px", background = "black" }
local wind, dice = craze.noise { scale = 300 } * 720, craze.random()
local x, y = dice:column(2000) * 800, dice:column(2000) * 600
local trails = canvas:layer { fade = 0.1 }
canvas:simulate({ seconds = craze.param("frames", 90) / 30 }, function()
  local from = craze.points(x % 800, y % 600)
  local heading = wind:sample(from)
  x, y = from.x + 2 * heading:cos(), from.y + 2 * heading:sin()
  trails:stroke(craze.segments(from, craze.points(x, y)), "white")
end)
