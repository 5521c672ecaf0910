-- Drying mud, and crazed glaze.
local check = require "craze.check"
local field = require "craze.field"
local model = require "craze.crack.model"
local native = require "craze.native"
local result = require "craze.crack.result"

local crack = {}

---@class craze.MudOptions: craze.CrackOptions
---@field size? number|craze.Field A typical plate's width. By default about a 13th of `within`, and slowly varying.
---@field roughness? number|craze.Field From 0, for glaze, to 1. Default 0.6.
---@field grain? number|craze.Field The heading along which plates are longer, as in wood or old paint.
---@field stretch? number How many times longer they are that way. Default 3 with `grain`.

local MUD = check.merge(model.OPTIONS, {
  size = field.or_number(check.positive),
  roughness = field.or_number(check.share),
  grain = field.or_number(check.number),
  stretch = check.between(1, 20),
})
MUD.at = nil

local SEGMENTS_PER_PLATE = 26

---Plates that divide in turn. Each crack meets the older ones squarely, and is narrower than they are.
---@param options? craze.MudOptions
---@return craze.Cracks
function crack.mud(options)
  local spec = model.prepare(options, MUD)
  local swell =
    field.wrap(native.field_noise { seed = spec.seed, scale = spec.scale * 0.8, octaves = 1 })
  spec.stretch = spec.stretch or spec.grain and 3 or 1
  model.fit_size(
    spec,
    spec.size or swell:remap(0.45, 1.6) * (spec.scale / 13),
    SEGMENTS_PER_PLATE * spec.stretch ^ 0.3
  )
  spec.roughness, spec.grain =
    field.per_place(spec.roughness or 0.6, spec.box, 0.6),
    field.per_place(spec.grain or 0, spec.box, 0)
  local roughness = type(spec.roughness) == "table" and spec.roughness[2] or spec.roughness
  spec.width = spec.width
    or spec.largest
      * (0.025 + 0.16 * math.max(0, math.min(1, roughness / 0.6)))
      / math.sqrt(spec.stretch)
  return result.new(spec, native.crack_mud(spec))
end

return crack
