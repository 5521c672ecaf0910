-- So many rings that grow for the same steps.
local craze = require "craze"

local rings = craze.param("rings", 20)
local within = craze.rect(0, 0, 300, 3 * rings)
local cells = craze.grid { within = within, cols = 10, rows = rings // 10 }
local from = craze.dots(craze.points(cells.x, cells.y), 3)
craze.growth { from = from, within = within, spacing = 3, steps = 200 }
