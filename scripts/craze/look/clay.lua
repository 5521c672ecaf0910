-- Dry clay: gritty plates that curl up at their broken edges, over a damp floor.
local craze = require "craze"
local kit = require "craze.look.kit"

---@param target craze.Target
---@param cracks craze.Cracks
---@param options craze.MaterialLook
return function(target, cracks, options)
  local color, within = craze.color(options.color or "#b99c7e"), cracks.within
  local size = math.max(within.width, within.height)
  -- All the lengths below are in units that make a plate about 18 wide.
  local unit = math.min(cracks.lines.empty and size or kit.spacing(cracks.lines), size / 5) / 9.5
  local fine = math.min(unit, 1.3 * (options.scale or 1))
  local gaps = cracks.gaps:distance():default(size) / unit

  local lumps, grit = kit.noise(6.6 * unit, 4), kit.noise(0.24 * fine, 2)
  local chips, patches = kit.noise(2.6 * unit, 4), kit.noise(30 * unit, 3)
  local inward = gaps + 0.17 * chips + 0.03 * grit
  local plate, rim = inward:step(-0.6, 0.14), (1 - (inward + 0.3 * lumps) / 3.6):clamp(0, 1) ^ 3
  local crumbs = kit.noise(0.75 * fine, 2) + 0.22 * lumps + 0.2 * grit
  local crumb = crumbs:step(1.75, 2.2) - 1.3 * crumbs:step(-1.8, -2.25)
  local height = (
    plate * (2.2 + rim * (0.62 + 0.2 * patches))
    + 0.11 * lumps
    + (0.3 - 0.28 * plate) * chips
  )
      * unit
    + (0.0085 * grit + 0.005 * crumbs + 0.085 * crumb) * fine

  local dryness = 0.62 + 0.07 * patches + 0.025 * lumps + 0.13 * rim + 0.035 * grit + 0.14 * crumb
  local earth = craze.ramp {
    { 0, color:mix("#24120a", 0.8) },
    { 0.35, color:mix("#7a4a28", 0.42) },
    { 0.65, color },
    { 1, color:mix("#f3e6cf", 0.62) },
  }(dryness * (0.34 + 0.1 * chips):mix(1, inward:step(-0.5, 0.16)))
  kit.layer(target, cracks.lines, color:darken(0.5)):fill(
    within,
    craze.relief {
      height = height,
      color = earth,
      light = options.light,
      elevation = 36,
      shadows = 5 * unit,
    }
  )
end
