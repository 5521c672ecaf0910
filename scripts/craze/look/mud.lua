-- Dried clay: mottled plates with worn corners and lit rims, and walls that fall into the dark.
local craze = require "craze"

-- Beyond this many cracks, worn corners are too small to be worth their time.
local MOST_WORN = 4000

---@param target craze.Target
---@param cracks craze.Cracks
---@param options craze.MudLook
return function(target, cracks, options)
  local clay = craze.color(options.color or "#c9a276")
  local shadow = craze.color(options.shadow or clay:mix("#1c0c04", 0.93))
  local pale, damp = clay:mix("#fff6e0", 0.6), clay:mix("#5a2c10", 0.45)
  local within, plates = cracks.within, cracks.shards
  local ground, dice = target:layer { clip = within }, craze.random("crack", "look")
  local width = cracks.lines.thickness:mean() or cracks.width
  local size, away =
    math.sqrt(plates.area:mean() or 1), craze.polar(width, (options.light or -125) + 180)
  ---@param scale number
  ---@param octaves integer
  ---@return craze.Field
  local function noise(scale, octaves)
    return craze.noise {
      scale = math.max(scale, 1e-6),
      octaves = octaves,
      roughness = 0.65,
      key = { "crack", "look" },
    }
  end

  local dryness = noise(size * 6, 2):sample(plates) * 0.72 + dice:column(plates) * 0.28
  ground:fill(
    plates,
    craze.ramp { clay:mix(damp, 0.55), clay, clay:mix(pale, 0.5) }(
      dryness,
      { range = { 0.1, 0.9 } }
    )
  )
  ground:fill(
    within,
    craze.ramp { damp:alpha(0.3), clay:alpha(0), pale:alpha(0.3) }(noise(size * 0.7, 6))
  )

  local pores = craze.dots(
    craze.scatter {
      within = within,
      spacing = math.max(size / 9, math.sqrt(within.width * within.height) / 160),
      key = { "crack", "look" },
    },
    size / 70
  )
  pores = pores:scale(
    (dice:column(pores) * noise(size * 1.5, 2):sample(pores) * 1.9 - 0.45):clamp(0, 1),
    "each"
  )
  ground:fill(pores:translate(away * (size / width / 110)), pale, { opacity = 0.55 })
  ground:fill(pores, damp, { opacity = 0.6 })

  ground:fill(
    within,
    craze.grain { size = math.max(size / 170, 1e-6), amount = 0.13, key = { "crack", "look" } }
  )

  local gaps = cracks.gaps --[[@as craze.Shape]]
  if #cracks.gaps <= MOST_WORN then
    local chips = width * 0.17
    gaps = cracks.gaps:merge():offset(width * 0.55):offset(-width * 0.55)
    gaps = gaps:warp(
      noise(width * 1.8, 3):remap(-chips, chips),
      noise(width * 1.8, 3):remap(-chips, chips),
      { step = math.max(width / 3.5, size / 60) }
    )
  end

  -- Plates curl up as they dry, so the edge that faces the light is bright and the other is dim.
  for step = 1, 4 do
    ground:fill(gaps:translate(away * (step * 0.36)), pale, { opacity = 0.14 })
    ground:fill(gaps:translate(away * (step * -0.22)), damp, { opacity = 0.1 })
  end
  ground:fill(gaps:translate(away * 0.16), pale, { opacity = 0.8 })
  local depths = ground:layer { clip = gaps }
  depths:fill(within, damp:mix(shadow, 0.12))
  for step = 1, 4 do
    depths:fill(gaps:translate(away * (-0.06 - step * 0.15)), shadow, { opacity = step / 4 })
  end
  depths:stroke(
    cracks.lines:translate(away * -0.15),
    shadow,
    { width = cracks.lines.thickness * 0.42, opacity = 0.85 }
  )
end
