-- Checks of arguments and options. Each takes a value and the name to call it by, and returns the
-- value ready for use or raises an error at the user's line.
local native = require "craze.native"

local check = {}

---@alias craze.Check fun(value: any, name: string): any

local LIMIT = 1e12

---Raises an error at the innermost line of the user's script.
---@param format string
---@param ... any
---@return any never It can stand for any value, as in `found or check.fail(...)`.
function check.fail(format, ...) return native.fail(string.format(format, ...)) end

local fail = check.fail

---A value as a message should show it.
---@param value any
---@return string
function check.describe(value)
  local kind = type(value)
  if kind == "string" then
    return "'" .. (#value > 40 and string.sub(value, 1, 40) .. "..." or value) .. "'"
  end
  if kind == "number" then
    return value ~= value and "NaN"
      or math.abs(value) == math.huge and "infinity"
      or tostring(value)
  end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  local class = getmetatable(value)
  return "a " .. (type(class) == "string" and class or kind)
end

---@param name string
---@param wanted string
---@param value any
function check.expected(name, wanted, value)
  if value == nil then fail("'%s' is missing; give %s", name, wanted) end
  fail("'%s' must be %s, not %s", name, wanted, check.describe(value))
end

local expected = check.expected

---The string keys of some tables, sorted.
---@param ... table
---@return string[]
function check.names(...)
  local names, seen = {}, {}
  for _, source in ipairs { ... } do
    for name in next, source do
      if type(name) == "string" and not seen[name] then
        names[#names + 1], seen[name] = name, true
      end
    end
  end
  table.sort(names)
  return names
end

---What to say after an unknown word: the nearest name, or else all of them.
---@param word any
---@param names string[]
---@return string
function check.suggest(word, names)
  local nearest = type(word) == "string" and native.nearest(word, names)
  if nearest then return "did you mean '" .. nearest .. "'?" end
  return #names == 0 and "there are none" or "choose from " .. table.concat(names, ", ")
end

---@param value any
---@param name string
---@return number
function check.number(value, name)
  if type(value) == "number" and value >= -LIMIT and value <= LIMIT then return value end
  local finite = type(value) == "number" and value - value == 0
  expected(name, finite and "a number from -1e12 to 1e12" or "a finite number", value)
  return 0
end

---Any finite number, however large.
---@param value any
---@param name string
---@return number
function check.finite(value, name)
  if type(value) ~= "number" or value - value ~= 0 then expected(name, "a finite number", value) end
  return value
end

---@param low number
---@param high number
---@return craze.Check
function check.between(low, high)
  local wanted = string.format("a number from %g to %g", low, high)
  return function(value, name)
    if type(value) ~= "number" or not (value >= low and value <= high) then
      expected(name, wanted, value)
    end
    return value
  end
end

check.share = check.between(0, 1)

---How far something has grown. It is clamped to 0..1, so an easing curve may overshoot.
---@param value any
---@param name string
---@return number
function check.progress(value, name) return math.max(0, math.min(1, check.number(value, name))) end

---@param value any
---@param name string
---@return number
function check.positive(value, name)
  if check.number(value, name) <= 0 then expected(name, "a number above 0", value) end
  return value
end

---@param value any
---@param name string
---@return number
function check.length(value, name)
  if check.number(value, name) < 0 then expected(name, "0 or more", value) end
  return value
end

---@param low? integer
---@param high? integer
---@return craze.Check
function check.whole(low, high)
  local wanted = low and string.format("a whole number from %d to %d", low, high)
    or "a whole number"
  return function(value, name)
    local whole = type(value) == "number" and math.tointeger(value)
    if not whole or (low and (whole < low or whole > high)) then expected(name, wanted, value) end
    return whole
  end
end

check.integer = check.whole()

---@param kind string
---@param wanted string
---@return craze.Check
local function of_type(kind, wanted)
  return function(value, name)
    if type(value) ~= kind then expected(name, wanted, value) end
    return value
  end
end

check.boolean = of_type("boolean", "true or false")
check.callback = of_type("function", "a function")

---@param value any
---@param name string
---@return string
function check.string(value, name)
  if type(value) ~= "string" then expected(name, "a string", value) end
  if string.find(value, "\0", 1, true) then fail("'%s' must not hold a NUL character", name) end
  return value
end

local LISTS = {
  set = true,
  palette = true,
  column = true,
  ["list of colours"] = true,
  ["list of points"] = true,
}

---A table with its entries at 1, 2, 3 and so on, or a value of ours that reads like one.
---@param value any
---@param name string
---@return any[]
function check.list(value, name)
  local class = getmetatable(value)
  if type(value) ~= "table" or (type(class) == "string" and not LISTS[class]) then
    expected(name, "a list", value)
  end
  if not class and value[1] == nil and #check.names(value) > 0 then
    fail("'%s' must be a list such as { a, b, c }, without names", name)
  end
  return value
end

---@param choices string[]
---@return craze.Check
function check.choice(choices)
  local known = {}
  for _, choice in ipairs(choices) do
    known[choice] = true
  end
  return function(value, name)
    if known[value] then return value end
    if type(value) ~= "string" then
      expected(name, "one of " .. table.concat(choices, ", "), value)
    end
    fail("unknown %s %s; %s", name, check.describe(value), check.suggest(value, choices))
  end
end

---@param value any
---@param name string
---@return number[]
function check.pair(value, name)
  if
    type(value) ~= "table"
    or type(getmetatable(value)) == "string" and getmetatable(value) ~= "point"
    or #value ~= 2
  then
    expected(name, "two numbers, as in { 0, 1 }", value)
  end
  return { check.finite(value[1], name .. "[1]"), check.finite(value[2], name .. "[2]") }
end

---Takes anything, for an option that is checked later.
---@param value any
---@return any
function check.later(value) return value end

---@param given table
---@param checks table<string, craze.Check>
local function report_first_fault(given, checks)
  for _, name in ipairs(check.names(given)) do
    if not checks[name] then
      fail("unknown option '%s'; %s", name, check.suggest(name, check.names(checks)))
    end
  end
  for name in next, given do
    if not checks[name] then
      fail("options need names, as in { %s = ... }", check.names(checks)[1])
    end
  end
end

---The order in which each table of checks is applied, so that the first error is always the same.
local orders = setmetatable({}, { __mode = "k" })

---A new table of the checked options.
---@param given any
---@param checks table<string, craze.Check>
---@return table<string, any>
function check.options(given, checks)
  local options = {}
  if given == nil then return options end
  if type(given) ~= "table" or type(getmetatable(given)) == "string" then
    fail(
      "expected a table of options such as { %s = ... }, not %s",
      check.names(checks)[1],
      check.describe(given)
    )
  end
  for name in next, given do
    if not checks[name] then report_first_fault(given, checks) end
  end
  local order = orders[checks] or check.names(checks)
  orders[checks] = order
  for i = 1, #order do
    local name = order[i]
    local value = given[name]
    if value ~= nil then options[name] = checks[name](value, name) end
  end
  return options
end

---A new table with the entries of several, the later ones winning.
---@param ... table
---@return table
function check.merge(...)
  local all = {}
  for _, checks in ipairs { ... } do
    for name, one in next, checks do
      all[name] = one
    end
  end
  return all
end

return check
