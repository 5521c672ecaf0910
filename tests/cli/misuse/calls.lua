-- Small valid calls, which between them give every argument and option in the reference. A bare
-- name is one of `values.GOOD`, and a method is called on the value that is named after its kind.
local SOURCE = [=[
craze.arc({ 20, 15 }, 10, 30, 200)
craze.canvas { size = { 40, 30 }, landscape = true, margin = 2, bleed = 1, background = "white" }
craze.canvas { size = "40x30px", margin = { 1, 2, 3, 4 } }
craze.circle({ 20, 15 }, 10)
craze.color("red")
craze.column { 1, false, 3 }
craze.copies(shape, { { 5, 5 }, { 20, 9 } })
craze.data("a.csv", { decimal = ",", header = 1, text = { "b" } })
craze.delaunay { { 5, 5 }, { 20, 9 }, { 9, 20 }, { 30, 20 } }
craze.flow { heading = field, within = shape, spacing = 4, length = { 2, 20 }, seed = 1 }
craze.flow { heading = 30, within = box, spacing = field, length = 9, key = "a" }
craze.pack { within = shape, radius = { 2, field }, gap = 1, seed = 1 }
craze.pack { within = set, radius = 3, key = "a" }
craze.index()
craze.text("a b", { along = line, inward = true, features = { "tnum" }, at = { 1, 1 } })
craze.dots({ { 5, 5 }, { 20, 9 }, { 9, 20 } }, 2)
craze.ellipse({ 20, 15 }, 10, 5)
craze.field.angle { center = { 20, 15 } }
craze.field.linear { from = { 0, 0 }, to = { 30, 20 } }
craze.field.radial { center = { 20, 15 }, radius = 10 }
craze.field.x()
craze.field.y()
craze.gradient { colors = { { 0, "red" }, { 1, "blue" } }, from = { 0, 0 }, to = { 30, 20 } }
craze.gradient { colors = { "red", "blue" }, center = { 20, 15 }, radius = 10 }
craze.grain { size = 1, amount = 0.5, seed = 1 }
craze.grain { key = { "a", 1 } }
craze.grid { within = shape, cols = 3, rows = 2, gap = { 1, 1 } }
craze.grid { within = box, cols = 3, gap = 1 }
craze.image("a.png", { frame = box, fit = "cover" })
craze.line { { 5, 5 }, { 20, 9 }, { 9, 20 } }
craze.noise { scale = 9, octaves = 2, roughness = 0.5, warp = 0.5, seed = 1 }
craze.noise { key = "a", time = 0.5, loop = 2, fade = true }
craze.points({ 1, 9, 20 }, column)
craze.relief { height = field, color = paint, gloss = 0.5, metal = field, light = 30, elevation = 40, shadows = 3 }
craze.oklch(0.5, 0.1, 30, 0.5)
craze.oklch(0.5, column, column, 0.5)
craze.oklch(field, 0.1, field, 0.5)
craze.palette { "red", "blue" }
craze.palette("a.ugr", { name = "b" })
craze.palettes()
craze.param(fresh, 2, { min = 1, max = 3, step = 1, doc = "a" })
craze.param(fresh, "a", { choices = { "a", "b" } })
craze.param(fresh, { 1, 2 })
craze.path("M5 5L20 9Q9 20 5 9Z")
craze.phase(0.5, 0, 1)
craze.polar(5, 30)
craze.polygon { { 5, 5 }, { 20, 9 }, { 9, 20 } }
craze.ramp { "red", "blue" }
craze.ramp { { 0, "red" }, { 1, "blue" } }
craze.random("a", 1)
craze.rect(5, 5, 20, 10)
craze.trait(fresh, { choices = { "a", 2 }, weights = { 1, 2 }, doc = "a" })
craze.trait(fresh, { min = 1, max = 3, step = 1 })
craze.trait(fresh, { choices = { a = { 1 }, b = 2 }, weights = { b = 3 } })
craze.trait(fresh, 2)
craze.rgb(0.1, 0.2, 0.3, 0.5)
craze.rgb(column, 0.2, column, column)
craze.rgb(field, 0.2, field, field)
craze.segments({ { 5, 5 }, { 20, 9 } }, { { 9, 20 }, { 30, 20 } })
craze.scatter { within = shape, spacing = 5, seed = 1 }
craze.scatter { within = box, spacing = field, key = "a" }
craze.set { shape, line }
craze.svg("a.svg", { frame = box, strokes = "lines" })
craze.text("a b\nc", { font = "Inter", size = 6, weight = 700, italic = true, tracking = 0.1, leading = 1, align = "center", width = 20, at = { 20, 9 } })
craze.vec(1, 2)
craze.vec { 1, 2 }
craze.voronoi({ { 5, 5 }, { 20, 9 }, { 9, 20 } }, shape)

craze.crack.impact { within = box, at = { 9, 9 }, energy = 0.2, rays = 4, rings = 1, light = 30, width = 1, budget = 300, after = line, seed = 1 }
craze.crack.impact { within = box, budget = 300, key = "a" }
craze.crack.lightning { within = box, at = { 9, 9 }, toward = { 9.5, 9.5 }, eta = 1, width = 1, budget = 50, after = line, seed = 1 }
craze.crack.lightning { within = box, along = dash, budget = 50, key = "a" }
craze.crack.mud { within = box, size = 12, roughness = 0.5, grain = 30, stretch = 2, width = 1, budget = 300, after = line, seed = 1 }
craze.crack.mud { within = box, budget = 300, key = "a" }
craze.crack.substrate { within = box, at = { { 9, 9 } }, size = 12, curve = 0.5, width = 1, budget = 300, after = line, seed = 1 }
craze.crack.substrate { within = box, budget = 300, key = "a" }
craze.crack.walk { within = box, at = { 9, 9 }, heading = 30, count = 2, spread = 90, turn = 9, step = { 1, 2 }, branch = 0.1, steer = 30, pull = 0.5, fork = 30, steps = 9, avoid = true, width = 1, budget = 300, after = line, seed = 1 }
craze.crack.walk { within = box, step = 2, rate = 0.1, decide = returning { turn = 5, branch = 30, stop = false }, steps = 4, budget = 300, key = "a" }
craze.look.glass(target, chip, { color = "red", tint = "blue", shadow = "black" })
craze.look.clay(target, chip, { color = "red", light = 30, scale = 1 })
craze.look.glaze(target, chip, { color = "red", light = 30, scale = 1 })
craze.look.gold(target, chip, { color = "red", light = 30, scale = 1, width = 1 })
craze.look.gold(target, line, { width = 1, flush = true })
craze.look.ink(target, line, { color = "red", light = 30, scale = 1, width = 1 })
craze.look.letterpress(target, shape, { color = "red", light = 30, scale = 1, width = 1 })
craze.look.pane(target, chip, { color = "red", light = 30, scale = 1, shift = 1, thickness = 1 })
craze.look.paper(target, shape, { color = "red", light = 30, scale = 1 })
craze.look.pencil(target, line, { color = "red", light = 30, scale = 1, width = 1 })
craze.look.sand(target, dash, { color = "red", light = 30, scale = 1, width = 1 })
craze.look.watercolor(target, shape, { color = "red", light = 30, scale = 1, width = 1 })
craze.look.lightning(target, chip, { color = "red", core = "blue", glow = 3 })
craze.look.mud(target, chip, { color = "red", shadow = "black", light = 30 })

craze.fractal.attractor { formula = { "sin(a*y) + cos(a*x)", "sin(1.6*x) + cos(1.6*y)" }, constants = { a = -1.4 }, start = { 0.1, 0.1 }, frame = box, center = { 0, 0 }, span = 4, angle = 30, resolution = 16, samples = 1000, seed = 1 }
craze.fractal.attractor { preset = "henon", frame = box, resolution = 16, samples = 1000, key = "a" }
craze.fractal.ifs { maps = { { 0.5, 0, 0, 0.5, 0, 0, 1 }, { 0.5, 0.1, 0, 0.5, 1, 1 } }, frame = box, center = { 0, 0 }, span = 4, angle = 30, resolution = 16, samples = 1000, seed = 1 }
craze.fractal.ifs { preset = "fern", frame = box, resolution = 16, samples = 1000, key = "a" }
craze.fractal.flame { transforms = { { affine = { 0.5, 0, 0, 0.5, 0, 0 }, variations = { julian = 1, julian_power = 3 }, post = { 1, 0, 0, 1, 0, 0 }, weight = 1, color = 0.5, color_speed = 0.5, opacity = 1, chaos = { 1, 1 } }, { color = 1 } }, final = { color = 0 }, frame = box, resolution = 16, samples = 1000, seed = 1 }
craze.fractal.flame { transforms = flames, frame = box, palette = { "red", "blue" }, center = { 0, 0 }, span = 4, angle = 30, brightness = 4, gamma = 3, gamma_threshold = 0.02, vibrancy = 0.5, smooth = true, background = "black", resolution = 16, samples = 1000, key = "a" }
craze.fractal.escape { preset = "multibrot", power = 3, start = { 0, 0 }, frame = box, center = { 0, 0 }, span = 3, angle = 30, flip = true, iterations = 20, bailout = 9, measure = "stripe", stripes = 3 }
craze.fractal.escape { formula = "z^2 + a*c", constants = { a = { 1, 0 } }, c = { 0.3, 0.5 }, iterations = 20, measure = "trap", trap = { 0, 0 }, inside = true }
craze.fractal.julia { c = { 0.3, 0.5 }, frame = box, center = { 0, 0 }, span = 3, angle = 30, flip = true, iterations = 20, bailout = 9, measure = "stripe", stripes = 3 }
craze.fractal.julia { c = { 0.3, 0.5 }, iterations = 20, measure = "trap", trap = "cross", inside = true }
craze.fractal.mandelbrot { frame = box, center = { -0.5, 0 }, span = 3, angle = 30, flip = true, iterations = 20, bailout = 9, measure = "stripe", stripes = 3 }
craze.fractal.mandelbrot { iterations = 20, measure = "trap", trap = shape, inside = true }
craze.fractal.mandelbrot { frame = box, center = { "0", "1" }, span = "1e-20", iterations = 90, bailout = 9, measure = "distance" }
craze.fractal.newton { formula = "z^3 - a + c", constants = { a = 1 }, c = { 0, 0 }, frame = box, center = { 0, 0 }, span = 3, angle = 30, flip = true, iterations = 20, bailout = 9, measure = "stripe", stripes = 3 }
craze.fractal.newton { formula = "z^3 - 1", iterations = 20, measure = "trap", trap = "circle", inside = true }
craze.fractal.load("a.l", { name = "Bend", frame = box, iterations = 2 })
craze.fractal.names("a.l")
craze.fractal.lsystem { frame = box, axiom = "F", rules = { F = { { "F[+F]f", 2 }, "F-F" } }, angle = 30, iterations = 2, heading = 30, draw = "F", move = "f", width = 1, thinning = 0.5, seed = 1 }
craze.fractal.lsystem { axiom = "F", rules = { F = "F+F" }, dialect = "fractint", iterations = 2, key = "a" }
craze.fractal.lsystem { preset = "plant", frame = box, iterations = 1 }
craze.fractal.tiles { frame = box, pattern = { "BX", "YK" }, iterations = 1, seed = 1 }
craze.fractal.tiles { iterations = 1, key = "a" }

craze.maze { within = shape, cell = 4, grid = "hex", angle = 30, center = { 20, 15 }, edge = "clip", algorithm = "growing_tree", newest = 0.5, start = "center", from = { 9, 9 }, to = "farthest", doors = true, braid = 0.5, sparse = 0.2, bias = 0.5, seed = 1 }
craze.maze { within = box, cols = 5, rows = 4, grid = "square", mask = shape, bridges = true, algorithm = "wilson", weave = 0.5, gap = 0.5, doors = true, key = "a" }
craze.maze { within = box, rows = 4, grid = "polar", symmetry = 2, doors = true, seed = 1 }
craze.maze { within = box, cols = 4, grid = "square", unicursal = true, mask = { "..", ".#" }, seed = 1 }
craze.maze { within = box, cols = 4, algorithm = "fractal", levels = 2, seed = 1 }
craze.maze { cells = set, algorithm = "kruskal", from = 1, to = 2, doors = true, seed = 1 }
craze.maze { within = shape, grid = "flow", heading = field, cell = field, seed = 1 }
craze.maze { within = box, cell = 3, route = line, seed = 1 }
craze.maze { within = box, cell = 3, route = shape, seed = 1 }
craze.maze { within = box, cols = 6, length = 12, seed = 1 }
craze.maze { within = box, cols = 3, links = { { 1, 2 }, { 2, 5 } } }
craze.evolve { within = box, cell = 4, start = { u = field }, rule = diffusing }
craze.reaction { within = box, size = 12, pattern = "spots", start = shape, steps = 3, seed = 1 }
craze.reaction { within = box, size = 12, feed = 0.03, kill = 0.06, steps = 3, key = "a" }
craze.growth { from = dash, within = box, spacing = 6, steps = 5, seed = 1 }
craze.growth { within = shape, spacing = field, steps = 5, key = "a" }
craze.text("é b", { font = "stroke", size = 6, italic = true, width = 9, align = "justify" })
craze.text("a", { open = true, axes = {} })
state:after(2)
growth:grown(0.5)
set:borders()
maze:solve { from = 1, to = "farthest" }
maze:wander { method = "left_hand", from = 1, to = { 9, 9 } }
maze:grown(0.5)
maze:neighbors(1)
maze:distances(1)
walk:grown(0.5)
cracks:grown(0.5)
cracks:wash { width = 3, colors = { "red", "blue" }, opacity = 0.5 }
tiles:address(1)
tiles:find { 1, 1 }
ifs:shapes(shape, 2)

canvas:simulate({ seconds = 1, fps = 2, warmup = 1 }, idle)
canvas:pages(2, idle)
canvas:animate({ seconds = 1, fps = 2, loop = true }, idle)
target:fill(shape, "red", { opacity = 0.5, rule = "evenodd" })
target:fill(set, { "red", "blue", "gold" }, { opacity = column })
target:fill(shape, paint)
target:fill(shape, image)
target:stroke(line, "red", { width = 1, opacity = 0.5, cap = "butt", join = "miter", dash = { 2, 1 } })
target:stroke(set, paint, { width = column, taper = { 1, 0.5, 0 }, dash = 3 })
target:layer { spot = false, name = "a", clip = shape, opacity = 0.5, blend = "multiply", translate = { 1, 2 }, rotate = 30, scale = { 1, 2 }, about = { 9, 9 } }
target:layer { warp = { field, 1 }, blur = 1, shadow = { offset = { 1, 2 }, blur = 1, color = "red" }, mask = field, plot = "never" }
target:points(points, paint, { size = column, opacity = 0.5 })
target:place("a.lua", { frame = box, seed = 2, set = { high = 5 } })
target:stroke(line, "red", { width = field, taper = { 1, 0.5, 1, 0 } })
target:layer { fade = 0.1, scale = 2, translate = { 1, 2 } }

color:mix("blue", 0.5)
color:lighten(0.5)
color:darken(0.5)
color:alpha(0.5)
palette:cycle(1)
ramp(0.5)
ramp(column, { range = { 0, 1 }, wrap = true, missing = "red" })
ramp(field, { range = { 0, 1 }, wrap = true })
column:min()
column:max()
column:min(2)
column:max(column)
column:sum()
column:mean()
column:take { 1, 2 }
column:map(returning(1))
field:region(0.2, 5, { within = shape, step = 3 })
field:contour(5, { within = shape, step = 3 })
field:sample { { 5, 5 }, { 9, 9 } }
numeric:remap(1, 2, { range = { 0, 5 } })
numeric:clamp(0, 1)
numeric:min(1)
numeric:max(numeric)
numeric:sqrt()
numeric:floor()
numeric:ease()
numeric:abs()
numeric:log()
numeric:sin()
numeric:cos()
numeric:default(1)
numeric:where(numeric)
numeric:exp()
numeric:step(0, 1)
numeric:mix(2, 0.5)
field:blur(2)
field:resample(2)
field:slope()
field:heading()
field:translate(1, 2)
field:rotate(30, { 9, 9 })
field:scale(2, { 9, 9 })
field:warp(field, 1)
paint:translate(1, 2)
paint:rotate(30, { 9, 9 })
paint:scale(2, { 9, 9 })
paint:warp(field, 1)
paint:mix("red", field)
paint:sample { 9, 9 }
set:field(column)
shape:cover()
shape:extrude { height = 5, angle = -60 }
set:extrude { height = column }
index:add(shape)
index:add { 9, 9 }
index:near({ 9, 9 }, 5)
index:distance { 9, 9 }
vec:unit()
vec:rotate(30)
vec:dot { 1, 2 }
vec:cross { 1, 2 }
vec:distance { 1, 2 }
vec:mix({ 1, 2 }, 0.5)
random:float(1, 2)
random:int(1, 6)
random:chance(0.5)
random:roll("2d6+1")
random:normal(1, 2)
random:pick({ 1, 2, 3 }, { 1, 2, 3 })
random:shuffle { 1, 2, 3 }
random:column(3)

set:filter(returning(true))
set:map(returning(shape))
set:slice(1, 2)
set:sort("area")
set:with("a", { 1, 2, 3 })
set:get(1)
set:at { 9, 9 }
set:merge()
shape:union(box)
shape:intersect(box)
shape:subtract(box)
shape:offset(1, { join = "round" })
shape:outline(1, { cap = "round", join = "round", dash = { 4, 2 }, taper = { 1, 0.5 } })
shape:outline(1)
shape:round(1)
shape:smooth()
shape:simplify(1)
shape:resample(3)
shape:trim(0.2, 0.7)
shape:hatch { spacing = 3, angle = 30 }
shape:warp(field, 1, { step = 3 })
shape:warp(returning { 1, 2 }, { step = 3 })
shape:distance()
shape:point(0.5, 0.5)
shape:along(0.5)
shape:contains { 9, 9 }
shape:contours()
shape:points()
shape:parts()
shape:translate(1, 2)
shape:rotate(30, { 9, 9 })
shape:scale({ 1, 2 }, "each")
shape:scale(2)
shape:mirror(30, { 9, 9 })
shape:fit(box)
]=]

-- Running a line where every name is a symbol gives its tree. A node is { text }, { entries }
-- for a table, or { text, entries } for a call.
local Symbol = {}

local function node_of(value)
  if getmetatable(value) == Symbol then return rawget(value, "node") end
  if type(value) == "string" then return { text = ("%q"):format(value) } end
  if type(value) ~= "table" then return { text = tostring(value) } end
  local entries = {}
  for key, entry in pairs(value) do
    entries[#entries + 1] = { key = key, node = node_of(entry) }
  end
  table.sort(entries, function(a, b) return a.key < b.key end)
  return { entries = entries }
end

local function symbol(node) return setmetatable({ node = node }, Symbol) end

function Symbol:__index(name) return symbol { text = self.node.text .. "." .. name } end

function Symbol:__call(...)
  local entries = {}
  for i = 1, select("#", ...) do
    entries[i] = { key = i, node = node_of((select(i, ...))) }
  end
  return symbol { text = self.node.text, entries = entries }
end

local symbols = setmetatable({}, { __index = function(_, name) return symbol { text = name } end })

local calls = {}
for line in SOURCE:gmatch "[^\n]+" do
  calls[#calls + 1] = node_of(assert(load("return " .. line, line, "t", symbols))())
end
return calls
