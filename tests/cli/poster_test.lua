local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "poster.lua",
  [[
  local canvas = craze.canvas { size = "A1", margin = 20, background = "white" }
  local maze = craze.maze { within = canvas.inner, cols = 500, rows = 700 }
  canvas:stroke(maze.walls, "black", { width = 0.3, cap = "square" })]]
)

expect.test("pngcheck, qpdf and xmllint accept a maze poster", function()
  shell.craze "render poster.lua -o poster.png -o poster.svg -o poster.pdf"
  shell.validate "poster"
  expect.holds(shell.run "pngcheck poster.png", "7016x9933")
end)

expect.test("a preview of the poster has as much ink as its walls cover", function()
  -- A perfect maze has a post at every corner, and half of the walls between posts.
  local across, down, pen = 554 / 500, 801 / 700, 0.3
  local ink = (pen * pen + pen * (across + down - 2 * pen) / 2) / (across * down)
  shell.craze "render poster.lua --pixels 400 -o preview.png"
  local _, _, mean = shell.picture("preview.png"):levels(20, 20, 240, 360)
  expect.near(1 - mean / 255, ink, 0.04)
end)

expect.test("an image of over 10 MB still opens in an SVG", function()
  shell.script(
    "speckle.lua",
    [[
    local canvas = craze.canvas { size = "2000x2000px" }
    local colors, dice = {}, craze.random "colors"
    for i = 1, 200 do
      colors[i] = craze.rgb(dice:float(0, 1), dice:float(0, 1), dice:float(0, 1))
    end
    local field = craze.fractal.mandelbrot { frame = canvas.page, center = { 1, 1 }, span = 0.5 }
    canvas:fill(canvas.page, craze.ramp(colors)(field, { range = { 0, 1e-5 }, wrap = true }))]]
  )
  shell.craze "render speckle.lua --samples 1 -o speckle.svg"
  assert(#shell.read "speckle.svg" > 10e6, "the picture packs too well to test the limit")
  shell.run "xmllint --noout speckle.svg"
end)

expect.test("a translucent stroke stays one coat in an SVG too long for one path", function()
  shell.script(
    "veil.lua",
    [[
    local canvas = craze.canvas { size = { 300, 300 }, background = "white" }
    local maze = craze.maze { within = canvas.page, cols = 300, rows = 300 }
    canvas:stroke(maze.walls, "black", { width = 0.6, cap = "square", opacity = 0.5 })]]
  )
  shell.craze "render veil.lua -o veil.svg"
  expect.above(
    tonumber(shell.xpath("veil.svg", "count(//*[local-name()='path'])")),
    2,
    "it must be split"
  )
  expect.near(shell.picture("veil.svg", 900, 900):levels(), 127.5, 3)
end)
