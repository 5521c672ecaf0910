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
local SIDES = { round = 0, square = 4, honeycomb = 6 }
-- The slab's place on the page, and its radius as a share of the short side.
local LAYOUTS =
  { whole = { 0.5, 0.48, 0.4 }, close = { 0.64, 0.66, 0.52 }, corner = { 0.24, 0.24, 0.66 } }
local face, core, floor, accent = table.unpack(craze.trait("stone", { choices = STONES }))
local sides = craze.trait("slab", { choices = SIDES, weights = { round = 2, honeycomb = 0.6 } })
local layout = craze.trait("layout", { choices = LAYOUTS, weights = { whole = 0.3, close = 2 } })
local rings = craze.trait("rings", { min = 18, max = 30, step = 4 })
local force = craze.trait("force", { min = 1, max = 1.8, step = 0.4 })

local carve = craze.param("carve", 0.27, { min = 0.1, max = 0.4, doc = "Half a groove, in cells" })
local wear = craze.param("wear", 1, { min = 0, max = 2, doc = "How chipped and pitted it is" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = floor }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local function either(share) return dice:chance(0.5) and share or 1 - share end
local center, radius = canvas.page:point(either(layout[1]), either(layout[2])), layout[3] * short
local light = dice:pick { -135, -110, -50 }

local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end

local function cut_slab()
  local corners, angle = {}, dice:float(20, 70)
  for i = 1, sides do
    corners[i] = center
      + craze.polar(radius * (sides == 4 and 1.25 or 1.08), angle + i * 360 / sides)
  end
  return sides == 0 and craze.circle(center, radius) or craze.polygon(corners)
end

-- The blow comes at a slant. Behind it the pieces are large, and ahead they fly far.
local slab = cut_slab()
local blow = center:mix(canvas.center, 0.7)
  + craze.polar(radius * dice:float(0.15, 0.4), dice:float(360))
local slant = (blow - center):unit()
if not slab:scale(0.85):intersect(canvas.page:scale(0.8)):contains(blow) then
  craze.reject "the blow lands at an edge"
end

---The maze winds round an eye behind the blow, finest there, and ends along the slab's border.
---Gives how far each point lies inside a groove, and inside the groove of the way.
local function carve_maze()
  local eye = center - slant:rotate(dice:float(-40, 40)) * radius * 0.36
  local out = craze.field.radial { center = eye, radius = radius * 2 } * 2
  local cell = math.min(radius / rings, short / 42) * (0.22 + 0.75 * out):clamp(nil, 0.85)
  local inside = -slab:distance() / radius
  local level = out / (out + inside:clamp(0.001) * 1.5) + noise(radius * 0.6, 1) * inside * 0.25
  local maze = craze.maze {
    grid = "flow",
    within = slab:offset(-radius / rings * 0.6),
    heading = level:heading() + 90,
    cell = cell,
    bias = 0.4,
    algorithm = "growing_tree",
    newest = 0.98,
    braid = 0.12,
    from = eye,
    to = blow + slant * radius * 0.25,
  }
  local half = (cell * carve):resample(4)
  return half - maze.ribbons:distance(), half * 1.02 - maze:solve():distance()
end

---Small pieces fly farthest, and spin. Each has the columns `dx`, `dy` and `spin`.
local function strike()
  local behind = (craze.field.angle { center = blow } - slant.angle):cos():step(0.3, -0.8)
  local from_blow = craze.field.radial { center = blow, radius = radius * 1.5 }
  local size = radius
    * (0.028 + 0.8 * from_blow ^ 1.25)
    * (noise(radius * 0.7) * 1.6 + behind * 0.95):exp()
  local grain = craze.field.angle { center = blow } + noise(radius * 0.3) * 150
  local shards = craze.crack.mud({
    within = slab,
    size = size,
    grain = grain,
    stretch = 1.6,
    roughness = 0.3,
  }).shards
  if #shards < 10 then craze.reject "the slab holds" end

  local dx, dy = shards.x - blow.x, shards.y - blow.y
  local reach = (dx ^ 2 + dy ^ 2) ^ 0.5
  local ahead = ((dx * slant.x + dy * slant.y) / reach):clamp() ^ 2
  local flight = force
    * (0.05 + 0.03 * dice:column(shards) + 0.05 / (reach / radius + 0.08))
    * (0.42 + 2.8 * ahead)
  local spin = (dice:column(shards) - 0.5) * force * (900 / shards.area + flight * 25):clamp(0, 26)
  shards = shards:with("dx", dx * flight):with("dy", dy * flight):with("spin", spin)
  return shards:rotate(spin, "each"):translate(shards.dx, shards.dy)
end

---Sharp chips, most of them tiny, scattered ahead of the blow.
local function chip()
  local chips = {}
  for i = 1, 1100 do
    local at = blow
      + craze.polar(radius * math.abs(dice:normal(0, 0.45)), slant.angle + dice:normal(0, 55))
    local width, slim, corners = 0.5 + dice:float() ^ 5 * 3.4, dice:float(0.35, 1), {}
    for k = 1, 6 do
      local corner = craze.polar(width * dice:float(0.7, 1.3), k * 60 + dice:float(40))
      corners[k] = at + craze.vec(corner.x, corner.y * slim):rotate(i * 47)
    end
    chips[i] = craze.polygon(corners)
  end
  return craze.set(chips)
end

-- Whatever would land on a larger piece is lost.
local taken = craze.index()
local function lands(piece)
  for _, point in ipairs(piece:resample(3):points()) do
    if #taken:near(point, 0.2) > 0 then return false end
  end
  return taken:add(piece)
end
local grooves, way = carve_maze()
local flown = strike()
local pieces = flown:sort(-flown.area):filter(lands)
local chips = chip():filter(lands)

---Each point of a piece shows the point of the slab that it came from.
---@param field craze.Field
local function carried(field)
  local across, down = craze.field.x() - pieces:field "x", craze.field.y() - pieces:field "y"
  local turn = pieces:field "spin" * (math.pi / 180)
  return field:warp(pieces:field "dx" - down * turn, pieces:field "dy" + across * turn):default(-1)
end

-- The face is honed, and pitted only in patches. Flakes have come off along the broken edges.
local rough, patches, grit = noise(7, 4), noise(45, 3), noise(0.5, 2)
local edge = -pieces:distance() + rough * 0.9 + noise(1.4) * 0.3
local on_piece, on_chip = edge:step(0, 0.12), -chips:distance()
local flaked = (edge + (noise(14, 3) * 10 - 0.6) / (wear + 0.01)):step(0.9, 0.75)
local pits = (noise(0.9, 2) + patches * 0.6 * wear):step(0.48, 0.54)

-- The grooves are chiselled, so each has one flat wall in the light and one in shade.
local cut = (carried(grooves) + rough * 0.15):clamp(0, 1.3) * (1 - flaked * 0.6)
local thick = pieces:field((pieces.area ^ 0.5 * 0.3):clamp(1.5, 5.5)):default(0)
local top = thick - cut * 1.15 - flaked * (0.5 + rough * 1.6) - pits * 0.12
local height = (edge / 1.6):clamp(0, 1) ^ 0.8 * top
  + on_chip:clamp(0, 1.3) * (1.2 + rough)
  + grit * (0.035 + flaked * on_piece * 0.12)
  + (rough * 0.25 + noise(1.8, 3) * (0.11 + (flaked + patches:step(0, 0.25)) * 0.16)) * on_piece

-- Dirt has gathered in the grooves, and the way is painted.
local dirt = craze.color(face).lightness < 0.45 and core or craze.color(face):darken(0.35)
local tone = 0.36
  + pieces:field(dice:column(pieces) - 0.5):default(0) * 0.2
  + patches * 0.5
  + grit * 0.2
tone = tone + (noise(90, 6) + rough * 0.02):abs():step(0.02, 0) * 0.16 -- Veins.
local stone = craze.ramp { craze.color(face):mix(core, 0.6), { 0.35, face }, dirt }(
  tone + cut:step(0, 0.5) * 0.4 + pits * 0.4
)
local paint = craze.ramp { craze.color(accent):darken(0.12), accent }(0.7 + rough + grit * 0.4)
stone = stone:mix(paint, (carried(way) + rough * 0.15):step(0, 0.06))
stone = stone:mix(craze.ramp { core, dirt }(0.1 + grit * 0.6), flaked * 0.85)

-- The floor is darkest where something rests on it, which keeps the chips from floating.
local contact = (on_chip * 3):clamp(nil, 0):exp() * 0.4 + (edge * 1.6):clamp(nil, 0):exp() * 0.3
local ground = craze.ramp { floor, craze.color(floor):darken(0.5) }(contact + 0.02 + grit * 0.08)
local color = ground:mix(stone, on_piece:max(on_chip:step(0, 0.08)))
canvas:fill(
  canvas.sheet,
  craze.relief { height = height, color = color, light = light, elevation = 36, shadows = 15 }
)

-- Powder has sprayed from the blow, in streaks, and lies on the floor.
local count, rays = 250000, 900
local ray = (dice:column(count) * rays):floor() + 1
local heading = (slant.angle + (dice:column(rays) + dice:column(rays) - 1) * 170):take(ray)
  + dice:column(count) * 3
local out = -(dice:column(count) * dice:column(count)):log()
  * (dice:column(rays) * 0.17 + 0.05):take(ray)
  * radius
local powder = craze.points(heading:cos() * out + blow.x, heading:sin() * out + blow.y)
local style = {
  size = dice:column(count) ^ 14 * 0.15 + 0.07,
  opacity = 0.65 - 0.6 * pieces:cover():sample(powder),
}
canvas:points(powder, craze.color(face):mix(core), style)

-- The caption takes the corner farthest from the slab.
local title = ("No Way Through   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = center.x < canvas.center.x, center.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), face)
