local craze = require "craze"

local canvas = craze.canvas { size = { 100, 100 } }
local side = craze.param("side", 4000)
print(craze.maze({ within = canvas.page, cols = side, rows = side }).carved)
