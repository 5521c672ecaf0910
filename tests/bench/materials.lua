-- Each look over a whole sheet, and the effects that they are made from.
local craze = require "craze"

local kind = craze.param("kind", "paper")
local canvas = craze.canvas { size = craze.param("size", "A2"), background = "#f3eee2" }
local page, look = canvas.page, craze.look
local function maze(cell) return craze.maze { within = page, cell = cell } end

if kind == "gold" then
  look.gold(canvas, craze.crack.mud { within = page, size = 45 })
elseif kind == "glaze" then
  look.glaze(canvas, craze.crack.mud { within = page, size = 9, roughness = 0.05 })
elseif kind == "clay" then
  look.clay(canvas, craze.crack.mud { within = page })
elseif kind == "pane" then
  local behind = look.pane(canvas, craze.crack.impact { within = page })
  behind:fill(page, craze.ramp { "#123", "#db9" }(craze.noise { scale = 90, octaves = 5 }))
elseif kind == "paper" then
  look.paper(canvas, page)
elseif kind == "watercolor" then
  look.watercolor(canvas, page:offset(-5))
elseif kind == "mandelbrot" then
  local height = craze.fractal.mandelbrot({ frame = page }):log()
  local paint
  if craze.param("lit", false) then
    paint = craze.relief { height = height * 2, color = "wheat" }
  else
    paint = craze.ramp { "navy", "wheat" }(height)
  end
  canvas:fill(page, paint)
elseif kind == "blur" then
  canvas:layer({ blur = craze.param("blur", 0.0) }):stroke(maze(10).walls, "navy", { width = 3 })
elseif kind == "points" then
  local dice, count = craze.random "marks", craze.param("items", 10000000)
  local places = craze.points(dice:column(count) * page.width, dice:column(count) * page.height)
  canvas:points(places, "sienna", { size = 0.1, opacity = 0.3 })
elseif kind == "dots" then
  local dice, places = craze.random "marks", {}
  for i = 1, craze.param("items", 1000000) do
    places[i] = { dice:float(page.width), dice:float(page.height) }
  end
  canvas:fill(craze.dots(places, 0.05), "sienna", { opacity = 0.3 })
elseif kind == "hedge" then
  local walls = maze(24).walls
  local hedge = craze.relief { height = walls:distance():step(4, 1) * 5, color = "olivedrab" }
  canvas:fill(page, hedge)
  canvas
    :layer({ shadow = { offset = { 6, 8 }, blur = 5 } })
    :fill(craze.circle(canvas.center, 300), "white")
else
  look[kind](canvas, maze(10).walls)
end
