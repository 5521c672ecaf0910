local craze = require "craze"
local expect = require "expect"
local links = require "links"
local mazes = require "mazes"

local SQUARE = mazes.SQUARE

-- A 3×3 grid has 192 spanning trees (OEIS A007341). With 191 degrees of freedom, chi-squared lies
-- between these in all but about 2 of 10,000 fair trials.
local TREES, LEAST, MOST = 192, 126, 273

local function chi_squared(algorithm, start)
  local each, counts, found = expect.seeds(15, 200), {}, 0
  for seed = 1, each * TREES do
    local options = { within = SQUARE, cols = 3, algorithm = algorithm, start = start, seed = seed }
    local passages, tree = craze.maze(options).passages, 0
    local from, to = passages.from, passages.to
    for i = 1, #from do
      tree = tree | 1 << 2 * math.min(from[i], to[i]) + math.abs(from[i] - to[i]) // 3
    end
    found, counts[tree] = found + (counts[tree] and 0 or 1), (counts[tree] or 0) + 1
  end
  local sum = (TREES - found) * each
  for _, count in pairs(counts) do
    sum = sum + (count - each) ^ 2 / each
  end
  return sum, found
end

for _, algorithm in ipairs { "wilson", "aldous_broder" } do
  expect.test(algorithm .. " carves the 192 trees of a 3×3 grid evenly", function()
    local sum, found = chi_squared(algorithm, "top_left")
    expect.equal(found, TREES)
    assert(sum > LEAST and sum < MOST, sum)
  end)
end

expect.test("the backtracker does not, even from random starts", function()
  local sum, found = chi_squared("backtracker", "random")
  assert(sum > 4 * MOST and found < TREES, sum)
end)

-- The least and most dead ends in a hundred cells. A uniform tree has 8/π² · (1 − 2/π) of them, and
-- hunt-and-kill 39 ± 4 in 400 cells. The rest are from Pullen's Think Labyrinth, to a point.
local DEAD_ENDS = {
  { "backtracker", 9.8, 10.2 },
  { "wilson", 29, 29.8 },
  { "aldous_broder", 29, 29.8 },
  { "binary_tree", 24, 26 },
  { "sidewinder", 26, 28 },
  { "eller", 27, 29 },
  { "kruskal", 29, 31 },
  { "prim", 31, 36.5 },
  { "hunt_and_kill", 35 / 4, 43 / 4, cols = 20 },
}

local function dead_ends(options)
  local count, total = expect.seeds(8, 60) * (100 // options.cols), 0
  for seed = 1, count do
    total = total + mazes.carve(options, { within = SQUARE, seed = seed }).stats.dead_ends
  end
  return 100 * total / count / options.cols ^ 2
end

for _, known in ipairs(DEAD_ENDS) do
  expect.test(known[1] .. " leaves its known share of dead ends", function()
    local share = dead_ends { algorithm = known[1], cols = known.cols or 100 }
    expect.near(share, (known[2] + known[3]) / 2, (known[3] - known[2]) / 2)
  end)
end

expect.test("the growing tree runs from Prim's texture to the backtracker's", function()
  local function at(newest)
    return dead_ends { algorithm = "growing_tree", cols = 100, newest = newest }
  end
  local none, half, all = at(0), at(0.5), at(1)
  expect.near(all, 10, 0.3)
  assert(none > 25 and half < none - 3 and half > all + 3, none .. " " .. half)
end)

local function each_fractal(body)
  for _, size in ipairs { { 2, 4 }, { 3, 3 }, { 5, 2 }, { 6, 1 } } do
    local base, levels = size[1], size[2]
    local cols = math.tointeger(base ^ levels)
    for seed = 1, expect.seeds(2, 20) do
      local within = craze.rect(0, 0, cols, cols)
      local options = { within = within, cols = cols, algorithm = "fractal", levels = levels }
      local note = ("%d^%d, seed %d"):format(base, levels, seed)
      body(mazes.carve(options, { seed = seed }), base, levels, cols, note)
    end
  end
end

-- The coarsest scale whose blocks end at a grid line.
local function level_of(line, base, levels)
  for level = 0, levels - 1 do
    if line % base ^ (levels - 1 - level) == 0 then return level end
  end
end

expect.test("a fractal maze is a perfect maze of blocks at every scale", function()
  each_fractal(function(maze, base, levels, cols, note)
    local from, to = maze.passages.from, maze.passages.to
    for level = 1, levels do
      local side, graph, between = math.tointeger(base ^ (levels - level)), {}, 0
      local function block(id) return (id - 1) // cols // side * cols + (id - 1) % cols // side end
      for id = 1, cols * cols do
        graph[block(id)] = graph[block(id)] or {}
      end
      for i = 1, #from do
        local a, b = block(from[i]), block(to[i])
        if a ~= b then
          between = between + 1
          table.insert(graph[a], b)
          table.insert(graph[b], a)
        end
      end
      expect.equal(between, base ^ (2 * level) - 1, note)
      expect.equal(links.pieces(graph), 1, note)
    end
  end)
end)

expect.test("a fractal maze's walls, passages and ribbons know their level", function()
  each_fractal(function(maze, base, levels, _, note)
    for _, wall in ipairs(maze.walls) do
      local line = wall.width > wall.height and wall.center.y or wall.center.x
      expect.equal(wall.level, level_of(math.floor(line + 0.5), base, levels), note)
    end
    local lengths = {}
    for _, passage in ipairs(maze.passages) do
      local line = passage.width > passage.height and passage.center.x or passage.center.y
      expect.equal(passage.level, level_of(math.floor(line + 0.5), base, levels), note)
    end
    for _, ribbon in ipairs(maze.ribbons) do
      lengths[ribbon.level] = (lengths[ribbon.level] or 0) + ribbon.length
    end
    for level = 0, levels - 1 do
      expect.near(lengths[level], base ^ (2 * level) * (base * base - 1), 1e-6, note)
    end
  end)
end)

expect.test("a fractal maze of any size and depth is perfect", function()
  for seed = 1, expect.seeds(20, 300) do
    local dice = craze.random("sizes", seed)
    local size = { cols = dice:int(1, 20), rows = dice:int(1, 20), levels = dice:int(1, 16) }
    local maze = mazes.carve(size, { within = SQUARE, algorithm = "fractal", seed = seed })
    expect.equal(#maze.cells, size.cols * size.rows, seed)
    mazes.expect_tree(maze, 1, seed)
    assert(maze.walls.level:max() < size.levels, seed)
  end
end)
