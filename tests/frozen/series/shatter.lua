-- No Way Through. A maze is cut in a slab, and its one way is picked out in colour. Then the slab
-- is struck. The pieces fly apart, and take the way with them.
local craze = require "craze"

-- The slab's face, the stone within it, the floor, and the way.
local STONES = {
  plaster = { "#efe9dc", "#cfc5b0", "#272b30", "#d9321c" },
  sandstone = { "#e2cba6", "#e8d5b4", "#29262a", "#17569c" },
  terracotta = { "#c96f45", "#eab48c", "#23272e", "#f6eedd" },
  marble = { "#e9e7e2", "#c3c3c2", "#132344", "#d99a22" },
  chalk = { "#ece6da", "#cbc2b0", "#7c1f14", "#15161c" },
  slate = { "#39404a", "#8b939b", "#f0ebe0", "#ee4a26" },
}
local GRIDS = { round = "polar", square = "square", honeycomb = "hex" }
-- The slab's place on the page, and its radius as a share of the short side.
local LAYOUTS =
  { whole = { 0.5, 0.48, 0.4 }, close = { 0.64, 0.66, 0.52 }, corner = { 0.24, 0.24, 0.66 } }
local face, core, floor, accent = table.unpack(craze.trait("stone", { choices = STONES }))
local grid = craze.trait("slab", { choices = GRIDS, weights = { round = 2, honeycomb = 0.6 } })
local layout = craze.trait("layout", { choices = LAYOUTS, weights = { whole = 0.3, close = 2 } })
local rings = craze.trait("rings", { min = 18, max = 30, step = 4 })
local force = craze.trait("force", { min = 1, max = 1.8, step = 0.4 })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = floor }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end
local function either(share) return dice:chance(0.5) and share or 1 - share end
local center, radius = canvas.page:point(either(layout[1]), either(layout[2])), layout[3] * short
local angle, cell = dice:float(-25, 25), math.min(radius / rings, short / 48)

local corners = {}
for i = 1, grid == "hex" and 6 or 4 do
  corners[i] = center
    + (
      grid == "hex" and craze.polar(radius * 1.08, angle + i * 60)
      or craze.polar(radius * 1.25, angle + 45 + i * 90)
    )
end
local slab = grid == "polar" and craze.circle(center, radius) or craze.polygon(corners)
local blow = center:mix(canvas.center, 0.7)
  + craze.polar(radius * dice:float(0.15, 0.4), dice:float(360))
if not slab:scale(0.85):intersect(canvas.page:scale(0.8)):contains(blow) then
  craze.reject "the blow lands at an edge"
end

-- The blow comes at a slant. Behind it the pieces are large, and ahead they fly far.
local slant = (blow - center):unit()

local maze = craze.maze {
  within = slab:offset(-cell * 0.4),
  grid = grid,
  cell = cell,
  center = center,
  angle = angle,
  from = blow,
  to = center - slant:rotate(25) * radius * 0.75,
  algorithm = "growing_tree",
  newest = 0.985,
  braid = 0.3,
}
local grooves = maze.ribbons:round(cell * 0.3):distance() / cell
local way = maze:solve():round(cell * 0.3):distance() / cell

-- Small pieces fly farthest, and spin.
local behind = (craze.field.angle { center = blow } - slant.angle):cos():step(0.3, -0.8)
local size = radius
  * (0.03 + craze.field.radial { center = blow, radius = radius * 1.5 } ^ 1.2)
  * (noise(radius * 0.7) * 1.6 + behind * 0.9):exp()
local grain = craze.field.angle { center = blow } + noise(radius * 0.3) * 150
local shards = craze.crack.mud({
  within = slab,
  size = size,
  grain = grain,
  stretch = 1.6,
  roughness = 0.3,
}).shards
if #shards < 12 then craze.reject "the slab holds" end
local reach = ((shards.x - blow.x) ^ 2 + (shards.y - blow.y) ^ 2) ^ 0.5
local flight = force * (0.05 + 0.03 * dice:column(shards) + radius * 0.05 / (reach + radius * 0.08))
flight = flight
  * (
    0.5
    + 2.6 * (((shards.x - blow.x) * slant.x + (shards.y - blow.y) * slant.y) / reach):clamp() ^ 2
  )
local dx, dy = (shards.x - blow.x) * flight, (shards.y - blow.y) * flight
local spin = (dice:column(shards) - 0.5) * force * (900 / shards.area + flight * 25):clamp(0, 26)
local flown =
  shards:with("dx", dx):with("dy", dy):with("spin", spin):rotate(spin, "each"):translate(dx, dy)

