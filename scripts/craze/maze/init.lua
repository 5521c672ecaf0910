-- Laying out and carving a maze.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local mask = require "craze.maze.mask"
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
---@field rows? integer On a polar grid, the rings.
---@field grid? "square"|"hex"|"triangle"|"polar" The shape of the cells. Default "square".
---@field angle? number Turns the grid.
---@field center? craze.Point Puts a cell's centre here, or among triangles a corner.
---@field edge? "inside"|"clip" Keeps whole cells only, the default, or cuts them to the outline.
---@field mask? craze.Shape|craze.Field|craze.Image|string|string[] Keeps the cells whose centres are inside a shape, where a field is at least 0.5, or free in a text picture or a file.
---@field bridges? boolean Joins the islands with corridors.
---@field algorithm? "backtracker"|"wilson"|"aldous_broder"|"kruskal"|"prim"|"hunt_and_kill"|"growing_tree"|"eller"|"sidewinder"|"binary_tree"|"division"|"fractal"|"open" How the passages are carved. Default "backtracker".
---@field levels? integer How many scales a fractal maze has.
---@field newest? number How often the growing tree carves on from its newest cell. Default 0.75.
---@field start? craze.Place Where carving begins. Default "top_left".
---@field from? craze.Place Default "top_left".
---@field to? craze.Place Default "bottom_right".
---@field doors? boolean Opens the outer wall at `from` and `to`.
---@field braid? number|craze.Field The share of dead ends that are opened into loops.
---@field weave? number|craze.Field The share of straight corridors that another passes under.
---@field gap? number How far short of a crossing's centre the passage beneath stops, in cells. Default 0.68.
---@field sparse? number|craze.Field The share of the cells off the route that are pruned away.
---@field bias? number|craze.Field From -1, for passages that run down the grid, to 1, across it.
---@field symmetry? "mirror"|integer Left and right alike, or so many turns.
---@field unicursal? boolean A labyrinth of one line, without junctions.

local GRID = {
  within = check.later,
  cell = check.positive,
  cols = check.whole(1, math.maxinteger),
  rows = check.whole(1, math.maxinteger),
  grid = check.choice { "square", "hex", "triangle", "polar" },
  angle = check.number,
  center = vec.check,
  edge = check.choice { "inside", "clip" },
}

local ALGORITHMS, NEEDS_ROWS = native.maze_algorithms()

local OPTIONS = check.merge(GRID, random.OPTIONS, {
  cells = function(cells, name) return geometry.classes.set.check(cells, name) end,
  mask = check.later,
  bridges = check.boolean,
  algorithm = check.choice(ALGORITHMS),
  levels = check.whole(1, 16),
  newest = check.share,
  start = check.later,
  from = check.later,
  to = check.later,
  doors = check.boolean,
  braid = field.or_number(check.share),
  weave = field.or_number(check.share),
  gap = check.between(0, 0.99),
  sparse = field.or_number(check.share),
  bias = field.or_number(check.between(-1, 1)),
  symmetry = function(symmetry, name)
    if type(symmetry) == "number" then return check.whole(1, 64)(symmetry, name) end
    return check.choice { "mirror" }(symmetry, name)
  end,
  unicursal = check.boolean,
})

-- How many cells lie across a square `within` by default.
local DEFAULT_CELLS = 30

