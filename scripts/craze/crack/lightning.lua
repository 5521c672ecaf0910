-- Lightning.
local check = require "craze.check"
local geometry = require "craze.geometry"
local model = require "craze.crack.model"
local native = require "craze.native"
local result = require "craze.crack.result"
local vec = require "craze.vec"

local crack = {}

---@class craze.LightningOptions: craze.CrackOptions
---@field at? craze.Point|craze.Point[] Where it starts. By default the middle, or with `toward` the top.
---@field toward? craze.Point|craze.Shape What it strikes. Without this it spreads until it reaches the outline.
---@field along? craze.Shape A line for its main channel.
---@field eta? number At 1 it is a dense bush, and near 4 a single line. Default 1.6.

local LIGHTNING = check.merge(model.OPTIONS, {
  toward = function(target, name)
    if not geometry.of(target) then
      return native.polyline(vec.pack({ vec.check(target, name) }, name), false)
    end
    if target.empty then check.fail "'toward' is empty; give a point or a shape to strike" end
    return geometry.handle(target, name)
  end,
  along = geometry.handle,
  eta = check.between(0, 10),
})

---Dielectric breakdown: outward, toward a target, or with its main channel along a line.
---@param options? craze.LightningOptions
---@return craze.Cracks
function crack.lightning(options)
  local spec = model.prepare(options, LIGHTNING)
  if spec.along and (spec.toward or spec.at) then
    check.fail "lightning `along` a line starts and ends with it; leave out `at` and `toward`"
  end
  if spec.toward and not spec.is_sliver then
    local both = geometry.set(native.concatenate { spec.within, spec.toward })
    if geometry.size(geometry.self(both)) > 1000 * math.max(spec.scale, 1) then
      check.fail "'toward' reaches over 1,000 times the size of 'within' away; bring it nearer"
    end
  end
  spec.eta = spec.eta or 1.6
  -- A bushier discharge takes longer links, so that it crosses the area in as many.
  spec.link = spec.scale
    / math.min(260, 150 * math.max(0.4, spec.eta) ^ 0.8)
    * (spec.toward and 1.3 or 1)
  if spec.along then
    spec.link = math.max(spec.link, native.column_sum(native.measure(spec.along, "length")) / 1000)
  else
    local top = spec.toward and not spec.at and spec.shape:point(0.5, 0.01)
    spec.at = top and spec.shape:contains(top) and top or spec.at
    model.place_starts(spec)
  end
  spec.width = spec.width or spec.scale / 190
  return result.new(spec, native.crack_lightning(spec))
end

return crack
