-- Celadon Moon. A moon jar has crazed, and a maze runs through the shards of its glaze. The cracks
-- that are its walls have taken a stain, and the shortest way down has split, and is mended with gold.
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

local seam = craze.param("seam", 2.5, { min = 1, max = 6, doc = "The widest gold, in mm" })
local softness =
  craze.param("softness", 0.9, { min = 0.1, max = 4, doc = "Of the jar's outline, in mm" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = wall }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local x, y = craze.field.x(), craze.field.y()
local center, radius =
  canvas.page:point(0.5 + (layout[1] - 0.5) * side, layout[2]), layout[3] * short
local light = -90 - side * dice:float(40, 65)
local toward = craze.polar(1, light)

local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves, fade = true } - 0.5
end

local function veil(color, strength)
  return craze.ramp { craze.color(color):alpha(0), color }(strength)
end

---A plastered wall with a shaft of daylight across it, a shelf, and the jar's shadow on that.
local function draw_room()
  local shelf = center.y + radius * 0.8
  local across = (y - center.y + radius * 0.9 - (x - center.x) * side * 0.75) / short
  local shaft = across:step(-0.3, -0.2) * across:step(0.42, 0.12) * y:step(shelf, shelf - 1)
  local dim =
    craze.field.radial { center = canvas.center + toward * short * 0.6, radius = short * 1.6 }
  local board = y:step(shelf - 1, shelf + 1) * (y:step(shelf, shelf + short / 4) * 0.3 - 0.3)
  local plaster = craze.ramp { craze.color(wall):mix(thin, 0.3), craze.color(wall):darken(0.35) }
  local trowel = craze.noise { scale = 30, octaves = 7, roughness = 0.62, fade = true }
  local color = plaster(0.3 + dim * 0.7 - shaft * 0.45 + board + (trowel - 0.5) * 0.12)
  canvas:fill(
    canvas.sheet,
    craze.relief { height = trowel * 0.9, color = color, light = light, shadows = 0 }
  )

  local function level(half, height, depth)
    return craze.ellipse(center + { 0, height * radius }, half * radius, depth * radius)
  end
  local cast =
    level(0.95, 0.96, 0.11):translate(toward.x * radius * -0.6, 0):cover():blur(radius * 0.05)
  local contact = level(0.39, 0.995, 0.03):cover():blur(radius * 0.012)
  canvas:fill(level(2.1, 1, 0.4), veil("#050406f0", cast * 0.75 + contact))
end

---The jar is turned by hand. `v` runs from -1 to 1 down it, and at each height it has a `half`
---width, across which `u` runs from -1 to 1. `flare` is the slope of its side.
local function turn_jar()
  local u, v = (x - center.x) / radius, (y - center.y) / radius
  v = v + (u ^ 2 * 0.16 * v:clamp(-1, 1) ^ 9) + u * dice:float(-0.04, 0.04) * v:step(0.6, -1)
  local function wobble(size) return noise(radius * size, 2):scale { 1000, 1 } end
  local belly = (1 - v ^ 2):clamp() ^ 0.55 * (0.96 - taper * v + wobble(1.3) * 0.04)
  local stem = 0.35 + (neck - 0.35) * v:step(0, -0.5) + v:step(-0.9, -1.4) ^ 1.2 * 0.09
  local rolled_lip = (((v + tall - 0.022) / 0.028) ^ 2 * -1):exp() * 0.022
  local half = (belly ^ 7 + stem ^ 7) ^ (1 / 7) + rolled_lip + wobble(0.11) * 0.0022
  local jar = {
    v = v,
    half = half:resample(0.9) * radius,
    flare = ((half:translate(0, -0.5) - half:translate(0, 0.5)) * radius):resample(0.9),
    axis = (wobble(1.6) * 0.045):resample(4) * radius + center.x,
  }
  jar.u = (x - jar.axis) / jar.half
  local ends = ((v + tall):clamp(nil, 1 - v) * radius):resample(2)
  local outline = ((1 - jar.u:abs()) * jar.half)
    :clamp(nil, ends)
    :region(0, nil, { within = canvas.sheet:offset(9) })
  jar.outline = outline:offset(radius * -0.016):offset(radius * 0.016)

  -- Cracks grow on a flat map of its surface, which is then wrapped round it.
  jar.flatten = jar.half * jar.u * ((1 - 0.5 * jar.u ^ 2):clamp(0.4) ^ -0.5 - 1)
  local bend = (jar.half * jar.u * ((1 + 0.5 * jar.u ^ 2) ^ -0.5 - 1)):resample(2)
  jar.map = jar.outline:warp(jar.flatten, 0)
  function jar.wrap(shape) return shape:warp(bend, 0, { step = 2 }) end
  return jar
