-- A seam of gold, as in mended pottery: an uneven bead with a dusted skin, or one that is ground
-- flush and burnished.
local craze = require "craze"
local kit = require "craze.look.kit"

---Flat metal has no shading of its own. It shows by mirroring light and dark parts of the room.
---@param layer craze.Target
---@param seams craze.Shape
---@param unit number
---@param color craze.Color
---@param light number
local function burnish(layer, seams, unit, color, light)
  -- Growing and shrinking it fills the corners where seams meet, as lacquer does.
  local fused = seams:parts():merge():offset(0.9 * unit):offset(-0.9 * unit)
  local depth = -fused:distance() / unit + 0.035 * kit.noise(1.6 * unit, 3)
  local dust = kit.noise(0.14 * unit, 2)
  local mirrored = 0.56 + 0.16 * kit.noise(9 * unit, 3) + 0.075 * dust
  local metal =
    craze.ramp { color:mix("#3a2206", 0.8), color:mix("#8a5c14", 0.55), color, "#fff6d2" }
  local skin = metal(mirrored):mix("transparent", depth:step(0.03, -0.03))
  local height = depth:step(-0.3, 0.9) * 0.16 + 0.012 * kit.noise(1.1 * unit, 2) + 0.002 * dust
  layer:fill(
    fused:offset(0.2 * unit),
    craze.relief { height = height * unit, color = skin, metal = 0.7, light = light, shadows = 0 }
  )
end

---@param target craze.Target
---@param subject craze.Shape|craze.Cracks|any
---@param options craze.GoldLook
return function(target, subject, options)
  local color, light = craze.color(options.color or "#f5c667"), options.light or -125
  local cracks = getmetatable(subject) == "web of cracks" and subject
  local lines, width = cracks and cracks.lines or subject, options.width
  if lines.empty then return end
  local size = math.max(lines.width, lines.height)
  if not width and (cracks or not kit.has_area(lines)) then
    width = math.min(kit.spacing(lines) / 7, math.max(size / 90, 2.2 * (options.scale or 1)))
    width = math.max(width, cracks and cracks.width or 0)
  end
  -- All the lengths below are in units that make a seam 2.5 wide.
  local unit = width and width / 2.5 or math.min(size / 60, kit.spacing(lines) / 4)
  if options.flush then
    local seams = cracks and cracks.gaps:offset(math.max(0, width - cracks.width) / 2)
      or width and lines:outline(width)
      or lines
    local layer =
      kit.layer(target, lines, color:darken(0.2), { clip = cracks and cracks.within or nil })
    burnish(layer, seams, width and unit or options.scale or 1, color, light)
    return
  end
  local depth = kit.depth(lines, width) / unit
  if cracks then -- Narrow cracks take less gold.
    depth = (width * 0.62 - cracks.width * 0.62) / 2 / unit - cracks.gaps:distance() / unit
    depth = depth + cracks.width * 0.15 / unit
  end
  depth = depth + 0.085 * kit.noise(2.6 * unit, 4) + 0.17 * kit.noise(11 * unit, 2)

  local inward = 1 - (depth / 1.1):clamp(0, 1)
  local bead = (1.02 - inward ^ 2) ^ 0.5 * (0.42 + 0.07 * kit.noise(4.5 * unit, 2))
  local dust = kit.noise(0.17 * unit, 2)
  local worn = kit.noise(13 * unit, 3)
  local height = bead + (0.007 * kit.noise(0.9 * unit, 2) + 0.003 * dust) * (1 + 0.5 * worn)
  if not width then height = height + 0.3 * kit.noise(9 * unit, 2) end

  -- Lacquer shows at the foot of the bead, which is burnished in places.
  local lacquer = color:mix("#3a1a04", 0.5)
  local skin = craze.ramp {
    { 0, lacquer:alpha(0) },
    { 0.06, lacquer },
    { 0.25, color:mix("#7a4408", 0.4) },
    { 0.62, color },
    { 1, color:mix("#fff6d0", 0.7) },
  }(depth:step(-0.03, 0.12) * (0.62 + 0.07 * dust - 0.17 * worn):clamp(0.25, 1))
  local layer =
    kit.layer(target, lines, color:darken(0.2), { clip = cracks and cracks.within or nil })
  local away = craze.polar(0.16 * unit, light + 180)
  local shade = kit.veil("#140c0470", depth:step(-0.4, 0.2) ^ 2)
  kit.paint_near(layer:layer { translate = away }, lines, width, 1.1 * unit, shade)
  kit.paint_near(
    layer,
    lines,
    width,
    0.6 * unit,
    craze.relief {
      height = height * unit,
      color = skin,
      metal = 0.7,
      light = light,
      elevation = 42,
      shadows = 0,
    }
  )
end
