-- So many straight segments, inside a clip and under a few opaque discs.
local craze = require "craze"

local canvas = craze.canvas { size = "A1", margin = 20 }
local items, dice = craze.param("items", 50000), craze.random "look"
local pitch = math.sqrt(canvas.inner.area / items)
local lines = craze.maze({ cell = pitch }).passages
canvas:layer({ clip = canvas.inner:round(60) }):stroke(lines, "black")
for _ = 1, 20 do
  local across = dice:float()
  canvas:fill(craze.circle(canvas.inner:point(across, dice:float()), 20), "red")
end
