-- Celadon Moon. A moon jar has crazed, and a maze runs through the shards of its glaze. The cracks
-- that are its walls have taken a stain, and the shortest way down is mended with gold.
local craze = require "craze"

-- The glaze where it is thin, usual and deep, the stain, and the wall behind.
local GLAZES = {
  longquan = { "#dfe9d3", "#9dbfa6", "#4c7f70", "#23200f", "#161b1a" },
  ru = { "#e0ebe8", "#9cc1c6", "#557f95", "#1f1f22", "#13171f" },
  ge = { "#f6efdc", "#e0d3b2", "#b39c74", "#21140a", "#1b1f22" },
  mist = { "#cfe0cb", "#7fa890", "#33605a", "#141814", "#ddd8ca" },
  snow = { "#fbf9f1", "#e3e6de", "#a9bbb6", "#2a2118", "#2a1512" },
  jun = { "#d3e0ea", "#7c9fcc", "#3d4f94", "#14142a", "#d9d2c4" },
}
-- The jar's place on the page, and its radius as a share of the short side.
local LAYOUTS = {
  full = { 0.5, 0.57, 0.39 },
  rising = { 0.6, 0.9, 0.7 },
  passing = { 0.8, 0.5, 0.52 },
  shoulder = { 0.92, 0.72, 0.7 },
}
-- How much wider the belly is above than below, the neck's radius, and the height of the lip.
local FORMS =
  { moon = { 0.04, 0.4, 1.06 }, plum = { 0.27, 0.24, 1.14 }, pear = { -0.24, 0.2, 1.32 } }
local glazes = { choices = GLAZES, weights = { longquan = 2, jun = 0.5 } }
local thin, coat, deep, stain, wall = table.unpack(craze.trait("glaze", glazes))
local layout = craze.trait("layout", { choices = LAYOUTS })
local taper, neck, tall =
  table.unpack(craze.trait("form", { choices = FORMS, weights = { moon = 2 } }))
local phase = craze.trait("phase", { choices = { full = 48, gibbous = 34, half = 20 } })
local side = craze.trait("side", { choices = { left = -1, right = 1 } })
local plate = craze.trait("plate", { choices = { fine = 7, middling = 9, bold = 11 } })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = wall }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local x, y = craze.field.x(), craze.field.y()
local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves, fade = true } - 0.5
end

local light = -90 - side * dice:float(40, 65)
local toward = craze.polar(1, light)

-- A plastered wall, and a shelf.
local main = canvas.page:point(0.5 + (layout[1] - 0.5) * side, layout[2])
local shelf = main.y + layout[3] * short * 0.8
local glow =
  craze.field.radial { center = canvas.center + toward * short * 0.6, radius = short * 1.5 }
local plaster = craze.ramp { craze.color(wall):mix(thin, 0.16), craze.color(wall):darken(0.3) }
local trowel = craze.noise { scale = 30, octaves = 8, roughness = 0.56, fade = true }
local tone = glow
  + y:step(shelf - 0.6, shelf + 0.6) * (y:step(shelf, shelf + short / 4) * 0.3 - 0.3)
canvas:fill(
  canvas.sheet,
  craze.relief { height = trowel * 0.7, color = plaster(tone), light = light, shadows = 0 }
)

local center, radius = main, layout[3] * short
local function level(half, height, depth)
  return craze.ellipse(center + { 0, height * radius }, half * radius, depth * radius)
end
local cast = level(0.95, 0.96, 0.11):translate(toward.x * radius * -0.6, 0)
canvas:fill(
  level(2.1, 1, 0.4),
  craze.ramp { "#05040600", "#050406f0" }(
    cast:cover():blur(radius * 0.05) * 0.75 + level(0.39, 0.995, 0.03):cover():blur(radius * 0.012)
  )
)

