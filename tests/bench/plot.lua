-- So many straight segments, inside a clip and under a few opaque discs.
local craze = require "craze"

local canvas = craze.canvas { size = "A1", margin = 20 }
local items, dice = craze.param("items", 50000), craze.random "look"
local pitch = math.sqrt(canvas.inner.area / items)
local lines
if craze.param("kind", "maze") == "maze" then
  lines = craze.maze({ cell = pitch }).passages
else
  local cells =
    craze.grid { cols = canvas.inner.width // pitch, rows = canvas.inner.height // pitch }
  lines = cells:hatch({ spacing = pitch }):rotate(dice:column(#cells) * 180, "each")
end
canvas:layer({ clip = canvas.inner:round(60) }):stroke(lines, "black")
for _ = 1, 20 do
  local across = dice:float()
  canvas:fill(craze.circle(canvas.inner:point(across, dice:float()), 20), "red")
end
