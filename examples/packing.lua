-- Circles packed into the shards of a cracked disc.
local craze = require "craze"

local canvas = craze.canvas { size = { 200, 200 }, margin = 14, background = "#14202b" }
local shards = craze.crack.mud({ within = craze.circle(canvas.center, 86), size = 48 }).shards
local circles = craze.pack { within = shards:offset(-1.2), radius = { 0.5, 9 }, gap = 0.4 }
local shard = shards:field(craze.random():column(shards)):sample(circles)
local ink = craze.ramp { "#2a9d8f", "#e9dcb5", "#f4a261", "#e76f51" }
canvas:fill(circles, ink(shard + circles.radius / 50))