-- The jar is turned by hand. At each height v it has a radius, and u runs from -1 to 1 across it.
local u, v = (x - center.x) / radius, (y - center.y) / radius
v = v + (u ^ 2 * 0.16 * v:clamp(-1, 1) ^ 9) + u * dice:float(-0.04, 0.04) * v:step(0.6, -1)
local function wobble(size) return noise(radius * size, 2):scale { 1000, 1 } end
local function roll(at, size) return (((v - at) / size) ^ 2 * -1):exp() end
local belly = (1 - v ^ 2):clamp() ^ 0.55 * (0.96 - taper * v + wobble(1.3) * 0.04)
local stem = 0.35 + (neck - 0.35) * v:step(0, -0.5) + v:step(-0.9, -1.4) ^ 1.2 * 0.09
local half = (belly ^ 7 + stem ^ 7) ^ (1 / 7) + roll(0.022 - tall, 0.028) * 0.022
half = half + wobble(0.09) * 0.001
local flare = ((half:translate(0, -0.5) - half:translate(0, 0.5)) * radius):resample(0.9)
local axis = (wobble(1.6) * 0.045):resample(4) * radius + center.x
half = half:resample(0.9) * radius
u = (x - axis) / half
local ends = ((v + tall):clamp(nil, 1 - v) * radius):resample(2)
local within = canvas.sheet:offset(9)
local outline = ((1 - u:abs()) * half):clamp(nil, ends):region(0, nil, { within = within })
outline = outline:offset(radius * -0.016):offset(radius * 0.016)

-- The cracks grow on a flat map, which is then wrapped round the jar.
local flatten = half * u * ((1 - 0.5 * u ^ 2):clamp(0.4) ^ -0.5 - 1)
local bend = (half * u * ((1 + 0.5 * u ^ 2) ^ -0.5 - 1)):resample(2)
local function wrap(shape) return shape:warp(bend, 0, { step = 2 }) end
local map = outline:warp(flatten, 0)
local seas = craze.noise { scale = radius * 0.6, octaves = 3 } - 0.5
local size = plate * (radius / 170) ^ 0.3 * (seas * -2.6):clamp(-0.45, 0.5):exp() * 0.8
size = (size * (0.5 + 0.5 * half / radius)):resample(radius / 40)
local cracks = craze.crack.mud { within = map, size = size, roughness = 0.25 }
local hairs = craze.crack.mud { within = map, size = (size * 0.5):clamp(4), roughness = 0.1 }
local function nearest(across, down)
  local shards = cracks.shards
  return shards:sort(
    (shards.x - center.x - across * radius) ^ 2 + (shards.y - center.y - down * radius) ^ 2
  )[1]
end
local maze = craze.maze {
  cells = cracks.shards,
  algorithm = "kruskal",
  braid = 0.35,
  from = nearest(0, -tall),
  to = nearest(toward.x * 0.4, 0.7),
}
local route = maze:solve()
if route.empty then craze.reject "no way down" end

-- The glaze pools in the potter's finger marks, runs in streaks, and holds tiny bubbles.
local layer, lines = canvas:layer { clip = outline }, wrap(cracks.lines)
local turned = noise(radius * 0.035, 2):scale { 40, 1 }
local runs = noise(radius * 0.06, 2):scale { 1, 12 }
local depth = 0.4 + seas:scale(1.7, center) * 0.6 + v * 0.18 + turned * 0.04 + runs * 0.16
local mottle = noise(0.9, 3)
layer:fill(outline, craze.ramp { thin, coat, deep }(depth + mottle * 0.14))
local ice = cracks:wash { width = plate * 0.35, colors = { thin, deep, "white" }, opacity = 0.4 }
layer:fill(outline, ice:warp(-flatten, 0))
layer:stroke(wrap(hairs.lines), "#7a5420", { width = 0.15, opacity = 0.22 })
layer:stroke(
  lines:translate(toward * -0.35),
  craze.ramp { "#ffffff00", "#ffffff70" }(0.4 + noise(6, 4) * 1.6),
  { width = 0.6 }
)
layer:stroke(lines, "#5b3d16", { width = 0.15, opacity = 0.4 })

-- The walls take a stain.
local walls, soot, cells = wrap(maze.walls), noise(14, 6), wrap(maze.cells)
for _, speck in ipairs { { 2.2, "#ffffff80", 0.2 }, { 0.05, "#33200ea0", 0.6 } } do
  local count = math.floor(radius ^ 2 * speck[1])
  local function across(middle) return (dice:column(count) * 2.5 - 1.35) * radius + middle end
  layer:points(
    craze.points(across(center.x), across(center.y)),
    speck[2],
    { size = dice:column(count) ^ 8 * speck[3] + 0.12 }
  )
end
layer:stroke(walls, craze.ramp { "#6b451600", "#6b451640" }(0.35 + soot), { width = 1 })
layer:stroke(
  walls,
  craze.ramp { craze.color(stain):alpha(0.2), stain }(0.5 + soot),
  { width = 0.16 }
)

