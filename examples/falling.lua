-- A pane cracks, and its shards fall away with the view that each one held.
local craze = require "craze"

local canvas = craze.canvas { size = { 160, 200 }, background = "#14161c" }
local pane, blow = craze.rect(16, 16, 128, 150), craze.vec(92, 70)
local cracks = craze.crack.impact { within = pane, at = blow, energy = 0.62, rays = 13, rings = 3 }
local sky =
  craze.gradient { colors = { "#1f4e79", "#e98a5e", "#fbe3a8" }, from = { 0, 16 }, to = { 0, 125 } }
local hills = (craze.field.y() - 100 - 45 * craze.noise { scale = 70 }):region(
  0,
  nil,
  { within = pane }
)

local function draw_view(target)
  target:fill(pane, sky)
  target:fill(craze.circle({ 58, 104 }, 13), "#fff6dc")
  target:fill(hills, "#22304a")
end

-- The shards nearest the blow let go first.
local dice, shards = craze.random "fall", {}
for i, shard in ipairs(cracks.shards) do
  local push = (shard.centroid - blow):unit() * dice:float(0.1, 0.5)
  local waits = 24 + shard.reach * dice:float(0.6, 1.1)
  shards[i] = {
    shape = shard,
    waits = waits,
    at = craze.vec(0, 0),
    speed = push,
    turn = 0,
    spin = dice:normal(0, 0.8),
  }
end

canvas:simulate({ seconds = 2.4 }, function(target, _, n)
  if n <= 20 then
    draw_view(target)
    return target:stroke(cracks:grown(n / 20).lines, "#ffffffb0", { width = 0.3 })
  end
  for _, shard in ipairs(shards) do
    if n > shard.waits then
      shard.speed = shard.speed + { 0, 0.09 }
      shard.at, shard.turn = shard.at + shard.speed, shard.turn + shard.spin
    end
    local piece = target:layer {
      translate = shard.at,
      rotate = shard.turn,
      about = shard.shape.centroid,
      clip = shard.shape,
    }
    draw_view(piece)
    piece:stroke(shard.shape, "#ffffffb0", { width = 0.3 })
  end
end)
