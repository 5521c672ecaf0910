local expect = require "scripts.expect"
local shell = require "cli.shell"

-- Dark cells on white: any level above the cells' own is background leaking through.
shell.script(
  "cells.lua",
  [[
  local canvas = craze.canvas { size = { 60, 60 }, background = "white" }
  local how = craze.param("how", "one colour")
  local cells = craze.maze { within = canvas.page, cols = 11, rows = 11 }.cells
  cells = cells:rotate(craze.param("angle", 0))
  local ink = craze.ramp { "#200000", "#000020" }
  if how == "one colour" then canvas:fill(cells, "#200020") end
  if how == "a colour each" then canvas:fill(cells, ink(cells.depth)) end
  for i, cell in ipairs(cells) do
    if how == "one by one" then canvas:fill(cell, "#200020") end
    if how == "one by one, a colour each" then canvas:fill(cell, ink(i * 0.37 % 1)) end
  end]]
)

local INK = 0x20
local LEAK = { png = 2, svg = 8, pdf = 8 }

for _, how in ipairs { "one colour", "a colour each", "one by one", "one by one, a colour each" } do
  for _, format in ipairs { "png", "svg", "pdf" } do
    expect.test(("touching cells show no seams in %s: %s"):format(format, how), function()
      for _, angle in ipairs { 0, 17 } do
        local flags = ("--set how='%s' --set angle=%d -o cells.%s"):format(how, angle, format)
        shell.craze("render cells.lua --pixels 400 " .. flags)
        local _, most = shell.picture("cells." .. format, 400, 400):levels(80, 80, 240, 240)
        expect.near(math.max(most - INK, 0), 0, LEAK[format], "at " .. angle .. " degrees")
      end
    end)
  end
end

expect.test("translucent cells are neither lighter nor darker where they touch", function()
  shell.script(
    "glaze.lua",
    [[
    local canvas = craze.canvas { size = { 60, 60 }, background = "white" }
    local cells = craze.maze { within = canvas.page, cols = 11, rows = 11 }.cells:rotate(17)
    canvas:fill(cells, "black", { opacity = 0.5 })]]
  )
  shell.craze("render glaze.lua --pixels 200 " .. shell.outputs "glaze")
  for format, leak in pairs(LEAK) do
    local least, most = shell.picture("glaze." .. format, 200, 200):levels(40, 40, 120, 120)
    expect.near(least, 127.5, leak, format)
    expect.near(most, 127.5, leak, format)
  end
end)

expect.test("a real gap between cells stays open", function()
  shell.script(
    "gap.lua",
    [[
    local canvas = craze.canvas { size = { 10, 10 }, background = "white" }
    local cells = craze.set { craze.rect(0, 0, 4.9, 10), craze.rect(5.1, 0, 4.9, 10) }
    canvas:fill(cells, craze.ramp { "#000001", "#010000" }(cells.x))]]
  )
  shell.craze("render gap.lua --pixels 400 " .. shell.outputs "gap")
  for format in pairs(LEAK) do
    local _, _, mean = shell.picture("gap." .. format, 400, 400):levels(190, 200, 20, 1)
    expect.near(mean / 255 * 20, 8, 1, "pixels of gap in " .. format)
  end
end)