-- One tall window lights the jar, and each shard mirrors it a little differently.
local slant = (1 + flare ^ 2) ^ -0.5
local nx, ny, nz = u * slant, -flare * slant, (1 - u ^ 2):clamp() ^ 0.5 * slant
local day = (nx * toward.x + ny * toward.y) * math.cos(math.rad(phase))
  + nz * math.sin(math.rad(phase))
local shade = craze.color(deep):darken(craze.color(wall).lightness > 0.5 and 0.35 or 0.62)
local dusk = craze.ramp {
  shade,
  { 0.3, shade:lighten(0.1) },
  { 0.65, shade:mix(coat, 0.7):lighten(0.3) },
  "white",
}
layer
  :layer({ blend = "multiply" })
  :fill(outline, dusk(day - v:step(0.8, 0.93) * 0.5, { range = { -0.5, 0.92 } }))
local ripple = cells:field(dice:column(cells) - 0.5):default(0) * 0.008 + noise(9, 2) * 0.012
local mirror = toward * math.cos(math.rad(45 + phase / 2))
local across, down = nx - mirror.x + ripple, ny - mirror.y + ripple
local window = across:abs():step(0.04, 0.03) * down:abs():step(0.3, 0.05)
local sheen = (across ^ 2 + down ^ 2):step(0.3, 0) ^ 3
layer:fill(outline, craze.ramp { "#ffffff00", "#fffdf6" }(window * 0.4 + sheen * 0.17))

-- The way down is mended with gold, which runs a little into the corridors beside it.
local steps = maze.cells:with("steps", maze:distances(route.cells):default(99))
local tremor = (noise(5, 3) * 1.1):resample(0.6)
local function gild(seams, width)
  seams = wrap(seams):warp(tremor, tremor:rotate(90), { step = 0.5 })
  craze.look.gold(layer, seams, { width = width, light = light })
end
for _, reach in ipairs { { 3, 0.6 }, { 1, 1.2 } } do
  local near = steps:filter(function(cell) return cell.steps <= reach[1] end)
  gild(maze.ribbons:intersect(near:merge()), reach[2])
end
gild(route, 2.3 + radius / 190)

-- The mouth is seen from a little above, and the glaze has worn thin on its lip.
local span = half:sample(center + { 0, (0.022 + 0.16 * neck ^ 2 - tall) * radius }) * 1.07
local back = ((v + tall) * radius):resample(2)
local front = (1 - ((x - axis) / span) ^ 2):clamp() ^ 0.5 * span * 0.17 - back
local thick = radius * 0.011
local bore = span * 0.085 - thick * 0.8
local opening = (
  1 - (((x - axis) / (span * 0.95 - thick * 2)) ^ 2 + ((back - front) / 2 / bore) ^ 2) ^ 0.5
) * bore
local lip = (front + thick * 1.6):clamp(nil, back + thick * 0.3):clamp(nil, thick * 0.3 - opening)
  / thick
local top = craze.rect(-9, center.y - (tall + 0.05) * radius, canvas.width + 18, radius * 0.22)
local worn = craze.ramp { deep, { 0.3, coat }, { 0.55, thin }, "#8a5a30" }(
  lip * 0.42 + 0.2 + noise(6, 6) * 0.35 + mottle * 0.16
)
local hollow = craze.ramp { "#070806", deep, coat }(
  (0.7 - u * toward.x) * 0.45 * (back / (span * 0.16)):step(1.3, 0) + mottle * 0.04
)
local mouth = canvas:layer { clip = outline, mask = front:step(-thick * 1.6, -thick * 1.52) }
mouth:fill(
  top,
  craze.relief {
    height = (1.05 - (1 - lip:clamp(0, 1.4) / 1.4) ^ 2) ^ 0.5 * thick + mottle * 0.015,
    color = worn
      :mix(shade, (u * -toward.x):step(-0.3, 1) * 0.6)
      :mix(hollow, opening:step(-0.06, 0.06)),
    gloss = opening:step(0, -0.4) * 0.8,
    light = light,
    shadows = 0,
  }
)
mouth:stroke(lines:intersect(top):translate(plate / 3, 0), stain, { width = 0.15, opacity = 0.6 })

local title = ("Celadon Moon   %d/%d"):format(craze.edition.number, craze.edition.size)
local corner = canvas.page:offset(-16):point(main.x < canvas.center.x and 1 or 0, 0.005)
local style = {
  at = corner,
  align = main.x < canvas.center.x and "right" or "left",
  size = 3.4,
  tracking = 0.1,
}
canvas:fill(craze.text(title, style), "#a8894a")
