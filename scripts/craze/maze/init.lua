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
---@field cell? number|craze.Field A cell's width. On a flow grid it may be a field.
---@field cols? integer Either count alone keeps cells regular. Both together stretch them to fill the bounds.
---@field rows? integer On a polar grid, the rings.
---@field grid? "square"|"hex"|"triangle"|"polar"|"flow" The shape of the cells. Default "square".
---@field heading? number|craze.Field On a flow grid, the direction of the rows, in degrees.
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
---@field bias? number|craze.Field From -1, for passages that run down the grid, to 1, across it. On a flow grid, 1 is along the rows, and the default is 0.6.
---@field symmetry? "mirror"|integer Left and right alike, or so many turns.
---@field unicursal? boolean A labyrinth of one line, without junctions.
---@field route? craze.Shape|craze.Field|craze.Image|string|string[] A line that the solution follows, or an area that it fills, given as `mask` is.
---@field length? integer The solution's steps, within 5%.
---@field links? integer[][] The passages, as pairs of cell ids, in place of an algorithm.

local GRID = {
  within = check.later,
  cell = field.or_number(check.positive),
  heading = field.or_number(check.number),
  cols = check.whole(1, math.maxinteger),
  rows = check.whole(1, math.maxinteger),
  grid = check.choice { "square", "hex", "triangle", "polar", "flow" },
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
  route = check.later,
  length = check.whole(1, 1000000000),
  links = check.list,
})

-- How many cells lie across a square `within` by default.
local DEFAULT_CELLS = 30

local CLASHES = {
  unicursal = "braid weave",
  symmetry = "weave",
  heading = "center symmetry",
  route = "length links braid weave symmetry unicursal",
  length = "links braid weave symmetry unicursal",
  links = "algorithm symmetry unicursal",
}

---@param spec table
local function refuse_clashes(spec)
  local function is_set(name) return spec[name] and spec[name] ~= 0 end
  for _, name in ipairs(spec.cells and check.names(GRID) or {}) do
    if spec[name] ~= nil then
      check.fail("'%s' describes a grid, so it does not go with 'cells'", name)
    end
  end
  for _, name in ipairs(check.names(CLASHES)) do
    for other in string.gmatch(is_set(name) and CLASHES[name] or "", "%a+") do
      if is_set(other) then check.fail("'%s' does not go with '%s'; leave one out", name, other) end
    end
  end
  if spec.grid == "flow" and not spec.heading then
    check.expected("heading", "a field of degrees for the rows, such as craze.noise {} * 360", nil)
  elseif spec.grid ~= "flow" and (spec.heading or field.of(spec.cell)) then
    check.fail('%s needs grid = "flow"', spec.heading and "'heading'" or "a field for 'cell'")
  end
  if
    spec.is_planned
    and (spec.algorithm == "open" or spec.from == "farthest" or spec.to == "farthest")
  then
    check.fail(
      '\'%s\' chooses the one solution first, so it goes with neither "open" nor "farthest"',
      spec.route and "route" or "length"
    )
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

---The cells cover all of `within`, so where a field has no value, a typical one stands in.
---@param spec table
---@param box number[]
local function lay_out_flow(spec, box)
  ---@param given number|craze.Field
  ---@param name string
  ---@param otherwise number
  ---@return craze.FieldHandle
  local function everywhere(given, name, otherwise)
    local handle = field.handle(given, name)
    local typical = field.quantiles(handle, box, 0.5) or otherwise
    return native.field_operate("default", handle, native.field_constant(typical))
  end
  local cell = spec.cell
    or spec.cols and (box[3] - box[1]) / spec.cols
    or (box[4] - box[2]) / spec.rows
  spec.widths = everywhere(cell, "cell", math.max(box[3] - box[1], box[4] - box[2]) / DEFAULT_CELLS)
  spec.heading = everywhere(spec.heading + (spec.angle or 0), "heading", 0)
  spec.cell, spec.clips, spec.bias = nil, false, spec.bias or 0.6
end

---@param links any[]
---@param source? craze.GeometryState
---@param count integer
---@return craze.ColumnHandle
local function link_positions(links, source, count)
  local positions = {}
  for i = 1, #links do
    local name = "links[" .. i .. "]"
    for _, id in ipairs(check.pair(links[i], name)) do
      local position = source and geometry.position_of(source, id)
        or not source and id >= 1 and id <= count and math.tointeger(id)
      positions[#positions + 1] = position
        or check.fail("the maze has no cell %s for '%s'; it has %d cells", id, name, count)
    end
  end
  return native.column(positions, #positions)
end

---Sets the options that say where the cells are.
---@param spec table
local function lay_out(spec)
  local area = spec.cells or geometry.check(canvas.area(spec.within, "within"), "within")
  local box = geometry.box(area) or { 0, 0, 0, 0 }
  spec[spec.cells and "cells" or "within"], spec.clips = geometry.shapes(area), spec.edge == "clip"
  if (spec.clips or spec.heading) and geometry.of(spec.mask) then
    spec.within, spec.mask =
      native.combine(native.merged(spec.within), geometry.handle(spec.mask, "mask"), "intersect"),
      nil
  end
  spec.mask = spec.mask and mask.field(spec, "mask", box)
  local lines = geometry.of(spec.route) and spec.route.area
  if lines and (type(lines) == "number" and lines or lines:sum()) == 0 then
    spec.line = geometry.handle(spec.route, "route")
  else
    spec.picture = spec.route and mask.field(spec, "route", box)
  end
  spec.route = nil
  if not spec.cells then choose_size(spec, box) end
  if spec.unicursal then -- Each cell will be divided.
    spec.cell, spec.cols, spec.rows =
      spec.cell and spec.cell * 2,
      spec.cols and (spec.cols + 1) // 2,
      spec.rows and (spec.rows + 1) // 2
  end
  if spec.heading then lay_out_flow(spec, box) end
  for _, name in ipairs { "braid", "weave", "sparse", "bias" } do
    spec[name] = field.of(spec[name]) and { field.handle(spec[name], name), 0 } or spec[name]
  end
end

---Carves a maze, on a grid inside a shape or through the cells of a set.
---@param options? craze.MazeOptions
---@return craze.Maze
function maze.maze(options)
  local spec = check.options(options, OPTIONS)
  spec.seed, spec.is_planned = random.seed_for(spec, "maze"), (spec.route or spec.length) and true
  refuse_clashes(spec)
  spec.algorithm = spec.algorithm or "backtracker"
  local source = spec.cells
  spec.turns = spec.symmetry == "mirror" and 1 or spec.symmetry ~= 1 and spec.symmetry or nil
  lay_out(spec)

  local links = spec.links
  local layout, kept, count = native.maze_layout(spec)
  if source and kept then source = geometry.self(geometry.select(source, kept)) end
  if spec.unicursal then
    source, spec.to = nil, spec.to or "farthest"
  end
  spec.start = place.read(spec.start or "top_left", "start", source)
  spec.from = place.read(spec.from or not spec.line and "top_left" or nil, "from", source)
  spec.to = place.read(spec.to or not spec.line and "bottom_right" or nil, "to", source)
  spec.links = links and link_positions(links, source, count)
  local made = native.maze(spec, layout)
  if type(made) == "number" then
    check.fail(
      "links[%d] joins the cells %d and %d, which are not neighbours; a maze with "
        .. 'algorithm = "open" lists each cell\'s with :neighbors(id)',
      made,
      links[made][1],
      links[made][2]
    )
  end
  return result.new(made --[[@as craze.MazeHandle]], source)
end

return maze
