-- Many faint hairlines, or many dots with a colour each.
local craze = require "craze"

local canvas = craze.canvas { size = { 100, 100 }, background = "white" }
local dice, items = craze.random "marks", craze.param("items", 20000)
if craze.param("kind", "strokes") == "strokes" then
  for _ = 1, items do
    local line = craze.line { { dice:float(100), 0 }, { dice:float(100), 100 } }
    canvas:stroke(line, "#a0522d", { opacity = 0.03, width = 0.05 })
  end
else
  local dots = craze.dots(craze.scatter { spacing = 80 / math.sqrt(items) }, 0.05)
  canvas:fill(dots, craze.ramp { "navy", "orange" }(dice:column(dots)))
end
