local craze = require "craze"
local expect = require "expect"
local links = require "links"
local listed = require "listed"

local function grid(seed, algorithm)
  return craze.maze { within = craze.rect(0, 0, 11, 8), cell = 1, seed = seed, algorithm = algorithm }
end

local function ids_along(walk)
  local ids = {}
  for i, point in ipairs(walk.line:points()) do
    ids[i] = math.floor(point.y) * 11 + math.floor(point.x) + 1
  end
  return ids
end

for _, method in ipairs { "right_hand", "left_hand", "depth_first" } do
  expect.test(method .. " arrives, and its route is the solution", function()
    for seed = 1, expect.seeds(10, 200) do
      local maze = grid(seed)
      local walk, graph = maze:wander { method = method }, links.of(maze)
      local ids = ids_along(walk)
      expect.equal(walk.arrived, true, seed)
      expect.equal(walk.head, maze.to, seed)
      expect.equal(#ids, walk.steps + 1, seed)
      for i = 2, #ids do
        expect.holds(" " .. listed(graph[ids[i - 1]]) .. " ", " " .. ids[i] .. " ", seed)
      end
      expect.equal(listed(walk.route.cells.id), listed(maze:solve().cells.id), seed)
      expect.equal(#walk.visited, #walk.route.cells + #walk.dead_ends, seed)
      expect.equal(walk.steps, maze.stats.length + 2 * #walk.dead_ends, seed)
    end
  end)
end

expect.test("a hand on the wall takes the first opening on its side", function()
  local OFFSETS, HEADINGS = { [0] = 1, 11, -1, -11 }, { [1] = 0, [11] = 1, [-1] = 2, [-11] = 3 }
  for method, side in pairs { right_hand = 1, left_hand = -1 } do
    for seed = 1, expect.seeds(10, 200) do
      local maze = grid(seed)
      local ids, graph = ids_along(maze:wander { method = method }), links.of(maze)
      for i = 2, #ids - 1 do
        local wanted
        for turn = 1, -2, -1 do
          local ahead = ids[i] + OFFSETS[(HEADINGS[ids[i] - ids[i - 1]] + side * turn) % 4]
          for _, id in ipairs(graph[ids[i]]) do
            wanted = wanted or id == ahead and id
          end
        end
        expect.equal(ids[i + 1], wanted, method .. seed)
      end
    end
  end
end)

expect.test("a grown walk is the start of the whole", function()
  local walk = grid(3):wander()
  for step = 0, walk.steps do
    local part = walk:grown(step / walk.steps)
    expect.equal(part.steps, step)
    expect.equal(part.head.id, ids_along(walk)[step + 1])
    expect.equal(part.arrived, step == walk.steps)
    expect.equal(#part.route.cells, part.head.depth + 1)
  end
end)

expect.test("a walker stops when the goal is out of reach", function()
  expect.equal(grid(1, "open"):wander({ to = "center" }).arrived, false)
  expect.equal(grid(1, "open"):wander({ to = "center", method = "depth_first" }).arrived, true)
  local apart =
    craze.maze { within = craze.set { craze.rect(0, 0, 4, 4), craze.rect(6, 0, 4, 4) }, cell = 1 }
  for _, method in ipairs { "right_hand", "left_hand", "depth_first" } do
    local walk = apart:wander { method = method }
    expect.equal(walk.arrived, false, method)
    expect.equal(#walk.visited, 16, method)
    expect.equal(apart:wander({ method = method, from = 5, to = 5 }).steps, 0, method)
  end
end)
