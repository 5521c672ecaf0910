-- Work on one large value, with about `items` parts and as many questions.
local craze = require "craze"

local canvas = craze.canvas { size = "A3", background = "white" }
local items, dice = craze.param("items", 1000), craze.random "places"
local function anywhere() return { dice:float(297), dice:float(420) } end
local function maze() return craze.maze { cols = math.floor(math.sqrt(items / 1.414)) } end

local KINDS = {
  max = function()
    local depth = maze().cells.depth
    for i = 1, #depth do
      assert(depth[i] <= depth:max())
    end
  end,
  pick = function()
    local cells = maze().cells
    for _ = 1, #cells do
      dice:pick(cells, cells.depth)
    end
  end,
  contains = function()
    local land = craze.noise({ scale = 10 }):region(0.5)
    for _ = 1, items do
      land:contains(anywhere())
    end
  end,
  along = function()
    local points = {}
    for i = 1, items do
      points[i] = anywhere()
    end
    local line = craze.line(points):smooth()
    for i = 1, items do
      line:along(i / items)
    end
  end,
  offset = function() maze().walls:merge():offset(0.1) end,
  merge = function() maze().walls:outline(0.2):merge() end,
  scribbles = function()
    local lines = {}
    for i = 1, items do
      local points = {}
      for k = 1, 120 do
        points[k] = anywhere()
      end
      lines[i] = craze.polygon(points)
    end
    canvas:fill(craze.set(lines), "#666")
  end,
  mentions = function()
    local depth = craze.fractal.mandelbrot { center = { -0.7453, 0.1127 }, span = 0.012 }
    local sum = depth
    for _ = 2, items do
      sum = sum + depth
    end
    canvas:fill(canvas.page, craze.ramp { "black", "white" }(sum / items, { range = { 0, 500 } }))
  end,
}

KINDS[craze.param("kind", "max")]()
