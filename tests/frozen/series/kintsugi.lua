-- Kintsugi. A dish is painted with a Julia set, whose inside is carved into mazes. It has been
-- dropped, and mended with gold: each piece sits a little askew, and one is from another dish.
local craze = require "craze"

-- The body, the pigment at its palest and deepest, the table, and the other dish.
local WARES = {
  cobalt = { "#f4f3ea", "#7f9fd0", "#10246b", "#1d1f24", "#7c160e" },
  linen = { "#f1efe6", "#6f97c9", "#0f2766", "#b3a791", "#7c160e" },
  night = { "#142250", "#5f7fb8", "#e9ecef", "#cfc8ba", "#8c1a10" },
  iron = { "#efe6d3", "#b8604a", "#5e120c", "#22302f", "#16306b" },
  tenmoku = { "#17120f", "#8a4a22", "#e2cfa6", "#a8a396", "#3f7f70" },
  oribe = { "#ebe3c8", "#7fa884", "#0f4234", "#3d1c17", "#a5481c" },
}
-- Julia sets with an inside: c, and the width of the set.
local MOTIFS = {
  siegel = { -0.39054, -0.58679, 2.7 },
  rabbit = { -0.1226, 0.7449, 2.7 },
  dragon = { 0.36, 0.1, 2.4 },
  cloud = { 0.27334, 0.00742, 2.3 },
  fern = { -0.5245, 0.5245, 2.8 },
  waves = { -0.7435, 0.1135, 2.7 },
}
-- Each dish's place on the page, and its radius as a share of the short side.
local LAYOUTS = {
  whole = { { 0.5, 0.47, 0.43 } },
  close = { { 0.66, 0.64, 0.64 } },
  rim = { { 0.25, 0.24, 0.85 } },
  pair = { { 0.3, 0.26, 0.56 }, { 0.8, 0.86, 0.33 } },
}
local ware =
  craze.trait("ware", { choices = WARES, weights = { cobalt = 2, night = 0.5, tenmoku = 0.5 } })
local motif = craze.trait("motif", { choices = MOTIFS })
local layout = craze.trait("layout", { choices = LAYOUTS, weights = { whole = 0.6, close = 1.5 } })
local zoom = craze.trait("zoom", { choices = { 0.9, 1.05, 1.25 } })
local pieces = craze.trait("break", { min = 6, max = 18, step = 4 })

local body, pale, deep, ground, patch = table.unpack(ware)
local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = ground }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local flip_x, flip_y, light = dice:chance(0.5), layout ~= LAYOUTS.whole and dice:chance(0.5), -125
local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end

-- The table is laid with coarse linen.
local slub = noise(1.1):scale { 14, 1 } + noise(1.1):scale { 1, 14 }
canvas:fill(
  canvas.sheet,
  craze.relief {
    height = slub * 0.06 + noise(0.5) * 0.07 + noise(170, 2) * 4,
    color = craze.ramp { craze.color(ground):darken(0.14), craze.color(ground):lighten(0.1) }(
      0.5 + slub * 0.3
    ),
    shadows = 0,
  }
)

