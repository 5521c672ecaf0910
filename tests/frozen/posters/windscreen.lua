-- Last Light. A stone has struck the windscreen on a mountain road at dusk.
local craze = require "craze"

local black, pale = "#04070b", "#d5e3ea"
local canvas = craze.canvas { size = { 700, 440 }, background = black }
local energy = craze.param("energy", 0.66, { min = 0.1, max = 1 })
local blow = craze.param("blow", craze.vec(440, 178))

local pane = craze.path("M84 34Q350 2 616 34L676 356Q350 384 24 356Z"):round(26)
local view, sun = canvas:layer { name = "view", clip = pane }, craze.vec(246, 252)

local sky = craze.ramp {
  "#ffd9a0",
  { 0.07, "#f39a55" },
  { 0.22, "#a56a68" },
  { 0.42, "#35566e" },
  { 0.7, "#12304a" },
  "#081524",
}
local height = (((craze.field.x() - sun.x) / 1150) ^ 2 + ((craze.field.y() - sun.y) / 270) ^ 2)
  ^ 0.5
view:fill(pane, sky(height + (craze.noise { scale = 260, warp = 0.4, octaves = 4 } - 0.5) * 0.05))

-- Three ranges, which part where the road runs out.
local valley = ((craze.field.x() - sun.x):abs() / 300):clamp(0, 1):ease() + 0.1
for i, color in ipairs { "#7b5560", "#3b3448", "#141c2b" } do
  local ridge = craze.noise { scale = 150, octaves = 6, roughness = 0.42 } * valley * (i * 17 - 84)
  view:fill(craze.rect(-20, sun.y + i * 2, 740, 300):warp(0, ridge, { step = 1 }), color)
end
view:fill(
  craze.rect(0, sun.y + 7, 700, 200),
  craze.gradient { from = sun, to = sun + { 0, 110 }, colors = { "#141c2b", "#070b12" } }
)

local horizon = sun + { 0, 7 }
local function stripe(left, right, far, near)
  local function at(x, depth) return horizon + craze.vec(x, 130) / depth end
  return craze.polygon { at(left, far), at(right, far), at(right, near), at(left, near) }
end
local sheen = craze.gradient {
  from = horizon,
  to = horizon + { 0, 110 },
  colors = { "#b0745a", { 0.25, "#4a4049" }, "#151a24" },
}
view:fill(stripe(-190, 330, 70, 1), sheen)
view:fill(
  craze.set { stripe(-176, -171, 70, 1), stripe(311, 316, 70, 1) },
  "#d8c7ae",
  { opacity = 0.5 }
)
for depth = 1.1, 16, 0.8 do
  view:fill(stripe(66, 72, depth + 0.35, depth), "#e2b25c", { opacity = 0.65 })
end

local glass = canvas:layer { name = "glass" }
local first = craze.crack.impact { within = pane, at = blow, energy = energy }
craze.look.glass(glass, first)
craze.look.glass(
  glass,
  craze.crack.impact { within = pane, at = { 150, 118 }, energy = 0.09, after = first }
)

-- The frit: a black band that breaks up into dots.
local car = canvas:layer { name = "car" }
car:stroke(pane, black, { width = 9 })
for row = 1, 5 do
  car:stroke(pane:offset(-3.6 - row * 1.9), black, { width = 2.3 - row * 0.36, dash = { 0, 2.6 } })
end
car:stroke(pane:offset(7), "#1a2530", { width = 0.7 })
local mirror = craze.path("M292 50H408L402 86H298Z"):round(13)
car:fill(mirror:offset(3):union(craze.rect(345, 10, 10, 45)), black)
car:fill(
  mirror,
  craze.gradient {
    from = { 0, 50 },
    to = { 0, 86 },
    colors = { "#101d30", { 0.62, "#34415c" }, { 0.63, "#0c111b" }, "#070a10" },
  }
)
for _, x in ipairs { 0, 255 } do
  car:stroke(
    craze.path("M96 352Q200 338 318 341"):translate(x, x / 90),
    black,
    { width = 4.5, taper = { 0.5, 1, 0.5 } }
  )
  car:stroke(craze.path("M205 343L110 378"):translate(x, x / 90), black, { width = 5 })
end

local type = canvas:layer { name = "type" }
type:fill(
  craze.text(
    "LAST LIGHT",
    { at = { 350, 408 }, align = "center", size = 13, weight = 200, tracking = 0.7 }
  ),
  pale
)
type:fill(
  craze.text(
    "LAMINATED GLASS · SEED " .. craze.seed,
    { at = { 350, 421 }, align = "center", size = 4, tracking = 0.35 }
  ),
  "#6f8594"
)
