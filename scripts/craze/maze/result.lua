-- What `craze.maze` returns. Nothing here is worked out until a script asks for it.
local check = require "craze.check"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"
local place = require "craze.maze.place"
local value = require "craze.value"
local walk = require "craze.maze.walk"

local result = {}

---A carved maze.
---@class craze.Maze
---@field cells craze.Set Columns: `depth` (steps from `from`), `birth` (carving order), `ring` (cells from the border), `degree`, `component`, and on square and flow grids `col` and `row`.
---@field walls craze.Set Lines: each wall once, straight runs merged. In a fractal maze these, the passages and the ribbons have `level`.
---@field doors craze.Set Lines across the openings in the outer wall.
---@field passages craze.Set A line for each link. Columns: `from` and `to` (cell ids), `birth`, `depth`.
---@field ribbons craze.Set The passages joined into long lines, with the `birth` and `depth` of their first.
---@field from craze.Shape? A cell. Nil in an empty maze.
---@field to craze.Shape?
---@field carved integer How many cells are carved.
---@field stats { dead_ends: integer, junctions: integer, length: integer?, decisions: integer? } `length` counts the route's steps, and `decisions` the junctions on it.
---@field head craze.Shape? In a grown maze, the cell being carved.
---@field trail craze.Set In a grown maze, the stack of cells that leads to the head.
local Maze = {}

---@type craze.Class
local class

---A column of the positions of two places, or nil in an empty maze.
---@param state table
---@param options table
---@return craze.ColumnHandle?
local function ends_of(state, options)
  local from, to =
    place.read(options.from, "from", state.all), place.read(options.to, "to", state.all)
  return state.all.count > 0 and native.maze_ends(state.handle, from, to) or nil
end

---@param state table
---@param which integer
---@return craze.Shape?
local function end_cell(state, which)
  local ends = ends_of(state, {})
  return ends and geometry.item(state.all, native.column_get(ends, which))
end

---@param state table
---@return craze.Set
local function passages_of(state)
  if state.passages then return state.passages end
  local lines, levels, from, to = native.maze_passages(state.handle)
  local count = native.count(lines)
  local function at(name, positions)
    return native.column_select(
      name and geometry.column(state.all, name) or geometry.ids(state.all),
      positions
    )
  end
  state.passages = geometry.set(lines, {
    from = function() return at(nil, from) end,
    to = function() return at(nil, to) end,
    birth = native.column_range(1, count),
    level = levels,
    depth = function()
      return native.column_operate("greater", at("depth", from), at("depth", to), count)
    end,
  })
  return state.passages
end

---@param state table
---@return craze.Set
local function ribbons_of(state)
  local passages = geometry.self(passages_of(state))
  local lines, firsts =
    native.maze_ribbons(geometry.shapes(passages), geometry.column(passages, "level"))
  local columns = geometry.select_columns(passages, firsts)
  columns.from, columns.to = nil, nil
  return geometry.set(lines, columns)
end

local STATS = { dead_ends = true, junctions = true, length = true, decisions = true }

local stats = value.class {
  name = "maze's stats",
  other = function(state, key) return STATS[key] ~= nil, state[key] end,
  other_names = function() return STATS end,
}

---@param state table
---@return table
local function stats_of(state)
  local degrees, ends = geometry.column(state.all, "degree"), ends_of(state, {})
  local cells = ends and native.maze_solve(state.handle, ends)
  local route = cells and native.column_count(cells) or 0
  return stats.new {
    dead_ends = native.column_tally(degrees, 1),
    junctions = select(2, native.column_tally(degrees, 2)),
    length = route > 0 and route - 1 or nil,
    decisions = cells and route > 0 and select(
      2,
      native.column_tally(native.column_select(degrees, cells), 2)
    ) or nil,
  }
end

local getters = {
  carved = function(state) return state.carved end,
  cells = function(state)
    if state.carved == state.all.count then return geometry.classes.set.new(state.all) end
    return geometry.select(state.all, native.column_present(geometry.column(state.all, "birth")))
  end,
  walls = function(state)
    local walls, levels = native.maze_walls(state.handle)
    return geometry.set(walls, { level = levels })
  end,
  doors = function(state) return geometry.set(native.maze_doors(state.handle)) end,
  passages = passages_of,
  ribbons = ribbons_of,
  stats = stats_of,
  from = function(state) return end_cell(state, 1) end,
  to = function(state) return end_cell(state, 2) end,
  trail = function(state) return geometry.select(state.all, native.maze_trail(state.handle)) end,
  head = function(state)
    local trail = native.maze_trail(state.handle)
    local depth = native.column_count(trail)
    return depth > 0 and geometry.item(state.all, native.column_get(trail, depth)) or nil
  end,
}

