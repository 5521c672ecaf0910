-- Random streams. Each is made from the seed and its key alone, so no part of a picture can
-- reshuffle another.
local check = require "craze.check"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"
local value = require "craze.value"

local random = {}

---A stream of random numbers.
---@class craze.Random
local Random = {}

local class = value.class { name = "stream", methods = Random }
local settings = native.settings
local streams, handles = {}, {}
local random_unit, type = native.random_unit, type

---The first elements of the keys that have been used.
---@type table<string, boolean>
random.names = {}

---@param element any
---@return string
local function spell(element)
  if type(element) == "string" then return element end
  if type(element) ~= "number" then check.expected("key", "a string or a number", element) end
  local whole = math.tointeger(check.finite(element, "key"))
  return whole and tostring(whole) or string.format("%.17g", element)
end

---@param ... any
---@return string
local function identify(...)
  local key = table.pack(...)
  if key.n == 1 and type(key[1]) == "table" and not getmetatable(key[1]) then
    key = table.pack(table.unpack(key[1]))
  end
  if key.n == 0 then key = { "random", n = 1 } end
  local name = spell(key[1])
  local parts = { string.pack("<s4", spell(settings.reseeds[name] or settings.seed)) }
  for i = 1, key.n do
    parts[i + 1] = string.pack("<s4", spell(key[i]))
  end
  random.names[name] = true
  return table.concat(parts)
end

---A key's stream from its beginning, which nothing else shares.
---@param ... string|number
---@return craze.Random
function random.fresh(...) return class.new { handle = native.stream(identify(...)) } end

---A trait's stream, which no key can name.
---@param name string
---@return craze.Random
function random.for_trait(name)
  return class.new {
    handle = native.stream(string.pack("<s4c5s4", spell(settings.seed), "trait", name)),
  }
end

---The stream that a key names. The same key again gives the same stream, further along.
---@param ... string|number
---@return craze.Random
function random.random(...)
  local identity = identify(...)
  if not streams[identity] then
    local handle = native.stream(identity)
    streams[identity] = class.new { handle = handle }
    handles[streams[identity]] = handle
  end
  return streams[identity]
end

---A number from `a` up to `b`. By default from 0 to 1, and given one limit, from 0 to that.
---@param a? number
---@param b? number
---@return number
function Random:float(a, b)
  local handle = handles[self] or class.self(self).handle
  if b == nil then
    a, b = 0, a or 1
  end
  -- Scripts call this in their tightest loops, so plain numbers skip the calls that check them.
  local plain = type(a) == "number" and type(b) == "number" and a * 1.0 * a + b * 1.0 * b <= 1e24
  if not plain then
    a, b = check.number(a, "a"), check.number(b, "b")
  end
  return a + (b - a) * random_unit(handle)
end

---A whole number from `a` to `b`, both included. Given one limit, from 1 to that.
---@param a integer
---@param b? integer
---@return integer
function Random:int(a, b)
  local handle = class.self(self).handle
  if b == nil then
    a, b = 1, a
  end
  a, b = check.integer(a, "a"), check.integer(b, "b")
  if a > b then
    check.fail("there is no whole number from %d to %d; put the lower limit first", a, b)
  end
  return native.random_integer(handle, a, b)
end

---True with this probability.
---@param p number From 0 to 1.
---@return boolean
function Random:chance(p) return native.random_unit(class.self(self).handle) < check.share(p, "p") end

---Rolls dice: a total for "2d6+1", and true or false for a test such as "d20>=15".
---@param dice string
---@return integer|boolean
function Random:roll(dice)
  return native.random_roll(class.self(self).handle, check.string(dice, "dice"))
end

---A number from a bell curve.
---@param mean? number Default 0.
---@param sd? number The standard deviation. Default 1.
---@return number
function Random:normal(mean, sd)
  return native.random_normal(class.self(self).handle) * check.length(sd or 1, "sd")
    + check.number(mean or 0, "mean")
end

---One entry of a list or a set, or nil when it is empty.
---@generic T
---@param list T[]
---@param weights? number[]|craze.Column How likely each is.
---@return T?
function Random:pick(list, weights)
  local handle, count = class.self(self).handle, #check.list(list, "list")
  local share = native.random_unit(handle)
  if weights == nil or count == 0 then return list[math.floor(share * count) + 1] end
  local packed = column.per_item(check.list(weights, "weights"), "weights", count, check.length) --[[@as craze.ColumnHandle]]
  local chosen = native.column_pick(packed, share)
  if not chosen then check.fail "at least one of the weights must be above 0" end
  return list[chosen]
end

---A copy of a list or a set in a random order.
---@generic T: table
---@param list T
---@return T
function Random:shuffle(list)
  local handle, order, set = class.self(self).handle, {}, geometry.of(list)
  for i = 1, #check.list(list, "list") do
    local k = native.random_integer(handle, 1, i)
    order[i], order[k] = order[k], i
    order[i] = order[i] or i
  end
  if set then return geometry.select(set, native.column(order, #order)) end
  local shuffled = {}
  for i, position in ipairs(order) do
    shuffled[i] = list[position]
  end
  return shuffled
end

---A column of numbers from 0 up to 1.
---@param count integer|craze.Set How many, or a set to have one for each item.
---@return craze.Column
function Random:column(count)
  local set = geometry.of(count)
  return column.wrap(
    native.random_column(
      class.self(self).handle,
      set and set.count or check.whole(0, 1000000000)(count, "count")
    )
  )
end

---@class craze.Seeded
---@field key? string|(string|number)[] The stream that it takes its seed from.
---@field seed? number|string Pins it, whatever the artwork's seed.

-- The options of every random generator.
random.OPTIONS = {
  key = function(key, name) return type(key) == "table" and check.list(key, name) or { spell(key) } end,
  seed = function(seed, name)
    if type(seed) ~= "string" and type(seed) ~= "number" then
      check.expected(name, "a number or a word", seed)
    end
    return spell(seed)
  end,
}

---A generator's seed. It takes one draw from its stream even when pinned, so that pinning one
---generator changes no other.
---@param options table Checked with `OPTIONS`.
---@param family string
---@return integer
function random.seed_for(options, family)
  local stream = random.random(table.unpack(options.key or { family }))
  local drawn = stream:int(math.mininteger, math.maxinteger)
  return options.seed and native.seed_of(options.seed) or drawn
end

---A stream for a generator's own use.
---@param seed integer
---@return craze.Random
function random.private(seed) return class.new { handle = native.stream(seed) } end

return random
