-- Lichen. A closed line grows outward, and folds wherever it is crowded. Every frame leaves a trace
-- of it, so the film shows it grow and the print, which is the last frame, shows its whole life.
local craze = require "craze"

-- The ground, the traces from the oldest to the newest, and the living edge.
local KINDS = {
  sunburst = { "#14171a", "#3a2410", "#b8560f", "#f5a828", "#fff0c0" },
  reindeer = { "#101615", "#123432", "#3f8a78", "#b8d8b8", "#fbfbe8" },
  ink = { "#f1ebdc", "#c9963c", "#3f6e8c", "#14244a", "#0a1024" },
  cochineal = { "#f4ebde", "#e8b070", "#d0482e", "#6e1226", "#2a0812" },
  frost = { "#0a1020", "#20205a", "#3a68b8", "#a0d0ec", "#ffffff" },
  moss = { "#eeeadb", "#c8b850", "#5a8438", "#17402e", "#0a1c16" },
}
-- Each colony's place on the page, and its radius as a share of the short side.
local LAYOUTS = {
  single = { { 0.5, 0.46, 0.45 } },
  corner = { { 0.26, 0.3, 0.66 }, { 0.8, 0.87, 0.11 } },
  family = { { 0.62, 0.64, 0.46 }, { 0.26, 0.22, 0.2 }, { 0.68, 0.13, 0.08 } },
  edge = { { 0.06, 0.58, 0.62 } },
}
local ground, oldest, middle, newest, edge = table.unpack(craze.trait("kind", { choices = KINDS }))
local layout = craze.trait("layout", { choices = LAYOUTS })
local flip = craze.trait("flip", { choices = { "none", "across", "down", "both" } })
local fold = craze.trait("fold", { choices = { fine = 12, middling = 15, coarse = 19 } })

local seconds =
  craze.param("seconds", 4, { min = 1, max = 20, doc = "A longer film leaves more traces" })
local steps = craze.param("steps", 500, { min = 100, max = 3000, step = 50, doc = "Of growth" })
local swell =
  craze.param("swell", 0.4, { min = 0, max = 0.9, doc = "How much it widens as it rises" })

local canvas = craze.canvas { size = craze.param("paper", "A2"), bleed = 3, background = ground }
local short = math.min(canvas.width, canvas.height)

local function place(u, v)
  local across, down = flip == "across" or flip == "both", flip == "down" or flip == "both"
  return canvas.page:point(across and 1 - u or u, down and 1 - v or v)
end

---A colony grows from a small ring toward a lobed outline, in folds that get finer as it goes.
---@param center craze.Vec
---@param radius number
local function colony_at(center, radius)
  local function lobes()
    return (craze.noise { scale = radius * 0.8, octaves = 2 } - 0.5) * radius * 0.32
  end
  local outward = craze.field.radial { center = center, radius = radius }
  local growth = craze.growth {
    from = craze.circle(center, radius * 0.12),
    within = craze.circle(center, radius):warp(lobes(), lobes(), { step = 3 }),
    spacing = fold * (radius / 180) ^ 0.6 * (1.45 - 0.8 * outward),
    steps = steps,
  }
  return { center = center, radius = radius, growth = growth }
end

local colonies = {}
for i, spot in ipairs(layout) do
  colonies[i] = colony_at(place(spot[1], spot[2]), spot[3] * short)
end

-- The caption takes the corner farthest from the first colony.
local title = ("Lichen   %d/%d"):format(craze.edition.number, craze.edition.size)
local right, low = colonies[1].center.x < canvas.center.x, colonies[1].center.y < canvas.center.y
local corner = canvas.page:offset(-16):point(right and 1 or 0, low and 1 or 0)
canvas:fill(
  craze.text(
    title,
    { at = corner, align = right and "right" or "left", size = 3.4, tracking = 0.1 }
  ),
  newest
)

-- The colony swells and rises as it grows, so its traces lie side by side, and make sheets.
-- Light years and dark ones give the sheets their bands.
local ink, traces = craze.ramp { oldest, middle, newest }, canvas:layer {}
local seasons = craze.noise { scale = 0.05, octaves = 2 }
canvas:simulate({ seconds = seconds, fps = 24 }, function(target, t)
  local color = ink(t ^ 1.4 + (seasons:sample { t, 0 } - 0.5) * 0.5)
  for _, colony in ipairs(colonies) do
    local line = colony.growth:grown(t).lines:scale(1 - swell * (1 - t), colony.center)
    line = line:translate(0, (1 - t) * colony.radius * 0.1)
    traces:stroke(line, color, { width = 0.2 + 0.16 * t * colony.radius / 180, opacity = 0.75 })
    target:stroke(line, edge, { width = 0.8 })
  end
end)
