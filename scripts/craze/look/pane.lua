-- A broken pane. Each shard has tilted, so it shifts what lies behind and mirrors another part of
-- the sky. Each crack is a face through the glass, which is seen at a slant and catches the light.
local craze = require "craze"
local kit = require "craze.look.kit"

---The glass is crushed to white grains where it was struck.
---@param glass craze.Target
---@param shards craze.Set
---@param cut_out craze.Column?
---@param color craze.Color
---@param dice craze.Random
local function crush(glass, shards, cut_out, color, dice)
  local radius = shards:sort("reach")[math.ceil(#shards * 0.4)].reach
  local near = (1 - shards.reach / (radius * 1.7)):clamp(0, 1)
  local small = (1.3 - shards.area ^ 0.5 / (radius * 0.25)):clamp(0, 1)
  local opacity = (near ^ 2 * small * dice:column(shards) ^ 1.5 * 1.3):clamp(0, 0.9)
  glass:fill(shards, color, { opacity = opacity * (cut_out or 1) })
end

---One number for each shard stands for both ways that it leans. Until a shard is cut out it leans
---with the largest, so each part of the pane changes its tone once at most.
---@param shards craze.Set
---@param cut_out craze.Column?
---@param dice craze.Random
---@return craze.Field
local function lots_of(shards, cut_out, dice)
  local lots = dice:column(shards) * 2 - 1
  if cut_out then
    local unbroken = shards:with("lot", lots):sort(-shards.area)[1].lot
    lots = lots * cut_out + unbroken * (1 - cut_out)
  end
  return shards:field(lots):default(0)
end

---@param target craze.Target
---@param cracks craze.Cracks
---@param options craze.PaneLook
---@return craze.Target
return function(target, cracks, options)
  local color, light = craze.color(options.color or "#dff7f3"), options.light or -125
  local within, lines, dice = cracks.within, cracks.lines, craze.random "look"
  local whole = cracks.whole
  if whole.lines.empty then return target:layer { clip = within } end
  local size = math.max(within.width, within.height)
  local thickness = options.thickness or math.min(size / 170, kit.spacing(whole.lines) / 5)
  local has_shards, shards = pcall(function() return whole.shards end)
  local cut_out = has_shards and kit.cut_out(cracks) or nil

  local lot = craze.field.x() * 0
  if has_shards and #shards > 1 then lot = lots_of(shards, cut_out, dice) end
  local lean = (lot * 7) % 2 - 1
  local shift = options.shift or (1.5 * thickness)
  -- Nothing shifts at the frame, where it would pull in what lies beyond the picture.
  local push = (-within:distance() * 0.7):clamp(0, shift)
  local behind = target:layer { clip = within, warp = { lot * push, lean * push } }
  local glass = kit.layer(target, lines, "#444", { clip = within })

  local sky = craze.noise { scale = size / 1.3, octaves = 1, key = "look" } + 0.26 * lean
  glass:fill(
    within,
    craze.ramp {
      { 0.1, "#02101430" },
      { 0.45, color:alpha(0) },
      { 0.7, color:alpha(0.04) },
      { 1, color:alpha(0.18) },
    }(sky)
  )
  if lines.empty then return behind end

  -- The face shows on the side of the crack away from the eye, and is wider where it twists.
  local distance = lines:distance() / thickness
  local step = thickness / 50
  local out_x = (distance:translate(-step, 0) - distance) * 50
  local out_y = (distance:translate(0, -step) - distance) * 50
  local eye = craze.polar(1, light + 150)
  local facing = out_x * eye.x + out_y * eye.y
  local twist = kit.noise(9 * thickness, 2)
  local wide = (facing * 0.55 + 0.26 * twist + 0.06):clamp(0, 1.3)
  local across = distance / (wide + 0.01)
  -- Fine ribs run across the face: the noise is read at the nearest point of the crack.
  local gap = distance * (0.9 * thickness)
  local ripple = kit.noise(0.2 * thickness, 3):warp(gap * out_x, gap * out_y)
  local shine = kit.noise(6 * thickness, 2) + 0.9 * facing - 0.5 + 0.17 * ripple
  local face = craze.ramp {
    { 0, "#02100ec0" },
    { 0.3, color:mix("#0b4a44", 0.7):alpha(0.45) },
    { 0.55, color:mix("#2a9a8e", 0.35):alpha(0.5) },
    { 0.8, color:alpha(0.85) },
    { 1, "white" },
  }(0.48 + 0.24 * shine + 0.2 * across ^ 3)
  glass:stroke(
    lines,
    face:mix("transparent", (distance - wide):step(-0.03, 0.03)),
    { width = 2.7 * thickness }
  )

  local away, scale = craze.polar(0.05 * thickness, light + 180), options.scale or 1
  glass:stroke(lines:translate(-away), "#010806", kit.hairline(0.09 * thickness, 0.45, scale))
  local edge = kit.veil("white", (0.6 + 0.28 * twist + 0.12 * ripple):clamp(0.1, 1))
  glass:stroke(lines:translate(away), edge, kit.hairline(0.075 * thickness, 1, scale))
  if has_shards and #shards > 40 and pcall(function() return shards.reach end) then
    crush(glass, shards, cut_out, color:lighten(0.6), dice)
  end
  return behind
end
