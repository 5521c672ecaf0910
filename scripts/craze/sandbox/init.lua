-- The globals that a script sees: Lua without files, clocks or anything that varies between runs.
local check = require "craze.check"
local native = require "craze.native"
local order = require "craze.sandbox.order"
local random = require "craze.random"
local strings = require "craze.sandbox.strings"
local tail_calls = require "craze.sandbox.tail_calls"

local sandbox = {}

---@type table<string, any>
local globals = {
  assert = assert,
  error = error,
  ipairs = ipairs,
  pcall = pcall,
  xpcall = xpcall,
  select = select,
  tonumber = tonumber,
  type = type,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  getmetatable = getmetatable,
  _VERSION = _VERSION,
  next = order.next,
  pairs = order.pairs,
  print = strings.print,
  tostring = strings.tostring,
  coroutine = check.merge(coroutine),
  math = check.merge(math),
  string = check.merge(string),
  table = check.merge(table),
  utf8 = check.merge(utf8),
}

globals._G = globals
globals.table.sort = order.sort
globals.string.format, globals.string.dump = strings.format, nil
globals.coroutine.close = nil -- It can crash Lua 5.4.4.

-- Methods of strings are the script's to extend, so the engine calls `string` by name.
debug.getmetatable("").__index = globals.string

---@param object table
---@param key any
---@param entry any
---@return table
function globals.rawset(object, key, entry)
  if getmetatable(object) == "point" then
    check.fail "a point never changes; make another with craze.vec(x, y)"
  end
  return rawset(object, key, entry)
end

---When the collector runs is not repeatable, so finalisers never run and weak tables stay strong.
---@param object table
---@param meta? table
---@return table
function globals.setmetatable(object, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    rawset(rawset(meta, "__gc", nil), "__mode", nil)
  end
  return setmetatable(object, meta)
end

---@param option? string
---@return integer
function globals.collectgarbage(option)
  if option == nil or option == "collect" then collectgarbage() end
  return 0
end

---@param chunk string|function
---@param name? string
---@param _ any
---@param environment? table
---@return function?, string?
function globals.load(chunk, name, _, environment)
  return load(chunk, name, "t", environment or globals)
end

---@type craze.Random?
local math_stream

---@param low? integer
---@param high? integer
---@return number
function globals.math.random(low, high)
  math_stream = math_stream or random.random "math"
  if low == nil then return math_stream:float() end
  if low == 0 and high == nil then return math_stream:int(math.mininteger, math.maxinteger) end
  return math_stream:int(low, high)
end

---Starts `math.random` afresh, from the artwork's seed and these numbers.
---@param first? number
---@param second? number
function globals.math.randomseed(first, second)
  math_stream = random.fresh("math", first or 0, second or 0)
end

---Compiles a user's file.
---@param source string
---@param path string
---@return function
function sandbox.compile(source, path)
  if string.sub(source, 1, 1) == "#" then source = "--" .. source end
  if string.sub(source, 1, 1) == "\27" then
    check.fail("%s is compiled Lua; give its source instead", path)
  end
  tail_calls.sources[path] = source
  local chunk, problem = load(source, "@" .. path, "t", globals)
  if chunk then return chunk end
  -- Lua names only the first byte of a character outside ASCII.
  local cause = "a character that Lua takes only inside a string, such as a curly quote or a "
    .. "no-break space from pasted code; type that part of the line again"
  error((string.gsub(problem or "", "'<\\[12]%d%d>'$", cause)), 0)
end

---The folder that messages put before a module's name.
sandbox.folder = ""

---@type table<string, any>
local modules = { craze = require "craze" }
local LOADING = {}

---@param name string
---@return any
function globals.require(name)
  if modules[check.string(name, "module")] == LOADING then
    check.fail("the module '%s' requires itself, directly or through another", name)
  end
  if modules[name] ~= nil then return modules[name] end
  local stem = string.find(name, "/", 1, true) and name or string.gsub(name, "%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if native.is_file(path) then
      local chunk = sandbox.compile(native.read_text(path), sandbox.folder .. path)
      local _ <close> = setmetatable({}, {
        __close = function()
          if modules[name] == LOADING then modules[name] = nil end
        end,
      })
      modules[name] = LOADING
      local made = chunk(name, path)
      modules[name] = made == nil or made
      return modules[name]
    end
  end
  -- A look that a script has copied still needs its helpers.
  if name == "craze.look.kit" then return (require(name)) end
  check.fail("there is no module '%s': %s.lua is not in the script's folder", name, stem)
end

local LEFT_OUT =
  { io = true, os = true, debug = true, package = true, dofile = true, loadfile = true }

---The names that the calling function can see.
---@return table<string, boolean>
local function visible_names()
  local names, reader = {}, debug.getinfo(3, "f")
  for i = 1, reader and 255 or 0 do
    names[debug.getlocal(3, i) or "_G"], names[debug.getupvalue(reader.func, i) or "_G"] =
      true, true
  end
  return names
end

setmetatable(globals, {
  __metatable = false,
  __index = function(_, name)
    if LEFT_OUT[name] then
      check.fail(
        "'%s' is not available: a script cannot reach files, the clock or other programs",
        name
      )
    end
    if name == "craze" then
      check.fail "unknown global 'craze'; begin with: local craze = require \"craze\""
    end
    local nearest = type(name) == "string"
      and native.nearest(name, check.names(globals, visible_names()))
    check.fail(
      "unknown global %s; %s",
      check.describe(name),
      nearest and "did you mean '" .. nearest .. "'?" or "declare it with 'local' before you use it"
    )
  end,
})

return sandbox
