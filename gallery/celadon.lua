-- Celadon Moon. A moon jar has crazed, and a maze runs through the shards of its glaze. The cracks
-- that are its walls have taken a stain, and the one way across is gilded.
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
  full = { 0.5, 0.55, 0.4 },
  rising = { 0.6, 0.9, 0.7 },
  passing = { 0.8, 0.5, 0.52 },
  shoulder = { 0.92, 0.72, 0.7 },
}
local TILT = 0.17
local glazes = { choices = GLAZES, weights = { longquan = 2, jun = 0.5 } }
local thin, coat, deep, stain, wall = table.unpack(craze.trait("glaze", glazes))
local layout = craze.trait("layout", { choices = LAYOUTS })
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
local shelf = main.y + layout[3] * short * 0.7
local glow =
  craze.field.radial { center = canvas.center + toward * short * 0.6, radius = short * 1.5 }
local plaster = craze.ramp { craze.color(wall):mix(thin, 0.16), craze.color(wall):darken(0.3) }
local trowel = craze.noise { scale = 30, octaves = 8, roughness = 0.56, fade = true }
local tone = glow
  + y:step(shelf - 0.6, shelf + 0.6) * (y:step(shelf, shelf + short / 4) * 0.3 - 0.3)
canvas:fill(
  canvas.sheet,
  craze.relief { height = trowel * 1.3, color = plaster(tone), light = light, shadows = 0 }
)

