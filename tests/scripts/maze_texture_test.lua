local craze = require "craze"
local crossings = require "crossings"
local expect = require "expect"
local plane = require "plane"
local links = require "links"
local listed = require "listed"
local mazes = require "mazes"

local carve, SQUARE = mazes.carve, mazes.SQUARE
-- 0 on the left half of the square and 1 on the right.
local RIGHT = craze.field.linear { from = { 49.99, 0 }, to = { 50.01, 0 } }

local function on_grids(name, across, body, grids)
  for _, grid in ipairs(grids or mazes.GRIDS) do
    expect.test(grid .. ": " .. name, function()
      for seed = 1, expect.seeds(grid == "shards" and 1 or 2, 20) do
        body(mazes.layout(grid, across, seed), "seed " .. seed, grid)
      end
    end)
  end
end

local function expect_walls(maze, grid, note)
  mazes.expect_walls(maze, mazes.sides(maze.cells, mazes.near(grid)), grid ~= "shards", note)
end

local function count_degree(graph, least, most)
  local count = 0
  for _, linked in pairs(graph) do
    if #linked >= least and #linked <= most then count = count + 1 end
  end
  return count
end

on_grids("braid opens its share of the dead ends", 9, function(layout, note, grid)
  local room = links.of(carve(layout, { algorithm = "open" }))
  local cornered = count_degree(room, 1, 1)
  layout.algorithm = "kruskal"
  local plain = count_degree(links.of(carve(layout)), 1, 1)
  local half, full = carve(layout, { braid = 0.5 }), carve(layout, { braid = 1 })
  expect.near(count_degree(links.of(half), 1, 1), math.max(plain / 2, cornered), 2, note)
  expect.equal(count_degree(links.of(full), 1, 1), cornered, note)
  assert(#full.passages >= #full.cells, note)
  expect_walls(full, grid, note)
  local sided, left = carve(layout, { braid = RIGHT }), 0
  for _, cell in ipairs(sided.cells) do
    if cell.degree == 1 and #room[cell.id] > 1 then
      assert(cell.center.x < 55, note)
      left = left + 1
    end
  end
  assert(left > 0, note)
end)

on_grids(
  "a woven maze is a tree that walkers cross by its tunnels",
  10,
  function(layout, note, grid)
    local maze, tunnels = carve(layout, { weave = 1, to = "farthest" }), 0
    mazes.expect_tree(maze, links.pieces(links.of(carve(layout))), note)
    mazes.expect_walkers_arrive(maze, note)
    for _, passage in ipairs(maze.passages) do
      if #passage:contours() == 2 then
        local ends = { from = passage.from, to = passage.to }
        tunnels = tunnels + 1
        expect.equal(#maze:solve(ends).cells, 2, note)
        expect.equal(maze:wander(ends).arrived, true, note)
      end
    end
    if grid == "triangle" then expect.equal(tunnels, 0, note) end
    if grid ~= "triangle" and mazes.is_lattice(grid) then assert(tunnels > 0, note) end
    expect.equal(crossings.count(maze.passages), 0, note)
    expect.near(maze.ribbons.length:sum(), maze.passages.length:sum(), 0.01, note)
    expect.equal(listed(maze:grown(1).cells.degree), listed(maze.cells.degree), note)
  end
)

expect.test("a passage beneath stops `gap` cells short of a corridor that crosses it", function()
  for _, gap in ipairs { 0.2, 0.68, 0.9 } do
    local maze = craze.maze { within = SQUARE, cols = 10, weave = 1, gap = gap, seed = 2 }
    local graph, ribbons, tunnels = links.of(maze), crossings.segments(maze.ribbons), 0
    for _, passage in ipairs(maze.passages) do
      local span = math.abs(passage.from - passage.to)
      if span == 2 or span == 20 then
        local over, aside = (passage.from + passage.to) // 2, span == 2 and 10 or 1
        tunnels = tunnels + 1
        expect.equal(#graph[over], 2)
        assert(mazes.is_linked(graph, over, over - aside), "a corridor runs over the tunnel")
        assert(mazes.is_linked(graph, over, over + aside), "a corridor runs over the tunnel")
        expect.near(passage.length, 20 * (1 - gap), 1e-6)
        local middle = maze.cells[over].center
        local inside = middle + (maze.cells[passage.from].center - middle) * (gap / 2)
        expect.near(plane.distance(ribbons, inside), 5 * gap, 1e-6)
      end
    end
    assert(tunnels > 3)
    expect.near(maze.ribbons.length:sum(), 990 + tunnels * (10 - 20 * gap), 1e-6)
  end
end)

-- The mean of 1 for a passage across the grid and -1 for one down it, between two values of x.
local function slant(maze, grid, left, right)
  local sum, total = 0, 0
  for _, s in ipairs(crossings.segments(maze.passages)) do
    local x, y, dx, dy = (s[1] + s[3]) / 2, (s[2] + s[4]) / 2, s[3] - s[1], s[4] - s[2]
    local heading = math.atan(dy, dx) - (grid == "polar" and math.atan(50 - x, y - 50) or 0)
    local length = x > left and x < right and math.sqrt(dx * dx + dy * dy) or 0
    sum, total = sum + length * math.cos(2 * heading), total + length
  end
  return sum / total
end

on_grids("bias turns the passages, by a number or a field", 14, function(layout, note, grid)
  local function of(bias) return slant(carve(layout, { bias = bias }), grid, 0, 100) end
  local down, plain, across = of(-1), of(0), of(1)
  assert(
    down < plain - 0.03 and plain + 0.03 < across,
    note .. ": " .. listed { down, plain, across }
  )
  local sided = carve(layout, { bias = RIGHT * 2 - 1 })
  assert(slant(sided, grid, 0, 50) + 0.08 < slant(sided, grid, 50, 100), note)
end)

expect.test("every algorithm follows a bias", function()
  for _, list in ipairs { mazes.ANY_GRID, mazes.BY_ROWS } do
    for _, algorithm in ipairs(list) do
      local options = { within = SQUARE, cols = 16, algorithm = algorithm, seed = 1 }
      local down, across = carve(options, { bias = -0.8 }), carve(options, { bias = 0.8 })
      mazes.expect_tree(down, 1, algorithm)
      mazes.expect_tree(across, 1, algorithm)
      assert(slant(down, "square", 0, 100) + 0.2 < slant(across, "square", 0, 100), algorithm)
    end
  end
end)

on_grids("sparse prunes its share and keeps the route", 8, function(layout, note, grid)
  local whole = carve(layout)
  local route = whole:solve().cells
  for _, share in ipairs { 0.5, 1 } do
    local maze = carve(layout, { sparse = share })
    expect.near(#maze.cells, #whole.cells - share * (#whole.cells - #route), 1, note)
    expect.equal(maze.carved, #maze.cells, note)
    expect.equal(listed(maze:solve().cells.area), listed(route.area), note)
    expect.near(maze:solve().length, whole:solve().length, 1e-9, note)
    mazes.expect_tree(maze, 1, note)
    mazes.expect_walkers_arrive(maze, note)
    expect_walls(maze, grid, note)
  end
end)

local SYMMETRIES = {
  square = { "mirror", 2, 4 },
  hex = { "mirror", 2, 3, 6 },
  triangle = { "mirror", 2, 3, 6 },
  polar = { "mirror", 2, 3, 6 },
}

local function expect_symmetric(maze, symmetry, note)
  local walls = crossings.segments(maze.walls)
  local walls_at = mazes.counter(walls)
  local turn = symmetry ~= "mirror" and 2 * math.pi / symmetry
  for _, s in ipairs(walls) do
    for t = 0.1234, 1, 0.2 do
      local x, y = s[1] + t * (s[3] - s[1]) - 50, s[2] + t * (s[4] - s[2]) - 50
      if turn then
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
      else
        x = -x
      end
      assert(walls_at(50 + x, 50 + y, mazes.NEAR) > 0, "a wall has no image: " .. note)
    end
  end
end

on_grids("symmetric walls map onto themselves, in one piece", 9, function(layout, note, grid)
  layout.within, layout.cell = craze.circle({ 50, 50 }, 50), 10.3 + layout.seed % 5
  for i, symmetry in ipairs(SYMMETRIES[grid]) do
    local algorithm = mazes.ANY_GRID[(layout.seed + 2 * i) % #mazes.ANY_GRID + 1]
    for _, texture in ipairs { {}, { braid = 0.6 }, { sparse = 0.4 } } do
      local maze = carve(layout, texture, { symmetry = symmetry, algorithm = algorithm })
      local about = ("%s, %s, %s, %s"):format(note, symmetry, algorithm, next(texture))
      expect_symmetric(maze, symmetry, about)
      expect.equal(links.pieces(links.of(maze)), 1, about)
      -- Cells that lie apart on a mirror's axis each join both halves, which makes loops.
      if not texture.braid and symmetry ~= "mirror" then
        assert(#maze.passages <= #maze.cells, "more than one loop: " .. about)
      end
    end
  end
end, { "square", "hex", "triangle", "polar" })

expect.test("every algorithm is symmetric on odd and even square grids", function()
  for _, list in ipairs { mazes.ANY_GRID, mazes.BY_ROWS } do
    for _, algorithm in ipairs(list) do
      for _, symmetry in ipairs(SYMMETRIES.square) do
        for cols = 6, 7 do
          local options = { within = SQUARE, cols = cols, algorithm = algorithm, seed = cols }
          local maze = carve(options, { symmetry = symmetry })
          local note = ("%s, %s, %d"):format(algorithm, symmetry, cols)
          expect_symmetric(maze, symmetry, note)
          expect.equal(links.pieces(links.of(maze)), 1, note)
          local loops = symmetry ~= "mirror" and cols % 2 == 0 and 1 or 0
          expect.equal(#maze.passages - #maze.cells + 1, loops, "loops: " .. note)
        end
      end
    end
  end
end)

expect.test("a grid whose corners touch a circle keeps its symmetry", function()
  local disc = craze.circle({ 50, 50 }, 50)
  for _, turns in ipairs { 3, 6 } do
    local maze = craze.maze { within = disc, grid = "triangle", cell = 10, symmetry = turns }
    expect_symmetric(maze, turns, turns .. " turns")
  end
end)

expect.test("a symmetry that the cells lack is refused", function()
  expect.fails("symmetry", carve, mazes.layout("square", 9, 1), { symmetry = 5 })
  expect.fails("symmetry", carve, mazes.layout("voronoi", 9, 1), { symmetry = "mirror" })
end)

on_grids("a labyrinth is one line through every cell", 8, function(layout, note, grid)
  local maze = carve(layout, { unicursal = true })
  local route = maze:solve()
  mazes.expect_tree(maze, 1, note)
  expect.equal(count_degree(links.of(maze), 3, math.huge), 0, note)
  expect.equal(#route.cells, #maze.cells, note)
  expect.equal(#maze.ribbons, 1, note)
  expect.equal(mazes.walls_crossed(maze, craze.set { route }), 0, note)
  expect_walls(maze, grid, note)
end)

expect.test("a labyrinth's line crosses no wall of a clipped cell", function()
  local disc = craze.circle({ 50, 50 }, 47)
  for _, grid in ipairs { "square", "triangle", "polar", "hex" } do
    local maze =
      carve { within = disc, grid = grid, cell = 9, edge = "clip", unicursal = true, seed = 1 }
    expect.equal(#maze:solve().cells, #maze.cells, grid)
    expect.equal(mazes.walls_crossed(maze, maze.passages), 0, grid)
  end
end)

on_grids("a wall follower that circles does not arrive", 8, function(layout, note)
  local maze = carve(layout, { algorithm = "open", to = "center" })
  for _, method in ipairs { "right_hand", "left_hand" } do
    local walk = maze:wander { method = method }
    expect.equal(walk.arrived, false, note)
    assert(walk.steps > 0 and walk.steps <= 2 * #maze.passages, note)
  end
  expect.equal(maze:wander({ method = "depth_first" }).arrived, true, note)
end, { "square", "hex", "triangle", "polar", "voronoi" })

expect.test("in braided mazes a wall follower ends, and says truly whether it arrived", function()
  local lost = 0
  for seed = 1, expect.seeds(30, 300) do
    local maze = craze.maze { within = SQUARE, cols = 9, braid = 1, to = "center", seed = seed }
    local walk = maze:wander()
    assert(walk.steps <= 2 * #maze.passages, seed)
    expect.equal(walk.arrived, walk.head.id == 41, seed)
    lost = lost + (walk.arrived and 0 or 1)
  end
  assert(lost > 0)
end)

on_grids("a goal on another island gives a reason", 8, function(layout, note)
  local islands = craze.set { craze.rect(0, 0, 30, 100), craze.rect(70, 0, 30, 100) }
  local maze = carve(layout, { mask = islands, from = "left", to = "right" })
  local route, reason = maze:solve()
  expect.equal(route.empty, true, note)
  expect.holds(reason, ("no route from cell %d to cell %d"):format(maze.from.id, maze.to.id), note)
  expect.equal(maze.stats.length, nil, note)
  for _, method in ipairs { "right_hand", "left_hand", "depth_first" } do
    expect.equal(maze:wander({ method = method }).arrived, false, note)
  end
end)

local function farthest(graph, id)
  local most = 0
  for _, steps in pairs(links.steps(graph, id)) do
    most = math.max(most, steps)
  end
  return most
end

on_grids('"farthest" gives the longest route, and stats count it', 7, function(layout, note)
  for _, weave in ipairs { 0, 1 } do
    local maze = carve(layout, { from = "farthest", to = "farthest", weave = weave })
    local graph, longest = links.of(maze), 0
    for id in pairs(graph) do
      longest = math.max(longest, farthest(graph, id))
    end
    expect.equal(maze.stats.length, longest, note)
    expect.equal(maze.stats.dead_ends, count_degree(graph, 1, 1), note)
    expect.equal(maze.stats.junctions, count_degree(graph, 3, math.huge), note)
  end
  local braided = carve(layout, { from = "center", to = "farthest", braid = 0.7 })
  expect.equal(braided.stats.length, farthest(links.of(braided), braided.from.id), note)
end)

expect.test("a polar labyrinth follows its rings between its points", function()
  local maze =
    craze.maze { within = craze.circle({ 0, 0 }, 50), grid = "polar", cell = 5, unicursal = true }
  local arcs = 0
  for _, passage in ipairs(maze.passages) do
    local radius = passage:along(0).length
    if math.abs(passage:along(1).length - radius) < 1e-6 then
      expect.near(passage:along(0.5).length, radius, 0.005)
      arcs = arcs + 1
    end
  end
  assert(arcs > 50)
end)
