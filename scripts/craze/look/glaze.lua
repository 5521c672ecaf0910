-- Crazed glaze: a deep, uneven coat of glass, with stained hairlines and their faces seen within it.
local craze = require "craze"
local kit = require "craze.look.kit"

---@param target craze.Target
---@param cracks craze.Cracks
---@param options craze.MaterialLook
return function(target, cracks, options)
  local color, light = craze.color(options.color or "#84a999"), options.light or -125
  local within, lines = cracks.within, cracks.lines
  local size = math.max(within.width, within.height)
  -- All the lengths below are in units that make a plate about 5 wide.
  local spacing = lines.empty and size or kit.spacing(lines)
  local unit = math.min(spacing / 2.6, math.max(size / 160, options.scale or 1))
  local stain = color:mix("#33240f", 0.86)
  local layer = kit.layer(target, lines, stain, { clip = within })

  -- Where the coat is thick its colour is deep. Tiny bubbles cloud it.
  local bubbles = kit.noise(0.17 * unit)
  local thickness = 0.5
    + 0.15 * kit.noise(math.max(34 * unit, size / 4), 5)
    + 0.016 * kit.noise(1.3 * unit, 2)
    - 0.022 * bubbles
    - 0.16 * bubbles:step(1.5, 2.1)
  local deep = craze.oklch(color.lightness * 0.68, math.min(1, color.chroma * 1.05), color.hue + 8)
  local coat = craze.ramp { color:mix("#f1f3e2", 0.62), color, deep }(thickness)
  -- The surface swells and ripples, so that it mirrors the lamp in soft patches.
  local swell = craze.field.radial { center = within:point(0.6, 0.62), radius = size * 1.5 }
  local height = swell ^ 2 * (-0.62 * size) + 0.07 * unit * kit.noise(10 * unit, 3)
  layer:fill(
    within,
    craze.relief {
      height = height,
      color = coat,
      gloss = 0.8,
      light = light,
      elevation = 58,
      shadows = 0,
    }
  )

  -- Iron in the clay burns through as specks.
  local dice = craze.random "look"
  local count = math.floor(math.min(20000, within.width * within.height / (9 * unit) ^ 2)) + 1
  local corner = within:point(0, 0)
  local specks = craze.points(
    dice:column(count) * within.width + corner.x,
    dice:column(count) * within.height + corner.y
  )
  local radius = (dice:column(count) ^ 7 * 0.2 + 0.035) * unit
  layer:fill(craze.dots(specks, radius * 2.6), stain, { opacity = 0.07 })
  layer:fill(craze.dots(specks, radius), stain, { opacity = dice:column(count) * 0.5 + 0.25 })
  if lines.empty then return end

  -- Older cracks have had longer to take up a stain.
  lines = kit.waver(lines, 0.028 * unit, 2.4 * unit)
  local age = (lines.thickness / cracks.width):clamp(0, 1) * 0.55 + dice:column(lines) ^ 2 * 0.45
  local stained = (0.62 + 0.26 * kit.noise(7 * unit, 3)):clamp(0.15, 1)
  local away = craze.polar(unit, light + 180)
  local face = kit.veil("#fbfff6", (0.17 + 0.13 * kit.noise(3.2 * unit, 2)):clamp(0, 1))
  layer:stroke(lines:translate(away * 0.19), face, { width = 0.34 * unit })
  layer:stroke(lines:translate(away * -0.12), deep, { width = 0.26 * unit, opacity = 0.13 })
  local old = lines:with("age", age):filter(function(line) return line.age > 0.6 end)
  layer:stroke(old, stain:mix("#8a6420", 0.5), { width = 0.55 * unit, opacity = 0.06 })
  layer:stroke(
    lines,
    kit.veil(stain, stained),
    kit.hairline(((age * 5) // 1 * 0.024 + 0.04) * unit, 1, options.scale or 1)
  )
end
