local craze = require "craze"
local expect = require "expect"
local links = require "links"
local listed = require "listed"
local mazes = require "mazes"
local plane = require "plane"

local carve, SQUARE = mazes.carve, mazes.SQUARE
local ISLANDS = craze.set { craze.circle({ 30, 30 }, 23), craze.rect(52, 62, 41, 33) }
local MASKS = {
  { "shape", ISLANDS },
  { "field", craze.noise { scale = 35, seed = 3 } + 0.04 },
  { "picture", "..X..\n..X..\nXXXXX\n.X...\n.X...\n" },
}
local CASES = { { "no mask" } }
for _, mask in ipairs(MASKS) do
  CASES[#CASES + 1] = mask
  CASES[#CASES + 1] = { mask[1] .. " with bridges", mask[2], bridges = true }
end

local function algorithms_of(grid)
  local all = { table.unpack(mazes.ANY_GRID) }
  return table.move(mazes.BY_ROWS, 1, grid == "square" and #mazes.BY_ROWS or 0, #all + 1, all)
end

-- The islands that some sides make, counting those longer than `least`.
local function pieces_of(sides, least)
  local graph = {}
  for _, side in ipairs(sides) do
    graph[side.id] = graph[side.id] or {}
  end
  for _, side in ipairs(sides) do
    if side.other and side.length > least then
      table.insert(graph[side.id], side.other)
      table.insert(graph[side.other], side.id)
    end
  end
  return links.pieces(graph)
end

local function try_layout(grid, options, note)
  local open = carve(options, { algorithm = "open" })
  local sides, pieces = mazes.sides(open.cells, mazes.near(grid)), links.pieces(links.of(open))
  local is_convex = grid ~= "shards" and options.edge ~= "clip"
  assert(#open.cells > 2, note)
  assert(pieces >= pieces_of(sides, 0) and pieces <= pieces_of(sides, 2), note)
  for turn, algorithm in ipairs(algorithms_of(grid)) do
    local maze = carve(options, { algorithm = algorithm, start = "random", to = "farthest" })
    local about = note .. ", " .. algorithm
    expect.equal(#maze.cells, #open.cells, about)
    mazes.expect_tree(maze, pieces, about)
    mazes.expect_walls(maze, sides, is_convex, about)
    local route = maze:solve()
    mazes.expect_path(links.of(maze), route.cells, about)
    expect.equal(#route.cells - 1, maze.cells.depth:max(), about)
    expect.equal(mazes.walls_crossed(maze, craze.set { route }), 0, about)
    if turn == 1 then expect.equal(mazes.walls_crossed(maze, maze.passages), 0, about) end
  end
end

for _, grid in ipairs(mazes.GRIDS) do
  for _, edge in ipairs(mazes.is_lattice(grid) and { "inside", "clip" } or { false }) do
    local name = grid .. (edge and ", " .. edge or "")
    expect.test(name .. ": every algorithm and mask gives trees with the right walls", function()
      for seed = 1, expect.seeds(1, 12) do
        local layout = mazes.layout(grid, grid == "shards" and 5 or 7, seed)
        for i, case in ipairs(CASES) do
          local options = mazes.with(layout, {
            mask = case[2],
            bridges = case.bridges,
            edge = edge or nil,
            angle = edge and (seed + i) % 3 * 17 * seed or nil,
          })
          try_layout(grid, options, case[1] .. ", seed " .. seed)
        end
      end
    end)
  end
end

for _, mask in ipairs(MASKS) do
  expect.test("bridges join all the islands of a " .. mask[1], function()
    for _, grid in ipairs(mazes.GRIDS) do
      for seed = 1, expect.seeds(2, 12) do
        local layout = mazes.layout(grid, 7, seed)
        for _, edge in ipairs(mazes.is_lattice(grid) and { "inside", "clip" } or { false }) do
          local angle = edge and (seed - 1) * 17 or nil
          local options = { mask = mask[2], bridges = true, edge = edge or nil, angle = angle }
          mazes.expect_tree(carve(layout, options), 1, ("%s, %s, seed %d"):format(grid, edge, seed))
        end
      end
    end
  end)
end

expect.test("clipped cells tile their outline", function()
  local AREAS = {
    { SQUARE, 10000 },
    { craze.polygon { { 0, 90 }, { 40, 0 }, { 100, 90 } }, 4500 },
    { craze.path "M0 0H100V100H0Z M31 31V69H69V31Z", 10000 - 38 * 38 },
  }
  for _, grid in ipairs { "square", "hex", "triangle", "polar" } do
    for i, area in ipairs(AREAS) do
      for seed = 1, expect.seeds(2, 20) do
        local note = ("%s, area %d, seed %d"):format(grid, i, seed)
        local options = { within = area[1], edge = "clip", angle = (seed - 1) * 23 }
        local cells, outlines = carve(mazes.layout(grid, 6, seed), options).cells, {}
        expect.near(cells.area:sum(), area[2], 2, note)
        for k, cell in ipairs(cells) do
          outlines[k] = plane.edges(cell)
        end
        local within = plane.edges(area[1])
        for _, point in ipairs(plane.points(craze.random("probes", seed), 15)) do
          local covers, at = 0, { point.x, point.y }
          for _, edges in ipairs(outlines) do
            covers = covers + (plane.inside(edges, at) and 1 or 0)
          end
          expect.equal(covers, plane.inside(within, at) and 1 or 0, note)
        end
      end
    end
  end
end)

-- Doubling whenever that is nearer to square keeps a cell's length within a factor of two.
expect.test("polar cells fill a disc and are of even size", function()
  for _, rings in ipairs { 2, 3, 7, 25 } do
    local disc = craze.circle({ 50, 50 }, 50)
    local cells = craze.maze({ within = disc, grid = "polar", rows = rings }).cells
    expect.near(cells.area:sum(), math.pi * 2500, 5, rings)
    local areas = cells:slice(2).area
    assert(areas:max() < 2.2 * areas:min(), rings)
    expect.near(areas:sum() / #areas / (50 / rings) ^ 2, 1.1, 0.5, rings)
  end
end)

local function each_algorithm(body)
  for _, grid in ipairs(mazes.GRIDS) do
    for seed = 1, expect.seeds(1, 10) do
      local layout = mazes.layout(grid, 5, seed)
      for _, algorithm in ipairs(algorithms_of(grid)) do
        local maze = carve(layout, { algorithm = algorithm, to = "farthest" })
        body(maze, ("%s, %s, seed %d"):format(grid, algorithm, seed))
      end
    end
  end
end

expect.test("every maze grows toward its final passages", function()
  each_algorithm(function(maze, note)
    local graph, cells, passages, walls = links.of(maze), 0, 0, math.huge
    for step = 1, 5 do
      local part = maze:grown(step / 5)
      assert(#part.cells >= cells and #part.passages >= passages, note)
      assert(part.walls.length:sum() <= walls + 1e-6, note)
      cells, passages, walls = #part.cells, #part.passages, part.walls.length:sum()
      expect.equal(part.carved, cells, note)
      expect.equal(part.cells.birth:max() or 0, cells, note)
      for id, linked in pairs(links.of(part)) do
        for _, other in ipairs(linked) do
          assert(mazes.is_linked(graph, id, other), note)
        end
      end
    end
    assert(#maze:grown(0.1).passages < #maze.passages, note)
    expect.equal(listed(maze:grown(1).passages.to), listed(maze.passages.to), note)
    expect.near(walls, maze.walls.length:sum(), 1e-6, note)
  end)
end)

expect.test("no wall is open before the first move", function()
  each_algorithm(function(maze, note) expect.equal(#maze:grown(0).passages, 0, note) end)
end)

expect.test("every walker arrives in every maze without crossing a wall", function()
  each_algorithm(function(maze, note)
    mazes.expect_walkers_arrive(maze, note)
    expect.equal(mazes.walls_crossed(maze, craze.set { maze:wander().line }), 0, note)
  end)
end)

expect.test("an algorithm that needs rows says so on other grids", function()
  for i = 2, #mazes.GRIDS do
    local layout = mazes.layout(mazes.GRIDS[i], 4, 1)
    for _, algorithm in ipairs(mazes.BY_ROWS) do
      expect.fails("'" .. algorithm .. "' needs the rows", carve, layout, { algorithm = algorithm })
    end
  end
end)

expect.test("the random walks end on islands, single cells included", function()
  local mask = ".X..X.\nXX..XX\n.XXXX.\nX...X.\n"
  for _, algorithm in ipairs { "wilson", "aldous_broder" } do
    for seed = 1, expect.seeds(10, 200) do
      local options = { within = SQUARE, mask = mask, start = "random", seed = seed }
      local maze = carve(options, { algorithm = algorithm })
      expect.equal(maze.carved, 12, algorithm)
      mazes.expect_tree(maze, 6, algorithm)
    end
  end
end)
