local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

expect.test("a starter renders without a word, and differs by seed", function()
  expect.holds(shell.craze("new sketches/monday").out, "craze live sketches/monday.lua")
  local result = shell.craze "render sketches/monday.lua --seed 1..2 --pixels 120 -o '{seed}.png'"
  expect.equal(result.out .. result.err, "")
  assert(shell.difference(shell.picture "1.png", shell.picture "2.png", 8) > 30)
  assert(next(shell.info("sketches/monday.lua").params), "it has no parameter")
end)

expect.test("the editor's settings lead to the annotated library", function()
  shell.craze "new fresh/art.lua"
  expect.equal(shell.list "fresh", ".craze .luarc.json art.lua")
  local settings = json.decode(shell.read "fresh/.luarc.json")
  expect.equal(settings["runtime.version"], "Lua 5.4")
  local library = "fresh/" .. settings["workspace.library"][1]
  expect.holds(shell.read(library .. "/craze/init.lua"), "---@")
end)

expect.test("new never overwrites a script", function()
  shell.write("mine/art.lua", "precious")
  shell.run "ln -s elsewhere.lua mine/link.lua"
  for _, name in ipairs { "art", "art.lua", "link" } do
    expect.holds(shell.craze("new mine/" .. name, 1).err, "already there")
  end
  expect.equal(shell.read "mine/art.lua", "precious")
  expect.equal(shell.list "mine", "art.lua link.lua")
end)

expect.test("new leaves one's own editor settings, and says what to add", function()
  shell.write("own/.luarc.json", "{}")
  expect.holds(shell.craze("new own/art").err, "workspace.library")
  expect.equal(shell.read "own/.luarc.json", "{}")
end)

expect.test("a second starter shares the folder", function()
  shell.craze "new pair/one"
  expect.equal(shell.craze("new pair/two").err, "")
  expect.equal(shell.list "pair", ".craze .luarc.json one.lua two.lua")
end)

expect.test("every piece that new lists can be started from, in an empty folder", function()
  local listed = shell.craze("new none/art --from nothing", 1).err:match "choose from (.*)\n"
  assert(not shell.exists "none/art.lua")
  local count = 0
  for piece in listed:gmatch "[^, ]+" do
    count = count + 1
    shell.craze(("new from/%d/art --from %s"):format(count, piece))
    local source = shell.read(("from/%d/art.lua"):format(count))
    local folder = shell.exists(("%s/gallery/%s.lua"):format(shell.root, piece)) and "gallery"
      or "examples"
    expect.equal(source, shell.read(("%s/%s/%s.lua"):format(shell.root, folder, piece)))
    -- The others run in the tests of the gallery and the examples.
    if source:find '"[%w/]+%.%a%a%a"' then shell.craze(("info from/%d/art.lua"):format(count)) end
  end
  local everything = "cd " .. shell.root .. " && find gallery examples -name '*.lua'"
  expect.equal(count, #shell.lines(everything))
end)

expect.test("a piece's data does not replace a file of one's own", function()
  shell.write("kept/tides.csv", "precious")
  shell.craze "new kept/art --from table"
  expect.equal(shell.read "kept/tides.csv", "precious")
end)

expect.test("new needs a name", function()
  expect.holds(shell.craze("new", 2).err, "NAME")
  for _, name in ipairs { "''", "nameless/" } do
    local result = shell.try(shell.binary .. " new " .. name)
    assert(result.status == 1 or result.status == 2, "it took the name " .. name)
  end
end)

expect.test("doc prints a function's options, and a method", function()
  local maze = shell.craze("doc maze").out
  for _, word in ipairs { "craze.maze", "within", "algorithm", "wilson", "braid", "walls" } do
    expect.holds(maze, word)
  end
  expect.equal(maze:find "%-%-%-@", nil)
  expect.equal(shell.craze("doc craze.maze").out, maze)
  expect.holds(shell.craze("doc offset").out, ":offset(")
end)

expect.test("doc lists and explains every public function", function()
  shell.script(
    "names.lua",
    [[
    craze.canvas { size = "A6" }
    for name, value in pairs(craze) do
      if type(value) == "function" then print(name) end
    end
    for _, family in ipairs { "crack", "fractal" } do
      for name in pairs(craze[family]) do print(family .. "." .. name) end
    end]]
  )
  local names = shell.lines(shell.binary .. " render names.lua -o names.svg")
  assert(#names > 30, "too few names")
  local index, all = shell.craze("doc").out, shell.craze("doc all").out
  for _, name in ipairs(names) do
    expect.holds(index, name:match "[%w_]+$")
    assert(all:find("craze." .. name, 1, true), "doc all lacks " .. name)
    expect.holds(shell.craze("doc " .. name).out, "craze." .. name)
  end
end)

expect.test(
  "doc suggests a name for a slip",
  function() expect.holds(shell.craze("doc mazee", 2).err, "'maze'") end
)

local commands = {}
for command in shell.craze("--help").out:gmatch "\n  craze (%l+)" do
  commands[#commands + 1] = command
end

expect.test("--help lists the commands", function()
  for command in ("render live sheet info new doc"):gmatch "%l+" do
    expect.holds(table.concat(commands, " "), command)
  end
end)

for _, command in ipairs(commands) do
  expect.test(command .. " --help has examples, which use only its own flags", function()
    local help = shell.craze(command .. " --help").out
    local usage, examples = help:match "^(Usage: .*)\nExamples:\n(.*)$"
    expect.holds(examples, "  craze " .. command .. " ")
    for flag in examples:gmatch " (%-%-?%l[%l-]*)" do
      expect.holds(usage, "  " .. flag .. " ")
    end
    if command ~= "doc" then return end
    for example in examples:gmatch "craze ([^\n]+)" do
      assert(#shell.craze(example).out > 40, example)
    end
  end)
end
