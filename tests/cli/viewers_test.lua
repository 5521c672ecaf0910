local expect = require "scripts.expect"
local shell = require "cli.shell"

-- `without` leaves one feature out, to show that the comparison would notice its loss.
shell.script(
  "scene.lua",
  [[
  local without = craze.param("without", "nothing")
  local function unless(name, value) return without ~= name and value or nil end
  local canvas = craze.canvas { size = { 127, 101.6 }, background = "#f4efe6" }
  canvas:fill(craze.rect(5, 20, 117, 25), "#e0a020")
  local disc = craze.circle({ 25, 25 }, 18)
  local clipped = canvas:layer { name = "clip", clip = unless("clip", disc) }
  local maze = craze.maze { within = craze.rect(5, 5, 40, 40), cell = 5 }
  clipped:fill(maze.cells, craze.ramp { "navy", "teal" }(maze.cells.depth))
  clipped:layer({ rotate = 20, opacity = 0.7 }):stroke(maze.walls, "white", { width = 1.2 })
  for i, blend in ipairs { "multiply", "screen", "difference", "overlay" } do
    local layer = canvas:layer { blend = unless("blend", blend), opacity = 0.9 }
    layer:fill(craze.circle({ 42 + 17 * i, 22 }, 9), "#2080d0")
  end
  local lens = canvas:layer { blend = "multiply", clip = craze.rect(55, 36, 40, 14) }
  lens:fill(craze.circle({ 75, 40 }, 22), "#40c0a0")
  canvas:stroke(craze.path "M 8 56 C 40 40 60 75 120 54", "#a01030",
    { width = 2.5, cap = "butt", dash = unless("dash", { 6, 3 }) })
  canvas:fill(craze.text(unless("text", "Craze") or "Crazy", { size = 17, at = { 6, 88 } }),
    "black")
  local frame = craze.circle({ 98, 80 }, 18)
  local field = craze.fractal.mandelbrot { frame = frame, iterations = 60,
    angle = unless("fractal", 30) }
  canvas:layer({ rotate = 15, about = { 98, 80 } })
    :fill(frame, craze.ramp { "#102040", "#f08030", "white" }(field))]]
)

local BLOCK, TOLERANCE = 10, 20

shell.craze "render scene.lua --dpi 100 -o scene.png -o scene.svg -o scene.pdf"
local ours = shell.picture "scene.png"

for _, viewer in ipairs {
  { "librsvg", function() return shell.picture("scene.svg", 500, 400) end },
  { "poppler's cairo renderer", function() return shell.picture("scene.pdf", 500, 400) end },
  {
    "poppler's own renderer",
    -- It widens strokes and clips to whole pixels, so it draws large.
    function() return shell.decode "pdftoppm -scale-to 2000 scene.pdf | pamscale -linear 0.25" end,
  },
} do
  expect.test("the picture from " .. viewer[1] .. " matches the PNG", function()
    local gap, where = shell.difference(ours, viewer[2](), BLOCK)
    expect.near(gap, 0, TOLERANCE, where)
  end)
end

for _, feature in ipairs { "clip", "blend", "dash", "text", "fractal" } do
  expect.test("the comparison notices a wrong " .. feature, function()
    shell.craze("render scene.lua --dpi 100 -o wrong.png --set without=" .. feature)
    local gap = shell.difference(ours, shell.picture "wrong.png", BLOCK)
    assert(gap > 2 * TOLERANCE, gap)
  end)
end
