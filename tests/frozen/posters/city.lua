-- Substrate City. Streets crack outward from an old town on a river.
-- The largest blocks are hedge mazes.
local craze = require "craze"

local paper, ink, hedge = "#f5efe2", "#2b2f36", "#3f6b4a"
local canvas = craze.canvas { size = "A2", margin = { 30, 30, 58, 30 }, background = paper }
local block =
  craze.param("block", 3.4, { min = 2.5, max = 7, doc = "A block's width in the old town" })
local gardens = craze.param("gardens", 9, { min = 0, max = 20, step = 1 })
local frame, dice = canvas.inner, craze.random "look"
local town = frame:point(0.58, 0.62)

local river = craze.path "M0 300C90 250 120 400 200 345S300 270 330 380 380 500 430 470"
river =
  river:warp(0, (craze.noise { scale = 120 } - 0.5) * 40):outline(17, { taper = { 0.45, 1.3 } })

local remote = craze.field.radial { center = town, radius = 330 }
  + (craze.noise { scale = 110 } - 0.5) * 0.45
local streets = craze.crack.substrate {
  within = frame:subtract(river),
  size = (remote:clamp(0, 1) ^ 1.8):remap(block, block * 9),
  curve = 0.16,
}

-- The city thins out, block by block, and leaves the north bare.
local blocks =
  streets.shards:with("remote", remote:sample(streets.shards) + dice:column(streets.shards) * 0.22)
blocks = blocks:filter(function(one) return one.remote < 0.86 end)
local built = blocks:merge()

canvas:fill(river:intersect(frame), "#8fb1bd")
canvas:layer({ clip = built }):fill(
  frame,
  streets:wash {
    width = 17,
    colors = { "#d9a441", "#d9a441", "#5b7083", "#c8663c", "#e5c27a" },
    opacity = 0.85,
  }
)
canvas:stroke(streets.lines, ink, { width = 0.15, opacity = 0.22 })
canvas:stroke(blocks, ink, { width = 0.22 })

local inland = blocks:filter(
  function(one) return one.remote < 0.75 and one.area > one.length ^ 2 / 22 end
)
for _, garden in ipairs(inland:sort(-inland.area):slice(1, gardens)) do
  local corners = garden:simplify(0.5):points()
  local maze = craze.maze {
    within = garden:offset(-1),
    cell = 2.2,
    angle = (corners[2] - corners[1]).angle,
    edge = "clip",
    doors = true,
    key = { "maze", garden.id },
  }
  canvas:fill(garden:offset(-0.3), "#dfe5c6")
  canvas:stroke(maze.walls, hedge, { width = 1 })
end

local base = frame:point(0, 1) + { 0, 26 }
canvas:fill(
  craze.text("Substrate City", { at = base, size = 14, weight = 600, tracking = -0.02 }),
  ink
)
canvas:fill(
  craze.text(
    #blocks .. " blocks · seed " .. craze.seed,
    { at = base + { frame.width, 0 }, align = "right", size = 4.2 }
  ),
  hedge
)
