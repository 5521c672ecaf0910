-- Windshield. A stone has struck the glass, and the whole pane has crazed. Each shard has
-- tilted, and shows another part of the lamp behind it.
local craze = require "craze"

-- The night, the haze round the lamp, and the lamp from its rim to its core.
local LIGHTS = {
  sodium = { "#0b0605", "#6b2408", "#f2500f", "#ffb040", "#fff2d0" },
  harbour = { "#03080f", "#0c4a5a", "#f04a20", "#ffb04a", "#fff4dc" },
  neon = { "#07051a", "#2e1a78", "#d02a8a", "#ff8a8a", "#fff0e0" },
  brake = { "#080407", "#520a14", "#e01812", "#ff6a30", "#ffe0b8" },
  frost = { "#040918", "#16306e", "#2f78e0", "#a0d8f8", "#ffffff" },
  signal = { "#020909", "#07403c", "#0e9c94", "#9ce8d0", "#fffbe8" },
}
local night, haze, rim, glow, core = table.unpack(craze.trait("light", { choices = LIGHTS }))
local reach = craze.trait("lamp", { choices = { far = 0.3, near = 0.4, looming = 0.54 } })
local bearing = craze.trait("bearing", { min = 0, max = 315, step = 45 })
local spread = craze.trait("blow", { choices = { light = 1.3, heavy = 1.7, crushing = 2.1 } })
local sights = { "lamp", "pair", "eclipse", "sunset" }
local sight = craze.trait("sight", { choices = sights, weights = { 1, 1, 2.5, 2 } })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = night }
local short, dice = math.min(canvas.width, canvas.height), craze.random "layout"
local radius, way = reach * short, craze.polar(1, bearing + dice:float(-15, 15))
local lamp = canvas.center - craze.vec(way.x * canvas.width, way.y * canvas.height) * 0.2
local blow = lamp + way:rotate(dice:float(-70, 70)) * radius * dice:float(0.6, 1)
if not canvas.page:scale(0.75):contains(blow) then craze.reject "the stone lands at the edge" end

-- The pane is larger than the page, so the cracks run off it.
local away = craze.field.radial { center = blow, radius = short }
local cracks = craze.crack.impact {
  within = canvas.sheet:scale(spread, blow),
  at = blow,
  energy = 0.8,
  rays = 34,
  rings = 6,
}
local view =
  craze.look.pane(canvas, cracks, { shift = short * 0.026, thickness = 1.3, color = core })

-- A lamp is a disc in a halo.
local function shine(at, size)
  local out = craze.field.radial { center = at, radius = size * 20 } * 20
  return 0.32 * out:step(1.004, 0.996) + 0.42 * out:step(1.1, 0) + 0.28 / (1 + out ^ 2 * 0.3)
end
local heat = shine(lamp, radius)
if sight == "pair" then
  heat = heat:clamp(shine(lamp + way:rotate(18) * (radius + short * 0.27), radius * 0.4) * 0.9)
elseif sight == "eclipse" then
  local moon = craze.field.radial { center = lamp - way * radius * 0.24, radius = radius * 2 }
  heat = (heat * (1 + 0.7 * moon:step(0.62, 0.42))):mix(0.05 + moon * 0.15, moon:step(0.442, 0.438))
elseif sight == "sunset" then
  local below = (craze.field.y() - lamp.y) / radius - 0.25
  local waves = craze.noise({ scale = radius * 0.04, octaves = 2 }):scale { 14, 1 }
  heat = (heat + below:step(-1.2, 0) ^ 3 * 0.16):mix(
    heat * waves:step(0.3, 0.8) * 0.75,
    below:step(0, 0.005)
  )
end
local colors = craze.ramp { night, { 0.2, haze }, { 0.5, rim }, { 0.78, glow }, core }
local film = craze.noise { scale = 0.5, octaves = 2, roughness = 1, fade = true } - 0.5
view:fill(canvas.sheet:scale(1.2), colors(heat + film * 0.05))

-- Each shard mirrors the lamp by its tilt, and the cracks are bright only where light reaches them.
local shards = cracks.shards
local lit = heat:sample(shards) + (1 - away:sample(shards)) ^ 30 * 0.4
local tilt = dice:column(shards) - 0.5
canvas:fill(
  shards,
  colors(lit * (0.9 + 0.3 * tilt / tilt:abs()), { range = { 0, 1 } }),
  { opacity = 0.03 + tilt:abs():step(0.3, 0.4) * 0.16 }
)
canvas:fill(
  canvas.sheet,
  cracks:wash { width = 5, colors = { haze, night, night, rim }, opacity = 0.09 }
)
local dim = craze.ramp { craze.color(haze):lighten(0.3), "white" }
canvas:layer({ blend = "multiply" }):fill(canvas.sheet, dim(heat * 2.8 + (1 - away) ^ 4))

