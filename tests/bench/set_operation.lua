-- Offsets about so many squares.
local craze = require "craze"

craze.canvas { size = { 1000, 1000 } }
local side = math.floor(math.sqrt(craze.param("items", 40000)))
print(#craze.grid({ cols = side, rows = side, gap = 1 }):offset(0.25, { join = "miter" }))
