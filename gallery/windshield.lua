-- Windshield. A stone has struck the glass at night. The lights of the street are out of focus
-- behind it, each shard shifts them, and each crack is a thin face of glass that catches them.
local craze = require "craze"

-- The night, the haze in it, and the lights from the commonest to the rarest.
local LIGHTS = {
  sodium = { "#070403", "#4a1c08", "#f08a1c", "#ffc46a", "#3fa7b8" },
  harbour = { "#02070c", "#0b3a4c", "#2f9fb4", "#ffb65a", "#f2512c" },
  neon = { "#050414", "#281560", "#d8348c", "#5b7bf0", "#ffc08a" },
  brake = { "#060305", "#450910", "#e8261a", "#ff8a3c", "#9fd4e8" },
  frost = { "#030713", "#14305e", "#3f84e0", "#a8dcf8", "#ffc878" },
  signal = { "#020807", "#073832", "#14a88c", "#e8d88a", "#f0442a" },
}
local night, haze, common, second, rare = table.unpack(craze.trait("light", { choices = LIGHTS }))
local blur = craze.trait("lamp", { choices = { far = 0.035, near = 0.055, looming = 0.085 } })
local bearing = craze.trait("bearing", { min = 0, max = 315, step = 45 })
local web = craze.trait("blow", { choices = { light = 0.3, heavy = 0.42, crushing = 0.56 } })
local sight = craze.trait("sight", { choices = { "street", "crossing", "square" } })