---@param center craze.Vec
---@param radius number
local function jar(center, radius)
  local function band(half, top, height)
    return craze.rect(
      center.x - half * radius,
      center.y + top * radius,
      2 * half * radius,
      height * radius
    )
  end
  local belly = craze.circle(center, radius)
  -- It is seen from a little above, so each level circle is an ellipse.
  local function level(half, height)
    return craze.ellipse(center + { 0, height * radius }, half * radius, half * radius * TILT)
  end
  local function drum(half, top, bottom)
    return band(half, top, bottom - top):union(level(half, top)):union(level(half, bottom))
  end
  local neck, foot = drum(0.42, -1.03, -0.91):union(level(0.445, -1.04)), drum(0.37, 0.9, 0.98)
  local function lopsided() return noise(radius * 1.3, 2) * radius * 0.035 end
  local outline = belly:scale(0.985):warp(lopsided(), lopsided()):union(neck):union(foot)
  outline = outline:offset(radius * 0.04):offset(radius * -0.04)
  local cast = level(0.85, 0.96):translate(toward.x * radius * -0.42, 0):cover():blur(radius * 0.06)
  local contact = level(0.39, 0.985):cover():blur(radius * 0.014)
  canvas:fill(
    band(1.7, 0.55, 0.9),
    craze.ramp { "#05040600", "#050406f0" }(cast * 0.55 + contact * 0.6)
  )

  -- The cracks grow on a flat, stereographic map, which is then wrapped round the belly.
  local u, v = (x - center.x) / radius, (y - center.y) / radius
  local swell, far = 2 / (1 + u ^ 2 + v ^ 2), (1 - u ^ 2 - v ^ 2):clamp(0.0004) ^ 0.5
  local function wrap(shape)
    return shape:warp(u * radius * (swell - 1), v * radius * (swell - 1), { step = 2 })
  end
  local back = far / (1 + far) * radius
  local map = belly:subtract(neck):intersect(canvas.sheet:offset(4)):warp(-u * back, -v * back)
  local seas = craze.noise { scale = radius * 0.5, octaves = 3 } - 0.5
  local size = plate * (radius / 170) ^ 0.3 * (seas * -2.4):clamp(-0.45, 0.3):exp() / swell ^ 0.8
  size = size:resample(radius / 40)
  local cracks = craze.crack.mud { within = map, size = size, roughness = 0.25 }
  local hairs =
    craze.crack.mud { within = map, size = (size * 0.45):clamp(3) * (2 / swell), roughness = 0.1 }
  local necks = craze.crack.mud {
    within = neck:union(foot:subtract(belly)),
    size = plate * 0.9,
    roughness = 0.25,
  }
  local function nearest(across, down)
    local shards = cracks.shards
    return shards:sort(
      (shards.x - center.x - across * radius) ^ 2 + (shards.y - center.y - down * radius) ^ 2
    )[1]
  end
  local maze = craze.maze {
    cells = cracks.shards,
    algorithm = "kruskal",
    from = nearest(toward.x * 0.2, -0.5),
    to = nearest(toward.x * 0.45, 0.5),
  }
  local route = maze:solve()
  if route.empty then craze.reject "no way across" end

  -- The glaze pools in the potter's finger marks, runs in streaks, and holds tiny bubbles.
  local layer, lines = canvas:layer { clip = outline }, wrap(cracks.lines)
  local turned = noise(radius * 0.035, 2):scale({ 40, 1 }):warp(0, u ^ 2 * radius * -TILT)
  local runs = noise(radius * 0.06, 2):scale { 1, 12 }
  local depth = 0.4 + seas:scale(1.7, center) * 0.6 + v * 0.18 + turned * 0.13 + runs * 0.16
  layer:fill(outline, craze.ramp { thin, coat, deep }(depth + noise(0.9, 3) * 0.14))
  local ice = cracks:wash { width = plate * 0.35, colors = { thin, deep, "white" }, opacity = 0.4 }
  layer:fill(belly:subtract(neck), ice:warp(u * back, v * back))
  layer:fill(neck, necks:wash { width = plate * 0.25, colors = { thin, deep }, opacity = 0.35 })
  for _, speck in ipairs { { 2.2, "#ffffff80", 0.2 }, { 0.05, "#33200ea0", 0.6 } } do
    local count = math.floor(radius ^ 2 * speck[1])
    local function across(middle) return (dice:column(count) * 2.2 - 1.1) * radius + middle end
    layer:points(
      craze.points(across(center.x), across(center.y)),
      speck[2],
      { size = dice:column(count) ^ 8 * speck[3] + 0.12 }
    )
  end
  layer:stroke(wrap(hairs.lines), "#7a5420", { width = 0.15, opacity = 0.22 })
  layer:stroke(necks.lines, stain, { width = 0.16, opacity = dice:column(necks.lines) * 0.5 + 0.4 })
  layer:stroke(
    lines:translate(toward * -0.35),
    craze.ramp { "#ffffff00", "#ffffff70" }(0.4 + noise(6, 4) * 1.6),
    { width = 0.6 }
  )
  layer:stroke(lines, "#5b3d16", { width = 0.15, opacity = 0.4 })
  local walls, soot = wrap(maze.walls):subtract(neck:offset(0.6)), noise(14, 6)
  layer:stroke(walls, craze.ramp { "#6b451600", "#6b451640" }(0.35 + soot), { width = 1 })
  layer:stroke(
    walls,
    craze.ramp { craze.color(stain):alpha(0.2), stain }(0.5 + soot),
    { width = 0.16 }
  )
  layer:fill(
    foot:subtract(belly):subtract(drum(0.4, 0.9, 0.958)),
    craze.ramp { "#6b3d20", "#c49a68" }(0.55 + noise(0.8, 3) * 0.7 + turned)
  )

  -- Gold leaf takes the light in long streaks, and is worn at the cracks.
  local gilded, crinkle =
    wrap(route.cells),
    craze.noise { scale = 5, octaves = 5, roughness = 0.55, warp = 0.4, fade = true }
  local leaf = craze.ramp { "#7a4a10", "#c8932f", "#f0cd72", "#fff4cf" }
  local shine = 0.47 + noise(radius * 0.3, 2) * 0.6 + gilded:field(dice:column(gilded)) * 0.16

  layer:fill(
    gilded,
    craze.relief {
      height = (crinkle - 0.5):abs() * 0.55 - (x * toward.x + y * toward.y) * 0.14,
      color = leaf(shine),
      metal = 0.55,
      light = light,
      shadows = 0,
    }
  )
  layer:stroke(gilded, "#3a2208", { width = 0.15, opacity = 0.6 })

  -- One tall window lights the jar, and each shard mirrors it a little differently.
  local height = v - TILT * (0.18 - u ^ 2):clamp() ^ 0.5
  local ny = v * height:step(-0.96, -0.86)
  local nx = u / ((1 - v ^ 2):clamp(0.19) / (1 - ny ^ 2):clamp(0.02)) ^ 0.5
  local nz = (1 - nx ^ 2 - ny ^ 2):clamp() ^ 0.5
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
  local shards = wrap(cracks.shards)
  local ripple = shards:field(dice:column(shards) - 0.5):default(0) * 0.012 + turned * 0.012
  local mirror = toward * math.cos(math.rad(45 + phase / 2))
  local across, down = nx - mirror.x + ripple, ny - mirror.y + ripple
  local window = across:abs():step(0.075, 0.045) * down:abs():step(0.2, 0.08)
  local sheen = (across ^ 2 + down ^ 2):step(0.25, 0) ^ 3
  layer:fill(outline, craze.ramp { "#ffffff00", "#fffdf6" }(window * 0.42 + sheen * 0.17))

  -- The mouth: a rounded lip, and the dark inside, lit on its far side.
  local mouth = level(0.385, -1.043)
  local lip = (-level(0.445, -1.04):distance() / (radius * 0.012)):clamp() ^ 0.5 * radius * 0.006
  local inside = (u * -toward.x * 1.3 + 0.45 - (v + 1.11) * 3.2):clamp()
  layer:fill(
    level(0.445, -1.04),
    craze.relief {
      height = lip,
      color = craze.color(thin):mix(coat, 0.4 + runs),
      gloss = 0.7,
      light = light,
      shadows = 0,
    }
  )
  layer:fill(
    mouth,
    craze.ramp { shade:darken(0.4), shade:lighten(0.1), coat }(inside + turned * 0.15)
  )
  layer
    :layer({ clip = level(0.445, -1.04) })
    :stroke(necks.lines, stain, { width = 0.15, opacity = 0.3 })
end

jar(main, layout[3] * short)

local title = ("Celadon Moon   %d/%d"):format(craze.edition.number, craze.edition.size)
local corner = canvas.page:offset(-16):point(main.x < canvas.center.x and 1 or 0, 0.005)
local style = {
  at = corner,
  align = main.x < canvas.center.x and "right" or "left",
  size = 3.4,
  tracking = 0.1,
}
canvas:fill(craze.text(title, style), "#a8894a")
