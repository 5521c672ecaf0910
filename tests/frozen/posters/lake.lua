-- Dry Lake. Mud plates shrink toward the horizon, each with a maze of its own. One holds water.
local craze = require "craze"

local paper, deep, water = "#f3e6cf", "#3a1c12", "#1f9c9a"
local canvas = craze.canvas { size = "A2", margin = { 30, 30, 58, 30 }, background = paper }
local plate = craze.param("plate", 74, { min = 45, max = 110 })
local pool = craze.param("pool", craze.vec(250, 392), { doc = "The plate that holds water" })
local frame, horizon = canvas.inner, 176

-- The bed is laid out as seen from above, and then tilted away from the eye.
local foot, eye = frame:point(0.5, 1), 520
local x, y, fine = craze.field.x(), craze.field.y(), { step = 6 }
local shrink = eye / (eye + foot.y - y)
local tilt_x, tilt_y = (x - foot.x) * (shrink - 1), horizon + (foot.y - horizon) * shrink - y
local reach = 3600
local half = (frame.width / 2 + 30) * (eye + reach) / eye
local bed = craze.polygon {
  foot + { -215, 24 },
  foot + { -half, -reach },
  foot + { half, -reach },
  foot + { 215, 24 },
}
local plates = craze.crack.mud({ within = bed, size = plate, roughness = 0.55 }).shards

local view = canvas:layer { clip = frame }
local haze = craze.field.linear { from = { foot.x, horizon + 44 }, to = foot }
local sun = craze.vec(150, 168)
view:fill(
  frame,
  craze.ramp { "#fbeccb", { 0.3, "#f6d7a4" }, "#e9ae7c" }(
    craze.field.radial { center = sun, radius = 300 }
  )
)
view:fill(craze.circle(sun, 34), "#fff9ea")
for range, color in ipairs { "#e3a47c", "#d18b6b" } do
  local peaks = craze.noise { scale = 130, octaves = 5 }
    * (x - sun.x):abs():remap(0.25, 1, { range = { 0, 240 } })
  view:fill(
    craze.rect(0, horizon + 44, canvas.width, 60):warp(0, peaks * (range * 30 - 105), { step = 1 }),
    color
  )
end
view:fill(
  craze.rect(0, horizon + 44, canvas.width, 400),
  craze.ramp { "#f0cfa2", { 0.1, "#c4845a" }, { 0.35, "#6b3620" }, deep }(haze)
)

local clay = craze.ramp { "#f6dfb6", { 0.12, "#edc795" }, { 0.45, "#d99a63" }, "#b5623c" }
local slabs = plates:offset(-2.2):round(5)
local tops, wet = slabs:warp(tilt_x, tilt_y, fine), plates:warp(tilt_x, tilt_y, fine):at(pool)
local nearness = (tops.y - horizon) / (foot.y - horizon)
local tones = haze:sample(tops) * (0.8 + 0.35 * craze.random("look"):column(tops))
local colors = clay(tones, { range = { 0, 1 } })
local sides = tops:translate(0, 3 * nearness ^ 2)
view:fill(sides, colors)
view:fill(sides, deep, { opacity = (nearness * 0.5):clamp() })
view:fill(tops, colors)
if wet then view:fill(tops:get(wet.id), water) end

for i, slab in ipairs(slabs) do
  local near, dice = nearness[i] or 0, craze.random("look", slab.id)
  if near > 0.25 then
    local is_wet = wet and wet.id == slab.id
    local color = is_wet and craze.color(water) or colors[i]
    local maze = craze.maze {
      within = slab:offset(-1.5),
      cell = dice:float(5.5, 7.5),
      angle = dice:float(90),
      key = { "maze", slab.id },
    }
    local grooves = maze.ribbons:round(3):warp(tilt_x, tilt_y, fine)
    local cut = { width = 2.3 * near ^ 1.5, opacity = craze.phase(near, 0.24, 0.5) }
    view:stroke(grooves:translate(0, 0.6 * near), color:lighten(0.4), cut)
    view:stroke(grooves, is_wet and "#e6fbf2" or color:darken(0.3), cut)
  end
end

local base = frame:point(0, 1) + { 0, 26 }
canvas:fill(craze.text("DRY LAKE", { at = base, size = 12, weight = 300, tracking = 0.6 }), deep)
canvas:fill(
  craze.text(
    "SEED " .. craze.seed,
    { at = base + { frame.width, 0 }, align = "right", size = 3.8, weight = 600, tracking = 0.3 }
  ),
  water
)
