-- Traits: parameters that the seed draws, and facts that a script records about its picture.
local check = require "craze.check"
local native = require "craze.native"
local param = require "craze.param"
local random = require "craze.random"

local trait = {}

local settings = native.settings

---@alias craze.TraitValue string|number|boolean

---Give `choices`, or `min` and `max`.
---@class craze.TraitOptions
---@field choices? craze.TraitValue[]|table<string, any> A list, or a table of anything by name. The trait is then a name, and the call returns its entry.
---@field weights? number[]|table<string, number> How likely each choice is, in order or by name. By default 1.
---@field min? number The least value that the seed may draw.
---@field max? number The greatest.
---@field step? number Draws only `min`, `min + step` and so on. 1 gives whole numbers.
---@field doc? string A line of help for its control.

---@param given any
---@param name string
---@return craze.TraitValue
local function plain(given, name)
  if type(given) == "number" then return math.tointeger(check.finite(given, name)) or given end
  if type(given) == "boolean" then return given end
  if type(given) ~= "string" or not utf8.len(given) or string.find(given, "\0", 1, true) then
    check.expected(
      name,
      "a word, a number or a boolean; give anything else a name, as in choices = { dusk = { ... } }",
      given
    )
  end
  return given
end

---@param each fun(entry: any, name: string): any
---@return fun(list: any, name: string): any[]
local function list_of(each)
  return function(list, name)
    local entries = {}
    for i = 1, #check.list(list, name) do
      entries[i] = each(list[i], name .. "[" .. i .. "]")
    end
    return entries
  end
end

local OPTIONS = {
  choices = list_of(plain),
  weights = list_of(check.length),
  min = check.number,
  max = check.number,
  step = check.positive,
  doc = check.string,
}

---@param control table
---@param dice craze.Random
---@return craze.TraitValue
local function draw_choice(control, dice)
  local choices, weights = control.choices, control.weights
  if #choices == 0 or control.min or control.max or control.step then
    check.fail(
      "the trait '%s' takes at least one choice, and then no min, max or step",
      control.name
    )
  end
  if weights and #weights ~= #choices then
    check.fail(
      "the trait '%s' has %d choices and %d weights; give one weight for each",
      control.name,
      #choices,
      #weights
    )
  end
  return dice:pick(choices, weights) --[[@as craze.TraitValue]]
end

---Numbers are kept short, since they end up in captions and file names.
---@param control table
---@param dice craze.Random
---@return number
local function draw_number(control, dice)
  local min, max, step = control.min, control.max, control.step
  if not (min and max) or control.weights then
    check.fail(
      "the trait '%s' takes choices and perhaps weights, or else min and max",
      control.name
    )
  end
  if min > max then
    check.fail("the trait '%s' has its min above its max; swap them", control.name)
  end
  local share, steps = dice:float(), step and math.floor((max - min) / step + 1e-9) + 1
  local offset = step and math.floor(share * steps) * step
    or tonumber(string.format("%.6g", share * (max - min)))
  local drawn = math.max(min, math.min(max, tonumber(string.format("%.14g", min + offset)) or min))
  return math.tointeger(drawn) or drawn
end

---@param value craze.TraitValue
---@param text string
---@return boolean
local function is_spelled(value, text) return param.read(type(value), text) == value end

---The value that some text stands for, or else what is wrong with it.
---@param control table
---@param text string
---@return craze.TraitValue?, string?
local function read(control, text)
  if not control.choices then return param.accept(control, text) end
  local names = {}
  for i, choice in ipairs(control.choices) do
    if is_spelled(choice, text) then return choice end
    names[i] = tostring(choice)
  end
  return nil, "is not one of its choices; " .. check.suggest(text, names)
end

---@param given any
---@return boolean
local function is_by_name(given)
  return type(given) == "table" and not getmetatable(given) and type(next(given)) == "string"
end

