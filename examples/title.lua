-- A title round a labyrinth, and a justified paragraph under it.
local craze = require "craze"

local canvas = craze.canvas { size = { 150, 200 }, margin = 15, background = "#f4efe4" }
local center, ink = craze.vec(75, 78), "#23303d"
canvas:stroke(
  craze.maze({ within = craze.circle(center, 46), grid = "polar", cell = 4.6 }).walls,
  ink,
  { width = 0.9 }
)

local type = { size = 9, weight = 700, tracking = 0.12, align = "center" }
type.along = craze.arc(center, 51, 180, 360)
canvas:fill(craze.text("THE LONG WAY IN", type), "#b8412c")
type.along, type.inward, type.size = craze.arc(center, 55, 0, 180), true, 5
canvas:fill(craze.text("AND NO WAY ROUND", type), ink)

local words = "Between any two of these rooms there is exactly one path. Keep a hand on the wall, "
  .. "and you will see every one of them before you come back to where you began."
canvas:fill(
  craze.text(
    words,
    { at = { 29, 156 }, size = 4, width = 92, align = "justify", features = { "cv11" } }
  ),
  ink
)
