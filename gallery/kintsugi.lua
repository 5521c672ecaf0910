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

local finest =
  craze.param("cell", 1.3, { min = 0.8, max = 3, doc = "Of the maze at its shore, in mm" })
local seam = craze.param("seam", 3.8, { min = 1, max = 6, doc = "The widest gold, in mm" })
local askew = craze.param("askew", 5, { min = 0, max = 15, doc = "How far a piece slips, in mm" })

local body, pale, deep, ground, patch = table.unpack(ware)
local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = ground }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local flip_x, flip_y = dice:chance(0.5), layout ~= LAYOUTS.whole and dice:chance(0.5)
local LIGHT = -125

local function noise(size, octaves)
  return craze.noise { scale = size, octaves = octaves or 2, fade = true } - 0.5
end

---The table is laid with coarse linen.
local function lay_table()
  local slub, cloth = noise(1.1):scale { 14, 1 } + noise(1.1):scale { 1, 14 }, craze.color(ground)
  local color = craze.ramp { cloth:darken(0.14), cloth:lighten(0.1) }(0.5 + slub * 0.3)
  local height = slub * 0.06 + noise(0.5) * 0.07 + noise(170) * 4
  canvas:fill(canvas.sheet, craze.relief { height = height, color = color, shadows = 0 })
end

---The pieces are smallest where it landed, and one of those has been lost.
---@param dish table
local function drop(dish)
  local radius = dish.radius
  local blow = dish.center:mix(canvas.center, 0.5)
    + craze.polar(radius * dice:float(0.4, 0.7), dice:float(360))
  local from_blow = craze.field.radial { center = blow, radius = radius * 1.3 }
  local size = (0.3 + 2.4 * from_blow) * radius / pieces ^ 0.5
  local cracks = craze.crack.mud { within = dish.disc, size = size, roughness = 0.7, width = seam }
  local shards = cracks.shards
  local misfit = (shards.x - blow.x) ^ 2
    + (shards.y - blow.y) ^ 2
    + 9 * (shards.area - radius ^ 2 * 0.045):abs()
  local stranger = shards:sort(misfit)[1]
  if radius > short * 0.4 and not canvas.page:contains(stranger.centroid) then
    craze.reject "the odd piece is off the page"
  end
  return cracks, stranger
end

---The Julia set, as smooth as a brush would make it, and the distance to the true set.
---@param dish table
local function trace_motif(dish)
  local julia = craze.fractal.julia {
    c = { motif[1], motif[2] },
    frame = dish.disc,
    span = motif[3] / zoom * 1.15,
    angle = dice:float(360),
    iterations = 160,
    measure = "distance",
  }
  local gap = julia:default(-0.6):resample(0.9)
  local land = gap:clamp(nil, 1):blur(1.2):region(nil, -0.25, { within = dish.seen, step = 0.9 })
  return land:parts():filter(function(part) return part.area > 30 end):merge(), gap
end

---How much pigment lies in the well. Inside the set a maze follows the shore, and opens out inland.
---Outside it, coats of wash and ripples spread to the rim.
---@param dish table
---@param brush craze.Field
local function paint_well(dish, brush)
  local land, gap = trace_motif(dish)
  local inland = (-land:distance()):default(-9)
  local roughly = inland:resample(2)
  local cell = (finest + roughly * 0.13):clamp(finest, finest * 6)
  local heading = roughly:resample(4):heading() + 90
  local maze = craze.maze {
    grid = "flow",
    within = land:offset(-0.5),
    heading = heading,
    cell = cell,
    bias = 0.75,
  }
  local stroke = cell * (0.13 + 0.17 * roughly:step(22, 0) + brush * 0.14)
    - maze.ribbons:distance():default(9)
  local inside = stroke:step(-0.06, 0.06) * (0.72 + stroke:step(0.25, 0) * 0.2)
    + roughly:step(14, 0) * 0.16

  gap = gap / (dish.radius * zoom) * 200
  local function coat(reach) return (gap + brush * reach * 0.4):step(reach, reach - 0.25) end
  local ripples = ((gap:abs() + 2) ^ 0.55 * 1100):cos() - brush * 0.8
  local outside = 0.25 * coat(0.7)
    + 0.2 * coat(1.8)
    + 0.22 * coat(4.5)
    + 0.14 * coat(11)
    + 0.22 * gap:step(14, 0)
    + ripples:step(0.72, 0.88) * gap:step(0.5, 2) * (0.3 + brush * 0.4)
  return outside:mix(inside, inland:step(-0.05, 0.05))
end

---The pigment of the border: a ruled band, and a fret that is a round maze.
---@param dish table
---@param brush craze.Field
local function paint_border(dish, brush)
  local function band(from, to)
    return dish.out:step(from - 0.0004, from + 0.0004) * dish.out:step(to + 0.0004, to - 0.0004)
  end
  local cell = dish.radius * 0.018
  local fret = craze.maze {
    within = dish.disc,
    mask = band(0.9, 0.972),
    center = dish.center,
    grid = "polar",
    cell = cell,
  }
  local walls = (fret.walls:distance() + brush * 0.5):step(cell * 0.22, cell * 0.19)
  return band(0.868, 0.886) + band(0.977, 0.98) * 0.8 + walls * 0.85
end

