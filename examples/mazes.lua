-- Every grid, every algorithm and every texture, side by side.
local craze = require "craze"

local colors = craze.palette "lagoon"
local canvas =
  craze.canvas { size = { 300, 274 }, margin = { 8, 8, 14, 8 }, background = colors.paper }
local ink = craze.ramp { colors.paper, colors[4], colors[3]:lighten(0.15) }

local samples = {}
local function sample(label, options) samples[#samples + 1] = { label = label, options = options } end

for _, grid in ipairs { "square", "hex", "triangle", "polar" } do
  sample(grid, { grid = grid, cell = grid == "triangle" and 4.6 or 3, round = grid == "polar" })
end
sample('edge = "clip"', { grid = "hex", edge = "clip", angle = 10, round = true })
sample("cells", { voronoi = true })
for name in
  ([[backtracker wilson aldous_broder kruskal prim hunt_and_kill growing_tree
  eller sidewinder binary_tree division fractal]]):gmatch "%S+"
do
  sample(name, { algorithm = name, cell = 2 })
end
sample("braid", { braid = 1 })
sample("weave", { weave = 1, cell = 4 })
sample("weave, as ribbons", { weave = 0.7, cell = 3.5, ribbons = true })
sample("sparse", { sparse = 0.6 })
sample("bias", { bias = 0.8, cell = 2 })
sample("bias, as a field", { ripples = true, cell = 1.3 })
sample('symmetry = "mirror"', { symmetry = "mirror", cell = 2.5 })
sample("symmetry = 6", { symmetry = 6, grid = "hex", round = true, ribbons = true, cell = 2.4 })
sample("unicursal", { unicursal = true, cell = 2.5 })
sample("unicursal, polar", { unicursal = true, grid = "polar", round = true, cell = 2 })
sample("mask", { mask = craze.noise { scale = 16 } + 0.04, cell = 1.6 })
sample("bridges", { mask = craze.noise { scale = 10 } - 0.06, cell = 1.6, bridges = true })

for i, frame in ipairs(craze.grid { cols = 6, rows = 5, gap = { 7, 11.5 } }) do
  local options, look = { cell = 3 }, {}
  for name, value in pairs(samples[i].options) do
    local is_look = name == "round" or name == "voronoi" or name == "ribbons" or name == "ripples"
    (is_look and look or options)[name] = value
  end
  options.within = look.round and craze.circle(frame.center, 21) or frame
  options.bias = look.ripples and craze.circle(frame.center, 14):distance():clamp(-1, 1)
    or options.bias
  if look.voronoi then
    options = { cells = craze.voronoi(craze.scatter { within = frame, spacing = 2.8 }, frame) }
  end

  local maze = craze.maze(options)
  if look.ribbons then
    canvas:stroke(maze.ribbons:round(1), colors[2], { width = options.cell * 0.42 })
  else
    canvas:fill(maze.cells, ink(maze.cells.depth, { missing = colors[4] }))
    canvas:stroke(
      maze.walls,
      colors.ink,
      { width = options.algorithm == "fractal" and 0.9 / 2 ^ maze.walls.level or 0.3 }
    )
  end
  canvas:fill(
    craze.text(samples[i].label, { size = 3.3, at = frame:point(0, 1) + { 0, 5.4 } }),
    colors.ink
  )
end
