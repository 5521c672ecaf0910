-- A page of reaction-diffusion, or so many rings that grow for the same steps.
local craze = require "craze"

local canvas, rings = craze.canvas { background = "white" }, craze.param("rings", 0)
if rings == 0 then
  canvas:fill(canvas.page, craze.ramp { "white", "black" }(craze.reaction({}).v:step(0.15, 0.25)))
else
  local within = craze.rect(0, 0, 300, 3 * rings)
  local cells = craze.grid { within = within, cols = 10, rows = rings // 10 }
  craze.growth {
    from = craze.dots(craze.points(cells.x, cells.y), 3),
    within = within,
    spacing = 3,
    steps = 200,
  }
end
