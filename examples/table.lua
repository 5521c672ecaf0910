-- A table as a ring of bars, with dots that an index keeps clear of them and of each other.
local craze = require "craze"

local canvas = craze.canvas { size = { 200, 200 }, margin = 12, background = "#f4efe4" }
local taken = craze.index()
for _, row in ipairs(craze.data "tides.csv") do
  local way = craze.vec(0, -1):rotate(15 * row.hour)
  local bar = craze
    .line({ canvas.center + way * 22, canvas.center + way * (22 + 13 * row.metres) })
    :outline(4)
  canvas:fill(bar, "#1f4e6b")
  taken:add(bar)
end

local dice = craze.random()
for _ = 1, 30000 do
  local at = canvas.center + craze.polar(88 * math.sqrt(dice:float()), dice:float(360))
  if taken:distance(at) > 2 then
    taken:add(at)
    canvas:fill(craze.circle(at, 0.5), "#d9704a")
  end
end
