-- Cotton paper: a felted tooth under a low light, a cloudy pulp, and stray fibres.
local craze = require "craze"
local kit = require "craze.look.kit"

---@param target craze.Target
---@param area craze.Shape
---@param options craze.MaterialLook
return function(target, area, options)
  local color, unit = craze.color(options.color or "#f3eee2"), options.scale or 1
  local layer = target:layer { plot = "warn", clip = area }
  local pulp = 0.5 + 0.17 * kit.noise(11 * unit, 4)
  local height = (0.0095 * kit.tooth(unit) + 0.0024 * kit.noise(0.16 * unit)) * unit
  layer:fill(
    area.bounds,
    craze.relief {
      height = height,
      color = craze.ramp { color:darken(0.014), color:lighten(0.14 * color.lightness ^ 3) }(pulp),
      light = options.light,
      elevation = 36,
      shadows = 0,
    }
  )

  local dice, fibres = craze.random "look", {}
  for i = 1, math.floor(math.min(4000, area.width * area.height / (9 * unit) ^ 2)) do
    local radius, from = dice:float(0.5, 3) * unit, dice:float(360)
    local sweep = math.deg(dice:float(0.5, 2.2) * unit / radius)
    fibres[i] = craze.arc(area:point(dice:float(), dice:float()), radius, from, from + sweep)
  end
  local strength = dice:column(#fibres) ^ 4 * 0.2 + 0.04
  layer:stroke(
    craze.set(fibres),
    color:mix("#4a3a22", 0.8),
    kit.hairline(0.045 * unit, strength, unit)
  )
end
