local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "art.lua",
  [[
  local canvas = craze.canvas { size = { 40, 30 } }
  craze.param("title", "plain")
  craze.param("framed", false)
  local maze = craze.maze { within = canvas.page, cell = craze.param("cell", 4) }
  canvas:stroke(maze.walls, "black")]]
)

local TITLE = [[<a href="x">&amp; ]] .. "]]> (é 迷路) \\ --"
local FLAGS = "--seed 9007199254740993 --reseed maze=moss --set cell=3.0000000000000004 "
  .. "--set framed=true --set title="
  .. shell.quote(TITLE)

shell.craze("render art.lua --dpi 50 " .. FLAGS .. " " .. shell.outputs "art")

for _, format in ipairs(shell.FORMATS) do
  expect.test("a " .. format .. " file records its recipe exactly", function()
    local recipe = shell.info("art." .. format)
    expect.equal(recipe.format, 1)
    assert(recipe.version:find "^%d+%.%d+%.%d+", recipe.version)
    expect.equal(math.tointeger(recipe.seed), 9007199254740993)
    expect.equal(recipe.reseeds.maze, "moss")
    expect.equal(recipe.params.cell, 3.0000000000000004)
    expect.equal(recipe.params.framed, true)
    expect.equal(recipe.params.title, TITLE)
    expect.equal(recipe.script.name, "art.lua")
    expect.equal(recipe.script.sha256, shell.run("sha256sum art.lua"):match "%x+")
    expect.equal(recipe.digest, shell.info("art.lua " .. FLAGS).digest)
    expect.holds(shell.craze("info art." .. format).out, recipe.digest)
  end)

  expect.test("a " .. format .. " file that is cut short gives a message", function()
    local name = shell.write("cut." .. format, shell.read("art." .. format):sub(1, 90))
    expect.holds(shell.craze("info " .. name, 1).err, name)
  end)
end

expect.test("markup in a parameter leaves the files valid", function() shell.validate "art" end)

expect.test("a recipe longer than a JPEG segment is read back", function()
  local title = ("long "):rep(14000)
  shell.craze("render art.lua --dpi 50 -o long.jpg --set title=" .. shell.quote(title))
  expect.equal(shell.info("long.jpg").params.title == title, true)
  expect.equal(shell.picture("long.jpg").width, 79)
end)

expect.test("--seed random records a seed that draws the picture again", function()
  shell.craze "render art.lua --dpi 50 --seed random -o luck.png"
  shell.craze("render art.lua --dpi 50 -o again.png --seed " .. shell.info("luck.png").seed)
  expect.equal(shell.same("luck.png", "again.png"), true)
end)

expect.test("another program's picture has no recipe", function()
  shell.run "ppmmake red 4 4 | pnmtopng >foreign.png"
  expect.holds(shell.craze("info foreign.png", 1).err, "recipe")
end)

expect.test("a PDF whose recipe was emptied has none", function()
  shell.write("empty.json", "")
  shell.run "qpdf --empty --add-attachment empty.json --key=craze-recipe.json -- emptied.pdf"
  expect.holds(shell.craze("info emptied.pdf", 1).err, "holds no recipe")
end)
