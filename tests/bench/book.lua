-- A book with a maze on each page.
local craze = require "craze"

local canvas = craze.canvas { size = "A4", margin = 20 }
canvas:pages(craze.param("items", 20), function(page, n)
  page:stroke(craze.maze({ cell = 4, key = { "maze", n } }).walls, "black")
  page:fill(craze.text(n, { at = { 20, 285 } }), "black")
end)
