-- A soft pencil: graphite that catches on the peaks of the tooth, in a firm line over a first try.
local craze = require "craze"
local kit = require "craze.look.kit"

---@param target craze.Target
---@param lines craze.Shape
---@param options craze.LinedLook
return function(target, lines, options)
  local color, scale = craze.color(options.color or "#34343a"), options.scale or 1
  local size = math.max(lines.width, lines.height)
  local width = options.width or math.min(kit.spacing(lines) / 7, math.max(0.6 * scale, size / 600))
  local layer = kit.layer(target, lines, color)
  local peaks = 0.45 * kit.tooth(scale) + 0.85 * kit.noise(0.19 * scale, 2)

  ---@param line craze.Shape
  ---@param share number Of the width.
  ---@param pressure craze.Field|number
  local function pass(line, share, pressure)
    local graphite = (pressure * (1 + 0.42 * peaks) + 0.05 * peaks):clamp(0, 0.95)
    layer:stroke(line, kit.veil(color, graphite), { width = width * share })
  end
  local pressure = (0.33 * kit.noise(22 * width, 3)):exp()
  local firm = kit.waver(lines, 0.16 * width, 20 * width)
  pass(
    kit.waver(lines, 0.62 * width, 30 * width),
    0.62,
    0.2 * (0.6 * kit.noise(25 * width, 2)):exp()
  )
  pass(firm, 1.25, 0.2 * pressure)
  pass(firm, 0.68, 0.46 * pressure)
end
