-- Windshield. A stone has struck the glass at night, and it has crazed into a web. Each shard has
-- tilted, and shows another part of the light behind it. Each crack is a thin face that catches it.
local craze = require "craze"

-- The night, the haze round the light, and the light from its rim to its core.
local LIGHTS = {
  sodium = { "#0a0504", "#5c1e08", "#f2500f", "#ffb040", "#fff2d0" },
  harbour = { "#02070d", "#0a4252", "#f04a20", "#ffb04a", "#fff4dc" },
  neon = { "#060416", "#2a1670", "#d82a8a", "#ff8a80", "#fff0e0" },
  brake = { "#070306", "#4c0912", "#e01812", "#ff7a30", "#ffe8c0" },
  frost = { "#030716", "#122c6a", "#2a74e4", "#90d4f8", "#ffffff" },
  signal = { "#020808", "#063a38", "#0aa094", "#b0ecb8", "#fffbe8" },
}
local night, haze, rim, glow, core = table.unpack(craze.trait("light", { choices = LIGHTS }))
local reach = craze.trait("lamp", { choices = { far = 0.34, near = 0.42, looming = 0.54 } })
local bearing = craze.trait("bearing", { min = 0, max = 315, step = 45 })
local web = craze.trait("blow", { choices = { light = 0.42, heavy = 0.52, crushing = 0.64 } })
local sight =
  craze.trait("sight", { choices = { "lamp", "eclipse", "halo" }, weights = { 1, 2, 1.5 } })

