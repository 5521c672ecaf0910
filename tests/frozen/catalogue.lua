-- One small drawing for each named algorithm, preset and operation. digests.txt pins them, so add
-- cases, and never change one.
local craze = require "craze"

local canvas = craze.canvas { size = { 100, 80 }, margin = 5 }
local disc, dice = craze.circle({ 50, 40 }, 33), craze.random "look"
local star = craze.path "M50 5L68 72L10 28H90Q60 40 32 72Z"
local ink = craze.ramp { "#22333b", "#0a6e6e", { 0.8, "oklch(70% 0.15 70)" }, "white" }
local cases, names = {}, {}

local function case(name, draw)
  cases[name], names[#names + 1] = draw, name
end

local function each(family, words, draw)
  for word in words:gmatch "%S+" do
    case(family .. "." .. word, function() draw(word) end)
  end
end

local function show(shape, ...)
  canvas:stroke(shape, "black")
  for _, column in ipairs { ... } do
    canvas:fill(shape, ink(shape[column]))
  end
end

-- A digest holds only a field's definition, so its values are drawn too.
local function show_field(field)
  local grid = craze.grid { cols = 24 }
  canvas:fill(canvas.page, ink(field))
  show(grid:translate(field:sample(grid):default(-1):clamp(-1e6, 1e6), 0))
end

local function show_maze(options)
  local maze = craze.maze(options)
  show(maze.cells, "depth", "birth", "ring", "degree", "component")
  show(maze.passages, "birth", "depth")
  for _, lines in ipairs {
    maze.walls,
    maze.ribbons,
    maze.doors,
    maze:grown(0.5).cells,
    (maze:solve()),
  } do
    show(lines)
  end
end

local function show_cracks(cracks)
  show(cracks.lines, "generation", "birth", "parent", "thickness")
  for _, shapes in ipairs { cracks.gaps, cracks.shards, cracks.glints, cracks:grown(0.5).lines } do
    show(shapes)
  end
  canvas:fill(canvas.page, cracks:wash())
end

local ALGORITHMS =
  "backtracker wilson aldous_broder kruskal prim hunt_and_kill growing_tree eller sidewinder binary_tree division fractal open"
each("maze", ALGORITHMS, function(name) show_maze { algorithm = name, cell = 4, doors = true } end)
each("maze", "square hex triangle polar", function(grid)
  show_maze { grid = grid, within = disc, angle = 10 }
  show_maze {
    grid = grid,
    within = star,
    cell = 5,
    edge = "clip",
    algorithm = "wilson",
    to = "farthest",
  }
end)
each("maze", "braid weave sparse bias", function(name) show_maze { cell = 5, [name] = 0.6 } end)
case("maze.symmetry", function()
  show_maze { cell = 5, symmetry = "mirror" }
  show_maze { within = disc, cell = 5, symmetry = 4 }
end)
case("maze.unicursal", function()
  show_maze { cell = 8, unicursal = true }
  show_maze { within = disc, grid = "polar", unicursal = true }
end)
case(
  "maze.mask",
  function() show_maze { cols = 14, mask = "..X..\n.XX.X\n..X..", bridges = true, start = "random" } end
)
case(
  "maze.cells",
  function() show_maze { cells = craze.crack.mud({ size = 9 }).shards, doors = true } end
)
each(
  "wander",
  "right_hand left_hand depth_first",
  function(method) show(craze.maze({ cell = 7 }):wander({ method = method }).line) end
)

each(
  "crack",
  "walk impact mud substrate lightning",
  function(model) show_cracks(craze.crack[model] { within = disc }) end
)
for name, call in pairs {
  steered = {
    "walk",
    { steer = craze.field.x() * 3, branch = "d20>18", step = { 1, 3 }, steps = 40 },
  },
  after = { "impact", { energy = 0.9, after = craze.line { { 0, 9 }, { 99, 30 } } } },
  glaze = { "mud", { roughness = 0, grain = 30, size = craze.field.radial():remap(4, 12) } },
  curved = { "substrate", { curve = true, size = 6 } },
  toward = { "lightning", { toward = { 50, 70 }, eta = 2.5 } },
  along = { "lightning", { along = craze.line { { 9, 9 }, { 60, 30 }, { 80, 70 } } } },
} do
  case("crack." .. name, function() show_cracks(craze.crack[call[1]](call[2])) end)
end
each(
  "look",
  "glass mud lightning",
  function(name) craze.look[name](canvas, craze.crack[name == "glass" and "impact" or name] {}) end
)

each("fractal", "mandelbrot julia newton", function(name) show_field(craze.fractal[name] {}) end)
each(
  "escape",
  "mandelbrot burning_ship tricorn multibrot celtic buffalo",
  function(name) show_field(craze.fractal.escape { preset = name }) end
)
each(
  "measure",
  "count distance trap stripe",
  function(name) show_field(craze.fractal.julia { measure = name }) end
)
case(
  "escape.formula",
  function()
    show_field(craze.fractal.escape { formula = "sin(z)^2 / exp(c) + sqrt(c)", iterations = 40 })
  end
)
case(
  "escape.deep",
  function()
    show_field(craze.fractal.mandelbrot { center = { "0", "1" }, span = "1e-40", iterations = 500 })
  end
)
each(
  "lsystem",
  "koch snowflake dragon hilbert gosper sierpinski penrose plant bush weed",
  function(name) show(craze.fractal.lsystem { preset = name }, "depth", "birth", "thickness") end
)
each("ifs", "fern sierpinski carpet koch dragon levy tree spiral", function(name)
  local ifs = craze.fractal.ifs { preset = name, resolution = 60 }
  show_field(ifs)
  show(ifs:shapes(disc, 2), "branch")
end)
each(
  "attractor",
  "clifford de_jong svensson ikeda henon",
  function(name) show_field(craze.fractal.attractor { preset = name, resolution = 60 }) end
)
case("fractal.flame", function() canvas:fill(canvas.page, craze.fractal.flame {}) end)
case("fractal.tiles", function() show(craze.fractal.tiles({}).cells, "col", "row") end)

case("noise", function() show_field(craze.noise { warp = 0.4, octaves = 5 }) end)
case("contour", function()
  show(craze.noise({}):contour(0.5, { step = 1 }))
  show(star:distance():region(-2, 3, { step = 1 }))
end)
case(
  "voronoi",
  function() show(craze.voronoi(craze.scatter { spacing = craze.field.linear():remap(4, 9) }, disc)) end
)
each("shape", "union intersect subtract", function(name) show(star[name](star, disc)) end)
each(
  "shape",
  "offset outline round simplify resample",
  function(name) show(star[name](star, 2)) end
)
each("shape", "smooth hatch parts mirror", function(name) show(star[name](star)) end)
case(
  "shape.trim",
  function() show(star:trim(0.2, 0.7):outline(3, { taper = { 1, 0.1 }, dash = { 9, 4 } })) end
)
case("shape.warp", function() show(disc:warp(craze.noise {} * 9, craze.noise {} * 9)) end)
case("random", function()
  local points = dice:shuffle { { 1, 2 }, { 3, 4 }, { 5, 6 }, { 7, 8 } }
  for _ = 1, 20 do
    points[#points + 1] = {
      dice:float(9) + dice:int(9) + dice:roll "2d6+1" + math.random(),
      dice:normal() + dice:pick({ 1, 2, 3 }, { 5, 1, 2 }) + dice:column(2)[2],
    }
  end
  show(craze.line(points))
end)
case("paints", function()
  for _, name in ipairs { "abyss", "adobe", "lagoon", "riso", "woodblock" } do
    canvas
      :layer({ blend = "multiply", clip = star, rotate = 9 })
      :fill(disc, craze.gradient { colors = craze.palette(name) })
  end
  canvas:fill(disc, craze.grain {})
  canvas:fill(craze.text("craze", { size = 9 }), craze.color("teal"):mix("gold"):lighten(0.2))
end)

each("material", "gold glaze clay pane paper letterpress watercolor ink pencil sand", function(name)
  local of_cracks = ("gold glaze clay pane"):find(name)
  craze.look[name](canvas, of_cracks and craze.crack.mud { within = disc, size = 20 } or disc)
end)
case("field.moved", function()
  local hills = craze.noise { scale = 30, time = 0.4, loop = 3 }
  show_field(hills:rotate(20):scale(1.5):warp(hills * 9, 2):step(0.3, 0.7):exp())
  show_field(hills:slope():mix(hills:heading(), star:cover():blur(3)))
  show(star:outline(hills * 4, { taper = { 1, 0.2, 1, 0.5 } }))
end)
case("field.resampled", function()
  local hills = craze.noise { scale = 30 }
  show_field(hills:resample(4):where(hills - 0.4))
end)
case(
  "flow",
  function() show(craze.flow { within = disc, heading = craze.noise {} * 360, spacing = 3 }) end
)
case("pack", function() show(craze.pack { within = star, radius = { 1, 6 }, gap = 0.3 }) end)
case("delaunay", function() show(craze.delaunay(craze.scatter { within = disc, spacing = 7 })) end)
case("extrude", function() show(star:extrude { height = 9, angle = -60 }) end)
case("trait", function()
  local sizes = craze.trait("size", { choices = { 3, 5, 8, 13, 21 }, weights = { 1, 2, 3, 2, 1 } })
  show(
    craze.rect(
      craze.trait("x", { min = 0, max = 9 }),
      craze.trait("y", { min = 1, max = 90, step = 0.5 }),
      sizes,
      9
    )
  )
end)

case("maze.flow", function()
  local cell = craze.field.radial():remap(2, 7)
  show_maze { grid = "flow", within = disc, heading = craze.noise { scale = 90 } * 360, cell = cell }
end)
each("route", "square hex triangle polar", function(grid)
  show_maze { grid = grid, cell = 3, route = craze.circle({ 50, 40 }, 20) }
  show_maze { grid = grid, cell = 3, route = craze.arc({ 50, 40 }, 22, 0, 270) }
end)
case("maze.length", function() show_maze { cell = 5, length = 90 } end)
case("borders", function() show(craze.crack.mud({ size = 12 }).shards:borders(), "a", "b") end)
case(
  "text.stroke",
  function() show(craze.text("Øl à 5 €", { font = "stroke", size = 14, at = { 5, 40 } })) end
)
case("material.flush", function() craze.look.gold(canvas, star, { width = 2, flush = true }) end)
case("evolve", function()
  local function rule(s) return { u = s.u + 0.2 * s.u:laplacian() + 0.01 * s.u:near(1, -1) } end
  show_field(
    craze.evolve({ within = disc, cell = 2, start = { u = star:cover() }, rule = rule }):after(9).u
  )
end)
each(
  "reaction",
  "maze worms spots holes",
  function(pattern)
    show_field(craze.reaction({ within = disc, size = 12, pattern = pattern, steps = 200 }).v)
  end
)
case("growth", function() show(craze.growth({ within = disc, spacing = 6, steps = 80 }).lines) end)
case("simulate", function()
  local trails = canvas:layer { fade = 0.3 }
  canvas:simulate(
    { seconds = 1, fps = 5, warmup = 2 },
    function() trails:fill(craze.circle({ dice:float(100), dice:float(80) }, 9), "red") end
  )
end)

cases[craze.param("case", "noise", { choices = names })]()
