-- Three seeds of another script, hung side by side.
local craze = require "craze"

local canvas = craze.canvas { size = { 420, 210 }, margin = 16, background = "#e9e6df" }
local dice = craze.random "panels"
local wall = canvas:layer { shadow = { offset = { 0.6, 1.2 }, blur = 1.2, color = "#0004" } }

for i, panel in ipairs(craze.grid { cols = 3, rows = 1, gap = 12 }) do
  local box = canvas:place("starter.lua", {
    frame = panel,
    seed = dice:int(999),
    set = { palette = "lagoon", layout = ({ "rising", "moon", "pair" })[i], plate = 45 },
  })
  wall:fill(box, "white")
end
