-- A labyrinth grows inside each shard of a struck disc.
local craze = require "craze"

local colors = craze.palette "lagoon"
local canvas = craze.canvas { size = { 200, 200 }, margin = 12, background = colors.paper }
local disc = craze.circle(canvas.center, 88)
local blow = { 120, 85 }
local cracks = craze.crack.impact { within = disc, at = blow, energy = 0.7, rays = 9, rings = 2 }
local shards = cracks.shards:offset(-0.8)

-- The folds are finest where it was struck.
local reach = craze.field.radial { center = blow, radius = 110 }
local coral = craze.growth { within = shards:merge(), spacing = 1.1 + 2.4 * reach }
local ink = craze.ramp { colors.accent, colors[1], colors.ink }

canvas:fill(shards, ink(reach))
canvas:animate(
  { seconds = 4 },
  function(target, t) target:fill(coral:grown(t ^ 2).lines, colors.paper) end
)
