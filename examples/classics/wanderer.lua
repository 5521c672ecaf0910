-- The backtracker carves a maze, a wanderer finds the way through, and it all begins again.
local craze = require "craze"

local colors = {
  ground = "#10151f",
  floor = "#232c3d",
  wall = "#dfe6ee",
  stack = "#7a4fd0",
  head = "#ffd166",
  visited = "#1f5f6b",
  dead_end = "#5e2f3f",
  route = "#5fe0c5",
  goal = "#ef476f",
  label = "#8794a8",
}
local canvas =
  craze.canvas { size = "960x780px", margin = { 30, 30, 102, 30 }, background = colors.ground }
local method = craze.param("method", "right_hand", { choices = { "right_hand", "depth_first" } })
local rounds = craze.param("mazes", 2, { min = 1, max = 20, step = 1 })

local function counter(target, label, count, u)
  local at = canvas.inner:point(u, 1)
  target:fill(
    craze.text(label, { at = at + { 0, 34 }, size = 12, weight = 600, tracking = 0.15 }),
    colors.label
  )
  target:fill(craze.text(count, { at = at + { 0, 68 }, size = 30, weight = 300 }), colors.wall)
end

canvas:animate({ seconds = 12 * rounds, fps = 30, loop = true }, function(target, t)
  local round = math.min(math.floor(t * rounds), math.ceil(rounds) - 1)
  local clock = t * rounds - round
  local maze = craze.maze { cols = 25, rows = 18, start = "random", key = { "maze", round } }
  local carving = maze:grown(craze.phase(clock, 0, 0.45))
  local walk = maze:wander({ method = method }):grown(craze.phase(clock, 0.48, 0.93))
  local head = carving.head

  target:fill(carving.cells, colors.floor)
  if clock < 0.45 then
    target:fill(carving.trail, colors.stack)
  else
    head = walk.head
    target:fill(walk.visited, colors.visited)
    target:fill(walk.dead_ends, colors.dead_end)
    target:fill(craze.circle(maze.to.center, 10), colors.goal)
    target:stroke(walk.route, colors.route, { width = 6 })
  end
  target:stroke(carving.walls, colors.wall, { width = 2, cap = "square" })
  target:fill(craze.circle(head.center, 11), colors.head)

  counter(target, "CELLS CARVED", carving.carved, 0)
  counter(target, "STEPS TAKEN", walk.steps, 0.2)
  counter(target, "MAZE", round + 1, 0.4)
end)