class = value.class { name = "maze", methods = Maze, getters = getters }

---@param handle craze.MazeHandle
---@param source? craze.GeometryState The set that it was carved through.
---@return craze.Maze
function result.new(handle, source)
  local count, carved, has_rows = native.maze_counts(handle)
  local columns = check.merge(source and source.columns or {})
  for _, name in ipairs {
    "depth",
    "birth",
    "ring",
    "degree",
    "component",
    has_rows and "col" or nil,
    has_rows and "row" or nil,
  } do
    columns[name] = function() return native.maze_column(handle, name) end
  end
  local all = {
    is_set = true,
    count = count,
    columns = columns,
    ids = source and source.ids,
    build = function(positions) return native.maze_cells(handle, positions) end,
  }
  return class.new { handle = handle, carved = carved, all = all, source = source }
end

local ENDS = { from = check.later, to = check.later }

---The shortest route: a line through the cells' centres, with its `.cells`. With no route, an empty
---shape and the reason.
---@param options? { from: craze.Place?, to: craze.Place? } By default the maze's own ends.
---@return craze.Shape, string?
function Maze:solve(options)
  local state = class.self(self)
  local ends = ends_of(state, check.options(options, ENDS))
  local positions = ends and native.maze_solve(state.handle, ends) or native.column_range(1, 0)
  local route = walk.route(state, positions)
  if native.column_count(positions) > 0 then return route end
  if not ends then return route, "the maze has no cells" end
  local from, to =
    geometry.id_at(state.all, native.column_get(ends, 1)),
    geometry.id_at(state.all, native.column_get(ends, 2))
  return route,
    string.format(
      "there is no route from cell %d to cell %d: they lie in separate pieces of the maze, or are not carved yet",
      from,
      to
    )
end

local WANDER =
  check.merge(ENDS, { method = check.choice { "right_hand", "left_hand", "depth_first" } })

---Walks through the maze without a map. A walker that circles stops, and has not `arrived`.
---@param options? { method: "right_hand"|"left_hand"|"depth_first"|nil, from: craze.Place?, to: craze.Place? }
---@return craze.Walk
function Maze:wander(options)
  local state, given = class.self(self), check.options(options, WANDER)
  local ends = ends_of(state, given)
  if not ends then return walk.new(state, native.column_range(1, 0)) end
  return walk.new(
    state,
    native.maze_wander(state.handle, ends, given.method or "right_hand"),
    native.column_get(ends, 2)
  )
end

---The maze after this share of its moves, backtracking included. Its `cells` are the carved ones.
---@param t number From 0 to 1.
---@return craze.Maze
function Maze:grown(t)
  local state = class.self(self)
  return result.new(native.maze_grown(state.handle, check.progress(t, "t")), state.source)
end

---@param state table
---@param given any
---@param name string
---@return integer
local function position_of(state, given, name)
  if given == nil then check.expected(name, "a cell or its id", nil) end
  local ends = ends_of(state, { from = given }) or check.fail "the maze has no cells"
  return native.column_get(ends, 1)
end

---The ids of the cells that are linked to one.
---@param cell craze.Place
---@return integer[]
function Maze:neighbors(cell)
  local state = class.self(self)
  local position = math.type(cell) == "integer"
      and geometry.position_of(state.all, cell --[[@as integer]])
    or position_of(state, cell, "cell")
  local linked, ids = native.maze_neighbors(state.handle, position), {}
  for i = 1, native.column_count(linked) do
    ids[i] = geometry.id_at(state.all, native.column_get(linked, i))
  end
  return ids
end

---A column of the steps to each of `cells` from one cell, or from the nearest of a set of them.
---@param from? craze.Place|craze.Set By default the maze's own `from`.
---@return craze.Column
function Maze:distances(from)
  local state, sources = class.self(self), {}
  if state.all.count > 0 then
    for i, cell in
      ipairs(getmetatable(from) == "set" and from --[[@as table]] or { from or self.from })
    do
      sources[i] = position_of(state, cell, "from")
    end
  end
  local distances = native.maze_distances(state.handle, native.column(sources, #sources))
  if state.carved == state.all.count then return column.wrap(distances) end
  return column.wrap(
    native.column_select(distances, native.column_present(geometry.column(state.all, "birth")))
  )
end

return result
