local craze = require "craze"

local canvas = craze.canvas { size = "A0", margin = 40, bleed = 3, background = "#f4efe2" }
local ink = craze.ramp { "#0b1d3a", "#2a9d9a", "#f4efe2", "#c9820b" }
if craze.param("fractal", false) then
  canvas:fill(
    canvas.sheet,
    ink(
      craze.fractal.julia { frame = canvas.page, span = 1.6, iterations = 300 },
      { missing = "#0b1d3a" }
    )
  )
else
  local maze = craze.maze { cell = 3 }
  canvas:fill(maze.cells, ink(maze.cells.depth))
  canvas:stroke(maze.walls, "#16161d", { width = 0.6 })
end
