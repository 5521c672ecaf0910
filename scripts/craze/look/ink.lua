-- Ink from a dip pen: a line that swells with pressure, feathers into the paper, and runs thin.
local craze = require "craze"
local kit = require "craze.look.kit"

---@param target craze.Target
---@param lines craze.Shape
---@param options craze.LinedLook
return function(target, lines, options)
  local color, scale = craze.color(options.color or "#14151f"), options.scale or 1
  local size = math.max(lines.width, lines.height)
  local width = options.width or math.min(kit.spacing(lines) / 6, math.max(0.8 * scale, size / 500))
  local layer, tooth = kit.layer(target, lines, color), kit.tooth(scale)
  local drawn = kit.waver(lines, 0.2 * width, 15 * width)
  local pressure = (0.24 * kit.noise(11 * width, 3)):exp()
  local nib = width * pressure + math.min(0.045 * scale, 0.1 * width) * tooth

  -- Less pressure leaves less ink, which then skips the peaks of the tooth.
  local flow = kit.noise(9 * width, 2)
  local fibres = kit.noise(0.17 * scale, 2)
  local skipped = (0.6 * tooth + 0.4 * fibres - 0.45 * flow - 1.3 * pressure):step(0.35, 1)
  local density = (0.66 + 0.24 * pressure + 0.055 * flow - 0.025 * tooth):clamp(0, 0.98)
    * (1 - 0.85 * skipped)
  local feather = kit.veil(color, (0.1 + 0.16 * fibres):clamp(0, 1) * (1 - skipped))
  layer:stroke(drawn, feather, { width = nib + math.min(0.17 * scale, 0.4 * width) })
  layer:stroke(drawn, kit.veil(color, density), { width = nib })
end
