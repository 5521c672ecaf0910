-- Small mazes on every kind of grid, and checks of what they draw, without the engine's geometry.
local craze = require "craze"
local crossings = require "crossings"
local expect = require "expect"
local links = require "links"
local plane = require "plane"

local mazes = {}

mazes.SQUARE = craze.rect(0, 0, 100, 100)
mazes.GRIDS = { "square", "hex", "triangle", "polar", "voronoi", "shards" }
mazes.ANY_GRID =
  { "backtracker", "wilson", "aldous_broder", "kruskal", "prim", "hunt_and_kill", "growing_tree" }
mazes.BY_ROWS = { "eller", "sidewinder", "binary_tree", "division", "fractal" }

function mazes.is_lattice(grid) return grid ~= "voronoi" and grid ~= "shards" end

function mazes.with(...)
  local all = {}
  for _, options in ipairs { ... } do
    for name, value in pairs(options) do
      all[name] = value
    end
  end
  return all
end

function mazes.carve(...) return craze.maze(mazes.with(...)) end

---Options for about `across` cells from one side of the square to the other.
function mazes.layout(grid, across, seed)
  local within = mazes.SQUARE
  if grid == "voronoi" then
    local points = plane.points(craze.random("sites", seed), across * across)
    return { cells = craze.voronoi(points, within), seed = seed }
  elseif grid == "shards" then
    local cracks = craze.crack.mud { within = within, size = 100 / across, seed = seed }
    return { cells = cracks.shards, seed = seed }
  end
  local cell = 100 / across * (grid == "triangle" and 1.3 or 1)
  return { within = within, grid = grid, cell = cell, seed = seed }
end

-- Arcs are flattened to within this.
mazes.NEAR = 0.03
local PITCH = 8

local function key_at(x, y) return (x // PITCH) * 4096 + y // PITCH end

local function file(buckets, item, left, top, right, bottom)
  for col = (left - mazes.NEAR) // PITCH, (right + mazes.NEAR) // PITCH do
    for row = (top - mazes.NEAR) // PITCH, (bottom + mazes.NEAR) // PITCH do
      local bucket = buckets[col * 4096 + row] or {}
      buckets[col * 4096 + row], bucket[#bucket + 1] = bucket, item
    end
  end
end

---A function that counts the segments that run alongside a point, no farther off than `near`.
function mazes.counter(segments)
  local buckets, none = {}, {}
  for _, s in ipairs(segments) do
    local left, right = math.min(s[1], s[3]), math.max(s[1], s[3])
    file(buckets, s, left, math.min(s[2], s[4]), right, math.max(s[2], s[4]))
  end
  return function(x, y, near)
    local count = 0
    for _, s in ipairs(buckets[key_at(x, y)] or none) do
      local dx, dy, px, py = s[3] - s[1], s[4] - s[2], x - s[1], y - s[2]
      local along, aside, square = px * dx + py * dy, px * dy - py * dx, dx * dx + dy * dy
      if along >= 0 and along < square and aside * aside <= near * near * square then
        count = count + 1
      end
    end
    return count
  end
end

---A point on each edge of each cell, with the ids on its two sides. Outside there is no `other`.
function mazes.sides(cells, near)
  local buckets, outlines, sides, ids = {}, {}, {}, cells.id
  for i, cell in ipairs(cells) do
    local edges, left, top, right, bottom = plane.edges(cell), 1e9, 1e9, -1e9, -1e9
    for _, e in ipairs(edges) do
      left, top = math.min(left, e[1]), math.min(top, e[2])
      right, bottom = math.max(right, e[1]), math.max(bottom, e[2])
    end
    edges.id, outlines[i] = ids[i], edges
    file(buckets, edges, left, top, right, bottom)
  end
  for _, edges in ipairs(outlines) do
    for _, e in ipairs(edges) do
      local dx, dy = e[3] - e[1], e[4] - e[2]
      local length = math.sqrt(dx * dx + dy * dy)
      local side = { e[1] + 0.4321 * dx, e[2] + 0.4321 * dy, id = edges.id, length = length }
      for reach = -near / length, 1.5 * near / length, 2 * near / length do
        local point = { side[1] + dy * reach, side[2] - dx * reach }
        for _, other in ipairs(buckets[key_at(side[1], side[2])]) do
          if other ~= edges and plane.inside(other, point) then side.other = other.id end
        end
      end
      sides[#sides + 1] = length > 1e-9 and side or nil
    end
  end
  sides.near = near
  return sides
end

function mazes.near(grid) return grid == "polar" and mazes.NEAR or 1e-3 end

function mazes.is_linked(graph, id, other)
  for _, linked in ipairs(graph[id]) do
    if linked == other then return true end
  end
  return false
end

---How often some lines cross a maze's walls. Two merged runs of wall may cross each other.
function mazes.walls_crossed(maze, lines)
  local together = crossings.count(maze.walls, lines)
  return together > 0 and together - crossings.count(maze.walls) - crossings.count(lines) or 0
end

---Every side has one wall, unless a passage links its two cells. Cells that are not convex may
---share several sides, of which a passage opens one.
function mazes.expect_walls(maze, sides, is_convex, note)
  local graph, walls_at = links.of(maze), mazes.counter(crossings.segments(maze.walls))
  local standing = 0
  for _, side in ipairs(sides) do
    local is_open = mazes.is_linked(graph, side.id, side.other)
    local count = walls_at(side[1], side[2], sides.near)
    local is_right = count == (is_open and 0 or 1) or count == 1 and not is_convex
    if not is_right and side.length > 20 * sides.near then
      local words = "%d walls at %.3f, %.3f between cells %s and %s, linked: %s (%s)"
      error(words:format(count, side[1], side[2], side.id, side.other, is_open, note), 2)
    end
    if not is_open then standing = standing + side.length / (side.other and 2 or 1) end
  end
  if is_convex then expect.near(maze.walls.length:sum() or 0, standing, 20 * sides.near, note) end
end

function mazes.expect_tree(maze, pieces, note)
  expect.equal(links.pieces(links.of(maze)), pieces, note)
  expect.equal(#maze.passages, #maze.cells - pieces, note)
end

---Each of some cells is linked to the one before.
function mazes.expect_path(graph, cells, note)
  local ids = cells.id
  for i = 2, #ids do
    assert(mazes.is_linked(graph, ids[i - 1], ids[i]), note)
  end
end

---In a maze without loops, every walker finds the one route.
function mazes.expect_walkers_arrive(maze, note)
  local graph = links.of(maze)
  local steps = links.steps(graph, maze.from.id)[maze.to.id]
  for _, method in ipairs { "right_hand", "left_hand", "depth_first" } do
    local walk, about = maze:wander { method = method }, note .. " " .. method
    expect.equal(walk.arrived, true, about)
    expect.equal(walk.head.id, maze.to.id, about)
    expect.equal(#walk.route.cells, steps + 1, about)
    expect.equal(walk.steps, steps + 2 * #walk.dead_ends, about)
    mazes.expect_path(graph, walk.route.cells, about)
  end
end

return mazes