---@param spec table
local function refuse_clashes(spec)
  local function is_set(name) return spec[name] and spec[name] ~= 0 end
  for _, name in ipairs(spec.cells and check.names(GRID) or {}) do
    if spec[name] ~= nil then
      check.fail("'%s' describes a grid, so it does not go with 'cells'", name)
    end
  end
  for _, pair in ipairs {
    { "unicursal", "braid" },
    { "unicursal", "weave" },
    { "symmetry", "weave" },
  } do
    if is_set(pair[1]) and is_set(pair[2]) then
      check.fail("'%s' does not go with '%s'; leave one out", pair[1], pair[2])
    end
  end
  for option, algorithm in next, { levels = "fractal", newest = "growing_tree" } do
    if spec[option] and spec.algorithm ~= algorithm then
      check.fail("'%s' needs algorithm = \"%s\"", option, algorithm)
    end
  end
  if spec.cell and (spec.cols or spec.rows) then
    check.fail "give 'cell', or 'cols' and 'rows', but not both"
  end
  if NEEDS_ROWS[spec.algorithm] and (spec.cells or (spec.grid or "square") ~= "square") then
    check.fail(
      'the algorithm \'%s\' needs the rows of a square grid; use grid = "square", or an algorithm such as "backtracker"',
      spec.algorithm
    )
  end
  if spec.unicursal and spec.algorithm == "open" then
    check.fail 'a unicursal labyrinth follows walls, so it needs an algorithm other than "open"'
  end
  if spec.bridges and spec.cells and not spec.mask then
    check.fail "'bridges' are made of cells that a mask took out; give a `mask`, or use a grid"
  end
  if spec.start == "farthest" then
    check.fail "'start' cannot be \"farthest\": nothing is far before the maze is carved"
  end
end

---@param spec table
---@param box number[]
local function choose_size(spec, box)
  local width, height = box[3] - box[1], box[4] - box[2]
  if spec.cell or spec.cols or spec.rows then return end
  if spec.grid == "polar" then
    spec.rows = DEFAULT_CELLS // 2
  elseif spec.algorithm == "fractal" then
    local levels = spec.levels or 3
    spec[width < height and "cols" or "rows"] = (levels < 3 and 5 or levels < 6 and 3 or 2) ^ levels
  else
    spec.cell = math.min(math.sqrt(width * 1.0 * height) / DEFAULT_CELLS, width / 2, height / 2)
  end
end

---Sets the options that say where the cells are.
---@param spec table
local function lay_out(spec)
  local area = spec.cells or geometry.check(canvas.area(spec.within, "within"), "within")
  local box = geometry.box(area) or { 0, 0, 0, 0 }
  spec[spec.cells and "cells" or "within"], spec.clips = geometry.shapes(area), spec.edge == "clip"
  if spec.clips and geometry.of(spec.mask) then
    spec.within, spec.mask =
      native.combine(native.merged(spec.within), geometry.handle(spec.mask, "mask"), "intersect"),
      nil
  end
  spec.mask = spec.mask and mask.field(spec, box)
  if not spec.cells then choose_size(spec, box) end
  if spec.unicursal then -- Each cell will be divided.
    spec.cell, spec.cols, spec.rows =
      spec.cell and spec.cell * 2,
      spec.cols and (spec.cols + 1) // 2,
      spec.rows and (spec.rows + 1) // 2
  end
  for _, name in ipairs { "braid", "weave", "sparse", "bias" } do
    spec[name] = field.of(spec[name]) and { field.handle(spec[name], name), 0 } or spec[name]
  end
end

---Carves a maze, on a grid inside a shape or through the cells of a set.
---@param options? craze.MazeOptions
---@return craze.Maze
function maze.maze(options)
  local spec = check.options(options, OPTIONS)
  spec.algorithm, spec.seed = spec.algorithm or "backtracker", random.seed_for(spec, "maze")
  refuse_clashes(spec)
  local source = spec.cells
  spec.turns = spec.symmetry == "mirror" and 1 or spec.symmetry ~= 1 and spec.symmetry or nil
  lay_out(spec)

  local layout, kept = native.maze_layout(spec)
  if source and kept then source = geometry.self(geometry.select(source, kept)) end
  if spec.unicursal then
    source, spec.to = nil, spec.to or "farthest"
  end
  spec.start = place.read(spec.start or "top_left", "start", source)
  spec.from = place.read(spec.from or "top_left", "from", source)
  spec.to = place.read(spec.to or "bottom_right", "to", source)
  return result.new(native.maze(spec, layout), source)
end

return maze
