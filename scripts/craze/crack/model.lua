-- The options that all crack models share.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local random = require "craze.random"
local result = require "craze.crack.result"
local vec = require "craze.vec"

local model = {}

---@class craze.CrackOptions: craze.Seeded
---@field within? craze.Shape By default the canvas inside its margin.
---@field width? number Of the widest crack.
---@field budget? integer The most segments. Default 1,000,000.
---@field after? craze.Cracks|craze.Shape What was there before: these cracks stop at it.

model.OPTIONS = check.merge(random.OPTIONS, {
  within = check.later,
  width = check.positive,
  budget = check.whole(0, 1000000000),
  after = result.obstacles,
})

---Checks a model's options, and adds `box` and `scale`, the size that its defaults follow.
---@param options any
---@param checks table<string, craze.Check>
---@return table
function model.prepare(options, checks)
  local spec = check.options(options, checks)
  spec.shape = canvas.area(spec.within, "within")
  local within = geometry.check(spec.shape, "within")
  spec.within, spec.box = geometry.shapes(within), geometry.box(within) or { 0, 0, 0, 0 }
  local width, height = spec.box[3] - spec.box[1], spec.box[4] - spec.box[2]
  spec.is_sliver = native.column_get(native.measure(native.merged(spec.within), "area"), 1)
    <= 1e-7 * math.max(width, height) ^ 2
  spec.scale = math.max(math.sqrt(width * 1.0 * height), math.max(width, height) / 4, 1e-9)
  spec.budget, spec.seed = spec.budget or 1000000, random.seed_for(spec, "crack")
  spec.starts = native.column({}, 0)
  return spec
end

---Sets `starts` from the option `at`: a point, a list of points, or by default the middle.
---@param spec table
function model.place_starts(spec)
  local at = spec.at
  local starts = at ~= nil and vec.pack(vec.is_list(at) and at or { vec.check(at, "at") }, "at")
  if spec.is_sliver then return end
  local middle = spec.shape.center
  starts = starts
    or vec.pack({
      spec.shape:contains(middle) and middle or { native.inside_point(native.merged(spec.within)) },
    }, "at")
  for i = 1, native.column_count(starts), 2 do
    local x, y = native.column_get(starts, i), native.column_get(starts, i + 1)
    if not native.item_at(spec.within, { x, y }) then
      check.fail(
        "the cracks start at (%g, %g), which is outside 'within'; move 'at' inside it",
        x,
        y
      )
    end
  end
  spec.starts = starts
end

return model
