-- A maze of about this many cells that flows, draws a picture, or has a route of a given length.
local craze = require "craze"

local items, within = craze.param("items", 100000), craze.rect(0, 0, 1000, 1000)
local options = ({
  flow = { grid = "flow", heading = craze.noise { scale = 600, octaves = 1 } * 360 },
  route = { route = craze.circle(within.center, 350) },
  length = { length = items // 4 },
})[craze.param("kind", "flow")]
options.within, options.cell = within, math.sqrt(within.area / items)
print(craze.maze(options).stats.length)
