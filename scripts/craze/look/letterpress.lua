-- Type pressed into soft paper: a sloping wall round each mark, and a thin, salty film of ink.
-- The walls only lighten and darken what is there, so it suits any paper.
local craze = require "craze"
local kit = require "craze.look.kit"

---@param target craze.Target
---@param subject craze.Shape
---@param options craze.LinedLook
return function(target, subject, options)
  local color, width = craze.color(options.color or "#1f4a7c"), options.width
  local unit = options.scale or 1
  if not width and not kit.has_area(subject) then
    width = math.min(kit.spacing(subject) / 3.5, math.max(1.6 * unit, kit.spacing(subject) / 40))
  end
  local layer = kit.layer(target, subject, color)
  local tooth, inward = kit.tooth(unit), kit.depth(subject, width) / unit
  local toward = craze.polar(0.17 * unit, options.light or -125)
  local nearer = inward:translate(-toward)

  -- The paper sinks where the light comes from lower ground, and the other wall lies in shadow.
  local rough = inward + 0.03 * tooth
  local rise = (rough / 0.75 + 0.92):clamp(0, 1) ^ 2.5
    - ((nearer + 0.03 * tooth) / 0.75 + 0.92):clamp(0, 1) ^ 2.5
  local walls = craze.ramp {
    { 0, "#fffffcf0" },
    { 0.5, "#fffffc00" },
    { 0.5, "#1c181400" },
    { 1, "#241a0e88" },
  }(0.5 + rise * (1.3 + 0.2 * tooth))

  -- The ink is squeezed toward the edge of the type, and misses the deepest pits of the tooth.
  local speckle = kit.noise(0.2 * unit, 2)
  local starved = kit.noise(9 * unit, 3)
  local pits = (0.42 * speckle - 0.72 * tooth + 0.16 * starved):step(1.15, 2.6)
    * inward:step(0.05, 0.3)
  local film = 0.91
    - 0.024 * starved
    - 0.028 * speckle
    + 0.03 * tooth
    + 0.07 * inward:step(0.22, 0.04)
  local ink = kit.veil(
    color,
    film * (1 - 0.8 * pits) * (inward + 0.022 * speckle + 0.014 * tooth):step(-0.06, 0.05)
  )
  if width then
    layer:stroke(subject, ink, { width = width + 0.1 * unit })
  else
    layer:fill(subject:offset(0.05 * unit), ink)
  end
  local lit = walls:mix("transparent", rise:step(0, -0.02) * inward:step(-0.08, 0.02) * 0.85)
  kit.paint_near(layer, subject, width, 0.9 * unit, lit)
end
