-- The dice walker.
local check = require "craze.check"
local field = require "craze.field"
local model = require "craze.crack.model"
local native = require "craze.native"
local result = require "craze.crack.result"

local vec = require "craze.vec"

local crack = {}

---A tip, before its step.
---@class craze.Tip
---@field at craze.Vec
---@field x number
---@field y number
---@field heading number
---@field generation integer
---@field steps integer How many it has taken.
---@field length number How far it has come.

---What is left out is left to the dice.
---@class craze.Decision
---@field turn? number In degrees, clockwise.
---@field branch? boolean|number A number is the branch's angle from the tip's heading.
---@field stop? boolean Ends the crack here.

local DECISION = {
  turn = check.number,
  branch = function(branch, name)
    return type(branch) == "boolean" and branch or branch and check.number(branch, name)
  end,
  stop = check.boolean,
}
local WORDS = { stop = { stop = true }, ["end"] = { stop = true }, branch = { branch = true } }

---The script's function as the engine calls it.
---@param decide any
---@param name string
---@return function
local function decider(decide, name)
  check.callback(decide, name)
  return function(x, y, heading, generation, steps, length)
    local given = decide {
      at = vec.new(x, y),
      x = x,
      y = y,
      heading = heading,
      generation = generation,
      steps = steps,
      length = length,
    }
    if given == nil or given == true then return end
    given = WORDS[given]
      or given == false and WORDS.stop
      or type(given) == "number" and { turn = given }
      or given
    if type(given) ~= "table" then
      check.expected(
        "the result of decide",
        'nil, a turn, "branch", "stop" or { turn, branch, stop }',
        given
      )
    end
    local decision = check.options(given, DECISION)
    return decision.turn, decision.branch and true, decision.branch, decision.stop
  end
end

---@class craze.WalkOptions: craze.CrackOptions
---@field at? craze.Point|craze.Point[] Where it starts. By default the middle.
---@field heading? number Of the first tip, or with `spread` of the fan's middle. Random by default.
---@field count? integer Tips at each start. Default 6.
---@field spread? number The angle from the first tip to the last. By default they share the full circle.
---@field turn? number|craze.Field The most that a tip turns at each step. Default 10.
---@field step? number|number[]|craze.Field A step's length, or `{ min, max }`.
---@field branch? number|string|craze.Field The chance of a branch at each step, or a dice test such as "d1000>995". Default 0.04.
---@field rate? number|craze.Field Branches for each unit of length, whatever the step. With it, `branch` defaults to 0.
---@field steer? number|craze.Field Headings that the tips turn toward.
---@field pull? number|craze.Field The share of the way that they turn at each step. Default 0.3.
---@field decide? fun(tip: craze.Tip): (craze.Decision|number|"branch"|"stop")? Overrules the dice, before each step. A number is a turn.
---@field fork? number|craze.Field How far a branch turns from its parent, to either side. Default 35.
---@field steps? integer The most rounds. Default 1,000.
---@field avoid? boolean Whether a tip stops where it meets a crack. Default true.

local WALK = check.merge(model.OPTIONS, {
  rate = field.or_number(check.length),
  steer = field.handle,
  pull = field.or_number(check.share),
  decide = decider,
  heading = check.number,
  spread = check.between(0, 360),
  count = check.whole(0, 100000),
  turn = field.or_number(check.length),
  step = function(step, name)
    if type(step) == "number" or field.of(step) then step = { step, step } end
    local shortest = field.or_number(check.positive)(check.list(step, name)[1], name)
    local longest = field.or_number(check.positive)(step[2], name)
    if type(shortest) == "number" and type(longest) == "number" and shortest > longest then
      check.fail "'step' takes { min, max }, the shorter first"
    end
    return { shortest, longest }
  end,
  branch = function(branch, name)
    return type(branch) == "string" and branch or field.or_number(check.share)(branch, name)
  end,
  fork = field.or_number(check.number),
  steps = check.whole(0, 1000000000),
  avoid = check.boolean,
})

---Cracks that wander, and branch on a roll of the dice.
---@param options? craze.WalkOptions
---@return craze.Cracks
function crack.walk(options)
  local spec = model.prepare(options, WALK)
  model.place_starts(spec)
  local box, usual_step = spec.box, spec.scale / 150
  local step = spec.step or { usual_step * 0.6, usual_step * 1.4 }
  spec.shortest_step, spec.longest_step =
    field.per_place(step[1], box, usual_step), field.per_place(step[2], box, usual_step)
  spec.turn, spec.fork =
    field.per_place(spec.turn or 10, box, 10), field.per_place(spec.fork or 35, box, 35)
  spec.dice = type(spec.branch) == "string" and spec.branch or nil
  spec.chance = not spec.dice and field.per_place(spec.branch or spec.rate and 0 or 0.04, box, 0)
    or nil
  spec.rate, spec.pull =
    field.per_place(spec.rate or 0, box, 0), field.per_place(spec.pull or 0.3, box, 0.3)
  spec.count, spec.steps, spec.avoid = spec.count or 6, spec.steps or 1000, spec.avoid ~= false
  spec.width = spec.width or spec.scale / 250
  return result.new(spec, native.crack_walk(spec))
end

return crack
