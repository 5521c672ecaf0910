-- A book of mazes that grow harder, with the answers at the back:
--   craze render puzzle_book.lua -o book.pdf
local craze = require "craze"

local canvas = craze.canvas { size = "A4", margin = { 44, 20, 30, 20 }, background = "white" }
local count = craze.param("mazes", 12, { min = 1, max = 96, step = 1 })
local frame, ink, red = canvas.inner, "#1c1b22", "#e3342f"

local disc = craze.circle(frame.center, frame.width / 2)
local STYLES = {
  { grid = "square", within = frame, from = "top_left", to = "bottom_right" },
  { grid = "polar", within = disc, from = "top", to = "center" },
  { grid = "hex", within = frame, from = "top_left", to = "bottom_right" },
  { grid = "triangle", within = disc, from = "top", to = "bottom" },
}

---Each route is longer than the last, in finer cells. A stream of its own makes maze `n` the same
---on its page and among the answers.
---@param n integer
---@return craze.Maze, number
local function maze_number(n)
  local style, share = STYLES[(n - 1) % #STYLES + 1], (n - 1) / math.max(1, count - 1)
  local cell = (12 - 7.5 * share) * (style.grid == "triangle" and 1.3 or 1)
  return craze.maze {
    grid = style.grid,
    within = style.within,
    from = style.from,
    to = style.to,
    cell = cell,
    length = math.floor(50 + 350 * share ^ 1.5),
    doors = true,
    key = { "maze", n },
  },
    cell
end

---@param page craze.Target
---@param title string
---@param note string
local function heading(page, title, note)
  local left = frame:point(0, 0) - { 0, 14 }
  local right = left + { frame.width, 0 }
  page:fill(craze.text(title, { at = left, size = 11, weight = 700 }), ink)
  page:fill(craze.text(note, { at = right, size = 3.6, align = "right" }), ink)
end

---@param page craze.Target
---@param n integer
local function puzzle(page, n)
  local maze, cell = maze_number(n)
  heading(page, "Maze " .. n, "From green to red in " .. maze.stats.length .. " steps")
  page:stroke(maze.walls, ink, { width = cell / 11 })
  page:fill(craze.circle(maze.from.centroid, cell / 5), "#1a8a5a")
  page:fill(craze.circle(maze.to.centroid, cell / 5), red)
end

---Four answers share a page.
---@param page craze.Target
---@param first integer
local function answers(page, first)
  local last = math.min(first + 3, count)
  heading(page, "Answers", first .. " to " .. last)
  for n = first, last do
    local maze, cell = maze_number(n)
    local corner = frame:point((n - first) % 2, (n - first) // 2)
    page:stroke(maze.walls:scale(0.46, corner), ink, { width = math.max(0.2, cell / 24) })
    page:stroke(maze:solve():round(cell / 3):scale(0.46, corner), red, { width = cell / 8 })
    local label = frame:point(0, 0) + (corner - frame:point(0, 0)) * 0.54 - { 0, 2 }
    page:fill(craze.text(n, { at = label, size = 4, weight = 700 }), ink)
  end
end

canvas:pages(count + math.ceil(count / 4), function(page, n)
  if n <= count then
    puzzle(page, n)
  else
    answers(page, 4 * (n - count) - 3)
  end
  local foot = frame:point(0.5, 1) + { 0, 16 }
  page:fill(craze.text(n, { at = foot, size = 3.2, align = "center" }), ink)
end)