---@param center craze.Vec
---@param radius number
local function dish(center, radius)
  local disc = craze.circle(center, radius)
  local out = craze.field.radial { center = center, radius = radius * 2 } * 2
  local blow = center:mix(canvas.center, 0.5)
    + craze.polar(radius * dice:float(0.4, 0.7), dice:float(360))
  local size = (0.2 + 1.5 * craze.field.radial { center = blow, radius = radius * 1.3 })
    * radius
    * 1.6
    / pieces ^ 0.5
  local cracks = craze.crack.mud { within = disc, size = size, roughness = 0.7, width = 3.6 }
  local shards = cracks.shards
  local stranger = shards:sort(
    (shards.x - blow.x) ^ 2 + (shards.y - blow.y) ^ 2 + 9 * (shards.area - radius ^ 2 * 0.045):abs()
  )[1]
  if radius > short * 0.4 and not canvas.page:contains(stranger.centroid) then
    craze.reject "the odd piece is off the page"
  end

  -- The painting: a maze inside the set, washes round it, and ripples that spread to the rim.
  local view = {
    c = { motif[1], motif[2] },
    frame = disc,
    span = motif[3] / zoom * 1.15,
    angle = dice:float(360),
    iterations = 160,
    measure = "distance",
  }
  local shore = craze.fractal.julia(view):default(-0.5):resample(0.45)
  local cell = 1.9 + radius / 260
  local seen = disc:intersect(canvas.sheet:offset(cell * 2))
  local maze = craze.maze {
    within = seen,
    mask = shore:step(cell, 0),
    cell = cell,
    angle = view.angle,
  }
  local brush, hand = noise(9, 3), noise(12, 2) * 0.9
  local lines = (maze.walls:distance() + brush * 0.35):step(cell * 0.17, cell * 0.09)
  local gap = shore / (radius * zoom) * 200
  local coats = 0.2 * gap:step(0.3, 0.05)
    + 0.22 * gap:step(3, 0.1)
    + 0.3 * (gap + brush * 2):step(4, 3.6)
    + 0.2 * (gap + brush * 4):step(11, 10.5)
    + 0.2 * gap:step(18, 0)
  local ripples = ((gap + 2) ^ 0.55 * 900):cos():step(0.6, 0.85) * gap:step(0.5, 2)
  coats = coats + ripples * (0.3 + brush * 0.4)
  local well = coats:mix(lines * 0.75 + 0.05, shore:step(-0.08, -0.22)) * out:step(0.872, 0.868)
  local function band(from, to)
    return out:step(from - 0.001, from + 0.001) * out:step(to + 0.001, to - 0.001)
  end
  local border = craze.maze {
    within = disc,
    mask = band(0.9, 0.972),
    center = center,
    grid = "polar",
    cell = radius * 0.018,
  }
  local fret = (border.walls:distance() + brush * 0.5):step(radius * 0.0045, radius * 0.003)
  local pigment = (well + band(0.868, 0.886) + fret * 0.85):clamp(0, 1)
  pigment = pigment * (0.95 + brush * 0.55 + noise(1.3, 4) * 0.3)

  -- No piece goes back quite where it was.
  local function slip() return shards:field((dice:column(shards) - 0.5) * 5):default(0) end
  local painted = craze.ramp { body, { 0.35, pale }, deep }(
    pigment:warp(slip() + hand, slip() + hand:rotate(90)) + noise(0.6, 2) * 0.03 + 0.012
  )
  local other = craze.ramp { craze.color(patch):darken(0.3), patch }(0.6 + brush * 0.3)
  local glaze = painted:mix(other, stranger:cover()):mix("#4a2c16", out:step(0.988, 0.998) * 0.85)

  local bowl = out:step(0.58, 0.91) * 0.105
    + out * 0.03
    + out:step(0.965, 0.985) * 0.004
    - out:step(0.982, 1.02) * 0.03
  local shadow =
    { offset = craze.polar(radius * 0.06, light + 180), blur = radius * 0.035, color = "#000a" }
  local layer = canvas:layer { shadow = shadow }
  layer:fill(disc, body)
  canvas:fill(
    disc,
    craze.relief {
      height = bowl * radius + noise(14) * 0.22 + (out * 5000):sin() * 0.012,
      color = glaze,
      gloss = 0.5,
      elevation = 52,
      shadows = 0,
    }
  )
  local crazing = craze.crack.mud { within = seen, size = 8, roughness = 0.05 }
  local skin, count = canvas:layer { clip = disc:subtract(stranger) }, math.floor(radius ^ 2 / 12)
  local specks = craze.points(
    (dice:column(count) * 2 - 1) * radius + center.x,
    (dice:column(count) * 2 - 1) * radius + center.y
  )
  skin:points(specks, "#3a2a18", { size = dice:column(count) ^ 14 * 0.35 + 0.12, opacity = 0.5 })
  skin:stroke(crazing.lines:translate(0.18, 0.24), "white", { width = 0.3, opacity = 0.2 })
  skin:stroke(
    crazing.lines,
    "#5b4424",
    { width = 0.15, opacity = dice:column(crazing.lines) ^ 2 * 0.36 + 0.08 }
  )
  -- The far wall of the well mirrors a window, in a skin like orange peel.
  local facing = (craze.field.angle { center = center } - light):cos()
  local gleam = (out + noise(5, 3) * 0.03 - 0.75):abs():step(0.045, 0.012)
    * facing:step(-0.93, -0.985)
  skin:fill(disc, craze.ramp { "#ffffff00", "#ffffff90" }(gleam))
  local flecks = craze.scatter { within = stranger, spacing = 0.55 }
  canvas:points(flecks, "#e8b860", { size = dice:column(#flecks) ^ 6 * 0.25 + 0.06, opacity = 0.6 })
  local tracery =
    craze.maze({ within = stranger:offset(-1), grid = "hex", cell = cell * 1.3 }).ribbons
  craze.look.gold(canvas, tracery:round(cell), { width = 0.8 })
  craze.look.gold(canvas, cracks, { width = 2.7 + radius / 450 })
end

local function place(at)
  return canvas.page:point(flip_x and 1 - at[1] or at[1], flip_y and 1 - at[2] or at[2])
end
for _, at in ipairs(layout) do
  dish(place(at), at[3] * short)
end

local main = place(layout[1])
local title = ("Kintsugi   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = main.x < canvas.center.x, main.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(
  craze.text(title, style),
  craze.color(ground).lightness > 0.5 and "#3a3226" or "#c9a04c"
)
