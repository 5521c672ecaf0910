-- Parameters: values that the command line can set.
local check = require "craze.check"
local color = require "craze.color"
local native = require "craze.native"
local vec = require "craze.vec"

local param = {}

---@class craze.ParamOptions
---@field min? number The least value that it may take. With `max`, its control is a slider.
---@field max? number The greatest.
---@field step? number How far a control moves it at a time.
---@field choices? (string|number)[] The only values that it may take.
---@field doc? string A line of help for its control.

local OPTIONS = {
  min = check.finite,
  max = check.finite,
  step = check.positive,
  choices = check.list,
  doc = check.string,
}

local BOOLEANS = {
  ["true"] = true,
  yes = true,
  on = true,
  ["1"] = true,
  ["false"] = false,
  no = false,
  off = false,
  ["0"] = false,
}

---@param text string?
---@return number?
local function read_number(text)
  local number = tonumber(text)
  return number and number - number == 0 and (math.tointeger(number) or number) or nil
end

-- Each kind reads a value from the command line, as plain data that a recipe can hold.
local KINDS = {
  number = { wanted = "a number", read = read_number },
  boolean = {
    wanted = "true or false",
    read = function(text) return BOOLEANS[string.lower(text)] end,
  },
  string = { wanted = "text", read = check.later },
  color = {
    wanted = "a colour such as '#0a6e6e'",
    read = function(text) return color.read(text) and color.color(text).hex end,
    give = color.color,
  },
  point = {
    wanted = "a point such as 10,20",
    read = function(text)
      local across, down = string.match(text, "^[%s{(%[]*([^,%s]+)[,%s]+([^,%s})%]]+)[%s})%]]*$")
      local x, y = read_number(across), read_number(down)
      return x and y and { x, y }
    end,
    give = vec.vec,
  },
}

---The parameters and the traits, in the order of their first mention.
---@type table[]
param.controls = {}

local by_name = {}

---@param default any
---@return string kind, any plain
local function classify(default)
  if
    getmetatable(default) == "colour"
    or (type(default) == "string" and string.sub(default, 1, 1) == "#")
  then
    return "color", color.color(default).hex
  end
  if type(default) == "table" then return "point", { vec.coordinates(default, "default") } end
  if type(default) == "number" then check.finite(default, "default") end
  if not KINDS[type(default)] then
    check.expected("default", "a number, a boolean, a string, a colour or a point", default)
  end
  return type(default), default
end

---What is wrong with a value, if anything.
---@param control table
---@param plain any
---@return string?
local function fault(control, plain)
  if control.choices then
    local names = {}
    for i, choice in ipairs(control.choices) do
      if choice == plain then return nil end
      names[i] = tostring(choice)
    end
    return "is not one of its choices; " .. check.suggest(control.type == "string" and plain, names)
  end
  if control.type ~= "number" then return nil end
  if control.min and plain < control.min then return "is below its minimum of " .. control.min end
  if control.max and plain > control.max then return "is above its maximum of " .. control.max end
end

---@param kind string
---@param text string
---@return any
function param.read(kind, text) return KINDS[kind].read(text) end

---The value that some text gives a control, or else what is wrong with it.
---@param control table
---@param text string
---@return any, string?
function param.accept(control, text)
  local given = param.read(control.type, text)
  if given == nil then return nil, "must be " .. KINDS[control.type].wanted end
  return given, fault(control, given)
end

---Gives a control the value from the command line or from a picture, if there is one.
---@param control table
---@param accept fun(control: table, text: string): any, string?
---@return table
function param.override(control, accept)
  local name = control.name
  local text = native.settings.set[name] or native.settings.like[name]
  if not text then return control end
  local given, problem = accept(control, text)
  if not problem then
    -- A default of 2.0 must not come back from a recipe as 2.
    if given ~= control.value then control.value = given end
    control.given = true
  elseif native.settings.set[name] then
    native.misuse(string.format("--set %s=%s: the value %s", name, text, problem))
  else
    native.warn(
      string.format("'%s' keeps its default, because the earlier value %s %s", name, text, problem)
    )
  end
  return control
end

---@param name any
---@param kind string
---@return string
function param.check_name(name, kind)
  if not string.find(check.string(name, "name"), "^[^=%c{}]+$") or not utf8.len(name) then
    check.fail("a %s cannot be called '%s'; use letters, digits and underscores", kind, name)
  end
  return name
end

---Lists a control, or returns the one that already has its name.
---@param control table
---@return table?
function param.register(control)
  if by_name[control.name] then return by_name[control.name] end
  by_name[control.name], param.controls[#param.controls + 1] = control, control
end

---@param name string
---@param default any
---@param options any
---@return table
local function declare(name, default, options)
  local control = check.options(options, OPTIONS)
  control.name, control.type, control.default = name, classify(default)
  local choices = control.choices and {}
  for i = 1, choices and #control.choices or 0 do
    choices[i] = select(2, classify(control.choices[i]))
  end
  control.choices = choices
  local problem = fault(control, control.default)
  if problem then check.fail("the default of '%s' %s", name, problem) end
  control.value = control.default
  return param.override(control, param.accept)
end

---Declares a parameter and returns its value: the default, unless `--set NAME=VALUE` gives another.
---@generic T
---@param name string
---@param default T A number, a boolean, a string, a point, or a colour if it begins with "#".
---@param options? craze.ParamOptions
---@return T
function param.param(name, default, options)
  local control = declare(param.check_name(name, "parameter"), default, options)
  local earlier = param.register(control) or control
  if earlier.trait then
    check.fail("'%s' is already a trait; give the parameter another name", name)
  elseif
    earlier.type ~= control.type or (control.type ~= "point" and earlier.default ~= control.default)
  then
    check.fail(
      "the parameter '%s' already has another default; declare it once and keep its value",
      name
    )
  end
  control = by_name[name]
  return (KINDS[control.type].give or check.later)(control.value)
end

---Refuses a `--set` that no parameter took.
function param.check_settings()
  for _, name in ipairs(native.settings.is_preview and {} or check.names(native.settings.like)) do
    if not by_name[name] then
      native.warn(string.format("the picture's parameter '%s' is no longer in the script", name))
    end
  end
  for _, name in ipairs(check.names(native.settings.set)) do
    if not by_name[name] then
      native.misuse(
        string.format(
          "--set: the script has no parameter '%s'; %s",
          name,
          check.suggest(name, check.names(by_name))
        )
      )
    end
  end
end

return param
