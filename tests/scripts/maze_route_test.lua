-- Mazes whose solution is chosen first, by `route` or `length`, and mazes from `links`.
local craze = require "craze"
local expect = require "expect"
local links = require "links"
local mazes = require "mazes"
local plane = require "plane"

local GRIDS = { "flow", table.unpack(mazes.GRIDS) }
local CENTER = craze.vec(50, 50)

local function layout(grid, across, seed)
  local options = mazes.layout(grid, across, seed)
  options.heading = grid == "flow" and craze.noise { scale = 90, seed = seed } * 240 or nil
  return options
end

local function each_grid(seeds, body)
  for _, grid in ipairs(GRIDS) do
    for seed = 1, seeds do
      body(grid, seed, craze.random("shape", seed), grid .. " " .. seed)
    end
  end
end

-- A line that winds round the centre and never comes near itself.
local function winding_line(random)
  local points, start, phase = {}, random:float(0, 360), random:float(0, 6)
  for turn = 0, 520, 10 do
    local radius = 12 + turn / 20 + 2 * math.sin(turn / 25 + phase)
    points[#points + 1] = CENTER + craze.polar(radius, start + turn)
  end
  return points
end

local function distance_to(points, at)
  local least = math.huge
  for i = 2, #points do
    local a, step = points[i - 1], points[i] - points[i - 1]
    local share = ((at - a).x * step.x + (at - a).y * step.y) / step.length ^ 2
    least = math.min(least, (a + step * math.max(0, math.min(1, share)) - at).length)
  end
  return least
end

expect.test("the solution stays within two cells of a line, from its start to its end", function()
  each_grid(expect.seeds(2, 12), function(grid, seed, random, note)
    local points, cell = winding_line(random), 100 / 36
    local maze = mazes.carve(layout(grid, 36, seed), { route = craze.line(points) })
    mazes.expect_tree(maze, 1, note)
    local cells, centres = maze:solve().cells, {}
    for i, one in ipairs(cells) do
      centres[i] = one.centroid
      expect.near(distance_to(points, one.centroid), 0, 2 * cell, note)
    end
    for _, point in ipairs(points) do
      expect.near(distance_to(centres, point), 0, 2 * cell, note)
    end
    expect.near((centres[1] - points[1]).length, 0, 2 * cell, note)
    expect.near((centres[#centres] - points[#points]).length, 0, 2 * cell, note)
    expect.above(maze.stats.decisions, #cells / 20, note)
  end)
end)

local function blob(random, center, radius)
  local points, phase = {}, random:float(0, 6)
  for turn = 0, 350, 10 do
    local bulge = 1 + 0.25 * math.sin(math.rad(3 * turn) + phase)
    points[#points + 1] = center + craze.polar(radius * bulge, turn)
  end
  return craze.polygon(points)
end

local function count_inside(cells, shape)
  local edges, count = plane.edges(shape), 0
  for _, cell in ipairs(cells) do
    count = count + (plane.inside(edges, cell.centroid) and 1 or 0)
  end
  return count
end

expect.test("the solution fills nine tenths of an area, and little else", function()
  each_grid(expect.seeds(2, 12), function(grid, seed, random, note)
    local shape = blob(random, CENTER, 27)
    local maze = mazes.carve(layout(grid, 36, seed), { route = shape })
    mazes.expect_tree(maze, 1, note)
    local cells = maze:solve().cells
    local inside = count_inside(cells, shape)
    expect.above(inside / count_inside(maze.cells, shape), 0.9, note)
    expect.above(inside / #cells, 0.7, note)
  end)
end)

expect.test("separate parts are visited in turn", function()
  each_grid(1, function(grid, seed, random, note)
    local parts = { blob(random, craze.vec(28, 45), 14), blob(random, craze.vec(72, 55), 14) }
    local maze = mazes.carve(layout(grid, 50, seed), { route = craze.set(parts) })
    local cells = maze:solve().cells
    for _, part in ipairs(parts) do
      expect.above(count_inside(cells, part) / count_inside(maze.cells, part), 0.9, note)
    end
  end)
end)

expect.test("`length` is met within 5% by a perfect maze", function()
  each_grid(expect.seeds(2, 12), function(grid, seed, random, note)
    local length = random:int(60, 300)
    local algorithm = random:pick(mazes.ANY_GRID)
    local maze = mazes.carve(layout(grid, 24, seed), { length = length, algorithm = algorithm })
    mazes.expect_tree(maze, 1, note)
    local steps = links.steps(links.of(maze), maze.from.id)[maze.to.id]
    expect.near(steps, length, 0.05 * length, note)
    expect.equal(maze.stats.length, steps, note)
  end)
end)

expect.test("a `length` out of reach names a range that is within reach", function()
  local grid = { within = mazes.SQUARE, cols = 10, seed = 1 }
  local _, problem = pcall(mazes.carve, grid, { length = 500 })
  local least, most = problem:match "from (%d+) to (%d+) steps"
  expect.equal(least, "18") -- From corner to corner.
  expect.equal(mazes.carve(grid, { length = tonumber(most) }).stats.length, tonumber(most))
  expect.fails("from 18 to", mazes.carve, grid, { length = 5 })
end)

expect.test("a route that cannot be a solution is refused", function()
  local grid = { within = mazes.SQUARE, cell = 4 }
  local function refuses(words, route, more)
    expect.fails(words, mazes.carve, grid, { route = route }, more or {})
  end
  refuses("leaves the maze", craze.line { { 10, 10 }, { 150, 10 } })
  refuses("leaves the maze", craze.circle({ 300, 300 }, 9))
  refuses("touches itself near 50, 50", craze.path "M10 10L90 90V10L10 90")
  local islands = craze.set { craze.rect(0, 0, 40, 100), craze.rect(60, 0, 40, 100) }
  refuses("cannot be joined", craze.circle({ 20, 50 }, 12), { mask = islands })
  refuses("does not go with 'braid'", craze.circle(CENTER, 9), { braid = 0.5 })
end)

expect.test("`links` gives another maze's walls and route again", function()
  each_grid(1, function(grid, seed, _, note)
    local options, list = layout(grid, 12, seed), {}
    local first = mazes.carve(options)
    for i, passage in ipairs(first.passages) do
      list[i] = { passage.from, passage.to }
    end
    local second = mazes.carve(options, { links = list })
    expect.near(second.walls.length:sum(), first.walls.length:sum(), 1e-6, note)
    expect.equal(second.stats.length, first.stats.length, note)
  end)
end)

expect.test("`decisions` counts the junctions on the route", function()
  -- 1 2 3   The route is 1 2 5 6, and 2 and 5 each have a side passage.
  -- 4 5 6
  local given = { { 1, 2 }, { 2, 3 }, { 2, 5 }, { 4, 5 }, { 5, 6 } }
  local grid = { within = craze.rect(0, 0, 30, 20), cols = 3, rows = 2 }
  local stats = mazes.carve(grid, { links = given }).stats
  expect.equal(stats.length .. " " .. stats.decisions, "3 2")
  expect.fails(
    "cells 1 and 5, which are not neighbours",
    mazes.carve,
    grid,
    { links = { { 1, 5 } } }
  )
  expect.fails("no cell 7", mazes.carve, grid, { links = { { 6, 7 } } })
end)
