-- Carves about this many cells.
local craze = require "craze"

local grid = craze.param("grid", "square")
local CELL_AREAS = { square = 1, hex = 0.866, triangle = 0.433, polar = 1.06 }
local within = grid == "polar" and craze.circle({ 0, 0 }, 500) or craze.rect(0, 0, 1000, 1000)
local cell = math.sqrt(within.area / craze.param("items", 1000000) / CELL_AREAS[grid])
print(craze.maze({
  within = within,
  grid = grid,
  cell = cell,
  algorithm = craze.param("algorithm", "backtracker"),
}).carved)
