-- About this many segments, with their shards. `list` prints the lines for geos_shards.c.
local craze = require "craze"

craze.canvas { size = { 1000, 1000 } }
local items, model = craze.param("items", 200000), craze.param("model", "mud")
local pitch = 1000 / math.sqrt(items)
local options = {
  mud = { size = pitch * 4.55 },
  walk = { step = pitch, rate = 0.3 / pitch, fork = 70, steps = 100000, count = 12 },
}
options[model].budget = model == "walk" and items or 2 * items
local cracks = craze.crack[model](options[model])
print(cracks.segments, #cracks.shards)

for _, line in ipairs(craze.param("list", false) and cracks.lines:contours() or {}) do
  print(#line)
  for _, point in ipairs(line) do
    print(("%.17g %.17g"):format(point.x, point.y))
  end
end
