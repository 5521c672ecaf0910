-- Struck glass.
local check = require "craze.check"
local model = require "craze.crack.model"
local native = require "craze.native"
local result = require "craze.crack.result"

local crack = {}

---@class craze.ImpactOptions: craze.CrackOptions
---@field at? craze.Point|craze.Point[] Where it is struck, in turn. By default the middle.
---@field energy? number From 0, a stone chip, to 1, a shattered pane. Default 0.6.
---@field rays? integer How many cracks leave the centre. By default from 5 to 44, by `energy`.
---@field rings? integer How many bands of arcs cross them. By default from 1 to 6, by `energy`.
---@field light? number The heading toward the light, for `glints`. Default -125, the upper left.

local IMPACT = check.merge(model.OPTIONS, {
  energy = check.share,
  rays = check.whole(0, 2000),
  rings = check.whole(0, 200),
  light = check.number,
})

---Struck glass. Its lines have `radial` (0 or 1), and its shards `reach`, the distance from the blow.
---@param options? craze.ImpactOptions
---@return craze.Cracks
function crack.impact(options)
  local spec = model.prepare(options, IMPACT)
  model.place_starts(spec)
  spec.energy, spec.is_impact = spec.energy or 0.6, true
  spec.size = spec.scale * (0.09 + 1.18 * spec.energy)
  -- The count of radial cracks goes as the square root of the blow's speed.
  spec.rays = spec.rays or math.max(5, math.floor(44 * math.sqrt(spec.energy)))
  spec.rings = spec.rings or math.floor(1.5 + 5 * spec.energy)
  spec.width = spec.width or (spec.scale + spec.size) / 1300
  return result.new(spec, native.crack_impact(spec))
end

return crack
