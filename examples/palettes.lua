-- Every named palette: its colours on its paper, with its accent as a dot.
local craze = require "craze"

local canvas = craze.canvas { size = { 240, 300 }, margin = 6, background = "white" }

local names = craze.palettes()
local cards = craze.grid { cols = 4, rows = math.ceil(#names / 4), gap = 3 }
for i, name in ipairs(names) do
  local card, colors = cards[i], craze.palette(name)
  local chips = craze.grid {
    within = card:offset(-4):intersect(card:translate(0, -13)),
    cols = #colors,
    rows = 1,
  }
  canvas:fill(card, colors.paper)
  canvas:fill(chips, colors:cycle(chips.col - 1))
  canvas:fill(craze.circle(card:point(1, 1) - { 7, 6.5 }, 3), colors.accent)
  canvas:fill(
    craze.text(name, { size = 4.5, weight = 600, at = card:point(0, 1) + { 4, -5 } }),
    colors.ink
  )
end
