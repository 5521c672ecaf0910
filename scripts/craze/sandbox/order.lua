-- `pairs`, `next` and `table.sort` with an order that is the same on every run.
local check = require "craze.check"
local native = require "craze.native"
local value = require "craze.value"

local order = {}

local RANKS = { number = 1, string = 2, boolean = 3 }

---Numbers, then strings, then false and true, then everything else in the order it was made.
---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
  local rank, other_rank = RANKS[type(a)] or 4, RANKS[type(b)] or 4
  if rank ~= other_rank then return rank < other_rank end
  if rank <= 2 then return a < b end
  if rank == 3 then return b and not a end
  return native.serial(a) < native.serial(b)
end

---@param source table
---@return any[]
local function sorted_keys(source)
  local keys, count, kind, mixed, in_order = {}, 0, nil, false, true
  for key in next, source do
    if not rawequal(key, value.STATE) then
      count = count + 1
      keys[count], in_order = key, in_order and key == count
      kind = kind or type(key)
      mixed = mixed or type(key) ~= kind
    end
  end
  if not in_order then table.sort(keys, (mixed or (RANKS[kind] or 4) > 2) and precedes or nil) end
  return keys
end

---@param source any
---@return function, any, any
function order.pairs(source)
  local meta = debug.getmetatable(source)
  if meta and rawget(meta, "__pairs") then return rawget(meta, "__pairs")(source) end
  if type(source) ~= "table" then
    check.fail("pairs needs a table, not %s", check.describe(source))
  end
  local keys, at = sorted_keys(source), 0
  return function()
    while at < #keys do
      at = at + 1
      local entry = rawget(source, keys[at])
      if entry ~= nil then return keys[at], entry end
    end
  end,
    source,
    nil
end

-- For each table that `next` is going through: its keys, and the place of each.
local walks = setmetatable({}, { __mode = "k" })

---@param source table
---@return table
local function begin_walk(source)
  local walk = { keys = sorted_keys(source), places = {} }
  for place, key in ipairs(walk.keys) do
    walk.places[key] = place
  end
  walks[source] = walk
  return walk
end

---@param source any
---@param key any
---@return any, any
function order.next(source, key)
  if type(source) ~= "table" then
    check.fail("next needs a table, not %s", check.describe(source))
  end
  if key == nil then
    walks[source] = nil
    for other in next, source do
      if not rawequal(other, value.STATE) and (key == nil or precedes(other, key)) then
        key = other
      end
    end
    if key == nil then return nil end
    return key, rawget(source, key)
  end
  local walk = walks[source]
  if not (walk and walk.places[key]) then walk = begin_walk(source) end
  local keys, place = walk.keys, walk.places[key]
  for at = (place or 0) + 1, #keys do -- The key may have been cleared since it was returned.
    local entry = rawget(source, keys[at])
    if entry ~= nil and (place or precedes(key, keys[at])) then return keys[at], entry end
  end
  return nil
end

---@param a any
---@param b any
---@return boolean
local function less(a, b) return a < b end

---A merge sort, which keeps ties in their order.
---@param list any
---@param before? fun(a: any, b: any): boolean
function order.sort(list, before)
  if type(list) ~= "table" then check.expected("list", "a list", list) end
  local count = #list
  before = before == nil and less or check.callback(before, "the comparison")
  local from, to, width = table.move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for start = 1, count, 2 * width do
      local middle, last =
        math.min(start + width - 1, count), math.min(start + 2 * width - 1, count)
      local left, right = start, middle + 1
      for at = start, last do
        if left > middle or (right <= last and before(from[right], from[left])) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, width * 2
  end
  table.move(from, 1, count, 1, list)
end

return order