local thickness = craze.param("thickness", 2.4, { min = 0.5, max = 5, doc = "Of the glass, in mm" })
local shift = craze.param("shift", 9, { min = 0, max = 30, doc = "How far a shard moves the view" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = night }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"

-- The stone lands off centre, and the brightest light is a little way from it.
local way = craze.polar(1, bearing + dice:float(-15, 15))
local blow = canvas.center + craze.vec(way.x * canvas.width, way.y * canvas.height) * 0.17
local lamp = blow + way:rotate(dice:pick { -1, 1 } * dice:float(50, 110)) * short * 0.24
local from_blow = craze.field.radial { center = blow, radius = 2 * short } * 2
local from_lamp = craze.field.radial { center = lamp, radius = 2 * short } * 2

local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end

local function veil(color, strength)
  return craze.ramp { craze.color(color):alpha(0), color }(strength)
end

---Long cracks race off the page. Then short ones snap across between them, closest near the blow.
local function break_pane()
  local within = canvas.sheet:scale(1.5, blow)
  local rays =
    craze.crack.impact { within = within, at = blow, energy = 0.72, rays = 26, rings = 3 }
  local reach = from_blow / web * (1 + noise(short / 4) * 0.9)
  local rungs = craze.crack.mud {
    within = canvas.sheet,
    after = rays,
    size = (1 + 13 * reach + 150 * reach ^ 5):clamp(nil, 400),
    grain = craze.field.angle { center = blow } + 90,
    stretch = 2.2,
    roughness = 0.12,
  }
  return rays.lines:intersect(canvas.sheet), rungs.lines, rungs.shards
end

---Each light is a disc with a bright rim, as a lens out of focus shows it. They thin out from the
---lamp along one street, two streets, or all round.
---@param view craze.Target
local function draw_lights(view)
  local glow = 1.15 * (from_lamp * -3.2):exp() + noise(short / 2) * 0.12
  view:fill(canvas.sheet:offset(shift), craze.ramp { night, { 0.4, haze }, common }(glow))
  local street = way.angle + 90 + dice:float(-30, 30)
  for i = 1, math.floor(4.5 / blur) do
    local turn = sight == "square" and dice:float(360) or sight == "crossing" and i % 2 * 70 or 0
    local along = dice:normal(0, sight == "square" and 0.26 or 0.4)
    local at = lamp + craze.vec(along, dice:normal(0, 0.07)):rotate(street + turn) * short
    local radius = short * blur * dice:float(0.6, 1.1) * (1 + 0.4 * along)
    local color = dice:pick({ common, second, rare }, { 6, 3, 1 })
    local strength = (0.1 + dice:float() ^ 3 * 0.85) * math.exp(-2 * along ^ 2)
    local function tone(share) return craze.color(color):alpha(strength * share) end
    local colors = { tone(0.72), { 0.8, tone(0.84) }, { 0.955, tone(1) }, tone(0) }
    local disc = craze.gradient { center = at, radius = math.abs(radius) + 1, colors = colors }
    view:layer({ blend = "screen" }):fill(craze.circle(at, math.abs(radius) + 1), disc)
  end
end

-- A crack's face, from its darkest to its brightest. Glass is green when seen edge on.
local green = craze.color("#9fe0dc"):mix(common, 0.45)
local glass = craze.ramp {
  "#010a0c90",
  { 0.14, green:darken(0.5):alpha(0.4) },
  { 0.45, green:alpha(0.6) },
  { 0.75, green:lighten(0.7):alpha(0.9) },
  "white",
}

---Points close together along some cracks, as columns, with the heading square to the crack at each.
---@param lines craze.Set
---@param step number
local function stations(lines, step)
  local xs, ys, normals = {}, {}, {}
  for _, contour in ipairs(lines:contours()) do
    for i = 2, #contour do
      local from, edge = contour[i - 1], contour[i] - contour[i - 1]
      local count, normal = math.ceil(edge.length / step), edge.angle + 90
      local x, y, dx, dy = from.x, from.y, edge.x, edge.y
      for k = 1, count do
        local n = #xs + 1
        xs[n], ys[n], normals[n] = x + dx * k / count, y + dy * k / count, normal
      end
    end
  end
  return craze.points(craze.column(xs), craze.column(ys)), craze.column(normals)
end

---A crack goes through the glass at a slant that twists as it runs, so it shows as a ribbon of
---fine ribs between two edges. It flashes where it faces the lamp.
---@param lines craze.Set
---@param depth number
---@param least number How bright it is in the dark.
---@param bloom craze.Target A blurred layer, for the glow round each flash.
local function draw_faces(lines, depth, least, bloom)
  local at, normal = stations(lines, 0.15)
  local function wander(size, octaves) return noise(size, octaves):sample(at) end
  local facing = (normal - craze.field.angle({ center = lamp }):sample(at) + wander(20) * 60):cos()
  local lit = (least + (from_lamp * -2.2):exp() + 0.6 * (from_blow * -7):exp()):sample(at)
  local shine = lit * (0.3 + facing:abs() ^ 6 * 0.7) * (1 + wander(7, 3) * 1.1)
  local width = depth * (wander(60, 2) * 2.4 + 0.2) * (0.2 + from_blow:step(0, 0.3):sample(at))
  local lean = normal + 25 + wander(12) * 50
  local function across(share)
    return craze.points(at.x + lean:cos() * width * share, at.y + lean:sin() * width * share)
  end
  -- Marks of one colour are drawn together, so a few levels are far quicker than a smooth range.
  local function ribs(from, to, level)
    local tone = glass((level * 24):floor() / 24, { range = { 0, 1 } })
    canvas:stroke(craze.segments(across(from), across(to)), tone, { width = 0.17, cap = "butt" })
  end
  local ripple, reach = wander(0.3, 1), 0.55 + wander(0.5, 2) * 0.9
  ribs(0, reach, shine * (0.42 + ripple * 0.35))
  ribs(reach, 1, shine * (0.75 + ripple * 0.3))
  -- Its near edge is a bright line with a dark one beside it, and tiny chips lie along it.
  canvas:points(across(-0.13 / width:abs()), night, { size = 0.2, opacity = 0.6 })
  canvas:points(across(1), "white", { size = 0.13, opacity = (shine - 0.25):clamp(0, 0.8) })
  canvas:points(
    at,
    "#f4fdff",
    { size = 0.15 + shine:step(0.6, 1.3) * 0.15, opacity = shine:step(-0.25, 0.7) }
  )
  local chips = dice:column(#normal) ^ 24 * lit:clamp(0, 1) * 0.2
  canvas:points(
    across((dice:column(#normal) - 0.5) * 2 / width:abs():clamp(0.8)),
    "white",
    { size = chips, opacity = 0.8 }
  )
  bloom:points(at, second, { size = 1, opacity = shine:step(0.65, 1.4) * 0.35 })
end

local rays, rungs, shards = break_pane()
local function each_shard() return shards:field(dice:column(shards) * 2 - 1):default(0) end

-- Each shard has tilted. It shifts the view, and mirrors more or less of the sky behind you.
local tilt, push = each_shard(), shift * (0.25 + from_blow:step(0.8, 0.1))
draw_lights(canvas:layer { warp = { tilt * push, each_shard() * push } })
local mirrored = ((tilt + noise(40) + 0.3):step(0, 1.3) + 0.2)
  * (from_blow / web * -2.6):exp()
  * 1.5
canvas:fill(
  canvas.sheet,
  veil(green:mix(common, 0.4):lighten(0.3), mirrored * (0.5 + noise(0.3) * 0.12))
)

local bloom = canvas:layer { blur = 1.6, blend = "screen" }
draw_faces(rungs, thickness * 0.4, 0.25, bloom)
draw_faces(rays, thickness * 0.8, 0.7, bloom)

-- Where the stone struck, the glass is ground to a powder that sprays out along the cracks.
local count = 160000
local spoke = (dice:column(count) * 240):floor() + 1
local heading = (dice:column(240) * 360):take(spoke) + dice:column(count) * 3
local out = 1.5
  - (dice:column(count) * dice:column(count)):log() * (2 + dice:column(240) ^ 3 * 9):take(spoke)
local powder = craze.points(heading:cos() * out + blow.x, heading:sin() * out + blow.y)
canvas:points(powder, "white", { size = 0.07 + dice:column(count) ^ 16 * 0.2, opacity = 0.55 })

local title = ("Windshield   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = blow.x < canvas.center.x, blow.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), second)