-- A piece that would land on a larger one is lost. Chips fall in the gaps.
local taken = craze.index()
local function lands(piece)
  for _, point in ipairs(piece:resample(3):points()) do
    if #taken:near(point, 0.2) > 0 then return false end
  end
  return taken:add(piece)
end
local pieces = flown:sort(-flown.area):filter(lands)
local chips = {}
for i = 1, 1500 do
  local out = craze.polar(radius * math.abs(dice:normal(0, 0.5)), slant.angle + dice:normal(0, 65))
  local width, slim, points = 0.6 + dice:float() ^ 5 * 3.2, dice:float(0.35, 1), {}
  for k = 1, 9 do
    local corner = craze.polar(width * dice:float(0.7, 1.3), k * 40 + dice:float(30))
    points[k] = blow + out + craze.vec(corner.x, corner.y * slim):rotate(i * 47)
  end
  chips[i] = craze.polygon(points)
end
chips = craze.set(chips):filter(lands)

-- Each point of a piece shows the point of the slab that it came from.
local px, py = craze.field.x() - pieces:field "x", craze.field.y() - pieces:field "y"
local turn = pieces:field "spin" * (math.pi / 180)
local function carried(field)
  return field:warp(pieces:field "dx" - py * turn, pieces:field "dy" + px * turn):default(1)
end

local rough, patches = noise(7, 4), noise(16, 3)
local grit = craze.noise { scale = 1.1, octaves = 3, roughness = 0.9, fade = true } - 0.5
local edge = -pieces:distance() + rough * 1.2 + noise(1.6, 2) * 0.3
local inward = edge - 0.9
local spall = (inward + patches * 8 + rough * 2 + 1.3):step(1.1, 0.7)
local cut = (carried(grooves) + rough * 0.07):step(0.26, 0.17)
local thick = pieces:field((pieces.area ^ 0.5 * 0.3):clamp(1.5, 5.5)):default(0)
local slabs = edge:step(-0.1, 1.7) * (thick - cut * cell * 0.17 - spall * (0.7 + rough * 2))
local crumbs = (grit * 0.07 - chips:distance()):clamp(0, 1.4)
local pores = (noise(1.3, 1) + patches * 0.35):step(0.33, 0.46) * edge:step(0, 1)
local fired = (noise(70, 3) * 0.5 + pieces:field(dice:column(pieces) - 0.5) * 0.2):default(0)
local tilt = px * pieces:field((dice:column(pieces) - 0.5) * (3 / pieces.area ^ 0.5):clamp(0, 0.3))
local wear = craze.color(face).lightness < 0.45 and core or craze.color(face):darken(0.3)
local painted = (carried(way) + rough * 0.1):step(0.25, 0.2)
  * (grit * 0.3 + rough + patches * 0.4):step(0.42, 0.38)
local stone = craze.ramp { craze.color(face):mix(core, 0.6), { 0.35, face }, wear }(
  0.38 + fired + patches * 0.25 + grit * 0.2 + cut * (0.5 + rough * 0.6) + pores * 0.4
)
stone = stone
  :mix(accent, painted * edge:step(0.9, 1.2) * (1 - spall))
  :mix(craze.ramp { core, wear }(0.15 + grit * 0.7), spall * 0.8)
local light = dice:pick { -135, -110, -50 }
canvas:fill(
  canvas.sheet,
  craze.relief {
    height = slabs
      + edge:step(-0.1, 1.7) * tilt:default(0)
      + crumbs * (1.1 + rough + grit * 0.25)
      - pores * 0.16
      + grit * (0.05 + patches:step(-0.1, 0.3) * 0.06 + spall * 0.14),
    color = craze.color(floor):mix(stone, (edge:step(0, 0.2) + crumbs * 8):clamp()),
    light = light,
    elevation = 30,
    shadows = 15,
  }
)

-- Powder has sprayed from the blow, in streaks.
local count = 300000
local ray = (dice:column(count) * 900) // 1 + 1
local heading = (slant.angle + (dice:column(900) + dice:column(900) - 1) * 200):take(ray)
  + dice:column(count) * 2.5
local out = (
  0.04
  - (dice:column(count) * dice:column(count)):log() * (dice:column(900) * 0.2 + 0.06):take(ray)
) * radius
local powder = craze.points(heading:cos() * out + blow.x, heading:sin() * out + blow.y)
local grains, cast = dice:column(count) ^ 12 * 0.12 + 0.09, craze.polar(0.14, light + 180)
canvas:layer({ translate = cast }):points(powder, "black", { size = grains, opacity = 0.4 })
canvas:points(powder, craze.color(face):mix(core), { size = grains, opacity = 0.7 })

local title = ("No Way Through   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = center.x < canvas.center.x, center.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), face)
