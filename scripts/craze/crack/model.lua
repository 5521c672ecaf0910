-- The options that all crack models share.
local canvas = require "craze.canvas"
local check = require "craze.check"
local column = require "craze.column"
local field = require "craze.field"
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
  at = check.later,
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
  spec.area = native.column_get(native.measure(native.merged(spec.within), "area"), 1)
  spec.is_sliver = spec.area <= 1e-7 * math.max(width, height) ^ 2
  if spec.is_sliver then spec.within = native.emptied(spec.within) end
  spec.scale = math.max(math.sqrt(width * 1.0 * height), math.max(width, height) / 4, 1e-9)
  -- No error, for one `width` may serve shards of every size. Any wider would cover no more of them.
  if spec.width and not spec.is_sliver then spec.width = math.min(spec.width, 10 * spec.scale) end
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

---Sets `size` for the engine, with its `typical` and `largest` values. One that would pass the
---budget is made coarser, since half a pattern is of no use.
---@param spec table
---@param size number|craze.Field
---@param cost number The segments for each piece.
function model.fit_size(spec, size, cost)
  local sizes = field.wrap(field.handle(size, "size"))
  local samples = column.wrap(native.field_survey(field.self(sizes).handle, spec.box, 48))
  if (samples:max() or 1) <= 0 and not spec.is_sliver then
    check.fail "'size' is nowhere above 0; remap the field, as in noise:remap(5, 30)"
  end
  local least = spec.scale / 3000
  while spec.area * cost * ((samples:clamp(least) ^ -2):mean() or 0) > math.max(spec.budget, 1) do
    least, spec.coarsened = least * 1.05, true
  end
  if spec.coarsened then
    native.warn(
      string.format(
        "that 'size' would pass the budget of %d segments, so it is at least %.3g; make it larger, or raise 'budget'",
        spec.budget,
        least
      )
    )
  end
  sizes = sizes:clamp(least, 1e12)
  local typical, largest = field.quantiles(field.self(sizes).handle, spec.box, 0.5, 0.9)
  spec.typical, spec.largest = typical or spec.scale / 10, largest or spec.scale / 10
  spec.size = field.of(size) and { field.self(sizes).handle, spec.typical } or spec.typical
end

return model
