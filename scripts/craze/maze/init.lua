-- Laying out and carving a maze.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local place = require "craze.maze.place"
local random = require "craze.random"
local result = require "craze.maze.result"
local vec = require "craze.vec"

local maze = {}

---@class craze.MazeOptions: craze.Seeded
---@field within? craze.Shape What the grid is centred in. By default the canvas inside its margin.
---@field cells? craze.Set In place of a grid: any shapes that share edges.
---@field cell? number A cell's width.
---@field cols? integer Either count alone keeps cells regular. Both together stretch them to fill the bounds.
---@field rows? integer
---@field grid? "square"
---@field angle? number Turns the grid.
---@field center? craze.Point Puts a cell's centre here.
---@field edge? "inside" Keeps whole cells only.
---@field algorithm? string "backtracker" by default. "open" leaves no inner walls.
---@field start? craze.Place Where carving begins. Default "top_left".
---@field from? craze.Place Default "top_left".
---@field to? craze.Place Default "bottom_right".
---@field doors? boolean Opens the outer wall at `from` and `to`.

local GRID = {
  within = check.later,
  cell = check.positive,
  cols = check.whole(1, math.maxinteger),
  rows = check.whole(1, math.maxinteger),
  grid = check.choice { "square" },
  angle = check.number,
  center = vec.check,
  edge = check.choice { "inside" },
}

local OPTIONS = check.merge(GRID, random.OPTIONS, {
  cells = function(cells, name) return geometry.classes.set.check(cells, name) end,
  algorithm = check.choice(native.maze_algorithms()),
  start = check.later,
  from = check.later,
  to = check.later,
  doors = check.boolean,
})

-- How many cells lie across a square `within` by default.
local DEFAULT_CELLS = 30

---@param spec table
local function complete_grid(spec)
  local within = geometry.check(canvas.area(spec.within, "within"), "within")
  local box = geometry.box(within) or { 0, 0, 0, 0 }
  if spec.cell and (spec.cols or spec.rows) then
    check.fail "give 'cell', or 'cols' and 'rows', but not both"
  end
  if not (spec.cell or spec.cols or spec.rows) then
    local width, height = box[3] - box[1], box[4] - box[2]
    spec.cell = math.min(math.sqrt(width * 1.0 * height) / DEFAULT_CELLS, width / 2, height / 2)
  end
  spec.within = geometry.shapes(within)
end

---Carves a maze, on a grid inside a shape or through the cells of a set.
---@param options? craze.MazeOptions
---@return craze.Maze
function maze.maze(options)
  local spec = check.options(options, OPTIONS)
  local source = spec.cells
  if source then
    for _, name in ipairs(check.names(GRID)) do
      if spec[name] ~= nil then
        check.fail("'%s' describes a grid, so it does not go with 'cells'", name)
      end
    end
    spec.cells = geometry.shapes(source)
  else
    complete_grid(spec)
  end
  if spec.start == "farthest" then
    check.fail "'start' cannot be \"farthest\": nothing is far before the maze is carved"
  end
  spec.start = place.read(spec.start or "top_left", "start", source)
  spec.from = place.read(spec.from or "top_left", "from", source)
  spec.to = place.read(spec.to or "bottom_right", "to", source)
  spec.algorithm, spec.seed = spec.algorithm or "backtracker", random.seed_for(spec, "maze")
  return result.new(native.maze(spec), source)
end

return maze
