-- The same shapes and operations as bare_geos.c.
local craze = require "craze"

craze.canvas { size = { 1000, 1000 } }
if craze.param("operation", "offset") == "offset" then
  local side = math.floor(math.sqrt(craze.param("items", 40000)))
  print(#craze.grid({ cols = side, rows = side, gap = 1 }):offset(0.25, { join = "miter" }))
else
  local corners = {}
  for i = 1, 64 do
    corners[i] = craze.polar(500, i * 360 / 64) + { 500, 500 }
  end
  print(#craze.grid({ cols = 10000, rows = 1 }):intersect(craze.polygon(corners)))
end
