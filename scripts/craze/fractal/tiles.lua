-- Fractal tiles by substitution.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local random = require "craze.random"
local value = require "craze.value"

local tiles = {}

---A grid of filled and empty cells in which every part is a flipped or turned copy of the whole.
---@class craze.Tiles
---@field cells craze.Set The filled cells in reading order, with `col` and `row`.
---@field pattern string[]
---@field size integer Cells along each side.
---@field connected boolean Whether every cell can reach every other in four directions.
local Tiles = {}

local LETTERS = { "K", "R", "G", "B", "Y", "M", "C", "W" }
local LARGEST_SIZE, MOST_CELLS = 16384, 2e7

local class = value.class {
  name = "tiling",
  methods = Tiles,
  getters = {
    cells = function(state)
      return geometry.set(state.shapes, { col = state.cols, row = state.rows })
    end,
    pattern = function(state) return { table.unpack(state.pattern) } end,
    size = function(state) return state.size end,
    connected = function(state)
      return native.tiles_connected(table.concat(state.pattern), #state.pattern, state.iterations)
    end,
  },
}

---The parts that hold a cell, from the largest to the smallest, each numbered in reading order.
---@param id integer|craze.Shape
---@return integer[]
function Tiles:address(id)
  local state = class.self(self)
  id = check.whole(1, native.count(state.shapes))(geometry.of(id) and id.id or id, "id")
  local col, row = native.column_get(state.cols, id) - 1, native.column_get(state.rows, id) - 1
  local side, address = #state.pattern, {}
  for step = 1, state.iterations + 1 do
    local pitch = state.size // math.tointeger(side ^ step)
    address[step] = row // pitch % side * side + col // pitch % side + 1
  end
  return address
end

---The id of the cell at an address, or nil where there is none.
---@param address integer[]
---@return integer?
function Tiles:find(address)
  local state = class.self(self)
  local side, col, row = #state.pattern, 0, 0
  if #check.list(address, "address") ~= state.iterations + 1 then return nil end
  for step = 1, #address do
    local part = check.whole(1, side * side)(address[step], "address[" .. step .. "]") - 1
    col, row = col * side + part % side, row * side + part // side
  end
  local low, high = 1, native.count(state.shapes)
  while low <= high do
    local id = (low + high) // 2
    local order = (native.column_get(state.rows, id) - 1 - row) * state.size
      + native.column_get(state.cols, id)
      - 1
      - col
    if order == 0 then return id end
    if order < 0 then
      low = id + 1
    else
      high = id - 1
    end
  end
end

---@param given any
---@param name string
---@return string[]
local function check_pattern(given, name)
  local pattern = {}
  if #check.list(given, name) < 2 then
    check.fail '\'pattern\' needs at least two rows, as in { "BX", "YM" }'
  end
  for i = 1, #given do
    pattern[i] = string.upper(check.string(given[i], name .. "[" .. i .. "]"))
    local stranger = string.match(pattern[i], "[^KRGBYMCWX]")
    if stranger then
      check.fail(
        "row %d of the pattern holds '%s'; the letters are K, R, G, B, Y, M, C, W, and X for empty",
        i,
        stranger
      )
    end
    if #pattern[i] ~= #given then
      check.fail(
        "the pattern must be square, and row %d has %d letters for %d rows",
        i,
        #pattern[i],
        #given
      )
    end
  end
  return pattern
end

---A pattern that is connected at the first four iterations stays so, and the choice must not
---depend on how many are asked for.
---@param stream craze.Random
---@return string[]
local function connected_pattern(stream)
  while true do
    local letters, empty = "", stream:int(4)
    for i = 1, 4 do
      letters = letters .. (i == empty and "X" or stream:pick(LETTERS))
    end
    local connected = true
    for iterations = 1, 5 do
      connected = connected and native.tiles_connected(letters, 2, iterations)
    end
    if connected then return { string.sub(letters, 1, 2), string.sub(letters, 3, 4) } end
  end
end

---@class craze.TilesOptions: craze.Seeded
---@field frame? craze.Shape The grid is the largest square in its bounds. By default the canvas inside its margin.
---@field pattern? string[] Rows of letters. Red (R) flips a copy top to bottom, green (G) left to right, and blue (B) turns it clockwise. Y, M, C and W mix those, K does nothing and X is empty. By default a connected 2x2 pattern from the seed.
---@field iterations? integer 0 is the pattern itself. Default 3.

local OPTIONS = check.merge(
  random.OPTIONS,
  { frame = check.later, pattern = check_pattern, iterations = check.whole(0, 64) }
)

---Puts a flipped or turned copy of the whole grid into each filled place of a pattern, over and over.
---@param options? craze.TilesOptions
---@return craze.Tiles
function tiles.tiles(options)
  local spec = check.options(options, OPTIONS)
  local box = geometry.box(geometry.check(canvas.area(spec.frame, "frame"), "frame"))
    or { 0, 0, 0, 0 }
  local seed, iterations = random.seed_for(spec, "fractal"), spec.iterations or 3
  local pattern = spec.pattern or connected_pattern(random.private(seed))
  local side, letters = #pattern, table.concat(pattern)
  local filled, most = #string.gsub(letters, "X", ""), -1
  while side ^ (most + 2) <= LARGEST_SIZE and filled ^ (most + 2) <= MOST_CELLS do
    most = most + 1
  end
  if iterations > most then
    check.fail("%d iterations make too many cells; this pattern takes at most %d", iterations, most)
  end
  local half, x, y =
    math.min(box[3] - box[1], box[4] - box[2]) / 2, (box[1] + box[3]) / 2, (box[2] + box[4]) / 2
  if half == 0 then letters = string.rep("X", #letters) end
  local shapes, cols, rows =
    native.tiles(letters, side, iterations, { x - half, y - half, x + half, y + half })
  return class.new {
    shapes = shapes,
    cols = cols,
    rows = rows,
    pattern = pattern,
    iterations = iterations,
    size = math.tointeger(side ^ (iterations + 1)),
  }
end

return tiles
