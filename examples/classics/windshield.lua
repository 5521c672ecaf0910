-- Green cracks across a black screen, as in a vector arcade game. The recipe has three failings,
-- and --set show=... puts each beside its cure. show=glass is the believable one.
local craze = require "craze"

local green = "#39ff6a"
local canvas = craze.canvas { size = "1280x720px", background = "black" }
local show =
  craze.param("show", "arcade", { choices = { "arcade", "glass", "budget", "avoid", "turns" } })

-- Without changes to make to the recipe, it gives way to the model of struck glass.
local function recipe(within, changes)
  if not changes then
    return craze.crack.impact { within = within, at = within:point(0.46, 0.44) }
  end
  local options = {
    within = within,
    at = within:point(0.46, 0.44),
    count = 9,
    steps = 260,
    turn = 15,
    step = { 2.5, 5 },
    branch = "d1000>995",
    fork = 0,
    avoid = false,
    seed = craze.seed,
  }
  for name, value in pairs(changes) do
    options[name] = value
  end
  return craze.crack.walk(options)
end

-- Each pair is a failing and its cure: a label, and its changes.
local COMPARISONS = {
  budget = {
    {
      "d1000>600 multiplies without end",
      { branch = "d1000>600", step = { 10, 20 }, budget = 60000 },
    },
    { "a budget keeps the tree", { branch = "d1000>600", step = { 10, 20 }, budget = 5000 } },
  },
  avoid = {
    { "cracks cross their own paths", { branch = "d1000>985" } },
    { "avoid stops them", { branch = "d1000>985", avoid = true } },
  },
  turns = {
    { "the turns add up, like rock", {} },
    { "crack.impact looks like glass" },
  },
}

local panes = {}
for i, side in ipairs(COMPARISONS[show] or {}) do
  local pane = craze.rect(20 + (i - 1) * 630, 20, 610, 640)
  panes[i] = recipe(pane, side[2])
  canvas:stroke(pane, green, { width = 1, opacity = 0.35 })
  canvas:fill(craze.text(side[1], { at = pane:point(0, 1) + { 0, 34 }, size = 18 }), green)
end
panes[1] = panes[1] or recipe(canvas.page, show ~= "glass" and {} or nil)

canvas:animate({ seconds = 3, fps = 30 }, function(target, t, n)
  local dice, shake = craze.random("shake", n), 5 * (1 - t)
  local screen = target:layer { translate = craze.polar(dice:float(shake), dice:float(360)) }
  for i, cracks in ipairs(panes) do
    local grown = cracks:grown(t)
    if show == "glass" or show == "turns" and i == 2 then
      craze.look.glass(screen, grown, { color = "#d8ffe2", tint = green })
    else
      screen:stroke(grown.lines, green, { width = 7, opacity = 0.08 })
      screen:stroke(grown.lines, green, { width = 3.2, opacity = 0.22 })
      screen:stroke(grown.lines, "#b8ffc9", { width = 1.1 })
    end
  end
end)