local function veil(color, amount) return craze.ramp { craze.color(color):alpha(0), color }(amount) end

-- The first cracks run through both plies, and carry the light a long way.
local rays = cracks.lines:filter(function(line) return line.length > short * 0.12 end)
local glint = craze.noise({ scale = 30, octaves = 6, roughness = 0.7 }):step(0.3, 0.8)
  * (0.5 + heat)
canvas:stroke(rays:translate(way * 0.3), night, { width = 0.3, opacity = 0.5 })
canvas:stroke(
  rays,
  craze.ramp { craze.color(glow):alpha(0.2), core }(glint),
  { width = 0.15 + glint * 0.25 }
)
local hairs = craze.crack.mud({
  within = canvas.sheet,
  size = 4 + away * 22,
  grain = craze.field.angle { center = blow },
  stretch = 4,
  roughness = 0.15,
}).lines
hairs = hairs:filter(function(hair) return hair.length > 14 end)
local gleam = craze.noise({ scale = 9, octaves = 3 }):step(0.45, 0.9) * (heat + 0.1)
canvas:stroke(hairs:translate(way * 0.14), veil(night, gleam * 0.5), { width = 0.15 })
canvas:stroke(hairs, veil(core, gleam), { width = 0.15 })

-- Round the blow, splinters have turned to the light, and the glass is ground to frost.
local close, luck = (1 - away:sample(shards)) ^ 16, dice:column(shards)
local function splinters(chosen)
  return shards:with("chosen", chosen):filter(function(shard) return shard.chosen > 0 end)
end
canvas:fill(splinters(close * 0.4 - luck - shards.area / 300), haze, { opacity = 0.55 })
canvas:fill(splinters(close * 0.5 - 1 + luck - shards.area / 150), core, { opacity = 0.7 })
local bruise = craze.circle(blow, short * 0.075)
local spokes = craze.noise { scale = 9, octaves = 4, roughness = 0.7 }
local frost = (away + spokes * 0.04):step(0.08, 0.022)
canvas:fill(bruise, veil(core, frost ^ 2 * (0.85 + film * 0.9)))
local crazing = craze.crack.mud({
  within = bruise,
  size = 0.7 + away * 40,
  grain = craze.field.angle { center = blow },
  stretch = 2.5,
}).lines
canvas:stroke(crazing:translate(way * 0.13), veil(haze, frost * spokes * 0.9), { width = 0.15 })
canvas:stroke(crazing, veil("white", frost), { width = 0.15 })

local title = ("Windshield   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = lamp.x < canvas.center.x, lamp.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
local caption = craze.text(title, style)

-- It has rained. Each drop is a lens that shows the lamp on its far side.
local plots = craze.grid { within = canvas.page:offset(-3), cols = math.floor(canvas.width / 5) }
local wet = craze.noise({ scale = short * 0.35 }):step(0.2, 0.7)
  * away:step(0.12, 0.2)
  * caption:distance():step(6, 12)
plots = plots
  :with("wet", (wet * (0.06 + heat * 0.7)):sample(plots) - dice:column(plots))
  :filter(function(plot) return plot.wet > 0 end)
local sizes = dice:column(plots) ^ 5 * wet:sample(plots) * 1.7 + 0.3
local xs = plots.x + (dice:column(plots) - 0.5) * (4.2 - 2 * sizes)
local ys = plots.y + (dice:column(plots) - 0.5) * (4.2 - 2 * sizes)
local wobble = craze.noise { scale = 3, octaves = 1 } * 0.8 - 0.4
local sag = wobble:rotate(90)
local drops = craze.dots(craze.points(xs, ys), sizes):warp(wobble, sag, { step = 0.25 })
local dx = (craze.field.x() - plots:field(xs) - wobble) / plots:field(sizes)
local dy = (craze.field.y() - plots:field(ys) - sag) / plots:field(sizes)
local inward = 1 - (dx ^ 2 + dy ^ 2) ^ 0.5
local outward = craze.field.radial({ center = lamp, radius = short * 9 }):heading()
local far = dx * outward:cos() + dy * outward:sin()
local seen = (heat * 0.9 + 0.07) * (1 + far * 0.75) * inward:step(-0.25, 0.3)
canvas:fill(
  drops,
  colors(seen + (far + 0.42 + inward * 0.1):abs():step(0.12, 0) * inward:step(0.35, 0.5) * 0.5)
)
canvas:fill(caption, core)
