-- Dry Storm. Lightning over a lake bed, whose cracks recede to the horizon and catch its light.
local craze = require "craze"

local canvas = craze.canvas { size = "A2", margin = { 26, 26, 56, 26 }, background = "#efe9df" }
local horizon = craze.param("horizon", 372, { min = 250, max = 450 })
local frame = canvas.inner

local picture = canvas:layer { name = "picture", clip = frame }

local sky = frame:intersect(craze.rect(0, 0, 420, horizon))
local bolt = craze.crack.lightning {
  within = frame:intersect(craze.rect(0, 0, 420, horizon + 11)),
  at = frame:point(0.42, 0),
  toward = craze.rect(0, horizon + 9, 420, 1),
  eta = 1.4,
  width = 2.2,
}
local main = bolt.lines:sort(-bolt.lines.thickness)[1]
local strike = main:along(1)
local clouds = craze.noise { scale = 120, octaves = 7, warp = 0.25, roughness = 0.55 }
local lit = 1 / (1 + main:simplify(3):distance() / 110) ^ 1.5
local low = craze.field.linear { from = { 0, horizon - 170 }, to = { 0, horizon } }
local night = craze.ramp { "#06060f", "#15142e", "#3a3263", "#8a74a8", "#e8c9c9" }
picture:fill(
  sky,
  night(clouds ^ 1.5 * lit * (1 - low) * 1.25 + low ^ 3 * (0.2 + lit * 0.55) + 0.04)
)
local hills = craze.noise { scale = 90, octaves = 6 } ^ 2 * -15
picture:fill(craze.rect(0, horizon, 420, 30):warp(0, hills), "#14122a")

-- The lake bed is cracked flat, as the wedge that the eye takes in, and then seen in perspective.
local depth = frame:point(0, 1).y - horizon + 6
local wedge = craze.polygon { { -200, 300 }, { 200, 300 }, { 2400, 3600 }, { -2400, 3600 } }
local bed = craze.crack.mud { within = wedge, size = craze.field.y() * 0.016 + 52, width = 12 }
local function seen(point)
  return craze.vec(210 + point.x * 300 / point.y, horizon - 16 + (depth + 16) * 300 / point.y)
end
local plates, gaps = bed.shards:warp(seen), bed.gaps:warp(seen)

local flash = 1
  / (1 + (((craze.field.x() - strike.x) / 150) ^ 2 + ((craze.field.y() - strike.y) / 62) ^ 2))
    ^ 0.75
local clay = craze.ramp { "#120e1c", "#3d2f45", "#8d6c74", "#d9b8ae", "#fff1e8" }
local ground = picture:layer { clip = craze.rect(0, horizon, 420, 300) }
ground:fill(frame, clay(flash * (0.72 + craze.noise { scale = 14, octaves = 5 } * 0.3)))
ground:fill(plates, "#0c0916", { opacity = craze.random("look"):column(plates) * 0.22 })
ground:fill(gaps:translate(0, 0.45), clay(flash * 0.9 + 0.3))
ground:fill(gaps, clay(flash * 0.3 - 0.03))

craze.look.lightning(picture, bolt, { color = "#a795ff" })
picture:fill(
  craze.ellipse(strike, 26, 2.5),
  craze.gradient { center = strike, radius = 26, colors = { "#ffffffcc", "#d9ccff00" } }
)
picture:fill(frame, craze.grain { amount = 0.07 })

local type, foot = canvas:layer { name = "type" }, frame:point(0, 1) + { 0, 27 }
type:fill(
  craze.text("DRY STORM", { at = foot, size = 12, weight = 300, tracking = 0.6 }),
  "#1d1830"
)
type:fill(
  craze.text(
    "SEED " .. craze.seed,
    { at = foot + { frame.width, 0 }, size = 3.6, align = "right", tracking = 0.25 }
  ),
  "#1d1830"
)
