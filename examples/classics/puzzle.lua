-- A maze to print and solve by hand. Every seed gives another, and --set solution=true solves it.
local craze = require "craze"

local ink, accent = "#1d2433", "#d6452b"
local canvas = craze.canvas { size = "A4", margin = { 10, 10, 22, 10 }, background = "white" }
local cell = craze.param("cell", 6, { min = 3, max = 15, doc = "The width of a corridor" })

-- A border of cells is masked off, which leaves room for the arrows.
local grid = craze.maze({ cell = cell, algorithm = "open", key = "grid" }).cells
local maze =
  craze.maze { cells = grid:filter(function(tile) return tile.ring > 0 end), doors = true }
canvas:stroke(maze.walls, ink, { width = cell / 9, cap = "square" })

local outside = {}
for i, door in ipairs(maze.doors) do
  local outward = door.center - (i == 1 and maze.from or maze.to).center
  local arrow = craze.polygon({ { 0.3, 0 }, { -0.2, 0.28 }, { -0.2, -0.28 } }):scale(cell, { 0, 0 })
  outside[i] = door.center + outward * 1.1
  canvas:fill(
    arrow:rotate(outward.angle + (i == 1 and 180 or 0), { 0, 0 }):translate(outside[i]),
    accent
  )
end

if craze.param("solution", false, { doc = "Show the way through" }) then
  local points = maze:solve():points()
  table.insert(points, 1, outside[1])
  table.insert(points, outside[2])
  canvas:stroke(craze.line(points), accent, { width = cell / 5 })
end

local baseline = maze.cells:point(0, 1) + { 0, cell + 9 }
canvas:fill(craze.text("Maze no. " .. craze.seed, { at = baseline, size = 5, weight = 600 }), ink)
canvas:fill(
  craze.text(
    "In at the top, out at the bottom",
    { at = baseline + { maze.cells.width, 0 }, align = "right", size = 3.2 }
  ),
  ink
)
