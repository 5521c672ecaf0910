local craze = require "craze"

local canvas = craze.canvas { size = "1000x1000px" }
canvas:fill(canvas.page, craze.fractal.load("three.flame", { samples = 5e7 }))
