local craze = require "craze"
local crossings = require "crossings"
local expect = require "expect"
local mazes = require "mazes"

local function random_flow(seed)
  local random = craze.random("flow", seed)
  local hole = craze.circle({ random:float(35, 65), random:float(35, 65) }, random:float(4, 12))
  local outlines = { mazes.SQUARE, craze.circle({ 50, 50 }, 50):subtract(hole) }
  local function ripple() return craze.noise { scale = 9, octaves = 2, seed = seed } * 4 - 2 end
  if seed % 4 == 3 then outlines[2] = outlines[2]:warp(ripple(), 0, { step = 0.3 }):offset(0) end
  local headings = {
    craze.noise { scale = 120, octaves = 1, seed = seed } * 360,
    craze.field.angle { center = hole.centroid } + random:float(50, 90),
    hole:distance():heading() + 90,
  }
  local sizes = { 5, 1.5 + 9 * craze.field.radial { center = hole.centroid, radius = 90 } }
  return {
    grid = "flow",
    within = outlines[seed % 2 + 1],
    heading = headings[seed % 3 + 1],
    cell = sizes[seed // 2 % 2 + 1],
    seed = seed,
  }
end

local function each_flow(body)
  for seed = 1, expect.seeds(4, 36) do
    local options = random_flow(seed)
    body(craze.maze(options), options, "seed " .. seed)
  end
end

expect.test("the cells tile the shape, and none is cut off", function()
  each_flow(function(maze, options, note)
    mazes.expect_tree(maze, 1, note)
    local area = options.within.area
    expect.near(maze.cells.area:sum(), area, area * 1e-3, note)
    expect.near(options.within:intersect(maze.cells:merge()).area, area, area * 1e-3, note)
  end)
end)

expect.test("passages along rows follow the field, and those across meet it squarely", function()
  each_flow(function(maze, options, note)
    local along, across, rows = {}, {}, maze.cells.row
    for _, passage in ipairs(maze.passages) do
      local ends = passage:contours()[1]
      local step, middle = ends[#ends] - ends[1], (ends[#ends] + ends[1]) / 2
      local off = math.abs((step.angle - options.heading:sample(middle) + 90) % 180 - 90)
      table.insert(rows[passage.from] == rows[passage.to] and along or across, off)
    end
    table.sort(along)
    table.sort(across)
    expect.above(#along, #across, note)
    expect.near(along[#along // 2], 0, 10, note)
    expect.near(across[#across // 2], 90, 15, note)
  end)
end)

expect.test("no ribbon touches another, or a wall", function()
  each_flow(function(maze, _, note)
    expect.equal(crossings.count(maze.ribbons), 0, note)
    expect.equal(mazes.walls_crossed(maze, maze.ribbons), 0, note)
    -- A tree that is drawn without touching itself encloses nothing.
    local drawn = maze.ribbons:outline(0.2):merge()
    expect.equal(#drawn:offset(0):contours(), 1, note)
  end)
end)

expect.test("cells follow a field of widths over a tenfold range", function()
  local width = 1 + 9 * craze.field.linear { from = { 0, 0 }, to = { 100, 0 } }
  local maze = craze.maze { grid = "flow", within = mazes.SQUARE, heading = 90, cell = width }
  for _, x in ipairs { 5, 40, 85 } do
    local wanted = width:sample { x, 50 }
    local reach = math.max(5, 0.7 * wanted) -- Far enough to hold a row, wherever the rows fall.
    local near = maze.cells:filter(function(cell) return math.abs(cell.centroid.x - x) < reach end)
    expect.near(math.sqrt(near.area:sum() / #near), wanted, 0.3 * wanted, x)
  end
end)

expect.test("every algorithm, texture and walker that works on cells works here", function()
  local options = mazes.with(random_flow(1), { cell = 8 })
  for _, algorithm in ipairs(mazes.ANY_GRID) do
    local maze = mazes.carve(options, { algorithm = algorithm, doors = true })
    mazes.expect_tree(maze, 1, algorithm)
    mazes.expect_walkers_arrive(maze, algorithm)
    expect.equal(#maze.doors, 2)
  end
  local plain = craze.maze(options)
  local open = mazes.carve(options, { algorithm = "open" }).cells.degree
  for _, cell in ipairs(mazes.carve(options, { braid = 1 }).cells) do
    assert(cell.degree > 1 or open[cell.id] == 1, "a dead end that could open is left")
  end
  expect.above(#plain.cells, #mazes.carve(options, { sparse = 0.5 }).cells)
  expect.above(mazes.carve(options, { weave = 1 }).walls.length:sum(), plain.walls.length:sum())
  expect.equal(mazes.carve(options, { unicursal = true }).stats.junctions, 0)
  expect.near(plain:grown(0.5).carved, #plain.cells / 2, #plain.cells / 3)
end)

expect.test("a flow grid without its heading, or with no width, is refused", function()
  local grid = { within = mazes.SQUARE, grid = "flow" }
  expect.fails("'heading'", mazes.carve, grid)
  expect.fails("keep it above 0", mazes.carve, grid, { heading = 0, cell = craze.noise {} - 1 })
  expect.fails("larger cells", mazes.carve, grid, { heading = 0, cell = 0.01 })
  expect.fails('needs grid = "flow"', craze.maze, { within = mazes.SQUARE, heading = 9 })
end)
