-- Broken glass: tilted shards, hairlines with shadows, glints, and a crushed white centre.
local craze = require "craze"
local kit = require "craze.look.kit"

---Each shard has tilted a little, so some catch the sky and some go dark.
---@param pane craze.Target
---@param shards craze.Set With the column `cut_out`.
---@param largest number Shards of more area are still held flat by the frame.
---@param dice craze.Random
---@param pale craze.Color
---@param shadow craze.Color
local function tilt_shards(pane, shards, largest, dice, pale, shadow)
  for _, shard in ipairs(shards:sort(-shards.area):slice(1, 700)) do
    local lot, lean = dice:float(), craze.polar(math.sqrt(shard.area) * 0.9, dice:float(360))
    if shard.cut_out == 1 and lot < 0.5 and shard.area < largest and lean.length > 1e-6 then
      local tone = lot < 0.3 and pale:alpha(0.05 + lot * 0.75) or shadow:alpha(lot * 0.8)
      pane:fill(
        shard,
        craze.gradient {
          from = shard.centroid - lean,
          to = shard.centroid + lean,
          colors = { tone, tone:alpha(0) },
        }
      )
    end
  end
end

---@param pane craze.Target
---@param cracks craze.Cracks
---@param shards craze.Set With the column `cut_out`.
---@param radius number Half the cracks lie within it.
---@param dice craze.Random
---@param light craze.Color
---@param shadow craze.Color
local function crush(pane, cracks, shards, radius, dice, light, shadow)
  local near = (1 - shards.reach / (radius * 2.2)):clamp(0, 1)
  local small = (1.4 - shards.area ^ 0.5 / (radius * 0.22)):clamp(0, 1)
  local opacity = (near ^ 2.5 * small * dice:column(shards) ^ 1.3 * 1.35):clamp(0, 0.95)
  pane:fill(shards, light, { opacity = opacity * shards.cut_out })
  radius = math.min(radius, cracks.width * 45)
  for _, center in ipairs(cracks.at) do
    local flakes, specks = {}, {}
    for i = 1, 40 do
      local middle, corners =
        center + craze.polar(radius * 0.75 * dice:float() ^ 0.8, dice:float(360)), {}
      for k = 1, 4 do
        corners[k] = middle
          + craze.polar(radius * dice:float(0.03, 0.22), k * 90 + i * 37 + dice:float(60))
      end
      flakes[i] = craze.polygon(corners)
    end
    for i = 1, 600 do
      specks[i] = center + craze.polar(radius * math.abs(dice:normal(0, 0.7)), dice:float(360))
    end
    local dust = craze.dots(specks, dice:column(#specks) ^ 2 * cracks.width * 0.75)
    pane:fill(craze.set(flakes), light, { opacity = dice:column(#flakes) * 0.45 + 0.1 })
    pane:fill(dust:slice(1, 420), light, { opacity = 0.8 })
    pane:fill(dust:slice(421), shadow, { opacity = 0.55 })
  end
end

---@param target craze.Target
---@param cracks craze.Cracks
---@param options craze.GlassLook
return function(target, cracks, options)
  local light, tint = craze.color(options.color or "white"), craze.color(options.tint or "#9fe3e0")
  local shadow = craze.color(options.shadow or "#02070c")
  local pane, dice, width =
    target:layer { clip = cracks.within }, craze.random("crack", "look"), cracks.width
  local whole = cracks.whole
  local has_shards, shards = pcall(function() return whole.shards end)
  if has_shards then shards = shards:with("cut_out", kit.cut_out(cracks) or 1) end
  local tilted, radius = shards, nil
  if has_shards and #whole.lines > 0 and pcall(function() return shards.reach end) then
    -- The shards of an earlier blow have had their own look.
    local lines =
      whole.lines:with("reach", craze.dots(cracks.at, width):distance():abs():sample(whole.lines))
    radius = lines:sort("reach")[math.ceil(#lines * 0.45)].reach
    tilted = shards:filter(function(shard) return shard.reach < radius * 8 end)
  end
  local largest = radius and radius ^ 2 * 3 or cracks.within.bounds.area / 100
  if has_shards then tilt_shards(pane, tilted, largest, dice, light:mix(tint, 0.35), shadow) end

  -- The far edge of a deep crack shows through the thickness of the pane.
  local deep = cracks.lines:filter(function(line) return line.thickness > width * 0.55 end)
  local twist = { scale = width * 110, octaves = 2, key = { "crack", "look" } }
  local far = deep:warp(
    craze.noise(twist):remap(-1, 1) * width * 3.5,
    craze.noise(twist):remap(-1, 1) * width * 3.5
  )
  pane:stroke(far, tint, { width = deep.thickness * 2.8, taper = { 0.6, 1, 0 }, opacity = 0.16 })
  pane:stroke(far, tint, { width = deep.thickness * 0.4, taper = { 1, 0 }, opacity = 0.4 })

  local glints = cracks.glints
  pane:fill(cracks.gaps:translate(width * 0.6, width * 0.8), shadow, { opacity = 0.6 })
  pane:fill(
    cracks.gaps,
    light:mix(tint, 0.3),
    { opacity = 0.5 + (cracks.gaps.thickness / width * 0.3):clamp(0, 0.3) }
  )
  pane:fill(
    glints,
    craze.ramp { tint:alpha(0.25), light:mix(tint, 0.3):alpha(0.75), light }(
      glints.brightness,
      { range = { 0.3, 0.75 } }
    )
  )
  if radius and #cracks.lines > 40 then crush(pane, cracks, shards, radius, dice, light, shadow) end
end