local thickness = craze.param("thickness", 1.8, { min = 0.5, max = 5, doc = "Of the glass, in mm" })
local shift =
  craze.param("shift", 20, { min = 0, max = 50, doc = "How far a shard moves the view" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = night }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"

-- The light stands off centre, and the stone lands just beyond its rim.
local way, radius = craze.polar(1, bearing + dice:float(-15, 15)), reach * short
local lamp = canvas.center - craze.vec(way.x * canvas.width, way.y * canvas.height) * (reach * 0.42)
local blow = lamp + way:rotate(dice:float(-35, 35)) * radius * (sight == "lamp" and 1.02 or 0.3)
local from_blow = craze.field.radial { center = blow, radius = 2 * short } * 2
local colors = craze.ramp { night, { 0.2, haze }, { 0.5, rim }, { 0.78, glow }, core }

local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end

---How bright the view is: a disc in a haze, with the moon before it or only its rim alight.
local function shine()
  local out = craze.field.radial { center = lamp, radius = radius * 20 } * 20
  local sky, disc = 0.26 / (1 + out ^ 3 * 0.35), out:step(1.004, 0.996)
  if sight == "lamp" then return sky + disc * (0.22 + 0.5 * out:step(1.15, 0)) end
  local moon = lamp + way * radius * (sight == "eclipse" and 0.27 or 0.08)
  local beyond = craze.field.radial { center = moon, radius = radius * 20 } * 20
    - (sight == "eclipse" and 0.84 or 0.74)
  return (sky + disc * (0.2 + 0.52 * (beyond * -3.2):exp())):mix(
    0.04 + 0.1 * (beyond * 4):exp(),
    beyond:step(0.004, -0.004)
  )
end

---Long cracks race off the page. Then short ones snap across between them, closest near the blow.
local function break_pane()
  local within = canvas.sheet:scale(1.5, blow)
  local rays =
    craze.crack.impact { within = within, at = blow, energy = 0.76, rays = 30, rings = 3 }
  local out = from_blow / web * (1 + noise(short / 4) * 1.1)
  local rungs = craze.crack.mud {
    within = canvas.sheet,
    after = rays,
    size = (1.2 + 26 * out + 170 * out ^ 4):clamp(nil, 400),
    grain = craze.field.angle { center = blow } + 90 + noise(25) * 110,
    stretch = 1.7,
    roughness = 0.15,
  }
  return rays.lines:intersect(canvas.sheet), rungs.lines, rungs.shards
end

---Points close together along some cracks. As columns, it also gives the heading square to the
---crack at each, and how far each lies from the crack's nearer end.
---@param lines craze.Set
---@param step number
local function stations(lines, step)
  local xs, ys, normals, ends = {}, {}, {}, {}
  for _, contour in ipairs(lines:contours()) do
    local first = #xs + 1
    for i = 2, #contour do
      local from, edge = contour[i - 1], contour[i] - contour[i - 1]
      local count, normal = math.ceil(edge.length / step), edge.angle + 90
      local x, y, dx, dy = from.x, from.y, edge.x, edge.y
      for k = 1, count do
        local n = #xs + 1
        xs[n], ys[n], normals[n] = x + dx * k / count, y + dy * k / count, normal
      end
    end
    for n = first, #xs do
      ends[n] = math.min(n - first, #xs - n) * step
    end
  end
  return craze.points(craze.column(xs), craze.column(ys)), craze.column(normals), craze.column(ends)
end

local heat = shine()
local rays, rungs, shards = break_pane()

---Each shard shifts the view, most near the blow, and passes more or less light by its tilt.
local function draw_view()
  local function each_shard(column) return shards:field(column):default(0) end
  local function lots() return dice:column(shards) * 2 - 1 end
  local push = (shift * (0.18 + from_blow:step(0.75, 0.05))):sample(shards)
  local seen = heat:warp(each_shard(lots() * push), each_shard(lots() * push))
  -- A shard is slightly bent, so its light slides from one side of it to the other.
  local slide = (
    (craze.field.x() - each_shard(shards.x)) * each_shard(lots())
    + (craze.field.y() - each_shard(shards.y)) * each_shard(lots())
  ) / each_shard(shards.area ^ 0.5 + 2)
  local near = (from_blow / web * -3):exp()
  local glints = each_shard(dice:column(shards) ^ 5) * near * 1.1 + near ^ 3 * 0.4
  local level = seen * (1 + each_shard(lots()) * 0.13 + slide * 0.12) + glints * (1 + slide * 0.5)
  canvas:fill(canvas.sheet, colors(level + noise(0.35) * 0.025))
end

---A crack goes through the glass at a slant that twists as it runs, so it shows as a blade with
---one bright edge. It is drawn rib by rib, and flashes where it faces the light.
---@param lines craze.Set
---@param depth number
---@param least number How bright it is in the dark.
---@param bloom craze.Target A blurred layer, for the glow round each flash.
local function draw_faces(lines, depth, least, bloom)
  local at, normal, from_end = stations(lines, 0.15)
  local function wander(size, octaves) return noise(size, octaves):sample(at) end
  local facing = (normal - craze.field.angle({ center = lamp }):sample(at) + wander(20) * 70):cos()
  local lit = (least + heat * 0.85 + 0.8 * (from_blow * -5):exp()):sample(at)
  local flash = lit * (0.42 + facing:abs() ^ 4 * 0.62) * (1 + wander(11, 2) * 0.9)
  local width = depth * wander(30, 1) * 2.6 * (from_end / 9):clamp(0, 1) ^ 0.8
  width = width * (0.3 + from_blow:step(0, 0.3):sample(at))
  local function across(length)
    return craze.points(at.x + normal:cos() * length, at.y + normal:sin() * length)
  end

  -- Marks of one colour are drawn together, so 40 levels are far quicker than a smooth range.
  local ripple = 1 + wander(0.35, 1) * 0.08
  for band, share in ipairs { 1.25, 1.05, 0.85, 0.62 } do
    local tone = colors((flash * ripple * share * 40):floor() / 40, { range = { 0, 1 } })
    local ribs = craze.segments(across(width * (band - 1) / 4.3), across(width * band / 4))
    canvas:stroke(ribs, tone, { width = 0.2, cap = "butt" })
  end
  canvas:points(across(width:step(0.01, -0.01) * 0.3 - 0.15), night, { size = 0.2, opacity = 0.55 })
  local edge = craze.color(core):mix("#c8f4f8", 0.6)
  canvas:points(
    at,
    edge,
    { size = 0.15 + flash:step(0.6, 1.3) * 0.12, opacity = flash:step(-0.2, 0.75) }
  )
  bloom:points(at, glow, { size = 1, opacity = flash:step(0.75, 1.4) * 0.3 })
end

---Where the stone struck, the glass is ground to a powder that sprays out along the cracks.
local function draw_powder()
  local count, spokes = 130000, 240
  local spoke = (dice:column(count) * spokes):floor() + 1
  local heading = (dice:column(spokes) * 360):take(spoke) + dice:column(count) * 3
  local throw = (2 + dice:column(spokes) ^ 3 * 12):take(spoke)
  local out = 2 - (dice:column(count) * dice:column(count)):log() * throw
  local powder = craze.points(heading:cos() * out + blow.x, heading:sin() * out + blow.y)
  canvas:points(powder, "white", { size = 0.07 + dice:column(count) ^ 16 * 0.2, opacity = 0.55 })
end

draw_view()
local bloom = canvas:layer { blur = 1.6, blend = "screen" }
draw_faces(rungs, thickness * 0.6, 0.26, bloom)
draw_faces(rays, thickness, 0.5, bloom)
draw_powder()

-- The caption takes the corner farthest from the light.
local title = ("Windshield   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = lamp.x < canvas.center.x, lamp.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), core)
