-- An image's lightness sets the spacing and the size of dots.
local craze = require "craze"

local canvas = craze.canvas { size = { 200, 200 }, margin = 16, background = "#f4efe6" }

local darkness = 1 - craze.image("data/moon.png").lightness
local points = craze.scatter { spacing = darkness:remap(2.6, 1.1) }

canvas:fill(craze.dots(points, darkness ^ 0.6 * 0.65), "#22333b")