end

draw_room()
local jar = turn_jar()
local outline, wrap = jar.outline, jar.wrap
-- A curved side turns out of focus, so it has no sharp edge.
local layer = canvas:layer { mask = outline:distance():step(0, -softness) }

-- Where the glaze lies deep, it crazes finely. Its shards are the cells of a maze.
local pooled = craze.noise { scale = radius * 0.6, octaves = 3 } - 0.5
local size = plate * (radius / 170) ^ 0.3 * (pooled * -3.4):clamp(-0.6, 0.75):exp() * 0.8
size = (size * (0.5 + 0.5 * jar.half / radius)):resample(radius / 40)
local cracks = craze.crack.mud { within = jar.map, size = size, roughness = 0.25 }
local lines = wrap(cracks.lines)
local function nearest(across, down)
  local shards, at = cracks.shards, center + craze.vec(across, down) * radius
  return shards:sort((shards.x - at.x) ^ 2 + (shards.y - at.y) ^ 2)[1]
end
local maze = craze.maze {
  cells = cracks.shards,
  algorithm = "kruskal",
  braid = 0.35,
  from = nearest(0, -tall),
  to = nearest(toward.x * 0.4, 0.8),
}
local route = maze:solve()
if route.empty then craze.reject "no way down" end

---The glaze pools in the potter's finger marks, runs in streaks, and holds bubbles and iron specks.
local function draw_glaze()
  local turned, runs =
    noise(radius * 0.035, 2):scale { 40, 1 }, noise(radius * 0.06, 2):scale { 1, 12 }
  local depth = 0.42
    + pooled * 0.6
    + jar.v * 0.2
    + turned * 0.06
    + runs * 0.2
    + noise(0.7, 3) * 0.13
  layer:fill(outline, craze.ramp { thin, coat, deep }(depth))
  local ice = cracks:wash { width = plate * 0.4, colors = { thin, deep, "white" }, opacity = 0.5 }
  layer:fill(outline, ice:warp(-jar.flatten, 0))
  for _, speck in ipairs { { 1.8, "#ffffff90", 0.2 }, { 0.05, "#33200ea0", 0.6 } } do
    local count = math.floor(radius ^ 2 * speck[1])
    local function across(middle) return (dice:column(count) * 2.5 - 1.35) * radius + middle end
    local sizes = dice:column(count) ^ 8 * speck[3] + 0.11
    layer:points(craze.points(across(center.x), across(center.y)), speck[2], { size = sizes })
  end
end

---Every crack shows its face in the glaze, but only the maze's walls have taken the dark stain.
local function draw_crazing()
  local hairs =
    craze.crack.mud { within = jar.map, size = (size * 0.45):clamp(3.5), roughness = 0.1 }
  layer:stroke(wrap(hairs.lines), "#8a5c1c", { width = 0.15, opacity = 0.3 })
  layer:stroke(
    lines:translate(toward * -0.3),
    veil("#ffffff70", 0.4 + noise(6, 4) * 1.6),
    { width = 0.5 }
  )
  layer:stroke(lines, "#5b3d16", { width = 0.15, opacity = 0.45 })
  local walls, soot = wrap(maze.walls), noise(30, 6)
  layer:stroke(walls, veil("#6b451640", 0.35 + soot), { width = 1 })
  layer:stroke(
    walls,
    veil(stain, 0.7 + soot),
    { width = (0.18 + soot * 0.3):clamp(0.15):resample(2) }
  )
end

---The way down has split, with branches that taper to nothing, and all is one pour of gold.
local function mend()
  local split = route:simplify(plate * 1.3)
  local seams = { split:outline(seam, { taper = { 0.9, 1, 0.6, 0.9, 0.5, 0.05 }, join = "miter" }) }
  for i = 1, 5 do
    local at, heading = split:along(i / 7 + dice:float(-0.04, 0.04))
    heading = heading + (i % 2 * 2 - 1) * dice:float(35, 65)
    local branch = craze.crack.walk {
      within = jar.map:offset(5),
      at = at,
      heading = heading,
      steer = heading,
      count = 1,
      turn = 30,
      step = radius * dice:float(0.012, 0.035),
      steps = 22,
      branch = 0,
    }
    seams[i + 1] = branch.lines:outline(seam * 0.6, { taper = { 1, 0.5, 0.02 } }):merge()
  end
  local tremor = (noise(16, 4) * 5):resample(0.5)
  local seamed = wrap(craze.set(seams)):warp(tremor, tremor:rotate(90), { step = 0.5 })
  craze.look.gold(layer, seamed, { light = light, flush = true })
