-- Cracks like the streets of a city.
local check = require "craze.check"
local field = require "craze.field"
local model = require "craze.crack.model"
local native = require "craze.native"
local result = require "craze.crack.result"

local crack = {}

---@class craze.SubstrateOptions: craze.CrackOptions
---@field at? craze.Point|craze.Point[] Where it starts. By default at a few random places.
---@field size? number|craze.Field A typical block's width. By default a 45th of `within`.
---@field curve? number|boolean|craze.Field The share of cracks that curve. `true` is 0.3. Default 0.

local SUBSTRATE = check.merge(model.OPTIONS, {
  size = field.or_number(check.positive),
  curve = function(curve, name)
    if type(curve) == "boolean" then return curve and 0.3 or 0 end
    return field.or_number(check.share)(curve, name)
  end,
})

---Cracks that leave older ones at right angles and run until they meet another.
---@param options? craze.SubstrateOptions
---@return craze.Cracks
function crack.substrate(options)
  local spec = model.prepare(options, SUBSTRATE)
  if spec.at then model.place_starts(spec) end
  model.fit_size(spec, spec.size or spec.scale / 45, (spec.curve or 0) == 0 and 5.5 or 10)
  spec.curve = field.per_place(spec.curve or 0, spec.box, 0)
  spec.width = spec.width or math.min(spec.typical / 14, spec.scale / 400)
  return result.new(spec, native.crack_substrate(spec))
end

return crack
