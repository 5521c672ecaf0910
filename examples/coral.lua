-- A word grown in coral and cast in gold. The film shows it grow, and a still is its last frame.
local craze = require "craze"

local canvas = craze.canvas { size = { 300, 130 }, margin = 20, background = "#10302f" }
local word = craze.text(craze.param("word", "REEF"), { weight = 900 }):fit(canvas.inner):merge()

local specks = craze.dots(craze.scatter { within = word, spacing = 22 }, 1)
local mould, inside = word:offset(2), word:distance():step(2, 0)
local state = craze.reaction { within = mould, size = 4.5, start = specks, steps = 0 }

canvas:simulate({ seconds = 4 }, function(target)
  state = state:after(20)
  local body = state.v:step(0.1, 0.3) * inside
  local height = body:where(body - 0.1):sqrt()
  local gold = craze.relief { height = height, color = "#ffd170", metal = 1, gloss = 0.7 }
  target:layer({ shadow = { offset = { 0.6, 0.8 }, blur = 0.5 } }):fill(mould, gold)
end)
