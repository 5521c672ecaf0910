-- Roots and Crown. An L-system tree stands on roots that begin as cracks, and settle into the
-- corridors of a maze.
local craze = require "craze"

local cream, sap, green, soil = "#f3ead3", "#b9b96a", craze.color "#4f6b3a", "#3a2a20"
local canvas = craze.canvas { size = "A2", margin = 32, bleed = 3, background = cream }
local cell = craze.param("cell", 4.2, { min = 3.5, max = 8, doc = "A corridor's width" })
local leaf = craze.param("leaf", 2.2, { min = 1.5, max = 4, doc = "Half a leaf's length" })
local foot, dice = craze.vec(210, 318), craze.random "growth"
local function wobble(scale, amount) return (craze.noise { scale = scale } - 0.5) * amount end

-- The tree, stretched to the page, gnarled, and leant until its crown is centred.
local tree = craze.fractal.lsystem {
  axiom = "F@.7F[++F[+++!A][-FA]][--F[---A][+F!A]]",
  rules = { A = { "F+F[++@.76!A][---@.72A]", "F[++++@.7A][@.9!A][----@.6!A]" } },
  heading = -90,
  angle = 10,
  iterations = 7,
}
tree = tree:scale { 325 / tree.width, 268 / tree.height }
tree = tree:translate(foot - tree[1]:along(0)):smooth()
local height = craze.field.linear { from = foot, to = foot - { 0, 268 } }
tree = tree:warp(wobble(45, 12) * (height * 3):clamp() + (foot.x - tree.center.x) * height, 0)

-- Leaves crowd round the twigs. A spray is lit on its upper left, and the darkest hang behind.
local near = tree:filter(function(branch) return branch.depth >= 7 end):distance()
local sprays = near:region(nil, 7, { within = canvas.page, step = 2 })
local spots = craze.scatter { within = sprays, spacing = near * 0.3 + leaf * 0.6 }
local leaves = craze.copies(craze.path("M-1 0 Q0 -0.85 1 0 Q0 0.85 -1 0 Z"):scale(leaf), spots)
local outward = craze.field.angle({ center = foot }):sample(leaves)
leaves = leaves:rotate(outward + (dice:column(leaves) - 0.5) * 120, "each")
local rim = near:sample(leaves:translate(-4, -7)):clamp(0, 9) * 0.04 + dice:column(leaves) * 0.3
leaves = leaves:with("tone", (height * 0.5 + wobble(55, 0.8)):sample(leaves) + rim):sort "tone"
local greens = craze.ramp { green:darken(0.4), green:darken(0.15), green, sap }
local back, front = leaves:slice(1, #leaves // 3), leaves:slice(#leaves // 3 + 1)
canvas:fill(back, greens(back.tone, { range = { 0, 1 } }))
canvas:stroke(tree, soil, { width = 24 * 0.585 ^ tree.depth, taper = { 1, 0.7, 0.54 } })
canvas:fill(front, greens(front.tone, { range = { 0, 1 } }))

-- The roots are cracks that fan out from the trunk.
local ground, starts = canvas.sheet:intersect(craze.rect(-9, foot.y, 440, 300)), {}
for i = 1, 9 do
  starts[i] = foot + { (i - 5) * 1.9, 0.1 }
end
local function grow(tip)
  local out = tip.at - foot + { 0, 5 }
  if out.length > 85 + out.y * 0.3 + dice:float(70) then return "stop" end
  local bend = (math.max(22, math.min(158, out.angle)) - tip.heading + 180) % 360 - 180
  local free = craze.phase(out.length, 10, 50)
  return { turn = bend + (dice:float(-32, 32) - bend * 0.7) * free, branch = dice:chance(free / 6) }
end
local walk = { within = ground, at = starts, count = 1, heading = 90, step = 3.5, decide = grow }
local roots = craze.crack.walk(walk).lines

-- The maze takes the soil that the roots leave, and is brightest where a root's tip feeds it.
local bowl = craze.ellipse(foot, 180, 222):intersect(ground:offset(-7))
local free = bowl:subtract(craze.circle(foot, 85)):subtract(roots:offset(cell * 0.6):merge())
local maze = craze.maze { within = bowl, mask = free, cell = cell, algorithm = "hunt_and_kill" }
local shallow = 1 - craze.field.radial { center = foot, radius = 215 }
local unrest = ((shallow - 0.28) * 3):clamp() * cell
local dx, dy, fed = wobble(13, 1.3) * unrest, wobble(13, 1.3) * unrest, {}
canvas:fill(ground, soil)
for _, root in ipairs(roots) do
  local tip, heading = root:along(1)
  local door, points = maze.cells:at(tip + craze.polar(cell * 1.2, heading)), root:points()
  points[#points + 1], fed[#fed + 1] = door and door.center, door
  local girth = 0.9 + 6.2 * shallow:sample(points[1]) ^ 4 * 0.8 ^ root.generation
  local taper = { girth, girth * 0.35 + 0.5, door and 1.1 or 0.15 }
  local line = craze.line(points):warp(dx, dy, { step = 1.5 })
  canvas:fill(line:outline(1, { taper = taper }):intersect(ground), cream)
end
local glow = 0.1 + 0.9 * 0.97 ^ maze:distances(craze.set(fed)):take(maze.passages.to)
local colors = craze.ramp { green, sap, cream }(glow, { range = { 0, 1 } })
canvas:stroke(maze.passages:warp(dx, dy), colors, { width = 0.55 + glow:default(0) * 0.6 })

local title = "ROOTS AND CROWN   ·   SEED " .. craze.seed
local style = { at = canvas.inner:point(0.5, 1), size = 5, tracking = 0.35, align = "center" }
canvas:fill(craze.text(title, style), cream)
