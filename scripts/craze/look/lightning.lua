-- A discharge: a white core in a glow, which is a wide haze under many faint strokes.
local craze = require "craze"

local COATS = 12

---@param target craze.Target
---@param cracks craze.Cracks
---@param options craze.LightningLook
return function(target, cracks, options)
  local color, core = craze.color(options.color or "#8f7dff"), craze.color(options.core or "white")
  local lines, glow = cracks.lines, options.glow or cracks.width * 22
  local power = (lines.thickness / cracks.width):clamp(0, 1)
  local sky = target:layer { clip = cracks.within }

  local strong = lines:filter(function(line) return line.thickness > cracks.width * 0.3 end)
  if glow > 0 and #strong > 0 then
    local far = strong
      :trim(0, (strong.thickness / cracks.width * 1.2):clamp(0, 1))
      :simplify(glow / 30)
      :distance()
      :abs() / glow
    local haze = 0.3 / (1 + far * 1.1) ^ 2 + 0.25 / (1 + far * 9) ^ 2
    sky:fill(cracks.within, craze.ramp { color:alpha(0), color }(haze))
  end
  for coat = COATS, 1, -1 do
    local spread = (coat / COATS) ^ 2
    sky:stroke(lines, color:mix(core, 0.35 * (1 - spread)), {
      width = lines.thickness * 1.5 + power * glow * 0.42 * spread,
      opacity = 0.018 + 0.1 * (1 - spread) ^ 6,
      taper = { 1, 0.6 },
    })
  end
  sky:fill(
    cracks.gaps,
    craze.ramp { color:mix(core, 0.25):alpha(0.65), color:mix(core, 0.7), core }(
      power,
      { range = { 0.08, 0.55 } }
    )
  )
end
