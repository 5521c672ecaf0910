-- A fractal maze by substitution, solved at iterations 3, 2, 1 and 0. Beside each stand the
-- addresses of its start and its goal: a diamond for each step, with the quadrant's edge lit.
local craze = require "craze"

local red, green, yellow, pale, dim = "#ef4b4b", "#3ecf7a", "#ffd24a", "#e9edf2", "#39414f"
local canvas = craze.canvas { size = "A3", margin = 26, background = "#12161d" }
local letters =
  craze.param("pattern", "", { doc = "Four letters such as BXYM, or none for the seed's choice" })
local pattern = letters ~= "" and { letters:sub(1, 2), letters:sub(3) }
  or craze.fractal.tiles().pattern
local dice = craze.random "goal"

-- A diamond's edges face the four quadrants, which are numbered in reading order.
local EDGES = { { 180, 270 }, { 270, 360 }, { 90, 180 }, { 0, 90 } }

local function draw_addresses(start, goal, at)
  for step = 1, #start do
    local center = at + { (step - 1) * 27, 0 }
    local function edge(quadrant, color, width)
      local angles = EDGES[quadrant]
      canvas:stroke(
        craze.line { center + craze.polar(11, angles[1]), center + craze.polar(11, angles[2]) },
        color,
        { width = width }
      )
    end
    for quadrant = 1, 4 do
      edge(quadrant, dim, 0.6)
    end
    edge(start[step], red, 2.2)
    edge(goal[step], start[step] == goal[step] and yellow or green, 2.2)
  end
end

local start
for iteration = 3, 0, -1 do
  local corner = canvas.inner:point(0, 0) + { 0, (3 - iteration) * 95 }
  local frame = craze.rect(corner.x, corner.y, 83, 83)
  local tiles = craze.fractal.tiles { frame = frame, pattern = pattern, iterations = iteration }
  local from = start and tiles:find(start) or dice:int(#tiles.cells)
  local maze = craze.maze { cells = tiles.cells, algorithm = "open", from = from }

  -- Not every pattern is connected, so the goal is among the cells that the start can reach.
  local far = maze.cells.depth:max() * 0.6
  local goal =
    dice:pick(maze.cells:filter(function(cell) return cell.depth and cell.depth >= far end))
  local pitch = frame.width / tiles.size

  canvas:stroke(frame, dim, { width = 0.3 })
  canvas:fill(maze.cells, pale)
  canvas:fill(maze.from, red)
  canvas:fill(goal, green)
  canvas:stroke(maze:solve { to = goal }, "#12161d", { width = 0.5 + pitch * 0.07 })

  local goal_address = tiles:address(goal.id)
  canvas:fill(
    craze.text(
      "ITERATION " .. iteration,
      { at = corner + { 112, 22 }, size = 4.2, weight = 600, tracking = 0.25 }
    ),
    pale
  )
  draw_addresses(tiles:address(from), goal_address, corner + { 123, 46 })

  -- The next start is this goal, one level up: all of its address but the last step.
  start = table.move(goal_address, 1, iteration, 1, {})
end
