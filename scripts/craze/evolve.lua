-- Fields that are iterated on a grid by a rule.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local random = require "craze.random"
local value = require "craze.value"

local evolve = {}

local MOST_VALUES, MOST_REACH = 16, 32
local check_steps = check.whole(0, 10000000)

---The cells of `craze.evolve` at one step. Each name of `start` is a smooth field through their
---values, with none outside `within`.
---@class craze.State
---@field [string] craze.Field The values of each name in `start`.
local State = {}

local class = value.class {
  name = "state",
  methods = State,
  other = function(state, key)
    local position = state.run.positions[key]
    if position and not state[position] then
      state[position] = field.wrap(native.evolved_field(state.handle, position), state.run.box)
    end
    return position ~= nil, state[position]
  end,
  other_names = function(state) return state.run.positions end,
}

---The state so many steps later.
---@param steps integer
---@return craze.State
function State:after(steps)
  local state = class.self(self)
  local later, position, step = native.evolve_after(state.handle, check_steps(steps, "steps"))
  if not later then
    check.fail(
      "'%s' blew up at step %d: it is no longer a finite number. Lower the rule's rates (for "
        .. "diffusion, to 0.25 or less), or look for a division by 0 or a field with no value",
      state.run.names[position],
      step
    )
  end
  return class.new { handle = later, run = state.run }
end

local is_in_rule = false

---@param self any
---@param method string
---@return craze.FieldHandle
local function in_rule(self, method)
  local handle = field.self(self).handle
  return is_in_rule and handle
    or check.fail(
      ":%s reads a grid's cells, so it works only inside the rule of craze.evolve; "
        .. "elsewhere, move a field with :translate",
      method
    )
end

---@class craze.Field
local Field = field.methods

local check_offset = check.whole(-MOST_REACH, MOST_REACH)

---In a rule of `craze.evolve`: the value so many cells away. A neighbour outside `within` reads as
---the cell itself.
---@param dx integer
---@param dy integer
---@return craze.Field
function Field:near(dx, dy)
  return field.wrap(
    native.field_near(in_rule(self, "near"), check_offset(dx, "dx"), check_offset(dy, "dy"))
  )
end

---In a rule of `craze.evolve`: the sum of the four neighbours, less four times the cell's own value.
---@return craze.Field
function Field:laplacian() return field.wrap(native.field_near(in_rule(self, "laplacian"))) end

---@param given any
---@param name string
---@return table
local function check_start(given, name)
  if type(given) ~= "table" or getmetatable(given) or #given > 0 or next(given) == nil then
    check.expected(name, "a number or a field for each name, as in { u = 1, v = specks }", given)
  end
  if #check.names(given) > MOST_VALUES then
    check.fail("'start' may have at most %d names", MOST_VALUES)
  end
  if given.after then check.fail "a value cannot be called 'after'; choose another name" end
  return given
end

---@param given any
---@param name string
---@return craze.FieldHandle
local function handle_of(given, name)
  if not field.of(given) and type(given) ~= "number" then
    check.expected(name, "a number or a field", given)
  end
  return field.handle(given, name)
end

local present = value.class {
  name = "rule's state",
  other = function(fields, key) return fields[key] ~= nil, fields[key] end,
  other_names = function(fields) return fields end,
}

---Calls the rule once, and gives each name's next value.
---@param rule function
---@param names string[]
---@return craze.FieldHandle[]
local function next_values(rule, names)
  local fields, was_in_rule = {}, is_in_rule
  for position, name in ipairs(names) do
    fields[name] = field.wrap(native.state_field(position))
  end
  local _ <close> = setmetatable({}, { __close = function() is_in_rule = was_in_rule end })
  is_in_rule = true
  local given, handles = rule(present.new(fields)), {}
  if type(given) ~= "table" or getmetatable(given) or #given > 0 then
    check.fail("the rule must return a table of next values, as in { %s = ... }", names[1])
  end
  for _, name in ipairs(check.names(given)) do
    if not fields[name] then
      check.fail(
        "the rule returns '%s', which is not in 'start'; %s",
        name,
        check.suggest(name, names)
      )
    end
  end
  for position, name in ipairs(names) do
    if given[name] == nil then
      check.fail(
        "the rule leaves out '%s'; to keep it as it is, return %s = s.%s",
        name,
        name,
        name
      )
    end
    handles[position] = handle_of(given[name], name)
  end
  return handles
end

---@class craze.EvolveOptions
---@field within? craze.Shape The cells whose centres lie in it. By default the canvas inside its margin.
---@field cell? number The side of a cell. By default a 200th of the size of `within`.
---@field start table<string, number|craze.Field> Each name's first value. Where a field has none, it is 0.
---@field rule fun(s: table<string, craze.Field>): table<string, number|craze.Field> Called once. It builds each name's next value from `s` with the arithmetic of fields.

local EVOLVE =
  { within = check.later, cell = check.positive, start = check_start, rule = check.callback }

---Iterates fields on a grid, as diffusion, waves, Life and reaction-diffusion do. It gives the first
---state, and `:after` gives later ones.
---@param options craze.EvolveOptions
---@return craze.State
function evolve.evolve(options)
  local given = check.options(options, EVOLVE)
  local area = geometry.check(canvas.area(given.within, "within"), "within")
  local run = { names = check.names(check_start(given.start, "start")), positions = {} }
  local starts = {}
  for position, name in ipairs(run.names) do
    run.positions[name], starts[position] = position, handle_of(given.start[name], "start." .. name)
  end
  local rules = next_values(check.callback(given.rule, "rule"), run.names)
  run.box = geometry.box(area)
  local cell = given.cell or geometry.size(area) / 200
  return class.new { handle = native.evolve(geometry.shapes(area), cell, starts, rules), run = run }
end

---@class craze.ReactionOptions: craze.Seeded
---@field within? craze.Shape By default the canvas inside its margin.
---@field size? number The distance between stripes. By default a 30th of the size of `within`.
---@field pattern? "maze"|"worms"|"spots"|"holes" Default "maze".
---@field feed? number|craze.Field In place of the pattern's own, from 0 to 0.12.
---@field kill? number|craze.Field Likewise.
---@field start? craze.Shape|craze.Field Where it begins: a shape, or a field from 0 to 1. By default specks all over.
---@field steps? integer By default enough for the specks to fill it.

local rate = field.or_number(check.between(0, 0.12))
local REACTION = check.merge(random.OPTIONS, {
  within = check.later,
  size = check.positive,
  pattern = check.choice { "maze", "worms", "spots", "holes" },
  feed = rate,
  kill = rate,
  start = function(start, name)
    return (field.of(start) or geometry.of(start)) and start
      or check.expected(name, "a shape or a field", start)
  end,
  steps = check_steps,
})

---Gray-Scott reaction-diffusion, with the values `u` and `v`. The pattern is where `v` is over about
---0.2. Its source, `craze/reaction.lua`, uses only the public API, so you can copy and change it.
---@param options? craze.ReactionOptions
---@return craze.State
function evolve.reaction(options)
  local given = check.options(options, REACTION)
  given.within = canvas.area(given.within, "within")
  given.size = given.size or geometry.size(geometry.check(given.within, "within")) / 30
  given.key = given.key or "reaction"
  return require "craze.reaction"(given)
end

return evolve
