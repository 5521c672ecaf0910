-- The values that scripts hold: tables that cannot be changed, whose state lies under a key that
-- no script can reach, and which answer an unknown name with the nearest known one.
local check = require "craze.check"
local native = require "craze.native"

local value = {}

local metatable_of = debug.getmetatable

local STATE = {}
value.STATE = STATE

---A point is a plain list underneath, so one that a value keeps is handed out as a copy.
---@param kept any
---@return any
local function unshared(kept)
  return getmetatable(kept) == "point"
      and setmetatable({ kept[1], kept[2] }, debug.getmetatable(kept))
    or kept
end

---@class craze.ClassSpec
---@field name string What messages and `getmetatable` call it.
---@field methods? table<string, function>
---@field getters? table<string, fun(state: table): any> Each is worked out once for each value.
---@field other? fun(state: table, key: any): boolean, any Answers further keys: found, value.
---@field other_names? fun(state: table): table A table with those keys, for suggestions.
---@field meta? table<string, function>
---@field hides? fun(state: table, key: string): boolean Whether `other` answers in place of that method.

---@class craze.Class
---@field new fun(state: table): any
---@field of fun(object: any): table? The state, if the object is of this class.
---@field self fun(object: any): table The same for a method's `self`, or an error.
---@field check craze.Check

---@param spec craze.ClassSpec
---@return craze.Class
function value.class(spec)
  local name, methods, getters, other =
    spec.name, spec.methods or {}, spec.getters or {}, spec.other
  local meta, hides = check.merge(spec.meta or {}), spec.hides
  meta.__metatable, meta.__name = name, name

  function meta.__index(object, key)
    local method, state = methods[key], rawget(object, STATE)
    if method and not (hides and hides(state, key)) then return method end
    local getter = getters[key]
    if getter then
      if state[getter] == nil then state[getter] = getter(state) end
      return unshared(state[getter])
    end
    if other then
      local found, result = other(state, key)
      if found then return unshared(result) end
    end
    if type(key) ~= "string" then
      check.fail("a %s is not a list, so it has no [%s]", name, check.describe(key))
    end
    local names = check.names(methods, getters, spec.other_names and spec.other_names(state) or {})
    if #names == 0 then
      check.fail("a %s has no fields or methods, so it has no '%s'", name, key)
    end
    check.fail("unknown field '%s' of a %s; %s", key, name, check.suggest(key, names))
  end

  function meta.__newindex(_, key)
    check.fail(
      "cannot set %s: a %s never changes, so keep your own data in a table",
      check.describe(key),
      name
    )
  end

  meta.__len = meta.__len
    or function() check.fail("a %s is not a list, so it has no length (#)", name) end
  meta.__pairs = spec.meta and spec.meta.__len and ipairs or nil

  local class = {}
  function class.new(state) return setmetatable({ [STATE] = state }, meta) end
  function class.of(object) return metatable_of(object) == meta and object[STATE] or nil end
  function class.self(object)
    return metatable_of(object) == meta and object[STATE]
      or check.fail("call this method with a colon, as in %s:method(...)", name)
  end
  function class.check(object, label)
    return class.of(object) or check.expected(label, "a " .. name, object)
  end
  return class
end

---For a list-like value: whether the key is a number, and the position if there is such an entry.
---@param key any
---@param count integer
---@return boolean, integer?
function value.position(key, count)
  if type(key) ~= "number" then return false, nil end
  local position = math.tointeger(key)
  return true, position and position >= 1 and position <= count and position or nil
end

---Makes a table of functions answer an unknown name with an error.
---@generic T: table
---@param name string
---@param functions T
---@param facts? table<string, { get: function, advice: string?, is_unlisted: boolean? }> Entries that are only to be read.
---@return T
function value.namespace(name, functions, facts)
  facts = facts or {}
  return setmetatable(functions, {
    __metatable = "module",
    __call = function()
      check.fail(
        "%s is a table of functions; call one of them: %s",
        name,
        table.concat(check.names(functions), ", ")
      )
    end,
    __pairs = function()
      local all = {}
      for key, fact in next, facts do
        if not fact.is_unlisted then all[key] = fact.get() end
      end
      for key, entry in next, functions do
        all[key] = entry
      end
      return require("craze.sandbox.order").pairs(all)
    end,
    __newindex = function(_, key, given)
      if facts[key] and facts[key].advice then
        native.warn(string.format("setting %s.%s %s", name, key, facts[key].advice))
      end
      rawset(functions, key, given)
    end,
    __index = function(_, key)
      if facts[key] ~= nil then return facts[key].get() end
      check.fail(
        "unknown function '%s' in %s; %s",
        tostring(key),
        name,
        check.suggest(key, check.names(functions, facts))
      )
    end,
  })
end

return value
