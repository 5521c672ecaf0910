-- Differential growth.
local canvas = require "craze.canvas"
local check = require "craze.check"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local random = require "craze.random"
local value = require "craze.value"

local growth = {}

---Lines that have grown and folded.
---@class craze.Growth
---@field lines craze.Set An item for each item of `from`, with its columns. Closed lines stay closed, so they can be filled.
---@field steps integer How many were taken.
local Growth = {}

local class = value.class {
  name = "growth",
  methods = Growth,
  getters = {
    steps = function(state) return state.steps end,
    lines = function(state)
      local lines = native.growth_lines(state.handle, state.steps)
      return (state.from.is_set and geometry.replace(state.from, lines) or geometry.set(lines)):smooth()
    end,
  },
}

---The growth after this share of its steps.
---@param t number From 0 to 1.
---@return craze.Growth
function Growth:grown(t)
  local state = class.self(self)
  local steps = math.floor(check.progress(t, "t") * state.steps + 0.5)
  return class.new { handle = state.handle, from = state.from, steps = steps }
end

---@class craze.GrowthOptions: craze.Seeded
---@field from? craze.Shape The lines to grow, which lie inside `within` and do not cross. By default a small ring in each of its pieces.
---@field within? craze.Shape By default the canvas inside its margin.
---@field spacing? number|craze.Field The distance between neighbouring folds. By default a 50th of the size of `within`.
---@field steps? integer By default as many as it takes to fill `within`.

local OPTIONS = check.merge(random.OPTIONS, {
  from = check.later,
  within = check.later,
  spacing = field.or_number(check.positive),
  steps = check.whole(0, 10000000),
})

---Lengthens and folds lines until they fill an area, as coral and brains do. They never cross.
---@param options? craze.GrowthOptions
---@return craze.Growth
function growth.growth(options)
  local given = check.options(options, OPTIONS)
  local area = geometry.check(canvas.area(given.within, "within"), "within")
  local usual = geometry.size(area) / 50
  local spacing =
    field.per_place(given.spacing or usual, geometry.box(area) or { 0, 0, 1, 1 }, usual)
  local typical = type(spacing) == "table" and spacing[2] or spacing
  if typical <= 0 then
    check.fail "'spacing' must be above 0 in most of 'within'; add to the field"
  end
  local from = given.from and geometry.check(given.from, "from")
    or geometry.self(geometry.set(native.growth_rings(geometry.shapes(area), typical / 2)))
  local handle, steps = native.growth {
    from = geometry.shapes(from),
    within = geometry.shapes(area),
    spacing = spacing,
    steps = given.steps,
    seed = random.seed_for(given, "growth"),
  }
  return class.new { handle = handle, from = from, steps = steps }
end

return growth
