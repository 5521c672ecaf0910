-- The same work as plain_gray_scott.c.
local craze = require "craze"

local x, y = craze.field.x(), craze.field.y()
local seeded = (x % 50):max(y % 50):step(10.1, 9.9)
local state = craze.evolve {
  within = craze.rect(0, 0, 1000, 1000),
  cell = 1,
  start = { u = 1 - seeded / 2, v = seeded / 4 },
  rule = function(s)
    local meet = s.u * s.v * s.v
    return {
      u = s.u + 0.21 * s.u:laplacian() - meet + 0.03 * (1 - s.u),
      v = s.v + 0.105 * s.v:laplacian() + meet - 0.0865 * s.v,
    }
  end,
}
print(("%.12f"):format(state:after(500).v:sample { 0.5, 0.5 }))
