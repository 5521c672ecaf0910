-- Stands in for a photo.
local craze = require "craze"

local canvas = craze.canvas { size = { 300, 200 } }
canvas:fill(canvas.page, craze.ramp { "#404040", "white" }(craze.noise { scale = 60, octaves = 4 }))
