-- Values as source text: the good ones that valid calls use, and the bad ones that spoil them.
local values = {}

-- There is one for each kind in the reference.
values.GOOD = {
  box = "craze.rect(2, 2, 36, 26)",
  line = "craze.line { { 4, 20 }, { 20, 24 }, { 30, 6 } }",
  dash = "craze.line { { 9, 9 }, { 10, 9 } }",
  shape = "craze.path 'M3 3H30Q38 15 30 27H3ZM14 12V18H20V12Z'",
  set = "craze.grid { within = box, cols = 3, rows = 1 }",
  points = "craze.points({ 1, 9, 20 }, { 5, 9, 3 })",
  index = "craze.index()",
  vec = "craze.vec(9, 9)",
  color = "craze.color 'teal'",
  colors = "ramp(column)",
  column = "craze.column { 0, 0.5, 1 }",
  numeric = "column",
  field = "craze.field.x() / 8 + 3",
  ramp = "craze.ramp { 'red', 'blue' }",
  paint = "ramp(field / 9)",
  palette = "craze.palette { 'red', 'blue' }",
  image = "craze.image('a.png', { frame = box })",
  random = "craze.random 'a'",
  maze = "craze.maze { within = box, cols = 4, doors = true, seed = 1 }",
  walk = "maze:wander()",
  cracks = "craze.crack.impact { within = box, energy = 0.2, rays = 4, rings = 1, seed = 1 }",
  chip = "craze.crack.walk { within = craze.rect(9, 9, 3, 2), count = 1, steps = 2, seed = 1 }",
  tiles = "craze.fractal.tiles { frame = box, iterations = 1, seed = 1 }",
  ifs = "craze.fractal.ifs { frame = box, resolution = 16, samples = 1000, seed = 1 }",
  flames = "{ { affine = { 0.5, 0, 0, 0.5, 0, 0 } }, { affine = { 0.5, 0.2, 0, 0.5, 1, 1 } } }",
  target = "canvas:layer()",
  state = "craze.evolve { within = box, cell = 4, start = { u = field }, rule = diffusing }",
  diffusing = "function(s) return { u = s.u + 0.2 * s.u:laplacian() } end",
  growth = "craze.growth { within = box, spacing = 6, steps = 5, seed = 1 }",
  idle = "function() end",
}

local function lines(text)
  local list = {}
  for line in text:gmatch "[^\n]+" do
    list[#list + 1] = line:match "^%s*(.*)"
  end
  return list
end

-- A value is most likely to get past the checks in place of one of its own family.
values.FAMILIES = {
  number = lines [[
    0
    1
    -1
    0.999999999999
    0/0
    1/0
    -1/0
    1e-9
    1e-300
    5e-324
    1e9
    1e12
    -1e12
    1e308
    -1e308
    1 << 31
    math.maxinteger
    math.mininteger]],
  string = lines [[
    ""
    "wide"
    "1"
    "1e999"
    "%s%n"
    "a\0b"
    "\xff\xfe"
    "<&\1\n"
    ("["):rep(300)]],
  table = lines [[
    {}
    { 1 }
    { 0, 0 }
    { 1e12, -1e12 }
    { 1e-300, 1e-300 }
    { 0/0, 1 }
    { 1, nil, 3 }
    { "a", "b" }
    { {} }
    { { 9, 9 }, { 9, 9 }, { 9, 9 } }
    { x = 1 }
    { 1, 2, [true] = 3 }
    cycle
    vec]],
  shape = lines [[
    shape
    line
    set
    set[2]
    craze.path ""
    craze.set {}
    craze.set { craze.path "", line, shape }
    craze.set { box, box, box }
    craze.line { { 9, 9 } }
    craze.circle({ 9, 9 }, 0)
    craze.rect(0, 9, 30, 0)
    craze.polygon { { 0, 0 }, { 9, 9 }, { 20, 20 } }
    craze.polygon { { 0, 0 }, { 30, 30 }, { 30, 0 }, { 0, 30 } }
    craze.rect(0, 0, 1e-300, 1e-300)
    craze.circle({ 9, 9 }, 1e-9)
    craze.rect(0, 9, 1e12, 1e-3)
    craze.circle({ 0, 0 }, 1e12)
    craze.rect(9e11, 9e11, 30, 20)]],
  numeric = lines [[
    column
    craze.column {}
    craze.column { false, false, false }
    craze.column { 1e308, -1e308, 5e-324 }
    craze.column { 1e12, 0, 1e-9 }
    field
    field * 0
    field / 0
    -field
    field * 1e300
    field * 1e-300
    craze.field.x():log()]],
  maze = lines [[
    maze
    maze:grown(0)
    craze.maze { within = craze.path "" }
    craze.maze { within = box, cols = 1, rows = 1, doors = true }
    craze.maze { cells = craze.set { box, craze.path "", box:translate(50, 0) }, seed = 1 }]],
  walk = lines [[
    walk
    walk:grown(0)
    craze.maze({ within = craze.path "" }):wander()]],
  cracks = lines [[
    cracks
    cracks:grown(0)
    craze.crack.mud { within = craze.path "" }
    craze.crack.walk { within = box, steps = 3, width = 1e-300, seed = 1 }
    craze.crack.walk { within = craze.rect(0, 0, 1e12, 1e12), steps = 3, seed = 1 }]],
  other = lines [[
    nil
    true
    false
    returning(nil)
    coroutine.create(print)
    craze
    color
    colors
    ramp
    paint
    palette
    image
    random
    tiles
    craze.fractal.tiles { frame = craze.path "" }
    ifs
    target]],
}

values.BAD, values.family_of =
  {}, { box = "shape", dash = "shape", chip = "cracks", numeric = "numeric" }
for family, members in pairs(values.FAMILIES) do
  for _, member in ipairs(members) do
    values.BAD[#values.BAD + 1], values.family_of[member] = member, family
  end
end
table.sort(values.BAD)

return values
