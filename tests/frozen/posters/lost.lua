-- LOST. Heavy letters made of maze. Cracks break them, and the way out, into ever smaller shards.
local craze = require "craze"

local paper, ink, orange = "#f2eadb", "#16161d", "#ff5a1f"
local canvas = craze.canvas { size = "A2", margin = { 38, 38, 40, 38 }, background = paper }
local cell = craze.param("cell", 5.4, { min = 4, max = 9, doc = "A corridor's width" })
local ruin = craze.param("ruin", 0.5, { min = 0, max = 1, doc = "How far the decay has climbed" })
local fall = craze.param("fall", 1, { min = 0, max = 1, doc = "How far the dust drops" })

-- L and T are drawn on the maze's grid, so that their sides are walls. O and S stretch to match.
local function snap(length) return math.floor(length / cell + 0.5) * cell end
local w, h, stem, gap = snap(165), snap(186), snap(64), snap(10)
local left, top = canvas.center.x - w - gap / 2, 38
local right, low = left + w + gap, top + h + gap
local function glyph(letter, x, y)
  local shape = craze.text(letter, { size = 250, weight = 900 }):merge()
  shape = shape:offset(4, { join = "miter" })
  shape = shape:scale { w / shape.width, (h + 4) / shape.height }
  return shape:translate(craze.vec(x, y - 2) - shape:point(0, 0))
end
local letters = {
  craze.rect(left, top, stem, h):union(craze.rect(left, top + h - stem, w, stem)),
  glyph("O", right, top),
  glyph("S", left, low),
  craze.rect(right, low, w, stem):union(craze.rect(right + snap((w - stem) / 2), low, stem, h)),
}

-- One slow field, from 0 (sound) to 1 (dust), sizes the shards and loosens them.
local front = craze.vec(190, 215 - 200 * ruin)
local slope = craze.field.linear { from = front, to = front + { 70, 315 } }
local decay = (slope * (0.85 + craze.noise { scale = 70 } * 0.3)):clamp()
local size = 150 * 0.011 ^ (decay ^ 1.4)
local floor = canvas.inner:point(0, 1).y - 16
local dice = craze.random "fall"

for _, letter in ipairs(letters) do
  local maze = craze.maze {
    within = letter,
    cell = cell,
    edge = "clip",
    algorithm = "growing_tree",
    center = { left + cell / 2, top + cell / 2 },
  }
  local walls = maze.walls:intersect(letter:offset(-1.5)):outline(cell * 0.14, { cap = "square" })
  local body = letter:subtract(walls:merge())
  local route = maze:solve():round(cell / 2):outline(cell * 0.42):intersect(letter)
  local cracks = craze.crack.mud { within = letter, size = size, roughness = 0.3 }
  for _, shard in ipairs(cracks.shards) do
    local at = shard.centroid
    local d = decay:sample(at)
    local loose = craze.phase(d, 0.5, 1) ^ 3
    local drop = fall * (floor - at.y) * loose * dice:float() ^ (2.2 * loose)
    local spin, drift = dice:normal(0, 70 * loose), dice:normal(0, drop * 0.1)
    local piece = canvas:layer { about = at, rotate = spin, translate = { drift, drop } }
    local chip = shard:offset(-2.2 * d * (1 - d) * craze.phase(d, 0.12, 0.4))
    local ember = dice:chance(craze.phase(d, 0.85, 1) * 0.45)
    piece:fill(chip:intersect(body):subtract(route), ember and orange or ink)
    piece:fill(chip:intersect(route), orange)
  end
end

local function caption(text, y, em, color)
  canvas:fill(
    craze.text(text, { at = { left, y }, size = em, weight = 800, tracking = 0.3 }),
    color
  )
end
caption("LOST", floor + 8, 8, ink)
caption("SEED " .. craze.seed, floor + 16, 4.5, orange)
