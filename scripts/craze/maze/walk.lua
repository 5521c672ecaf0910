-- A walk through a maze, kept as the cell after each step.
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local value = require "craze.value"

local walk = {}

---A walk through a maze.
---@class craze.Walk
---@field line craze.Shape Every step, there and back.
---@field route craze.Shape The way so far without its detours, with its `.cells`.
---@field steps integer
---@field arrived boolean
---@field head craze.Shape? The cell where it stands.
---@field visited craze.Set Cells, in the order first reached.
---@field dead_ends craze.Set The visited cells that are not on the route.
local Walk = {}

---A line through cells, which it has as `.cells`.
---@param maze table A maze's state.
---@param positions craze.ColumnHandle
---@return craze.Shape
function walk.route(maze, positions)
  return geometry.shape(
    native.maze_line(maze.handle, positions),
    { cells = geometry.select(maze.all, positions) }
  )
end

---@param state table
---@param which integer
---@return craze.ColumnHandle
local function summary(state, which)
  state.summary = state.summary or { native.maze_summarise(state.maze.handle, state.positions) }
  return state.summary[which]
end

---@param state table
---@return integer?
local function last(state)
  return state.count > 0 and native.column_get(state.positions, state.count) or nil
end

local class = value.class {
  name = "walk",
  methods = Walk,
  getters = {
    line = function(state)
      return geometry.shape(native.maze_line(state.maze.handle, state.positions))
    end,
    route = function(state) return walk.route(state.maze, summary(state, 1)) end,
    visited = function(state) return geometry.select(state.maze.all, summary(state, 2)) end,
    dead_ends = function(state) return geometry.select(state.maze.all, summary(state, 3)) end,
    steps = function(state) return math.max(0, state.count - 1) end,
    arrived = function(state) return state.count > 0 and last(state) == state.goal end,
    head = function(state)
      return last(state) and geometry.item(state.maze.all, last(state) --[[@as integer]])
    end,
  },
}

---@param maze table
---@param positions craze.ColumnHandle
---@param goal integer?
---@return craze.Walk
function walk.new(maze, positions, goal)
  return class.new {
    maze = maze,
    positions = positions,
    count = native.column_count(positions),
    goal = goal,
  }
end

---The walk after this share of its steps.
---@param t number From 0 to 1.
---@return craze.Walk
function Walk:grown(t)
  local state = class.self(self)
  local count = math.min(state.count, 1 + math.floor(check.progress(t, "t") * self.steps + 1e-6))
  return walk.new(
    state.maze,
    native.column_select(state.positions, native.column_range(1, count)),
    state.goal
  )
end

return walk
