-- No Way Through. A disc is struck, its shards slip outward, and each holds a maze of its own.
local craze = require "craze"

local paper, ink, red = "#e9eff1", "#0e1a26", "#e0392b"
local canvas = craze.canvas { size = "A2", margin = { 40, 34, 60, 34 }, background = paper }
local slip =
  craze.param("slip", 0.075, { min = 0, max = 0.2, doc = "How far the shards have flown" })

local disc = craze.circle({ 216, 276 }, 168)
local blow = disc:point(0.36, 0.33)
local shards =
  craze.crack.impact({ within = disc, at = blow, energy = 0.95, rays = 15, rings = 3 }).shards

local dice = craze.random "look"
local flight = slip * (0.8 + 0.4 * dice:column(shards)) + 6 / (shards.reach + 4)
local pieces =
  shards:offset(-0.3):translate((shards.x - blow.x) * flight, (shards.y - blow.y) * flight)
local blues = craze.ramp { "#7fb5c4", "#2c6c8a", "#173a57", ink }
local tones = blues(pieces.reach / 190 + dice:column(pieces) * 0.45 - 0.1, { range = { 0, 1 } })

canvas:fill(pieces:translate(1, 1.6), ink, { opacity = 0.13 })
canvas:fill(pieces, tones)
local mazes = canvas:layer { name = "mazes" }
for _, piece in ipairs(pieces:filter(function(one) return one.area > 25 end)) do
  local cell = 1.1 + piece.reach / 85
  local maze = craze.maze {
    within = piece:offset(-cell * 0.1),
    cell = cell,
    angle = (piece.centroid - blow).angle,
    key = { "maze", piece.id },
  }
  mazes:stroke(maze.ribbons:round(cell / 2), paper, { width = cell * 0.3 })
end
canvas:fill(craze.circle(blow, 4.2), red)

local type = canvas:layer { name = "type" }
type:fill(
  craze.text(
    "No way through",
    { at = canvas.inner:point(0, 1) + { 0, 18 }, size = 17, weight = 700, tracking = -0.03 }
  ),
  ink
)
type:fill(
  craze.text(
    #shards .. " shards · seed " .. craze.seed,
    { at = canvas.inner:point(1, 1) + { 0, 18 }, size = 4.5, align = "right" }
  ),
  ink
)
