-- One artwork on another paper, and within another script.
local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.write("parts/tint.lua", 'return "red"')
shell.script(
  "parts/a.lua",
  [[
local canvas = craze.canvas { size = { 100, 50 }, bleed = 3, background = "yellow" }
if craze.seed == 13 then craze.reject "unlucky" end
canvas:fill(canvas.sheet, craze.param("ground", "#00f"))
local pen = canvas:layer { name = "pen" }
pen:fill(craze.rect(-40, -40, 65, 65), require "tint")
pen:stroke(craze.line { { 40, 40 }, { 40 + craze.random():float(10, 50), 40 } }, "black", { width = 0.2 })]]
)

expect.test("--paper fits, centres, and ends the artwork at its trim", function()
  shell.craze "render parts/a.lua --paper 200x200 --pixels 206 -o a.png"
  local picture = shell.picture "a.png"
  expect.equal(picture.height, 206)
  for at, color in pairs {
    [{ 0, 0 }] = "#ffff00",
    [{ 20, 52 }] = "#ffff00",
    [{ 0, 53 }] = "#ff0000",
    [{ 52, 102 }] = "#ff0000",
    [{ 53, 102 }] = "#0000ff",
    [{ 205, 152 }] = "#0000ff",
    [{ 205, 153 }] = "#ffff00",
  } do
    expect.equal(picture:hex(at[1], at[2]), color)
  end
  shell.craze "render parts/a.lua --paper 200x200 --pixels 206 --embed -o b.png"
  expect.equal(shell.craze("render b.png --pixels 206 -o c.png").err, "")
  assert(shell.same("b.png", "c.png"))
end)

expect.test(
  "a named paper turns to suit, keeps the bleed and the pens, and is what is checked",
  function()
    shell.craze "render parts/a.lua --paper A8 -o a.pdf"
    expect.holds(shell.run "pdfinfo a.pdf", ("%.2f"):format(80 / 25.4 * 72))
    shell.craze "render parts/a.lua --paper A4 --plot -o a.svg"
    expect.holds(shell.read "a.svg", "pen")
    shell.craze "check parts/a.lua"
    shell.craze "check parts/a.lua --paper 100x50"
    local found = shell.craze("check parts/a.lua --paper 50x25", 1).out
    expect.equal(found:match "^[^;]*", "parts/a.lua:6: a line of 0.1 mm is too thin to print")
    expect.equal(select(2, found:gsub("\n", "")), 1)
  end
)

local HOST = 'local canvas = craze.canvas { size = { 100, 100 }, background = "white" }; '

expect.test("a placed script draws what it draws alone, as shapes, and is embedded", function()
  shell.script("host.lua", HOST .. [[
    local box = canvas:place("parts/a.lua", { seed = 5, set = { ground = craze.color "lime" } })
    assert(box.height == 50 and box.center.y == 50)
    craze.param("ground", 1)]])
  shell.craze "render host.lua --pixels 400 --embed -o host/a.png -o host.svg"
  shell.craze "render parts/a.lua --seed 5 --set ground=lime --crop 0,0,100,50 --pixels 400 -o alone.png"
  local part = shell.decode "pngtopam host/a.png | pamcut 0 100 400 200 | ppmtoppm"
  expect.near(shell.difference(part, shell.picture "alone.png", 1), 0, 1)
  expect.equal(shell.picture("host/a.png"):hex(10, 99), "#ffffff")
  assert(not shell.read("host.svg"):find "<image")
  assert(shell.info("host/a.png").files["parts/tint.lua"])
  expect.equal(shell.craze("render host/a.png --pixels 400 -o again.png").err, "")
  assert(shell.same("host/a.png", "again.png"))
end)

expect.test("a placed script's faults and limits are its host's", function()
  shell.script("parts/loop.lua", "while true do end")
  shell.script("parts/back.lua", HOST .. 'canvas:place "../host.lua"')
  shell.script("parts/out.lua", 'craze.image "../../none.png"')
  shell.script("parts/bare.lua", "")
  for call, message in pairs {
    ['"parts/a.lua", { seed = 13 }'] = "rejects seed 1: parts/a.lua: unlucky",
    ['"parts/a.lua", { set = { grond = 1 } }'] = "did you mean 'ground'",
    ['"parts/a.lua", { set = { ground = "lmie" } }'] = "host.lua:1: set ground=lmie",
    ['"host.lua"'] = "places itself",
    ['"parts/back.lua"'] = "places itself",
    ['"parts/loop.lua"'] = "parts/loop.lua:1: the script was stopped",
    ['"parts/out.lua"'] = "outside the script's folder",
    ['"parts/bare.lua"'] = "made no canvas",
    ['"none.lua"'] = "cannot read none.lua",
  } do
    shell.script("host.lua", HOST .. "canvas:place(" .. call .. ")")
    expect.holds(shell.craze("render host.lua --timeout 2 -o no.png", 1).err, message)
  end
end)
