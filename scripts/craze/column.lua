-- Columns: one number for each item of a set, packed in the engine.
local check = require "craze.check"
local native = require "craze.native"
local numeric = require "craze.numeric"
local value = require "craze.value"

local column = {}

---One number for each item of a set. `#c` counts them, and `c[i]` is nil where one is missing.
---@class craze.Column: craze.Numeric
---@field [integer] number?
---@operator len: integer
---@operator add(craze.Column|number): craze.Column
---@operator sub(craze.Column|number): craze.Column
---@operator mul(craze.Column|number): craze.Column
---@operator div(craze.Column|number): craze.Column
---@operator mod(craze.Column|number): craze.Column
---@operator pow(craze.Column|number): craze.Column
---@operator unm: craze.Column
local Column = {}

---@type craze.Class
local class

---@param handle craze.ColumnHandle
---@return craze.Column
function column.wrap(handle)
  return class.new { handle = handle, count = native.column_count(handle) }
end

---@param list any[]
---@param count integer
---@param name string
---@return craze.ColumnHandle
local function pack(list, count, name)
  local numbers = {}
  for i = 1, count do
    local entry = list[i]
    if type(entry) == "number" and entry - entry == 0 then
      numbers[i] = entry
    elseif entry then
      check.expected(name .. "[" .. i .. "]", "a finite number, or false for a missing one", entry)
    end
  end
  return native.column(numbers, count)
end

---Packs a list of numbers. An entry that is `false` or nil is missing.
---@param list (number|false)[]
---@return craze.Column
function column.column(list)
  local count = #check.list(list, "list")
  if not getmetatable(list) then -- The length of a list with holes may stop at any of them.
    for key in next, list do
      if math.type(key) == "integer" and key > count and key <= 1e8 then count = key end
    end
  end
  return column.wrap(pack(list, count, "list"))
end

---The handle of a column, or of a list of numbers, that must have `count` entries.
---@param given any
---@param name string
---@param count integer
---@return craze.ColumnHandle
function column.handle(given, name, count)
  if type(given) ~= "table" or (type(getmetatable(given)) == "string" and not class.of(given)) then
    local hint = getmetatable(given) == "field"
        and " (take one from a field with field:sample(set))"
      or ""
    check.expected(name, "a column" .. hint, given)
  end
  local state = class.of(given) or class.self(column.column(given))
  if state.count ~= count then
    check.fail(
      "'%s' has %d entries for %d items; take it from the same set",
      name,
      state.count,
      count
    )
  end
  return state.handle
end

---A number that passes `check_one`, or the handle of a column of them.
---@param given any
---@param name string
---@param count integer
---@param check_one craze.Check
---@return number|craze.ColumnHandle
function column.per_item(given, name, count, check_one)
  if type(given) ~= "table" then return check_one(given, name) end
  local handle = column.handle(given, name, count)
  local low, high = native.column_summarise(handle)
  if low then
    check_one(low, name)
    check_one(high, name)
  end
  return handle
end

---The least entry, or nil when all are missing. With `other`, a column of the lesser of each pair.
---@param other? number|craze.Column
---@return number|any
function Column:min(other)
  if other ~= nil then return numeric.methods.min(self, other) end
  return (native.column_summarise(class.self(self).handle))
end

---The greatest entry, or nil when all are missing. With `other`, a column of the greater of each pair.
---@param other? number|craze.Column
---@return number|any
function Column:max(other)
  if other ~= nil then return numeric.methods.max(self, other) end
  return (select(2, native.column_summarise(class.self(self).handle)))
end

---The total of the entries that are not missing.
---@return number
function Column:sum() return native.column_sum(class.self(self).handle) end

---Their average, or nil when all are missing.
---@return number?
function Column:mean()
  local handle = class.self(self).handle
  local _, _, present = native.column_summarise(handle)
  return present > 0 and native.column_sum(handle) / present or nil
end

---Calls `fn(entry, position)` for each entry that is not missing. Returning nil leaves it missing.
---@param fn fun(entry: number, position: integer): number?
---@return craze.Column
function Column:map(fn)
  local state, results = class.self(self), {}
  check.callback(fn, "fn")
  for i = 1, state.count do
    local entry = native.column_get(state.handle, i)
    results[i] = entry and fn(entry, i) or false
  end
  return column.wrap(pack(results, state.count, "the function's result"))
end

---The entries at these positions, as in `maze.cells.depth:take(maze.passages.to)`.
---@param positions craze.Column
---@return craze.Column
function Column:take(positions)
  local state = class.self(self)
  positions = class.of(positions) and positions or column.column(positions --[[@as table]])
  local within = check.whole(1, state.count)
  return column.wrap(
    native.column_select(state.handle, column.per_item(positions, "positions", #positions, within))
  )
end

---The result of arithmetic holds no infinity, so it need not be searched for one.
---@param given any
---@param count integer
---@return number|craze.ColumnHandle
local function operand(given, count)
  local state = class.of(given)
  if state and state.is_finite and state.count == count then return state.handle end
  return column.per_item(given, "the other side", count, check.finite)
end

local meta = numeric.extend("column", Column, {
  operate = function(operator, left, right)
    local count = (class.of(left) or class.self(right)).count
    local handle =
      native.column_operate(operator, operand(left, count), operand(right, count), count)
    return class.new { handle = handle, count = count, is_finite = true }
  end,
  extent = function(self)
    local low, high = native.column_summarise(class.self(self).handle)
    return low or 0, high or 1
  end,
})

function meta.__len(self) return class.self(self).count end

class = value.class {
  name = "column",
  methods = Column,
  meta = meta,
  other = function(state, key)
    local found, position = value.position(key, state.count)
    return found, position and native.column_get(state.handle, position)
  end,
}

column.of = class.of

return column
