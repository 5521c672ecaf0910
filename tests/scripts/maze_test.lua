local craze = require "craze"
local expect = require "expect"
local crossings = require "crossings"
local links = require "links"
local listed = require "listed"

local square = craze.rect(0, 0, 100, 100)
local AREAS = {
  square = square,
  disc = craze.circle({ 50, 50 }, 45),
  triangle = craze.polygon { { 0, 90 }, { 47, 3 }, { 101, 77 } },
  frame = craze.path "M0 0H100V100H0Z M31 31V69H69V31Z",
  islands = craze.set { craze.circle({ 20, 20 }, 19), craze.rect(55, 50, 45, 40) },
  hourglass = craze.polygon { { 0, 0 }, { 100, 0 }, { 0, 100 }, { 100, 100 } },
}

-- Two merged runs of wall may cross each other.
local function walls_crossed(maze, lines)
  return crossings.count(maze.walls, lines) - crossings.count(maze.walls)
end

local function each_maze(body)
  for name, within in pairs(AREAS) do
    for seed = 1, expect.seeds(3, 30) do
      local cell = 6 + seed % 4 * 0.7
      local maze = craze.maze {
        within = within,
        cell = cell,
        angle = (seed - 1) * 17,
        start = "random",
        seed = seed,
      }
      body(maze, name .. " " .. seed, cell, within)
    end
  end
end