---The glaze's colour. No piece goes back quite where it was, so each shifts the painting.
---@param dish table
---@param shards craze.Set
---@param stranger craze.Shape
local function glaze(dish, shards, stranger)
  local brush, hand = noise(9, 3), noise(12) * 0.7
  local pigment = paint_well(dish, brush) * dish.out:step(0.871, 0.869) + paint_border(dish, brush)
  pigment = pigment:clamp(0, 1) * (0.95 + brush * 0.5 + noise(1.1, 3) * 0.25)
  local function slip()
    return shards:field((dice:column(shards) - 0.5) * askew):default(0) * dish.out:step(1, 0.9)
  end
  local moved = pigment:warp(slip() + hand, slip() + hand:rotate(90))
  local painted = craze.ramp { body, { 0.35, pale }, deep }(moved + noise(0.6) * 0.03 + 0.012)
  local other = craze.ramp { craze.color(patch):darken(0.3), patch }(0.6 + brush * 0.3)
  -- The lip was dipped in iron, which has left a ragged, rusty edge.
  local dipped = (dish.out - 0.988) * dish.radius + noise(7, 5) * 1.6
  local iron = craze.ramp { "#b8793a", "#5a2c12", "#2a160c" }(dipped * 0.4 + noise(0.8, 3) * 0.7)
  return painted:mix(other, stranger:cover()):mix(iron, dipped:step(-0.05, 0.05))
end

---Its form is a well, a flat border and a rolled lip, with the potter's finger marks.
---@param dish table
---@param color craze.Paint
local function draw_form(dish, color)
  local out, radius = dish.out, dish.radius
  local lip = (1 - ((out - 0.984) / 0.0165):clamp(0, 1) ^ 2) ^ 0.5 * 0.012
  local bowl = out:step(0.58, 0.91) * 0.105 + out * 0.03 + out:step(0.968, 0.984) * 0.004 + lip
  local height = bowl * radius + noise(14) * 0.22 + (out * 5000):sin() * 0.012
  local shadow =
    { offset = craze.polar(radius * 0.06, LIGHT + 180), blur = radius * 0.035, color = "#000a" }
  canvas:layer({ shadow = shadow }):fill(dish.disc, body)
  canvas:fill(
    dish.disc,
    craze.relief { height = height, color = color, gloss = 0.55, elevation = 52, shadows = 0 }
  )
end

---Age shows in the glaze as iron specks and fine crazing, and a window is mirrored in it.
---@param dish table
---@param stranger craze.Shape
local function draw_skin(dish, stranger)
  local skin, count = canvas:layer { clip = dish.disc:subtract(stranger) }, dish.radius ^ 2 // 12
  local function across(middle) return (dice:column(count) * 2 - 1) * dish.radius + middle end
  local specks = craze.points(across(dish.center.x), across(dish.center.y))
  skin:points(specks, "#3a2a18", { size = dice:column(count) ^ 14 * 0.35 + 0.12, opacity = 0.5 })
  local crazing = craze.crack.mud({ within = dish.seen, size = 8, roughness = 0.05 }).lines
  skin:stroke(crazing:translate(0.18, 0.24), "white", { width = 0.3, opacity = 0.14 })
  skin:stroke(crazing, "#5b4424", { width = 0.15, opacity = dice:column(crazing) ^ 2 * 0.3 + 0.06 })
  local facing = (craze.field.angle { center = dish.center } - LIGHT):cos():step(-0.93, -0.985)
  local gleam = (dish.out + noise(5, 3) * 0.03 - 0.75):abs():step(0.045, 0.012) * facing
  skin:fill(dish.disc, craze.ramp { "#ffffff00", "#ffffff90" }(gleam))
end

---The mender has lacquered the lost piece, drawn a maze on it, and joined everything with gold.
---@param cracks craze.Cracks
---@param stranger craze.Shape
local function mend(cracks, stranger)
  local heading = stranger:distance():blur(3):heading() + 90
  local tracery =
    craze.maze { grid = "flow", within = stranger:offset(-2), heading = heading, cell = 2 }
  local gold = craze.ramp { "#9a6a1c", "#f7d888" }(0.5 + noise(25, 3) * 1.3)
  canvas:stroke(tracery.ribbons, gold, { width = 0.45 })
  craze.look.gold(canvas, cracks, { width = seam + 0.5, flush = true })
end

local function place(at)
  return canvas.page:point(flip_x and 1 - at[1] or at[1], flip_y and 1 - at[2] or at[2])
end

lay_table()
for _, at in ipairs(layout) do
  local dish = { center = place(at), radius = at[3] * short }
  dish.disc = craze.circle(dish.center, dish.radius)
  dish.seen = dish.disc:intersect(canvas.sheet:offset(askew))
  -- From 0 at its centre to 1 at its edge.
  dish.out = craze.field.radial { center = dish.center, radius = dish.radius * 2 } * 2
  local cracks, stranger = drop(dish)
  draw_form(dish, glaze(dish, cracks.shards, stranger))
  draw_skin(dish, stranger)
  mend(cracks, stranger)
end

-- The caption takes the corner farthest from the dish.
local main = place(layout[1])
local title = ("Kintsugi   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = main.x < canvas.center.x, main.y < canvas.center.y
if #layout > 1 then right = not right end -- The second dish has that one.
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(
  craze.text(title, style),
  craze.color(ground).lightness > 0.5 and "#3a3226" or "#c9a04c"
)
