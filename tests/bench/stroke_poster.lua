local craze = require "craze"

local canvas = craze.canvas { size = "A1", background = "white" }
local dice = craze.random "strokes"
for _ = 1, 4000 do
  local x, y, heading = dice:float(0, 594), dice:float(0, 841), dice:float(0, 2 * math.pi)
  local points = { { x, y } }
  for i = 2, 51 do
    heading = heading + dice:float(-0.3, 0.3)
    x, y = x + 2 * math.cos(heading), y + 2 * math.sin(heading)
    points[i] = { x, y }
  end
  canvas:stroke(craze.line(points), craze.rgb(dice:float(), 0.3, 0.5, 0.5), { width = 0.5 })
end