expect.test("passages = cells - pieces, inside any shape", function()
  each_maze(function(maze, note)
    local pieces = links.pieces((links.adjacent(maze.cells)))
    assert(#maze.cells > 20, note)
    expect.equal(#maze.passages, #maze.cells - pieces, note)
    expect.equal(links.pieces(links.of(maze)), pieces, note)
    expect.equal(maze.cells.component:max(), pieces, note)
    expect.equal(maze.carved, #maze.cells, note)
  end)
end)

expect.test("only whole cells are kept", function()
  each_maze(function(maze, note, cell, within)
    expect.near(maze.cells.area:min(), cell * cell, 1e-6, note)
    for _, corner in ipairs(maze.cells:scale(0.999, "each"):points()) do
      assert(within:contains(corner), note)
    end
  end)
end)

expect.test("each wall is drawn once, and none crosses a passage", function()
  each_maze(function(maze, note, cell)
    local _, shared = links.adjacent(maze.cells)
    expect.near(
      maze.walls.length:sum(),
      (4 * #maze.cells - shared - #maze.passages) * cell,
      1e-4,
      note
    )
    expect.equal(walls_crossed(maze, maze.passages), 0, note)
    expect.near(maze.ribbons.length:sum(), #maze.passages * cell, 1e-4, note)
  end)
end)

expect.test("straight runs of wall are merged", function()
  local ends = {}
  for _, s in ipairs(crossings.segments(craze.maze({ within = square, cols = 20 }).walls)) do
    for at = 1, 3, 2 do
      local key = listed { s[at], s[at + 1], s[1] == s[3] and 1 or 0 }
      assert(not ends[key], "two runs meet at " .. key)
      ends[key] = true
    end
  end
end)

expect.test("depth, degree, distances and stats match a plain search", function()
  each_maze(function(maze, note)
    local graph = links.of(maze)
    local steps, back = links.steps(graph, maze.from.id), links.steps(graph, maze.to.id)
    local distances, dead_ends, junctions = maze:distances(maze.to), 0, 0
    for i, cell in ipairs(maze.cells) do
      local around, linked = graph[cell.id], maze:neighbors(cell.id)
      table.sort(around)
      table.sort(linked)
      expect.equal(listed(linked), listed(around), note)
      expect.equal(cell.depth, steps[cell.id], note)
      expect.equal(cell.degree, #around, note)
      expect.equal(distances[i], back[cell.id], note)
      dead_ends, junctions =
        dead_ends + (#around == 1 and 1 or 0), junctions + (#around > 2 and 1 or 0)
    end
    expect.equal(maze.stats.dead_ends, dead_ends, note)
    expect.equal(maze.stats.junctions, junctions, note)
    expect.equal(maze.stats.length, steps[maze.to.id], note)
  end)
end)

expect.test("the solution is shortest and crosses no wall, or has a reason", function()
  each_maze(function(maze, note, cell)
    local steps, route, reason = links.steps(links.of(maze), maze.from.id)[maze.to.id], maze:solve()
    expect.equal(route.empty, steps == nil, note)
    if not steps then return expect.holds(reason, "no route", note) end
    expect.equal(#route:points(), steps + 1, note)
    expect.near(route.length, steps * cell, 1e-6, note)
    expect.equal(route.cells[1], maze.from, note)
    expect.equal(route.cells[steps + 1], maze.to, note)
    expect.equal(walls_crossed(maze, craze.set { route }), 0, note)
  end)
  local open = craze.maze { within = square, cols = 9, rows = 6, algorithm = "open" }
  expect.equal(#open:solve().cells, 14)
  expect.equal(#open.passages, 8 * 6 + 9 * 5)
  expect.near(open.walls.length:sum(), 400, 1e-9)
end)

expect.test("a tenth of the backtracker's cells are dead ends", function()
  local count, total = expect.seeds(10, 100), 0
  for seed = 1, count do
    total = total + craze.maze({ within = square, cols = 100, seed = seed }).stats.dead_ends
  end
  expect.near(total / count / 100, 10, 0.2)
end)

expect.test(
  "ids run in reading order, rings count from the border, anchors find their cells",
  function()
    local maze = craze.maze { within = square, cols = 7, rows = 5, start = "center" }
    for id, cell in ipairs(maze.cells) do
      expect.equal((cell.row - 1) * 7 + cell.col, id)
      expect.equal(cell.ring, math.min(cell.col - 1, 7 - cell.col, cell.row - 1, 5 - cell.row))
      expect.equal(math.type(cell.ring), "integer")
    end
    expect.equal(maze.cells[18].birth, 1)
    for anchor, id in pairs {
      top_left = 1,
      top = 4,
      top_right = 7,
      left = 15,
      bottom = 32,
      bottom_right = 35,
    } do
      expect.equal(maze:solve({ from = anchor }).cells[1].id, id, anchor)
    end
    expect.equal(maze:solve({ from = { 99, 30 } }).cells[1].id, 14)
    expect.equal(#maze:solve({ to = "farthest" }).cells - 1, maze.cells.depth:max())
  end
)

expect.test("doors open the outer wall at both ends", function()
  for name, within in pairs(AREAS) do
    local shut = craze.maze { within = within, cell = 5, seed = 4 }
    local open = craze.maze { within = within, cell = 5, seed = 4, doors = true }
    expect.equal(#shut.doors, 0, name)
    expect.equal(#open.doors, 2, name)
    expect.near(open.walls.length:sum(), shut.walls.length:sum() - 10, 1e-6, name)
    for i, cell in ipairs { open.from, open.to } do
      local out = open.doors[i].center - cell.center
      expect.near(out.length, 2.5, 1e-6, name)
      expect.equal(open.cells:at(cell.center + out * 2), nil, name)
    end
  end
end)

local function split(dice, depth, x, y, w, h, list)
  if depth == 0 then
    list[#list + 1] = craze.rect(x, y, w, h)
  elseif w > h then
    local cut = math.floor(w * dice:float(0.3, 0.7) + 0.5)
    split(dice, depth - 1, x, y, cut, h, list)
    split(dice, depth - 1, x + cut, y, w - cut, h, list)
  else
    local cut = math.floor(h * dice:float(0.3, 0.7) + 0.5)
    split(dice, depth - 1, x, y, w, cut, list)
    split(dice, depth - 1, x, y + cut, w, h - cut, list)
  end
  return list
end

-- An edge is wide enough from 15% of the smaller cell's width.
expect.test("cells with T-junctions link wherever they share a wide edge", function()
  for seed = 1, expect.seeds(8, 100) do
    local rooms, touching = split(craze.random("rooms", seed), 5, 0, 0, 30, 30, {}), 0
    for i, a in ipairs(rooms) do
      for k = 1, i - 1 do
        local b = rooms[k]
        local across = (a.width + b.width) / 2 - math.abs(a.center.x - b.center.x)
        local down = (a.height + b.height) / 2 - math.abs(a.center.y - b.center.y)
        local shared =
          math.max(math.min(across, a.width, b.width), math.min(down, a.height, b.height))
        if
          math.min(across, down) > -1e-9 and shared >= 0.15 * math.sqrt(math.min(a.area, b.area))
        then
          touching = touching + 1
        end
      end
    end
    local cells = craze.set(rooms):rotate((seed - 1) * 13)
    local open, maze =
      craze.maze { cells = cells, algorithm = "open" }, craze.maze { cells = cells }
    expect.equal(#open.passages, touching, seed)
    expect.near(open.walls.length:sum(), 120, 1e-3, seed)
    expect.equal(#maze.passages, 31, seed)
    expect.equal(links.pieces(links.of(maze)), 1, seed)
  end
end)

expect.test("cells that share only a short edge are still one piece", function()
  local maze =
    craze.maze { cells = craze.set { craze.rect(0, 0, 10, 10), craze.rect(10, 9, 10, 10) } }
  expect.equal(#maze.passages, 1)
end)

expect.test("cells keep their order, ids and columns, and corners do not link", function()
  local cells = craze.set {
    craze.rect(9, 9, 1, 1),
    craze.rect(0, 0, 1, 1),
    craze.rect(1, 0, 1, 1),
    craze.rect(2, 1, 1, 1),
  }
  local maze =
    craze.maze { cells = cells:with("tag", { 5, 6, 7, 8 }):with("depth", 9):slice(2), from = 3 }
  expect.equal(listed(maze.cells.id), "2 3 4")
  expect.equal(listed(maze.cells.tag), "6 7 8")
  expect.equal(listed(maze.cells.depth), "1 0 -")
  expect.equal(listed(maze:neighbors(2)), "3")
end)

expect.test("a maze grows a move at a time, with its stack behind the head", function()
  local maze = craze.maze { within = square, cols = 6, start = "random" }
  local graph, before = links.of(maze), 0
  for step = 0, 100 do
    local part = maze:grown(step / 100)
    assert(part.carved == before or part.carved == before + 1, step)
    before = part.carved
    expect.equal(#part.cells, before)
    expect.equal(#part.passages, math.max(0, before - 1))
    expect.equal(part.cells.birth:max() or 0, before)
    for i, cell in ipairs(part.trail) do
      expect.equal(links.steps(graph, maze.cells:sort("birth")[1].id)[cell.id], i - 1)
    end
    if step > 1 and step < 99 then expect.equal(part.head.id, part.trail[#part.trail].id) end
  end
  expect.equal(before, 36)
  expect.equal(listed(maze:grown(1).walls:points()[9]), listed(maze.walls:points()[9]))
end)

expect.test("one long corridor needs no deep stack", function()
  local maze = craze.maze { within = craze.rect(0, 0, 300000, 1), cell = 1 }
  expect.equal(maze.stats.length, 299999)
  expect.equal(maze:wander({ method = "depth_first" }).steps, 299999)
end)

expect.test("a labyrinth whose sides have no length still has its cells", function()
  local within = craze.rect(0, 0, 1e-300, 1e-300)
  local maze = craze.maze { cols = 4, unicursal = true, within = within, seed = 1 }
  expect.equal(#maze.cells, 16)
end)
