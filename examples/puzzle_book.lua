-- A book of mazes that grow harder, one for each seed:
--   craze render puzzle_book.lua --seed 1..24 -o book.pdf
--   craze render puzzle_book.lua --seed 1..24 --set solution=true -o answers.pdf
local craze = require "craze"

local canvas = craze.canvas { size = "A4", margin = { 44, 20, 30, 20 }, background = "white" }
local solution = craze.param("solution", false)
local page = math.type(craze.seed) == "integer" and craze.seed or 1
local frame, ink = canvas.inner, "#1c1b22"

local disc = craze.circle(frame.center, frame.width / 2)
local STYLES = {
  { grid = "square", within = frame, from = "top_left", to = "bottom_right" },
  { grid = "polar", within = disc, from = "top", to = "center" },
  { grid = "hex", within = frame, from = "top_left", to = "bottom_right" },
  { grid = "triangle", within = disc, from = "top", to = "bottom" },
}
local options = STYLES[(page - 1) % #STYLES + 1]
options.cell = math.max(4.5, 13 - math.abs(page) / 3) * (options.grid == "triangle" and 1.3 or 1)
options.algorithm, options.doors = page > 12 and "wilson" or "backtracker", true
local maze = craze.maze(options)

if solution then
  canvas:stroke(maze:solve():round(options.cell / 3), "#e3342f", { width = options.cell / 5 })
end
canvas:stroke(maze.walls, ink, { width = options.cell / 11 })
canvas:fill(craze.circle(maze.from.centroid, options.cell / 5), "#1a8a5a")
canvas:fill(craze.circle(maze.to.centroid, options.cell / 5), "#e3342f")

local head = frame:point(0, 0) - { 0, 14 }
canvas:fill(
  craze.text(
    (solution and "Answer " or "Maze ") .. craze.seed,
    { at = head, size = 11, weight = 700 }
  ),
  ink
)
local note = string.format("From green to red in %d steps", maze.stats.length)
canvas:fill(craze.text(note, { at = head + { frame.width, 0 }, size = 3.6, align = "right" }), ink)
