-- A maze whose solution draws a heart, or any letters (--set letters=AB), with its key.
local craze = require "craze"

local canvas = craze.canvas { size = "A4", margin = 15, background = "white" }
local letters = craze.param("letters", "")
local frame = craze.rect(15, 15, 180, 180)

local heart =
  craze.path "M50 90C10 60 0 40 0 25C0 0 40 -5 50 25C60 -5 100 0 100 25C100 40 90 60 50 90Z"
local picture = letters == "" and heart or craze.text(letters, { weight = 900, tracking = 0.06 })
local maze = craze.maze {
  within = frame,
  cell = letters == "" and 4.5 or 3,
  route = picture:fit(frame:offset(-18)),
  from = "top_left",
  to = "bottom_right",
  doors = true,
}
canvas:stroke(maze.walls, "#1c1b22", { width = 0.5 })

-- The key is the same maze, smaller, with the cells of its solution coloured in.
local function small(shape) return shape:scale(0.44, { 15, 15 }):translate { 0, 188 } end
canvas:fill(small(maze:solve().cells:merge()), "#e3342f")
canvas:stroke(small(maze.walls), "#1c1b22", { width = 0.2 })

-- Single lines, so that a pen can draw the caption too.
local caption = "Colour in the way\nfrom corner to corner."
canvas:stroke(
  craze.text(caption, { font = "stroke", size = 7, at = { 104, 210 } }),
  "#1c1b22",
  { width = 0.4 }
)
