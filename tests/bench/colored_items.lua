-- A grid in which every cell has a colour of its own, in one call or in one call each.
local craze = require "craze"

local canvas = craze.canvas { size = { 500, 500 } }
local side = math.floor(math.sqrt(craze.param("items", 1000000)))
local cells = craze.grid { cols = side, rows = side }
local shades, ink = craze.noise():sample(cells), craze.ramp { "navy", "teal", "gold" }
if craze.param("singly", false) then
  for i, cell in ipairs(cells) do
    canvas:fill(cell, ink(shades[i]))
  end
else
  canvas:fill(cells, ink(shades))
end