---The options, with choices and weights that are given by name turned into lists.
---@param options table
---@return table
local function listed(options)
  local lists = check.merge(options, {})
  if is_by_name(options.choices) then
    lists.choices = {}
    for name in pairs(options.choices) do
      lists.choices[#lists.choices + 1] = check.string(name, "a choice's name")
    end
    table.sort(lists.choices)
  end
  if is_by_name(options.weights) then
    local names, left = {}, check.merge(options.weights, {})
    lists.weights = {}
    for i, choice in ipairs(OPTIONS.choices(lists.choices, "choices")) do
      names[i] = tostring(choice)
      lists.weights[i] = check.length(options.weights[names[i]] or 1, "weights." .. names[i])
      left[names[i]] = nil
    end
    local stray = next(left) and tostring((next(left)))
    if stray then
      check.fail("weights: '%s' is no choice; %s", stray, check.suggest(stray, names))
    end
  end
  return lists
end

---@param name string
---@param options table
---@return table
local function declare(name, options)
  local control = check.options(listed(options), OPTIONS)
  control.name, control.trait = name, "drawn"
  control.default = (control.choices and draw_choice or draw_number)(
    control,
    random.for_trait(name)
  )
  control.type, control.value = type(control.default), control.default
  -- A picture's own traits hold, even if the script's weights have changed since.
  local pictured = settings.traits[name]
  if pictured and not is_spelled(control.value, pictured) then
    settings.like[name] = settings.like[name] or pictured
  end
  return param.override(control, read)
end

local TESTS = {
  ["<"] = function(a, b) return a < b end,
  ["<="] = function(a, b) return a <= b end,
  [">"] = function(a, b) return a > b end,
  [">="] = function(a, b) return a >= b end,
}

---@param value craze.TraitValue
---@param where { name: string, test: string, value: string }
---@return boolean
local function passes(value, where)
  if not TESTS[where.test] then return is_spelled(value, where.value) == (where.test == "=") end
  if type(value) ~= "number" then
    native.misuse(
      string.format("--where: the trait '%s' is no number; compare it with = or !=", where.name)
    )
  end
  return TESTS[where.test](value, tonumber(where.value))
end

---Declares a trait and returns its value. Given options, the seed draws it, from a stream of its own,
---unless `--set NAME=VALUE` gives another. Given a value, it records what the script worked out.
---@param name string
---@param options craze.TraitOptions|craze.TraitValue
---@return any
function trait.trait(name, options)
  if
    string.find(param.check_name(name, "trait"), "[<>!]")
    or name == "seed"
    or name == "rejected"
  then
    check.fail("a trait cannot be called '%s'; choose another word", name)
  end
  local is_drawn = type(options) == "table" and not getmetatable(options)
  local control = is_drawn and declare(name, options --[[@as table]])
    or { name = name, trait = "recorded", type = type(options), value = plain(options, "value") }
  if not is_drawn and settings.set[name] then
    native.misuse(
      string.format(
        "--set: the script works out the trait '%s' itself; choose by it with --where",
        name
      )
    )
  end
  local earlier = param.register(control)
  if earlier and (not earlier.trait or earlier.value ~= control.value) then
    check.fail(
      earlier.trait
          and "the trait '%s' already has another value; declare it once and keep its value"
        or "'%s' is already a parameter; give the trait another name",
      name
    )
  end
  -- A seed that is not wanted ends here, before it has cost anything.
  for _, where in ipairs(settings.where) do
    if where.name == name and not passes(control.value, where) then native.pass_over() end
  end
  if not is_drawn then return options end
  local choices = (options --[[@as table]]).choices
  if is_by_name(choices) then return choices[control.value] end
  return control.value
end

---Ends the run: this seed is not part of the series. Batches, sheets and books pass over it.
---@param reason? string
function trait.reject(reason)
  reason = reason == nil and "" or check.string(reason, "reason")
  native.reject(reason == "" and "no reason given" or reason)
end

---@class craze.Edition
---@field number integer From 1.
---@field size integer

---Asking has a cost, since a batch must then try every seed before it draws any.
---@return craze.Edition
function trait.edition()
  local number, size = native.edition()
  return { number = number, size = size }
end

return trait
