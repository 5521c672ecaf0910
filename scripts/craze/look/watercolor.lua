-- A wash of watercolour: an uneven pool that dries with a dark edge, settles into the tooth, and
-- blooms where water ran back. Coats deepen and keep their hue.
local craze = require "craze"
local kit = require "craze.look.kit"

local DENSEST = 3

---The pigment passes its colour to the power of its density. Each stop is the clearest paint that
---does so, which also looks right with no paper under it.
---@param color craze.Color
---@return craze.Ramp
local function pigment(color)
  local stops = {}
  for i = 0, 16 do
    local share, passed = (i / 16) ^ 2, {}
    for k, channel in ipairs { color.r, color.g, color.b } do
      passed[k] = (0.14 + 0.86 * channel) ^ (share * DENSEST * color.a) -- No pigment stops it all.
    end
    local least = math.min(table.unpack(passed))
    local alpha = math.max(1 - least, 1e-9)
    stops[i + 1] = {
      share,
      craze.rgb(
        (passed[1] - least) / alpha,
        (passed[2] - least) / alpha,
        (passed[3] - least) / alpha,
        alpha
      ),
    }
  end
  return craze.ramp(stops)
end

---@param target craze.Target
---@param subject craze.Shape
---@param options craze.LinedLook
return function(target, subject, options)
  local color, width = craze.color(options.color or "#2f7fae"), options.width
  local scale, size = options.scale or 1, math.max(subject.width, subject.height)
  if not width and not kit.has_area(subject) then
    width = math.min(kit.spacing(subject) / 2.5, math.max(4 * scale, size / 60))
  end
  -- A small mark has a neater edge, and a large wash has wider clouds.
  local unit = math.min(scale, (width or size / 4) / 4)
  local cloud = math.max(24 * unit, size / 7)
  local tooth = kit.tooth(scale)
  local inward = kit.depth(subject, width) / unit + 0.36 * kit.noise(10 * unit, 5) + 0.055 * tooth

  local damp = kit.noise(cloud, 4)
  local edge = (1 - inward / 0.75):clamp(0, 1) ^ 3 * (0.8 + 0.25 * damp)
    + 0.22 * (1 - inward / 4.5):clamp(0, 1) ^ 3
  local backrun = kit.noise(cloud, 6) + 0.022 * tooth
  local bloom = 1
    + 0.3 * backrun:step(0.5, 0.85) ^ 3
    - 0.68 * backrun:step(0.8, 0.98)
    + 0.2 * backrun:step(1, 1.9)
  local settled = 1 - (0.55 * tooth + 0.8 * kit.noise(0.24 * scale, 2)) * (0.06 + 0.025 * damp)
  local density = 0.72
    * (0.33 * damp):exp()
    * (1 + edge)
    * bloom
    * settled
    * inward:step(-0.04, 0.04)
  local layer = kit.layer(target, subject, color, { blend = "multiply" })
  kit.paint_near(layer, subject, width, 1.1 * unit, pigment(color)(density / DENSEST))
end