end

---One window lights the jar and is mirrored in it, and the room lights its far edge.
local function draw_light()
  local slant = (1 + jar.flare ^ 2) ^ -0.5
  local nx, ny, nz = jar.u * slant, -jar.flare * slant, (1 - jar.u ^ 2):clamp() ^ 0.5 * slant
  local day = (nx * toward.x + ny * toward.y) * math.cos(math.rad(phase))
    + nz * math.sin(math.rad(phase))
  local shade = craze.color(deep):darken(craze.color(wall).lightness > 0.5 and 0.35 or 0.62)
  local dusk = craze.ramp {
    shade,
    { 0.3, shade:lighten(0.1) },
    { 0.65, shade:mix(coat, 0.7):lighten(0.3) },
    "white",
  }
  local lit = dusk(day - jar.v:step(0.8, 0.93) * 0.5, { range = { -0.5, 0.92 } })
  layer:layer({ blend = "multiply" }):fill(outline, lit)

  local ripple = noise(7, 3) * 0.016 -- Glaze has a skin like orange peel.
  local mirror = toward * math.cos(math.rad(45 + phase / 2))
  local across, down = nx - mirror.x + ripple, ny - mirror.y + ripple
  local panes = (across:abs() - 0.04):abs():step(0.037, 0.029) * down:abs():step(0.26, 0.1)
  local sheen = (across ^ 2 + down ^ 2):step(0.3, 0) ^ 3
  layer:fill(outline, veil("#fffdf6", panes * 0.45 + sheen * 0.16))
  layer:fill(outline, veil(craze.color(wall):mix(thin, 0.45), nz:step(0.42, 0) ^ 2 * 0.55))
end

---The mouth is seen from a little above, and the glaze has worn thin on its lip.
local function draw_mouth()
  local span = jar.half:sample(center + { 0, (0.022 + 0.16 * neck ^ 2 - tall) * radius }) * 1.07
  local aside, thick = x - jar.axis, radius * 0.011
  local back = ((jar.v + tall) * radius):resample(2)
  local front = (1 - (aside / span) ^ 2):clamp() ^ 0.5 * span * 0.17 - back
  local bore = span * 0.085 - thick * 0.8
  local opening = bore
    * (1 - ((aside / (span * 0.95 - thick * 2)) ^ 2 + ((back - front) / 2 / bore) ^ 2) ^ 0.5)
  local lip = (front + thick * 1.6):clamp(nil, back + thick * 0.3):clamp(nil, thick * 0.3 - opening)
    / thick

  local worn = craze.ramp { deep, { 0.3, coat }, { 0.6, thin }, "#a07a4c" }(
    lip * 0.42 + 0.2 + noise(4, 5) * 0.22
  )
  local daylight = (0.7 - jar.u * toward.x) * 0.45 * (back / (span * 0.16)):step(1.3, 0)
  local color = worn:mix(craze.color(deep):darken(0.5), (jar.u * -toward.x):step(-0.3, 1) * 0.6)
  color = color:mix(craze.ramp { "#070806", deep, coat }(daylight), opening:step(-0.3, 0.3))
  local height = (1.05 - (1 - lip:clamp(0, 1.4) / 1.4) ^ 2) ^ 0.5 * thick
  local top = craze.rect(-9, center.y - (tall + 0.05) * radius, canvas.width + 18, radius * 0.22)
  local mouth = layer:layer { mask = front:step(-thick * 1.7, -thick * 1.4) }
  mouth:fill(
    top,
    craze.relief {
      height = height,
      color = color,
      gloss = opening:step(0, -0.4) * 0.8,
      light = light,
      shadows = 0,
    }
  )
  mouth:stroke(lines:intersect(top):translate(plate / 3, 0), stain, { width = 0.15, opacity = 0.6 })
end

draw_glaze()
draw_crazing()
draw_light()
mend()
draw_mouth()

-- The caption takes the top corner away from the jar.
local title = ("Celadon Moon   %d/%d"):format(craze.edition.number, craze.edition.size)
local right = center.x < canvas.center.x
local corner = canvas.page:offset(-16):point(right and 1 or 0, 0.005)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), "#a8894a")
