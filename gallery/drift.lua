-- Drift. Sands are poured along the orbit of a strange attractor, a grain at each step: a veil where
-- it passes seldom, and a ridge where it folds. Then the wind bends it, and blows one side away.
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
local zoom = craze.trait("crop", { choices = { whole = 0.95, near = 1.2, close = 1.5 } })
local wind = craze.trait("wind", { min = 0, max = 330, step = 30 })
c = c + 0.04 * craze.trait("bend", { min = -2, max = 2, step = 1 })

local grain = craze.param("grain", 0.135, { min = 0.06, max = 0.3, doc = "Its size, in mm" })
local gust =
  craze.param("gust", 30, { min = 0, max = 120, doc = "How far the wind carries sand, in mm" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = bed }
local sheet, dice = canvas.sheet, craze.random "layout"
local way, short = craze.polar(1, wind), math.min(canvas.width, canvas.height)

-- Many orbits are followed at once, as columns. Their sines take degrees.
local ORBITS, RADIAN = 50000, 180 / math.pi
local xs, ys = dice:column(ORBITS), dice:column(ORBITS)
local function step()
  xs, ys =
    (ys * (a * RADIAN)):sin() + c * (xs * (a * RADIAN)):cos(),
    (xs * (b * RADIAN)):sin() + d * (ys * (b * RADIAN)):cos()
end
for _ = 1, 28 do -- By then every orbit has reached the attractor.
  step()
end

-- The figure is turned at random, and lies upwind, so that there is room for the plume.
local turn = craze.polar(1, dice:float(360))
local function turned() return xs * turn.x + ys * turn.y, xs * turn.y - ys * turn.x end
local us, vs = turned()
local scale = zoom * 1.25 * short / math.max(us:max() - us:min(), vs:max() - vs:min())
local center = canvas.center - craze.vec(way.x * canvas.width, way.y * canvas.height) * 0.08 * zoom
local middle = craze.vec(us:max() + us:min(), vs:max() + vs:min()) / 2

-- The wind has a strength for each millimetre across it, which gives the plume its streaks.
local LANES = math.ceil(short * 6)
local streaks = {}
for lane = 1, LANES do
  streaks[lane] = { lane, 0 }
end
streaks = (craze.noise({ scale = 12, octaves = 4, roughness = 0.7 }):sample(streaks) * 4 - 2):exp()
local sway, veer = dice:float(360), dice:float(-1, 1)

---Where the orbits drop their next grains. Most stay near, and a few fly far.
local function next_grains()
  step()
  us, vs = turned()
  -- These are measured along the wind and across it, and the wind sways the whole figure.
  local along = (us - middle.x) * scale
  local across = (vs - middle.y) * scale + (along * (240 / short) + sway):sin() * (short * 0.07)
  local strength = along:step(-0.1 * short, 0.8 * short)
    * streaks:take((across + LANES / 2):floor())
  local flight = (strength * gust + 0.1) * dice:column(ORBITS):log() ^ 2 * 0.5
  along, across =
    along + flight, across + flight * (flight * (veer / short) + along * (veer / short))
  return craze.points(
    center.x + along * way.x - across * way.y,
    center.y + along * way.y + across * way.x
  )
end

-- A trial shows how much of the page the sand covers, and so how much to pour.
local trial, touched, covered = next_grains(), {}, 0
for i = 1, 4000 do
  local col, row = trial.x[i] * 30 // canvas.width, trial.y[i] * 30 // canvas.height
  if col >= 0 and col < 30 and row >= 0 and row < 30 and not touched[row * 30 + col] then
    touched[row * 30 + col], covered = true, covered + 1 / 900
  end
end
if covered < 0.14 then craze.reject "too little sand" end
if covered > 0.85 then craze.reject "too little bare paper" end

-- A grain's colour says where its orbit was a step before, so each fold has a colour of its own.
local sand =
  craze.ramp { third, { 0.22, third }, { 0.4, second }, { 0.6, second }, { 0.8, first }, first }
for _ = 1, math.floor((90 + 170 * covered) * sheet.area / 255000) + 1 do
  local before = ys / (2 + 2 * math.abs(d)) + 0.5
  local color = sand(before, { range = { 0, 1 } })
  canvas:points(next_grains(), color, { size = grain * dice:float(0.75, 1.2), opacity = 0.85 })
end

-- The caption takes the corner that the wind blows toward.
local title = ("Drift   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = center.x <= canvas.center.x, center.y <= canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
local style = { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
canvas:fill(craze.text(title, style), first)
