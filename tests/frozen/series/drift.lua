-- Drift. Two sands are poured along the orbit of a strange attractor, a grain at each step: a veil
-- where it passes seldom, and a ridge where it folds. Long steps drop one sand, and short the other.
local craze = require "craze"

-- The bed, and the sands.
local SANDS = {
  iron = { "#efe8d9", "#1d1210", "#8e3418", "#d38a2c" },
  lapis = { "#f0ebe0", "#0c143c", "#1f48b0", "#c98f2e" },
  basalt = { "#ece8df", "#101013", "#3f444c", "#d8401c" },
  malachite = { "#efeadb", "#08201e", "#106a60", "#b8862a" },
  garnet = { "#f1e9dd", "#2a0c14", "#a82230", "#3b6f96" },
  salt = { "#101520", "#fbf7ee", "#e0b878", "#5f9ad8" },
}
-- The constants a to d of Clifford Pickover's map.
local FIGURES = {
  veil = { -1.4, 1.6, 1.0, 0.7 },
  shell = { 1.5, -1.8, 1.6, 0.9 },
  moth = { -1.7, 1.8, -1.9, -0.4 },
  lantern = { 1.7, 1.7, 0.6, 1.2 },
  knot = { 1.1, -1.32, -1.03, 1.54 },
  globe = { -1.24, -1.25, -1.81, -1.91 },
  sail = { -1.8, -2.0, -0.5, -0.9 },
}
local bed, first, second, third =
  table.unpack(craze.trait("sand", { choices = SANDS, weights = { salt = 0.6 } }))
local a, b, c, d = table.unpack(craze.trait("figure", { choices = FIGURES }))
local zoom = craze.trait("crop", { choices = { whole = 0.86, near = 1.15, close = 1.5 } })
local wind = craze.trait("wind", { min = 0, max = 330, step = 30 })
local bend = craze.trait("bend", { min = -2, max = 2, step = 1 })
c = c + bend * 0.04

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = bed }
local sheet, dice = canvas.sheet, craze.random "layout"

-- Many orbits are followed at once, as columns. Their sines take degrees.
local ORBITS, RADIAN = 50000, 180 / math.pi
local xs, ys = dice:column(ORBITS), dice:column(ORBITS)
local function step()
  local ax, by = xs * (a * RADIAN), ys * (b * RADIAN)
  xs, ys = (by * (a / b)):sin() + c * ax:cos(), (ax * (b / a)):sin() + d * by:cos()
end
for _ = 1, 28 do
  step()
end

-- The figure is turned by the wind, and fitted to the page.
local way = craze.polar(1, wind)
local function turned(x, y) return x * way.x + y * way.y, x * way.y - y * way.x end
local us, vs = turned(xs, ys)
local scale = zoom
  * math.min(canvas.width / (us:max() - us:min()), canvas.height / (vs:max() - vs:min()))
local center = canvas.center + craze.polar(canvas.width * (zoom - 0.86) * 0.24, dice:float(360))
local origin = center - craze.vec(us:max() + us:min(), vs:max() + vs:min()) * scale / 2

local density = craze.fractal.attractor {
  preset = "clifford",
  constants = { a = a, b = b, c = c, d = d },
  frame = craze.circle(origin, scale * 3.5),
  center = { 0, 0 },
  span = 7,
  angle = wind,
  resolution = 400,
  samples = 1e6,
}
local heap = density:default(0):resample(2)
local covered = heap:sample(craze.grid { within = sheet, cols = 30 }):step(0, 0.1):mean()
if covered < 0.15 then craze.reject "too little sand" end
if covered > 0.75 then craze.reject "too little bare paper" end

local sand = craze.ramp { first, { 0.45, second }, { 0.55, second }, { 0.7, third }, third }
local sizes = (0.19 + heap:step(0.2, 0.6) * 0.08 - heap:step(0.7, 1) * 0.12):resample(2)
local away = way * 0.03
for _ = 1, math.floor(math.min(covered * zoom ^ 0.7 * 190, 70) * sheet.area / 255000) + 1 do
  local was_x, was_y = xs, ys
  step()
  us, vs = turned(xs, ys)
  local blown = 1 / (dice:column(ORBITS) + 0.0015) -- The wind moves a few grains far.
  local grains =
    craze.points(us * scale + origin.x + blown * away.x, vs * scale + origin.y + blown * away.y)
  local stride = ((xs - was_x):abs() + (ys - was_y):abs()) / (2 + math.abs(c) + math.abs(d))
  local colors = sand(stride + dice:column(ORBITS) * 0.1 - 0.05, { range = { 0, 1.15 } })
  canvas:points(grains, colors, { size = sizes:sample(grains), opacity = 0.6 })
end

local title = ("Drift   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = center.x <= canvas.center.x, center.y <= canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), first)
