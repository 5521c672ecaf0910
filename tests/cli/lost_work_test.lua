-- No output replaces an input, another output, or under --resume another job's picture.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local function contents(folder)
  return shell.run("find " .. folder .. " -type f -exec sha256sum {} + | sort")
end

-- The command must stop, say all of `parts`, and leave the folder as it was.
local function expect_refused(folder, command, ...)
  local before = contents(folder)
  local said = shell.craze(command, 2).err
  for _, part in ipairs { ... } do
    expect.holds(said, part)
  end
  expect.equal(contents(folder), before)
end

shell.script(
  "in/art.lua",
  [[
  local canvas = craze.canvas { size = "20x20px", background = "white" }
  local side = craze.trait("side", craze.seed % 2 + 1)
  if craze.seed == craze.param("reader", 1) then canvas:fill(canvas.page, craze.image "photo.png") end
  if craze.seed == craze.param("rejected", 0) then craze.reject "no" end
  canvas:layer({ name = "photo" }):fill(craze.rect(0, 0, side, side), "red")]]
)
shell.script(
  "in/film.lua",
  [[
  local canvas = craze.canvas { size = "20x20px", background = "white" }
  local file = craze.param("file", "0001.png")
  canvas:animate({ seconds = 1, fps = 3 }, function(target, _, n)
    if n == 3 then target:fill(canvas.page, craze.image(file)) end
  end)]]
)
shell.run [[cd in && ppmmake blue 4 4 | pnmtopng >photo.png && cp photo.png 0001.png &&
  cp photo.png old.apng && ln photo.png hard.png && ln -s photo.png soft.png &&
  ln -s photo.png 1.png && ln -s . here]]
shell.craze "render in/art.lua -o in/made.png"

for _, command in ipairs {
  "render in/art.lua -o in/photo.png",
  "render in/art.lua -o in/new.svg -o in/hard.png",
  "render in/art.lua -o in/soft.png",
  "render in/art.lua -o in/missing/../photo.png",
  "render in/art.lua --seed 1..2 --set reader=2 --set rejected=2 -o 'in/{seed}.png'",
  "sheet in/art.lua --seed 1..4 --set reader=3 --set rejected=3 -o in/photo.png",
  "render in/art.lua -o in/here/../in/photo.png",
  "render in/art.lua -o 'in/{layer}.png'",
  "render in/art.lua --seed 1..9 --set reader=9 -o 'in/{seed}.png'",
  "render in/film.lua -o 'in/{frame}.png'",
  "render in/film.lua --set file=old.apng -o in/old.apng",
  "render in/made.png --pixels 5 -o in/made.png",
  "render in/art.lua --like in/made.png -o in/made.png",
  "sheet in/art.lua --seed 1..4 --set reader=3 -o in/photo.png",
} do
  expect.test(
    "no output replaces a file that the run reads: " .. command,
    function() expect_refused("in", command, "would overwrite", "which this run reads") end
  )
end

expect.test("an earlier picture that is not read is replaced", function()
  shell.craze "render in/art.lua --seed 2..3 -o 'again/{seed}.png'"
  shell.craze "render in/art.lua --seed 2..3 --pixels 7 -o 'again/{seed}.png'"
  expect.equal(shell.picture("again/3.png").width, 7)
end)

for _, flags in ipairs {
  "art.lua --seed 2..5 -o 'in/c{seed}.png' -o 'in/c{number}.png'",
  "art.lua --seed 2..5 --part 1/2 -o 'in/c{seed}.png' -o 'in/c{number}.png'",
  "art.lua --seed 2..5 -o 'in/c{seed}.png' -o 'in/here/c{seed}.png'",
  "art.lua --seed 3,2 -o 'in/c{seed}{side}.png' -o 'in/c2{number}.png'",
  "art.lua --seed 2 -o 'in/c{side}.png' -o in/c1.png",
  "film.lua -o 'in/c{frame}.png' -o in/c0002.png",
} do
  expect.test(
    "outputs that collide are refused before any is written: " .. flags,
    function() expect_refused("in", "render in/" .. flags, "is named twice") end
  )
end

local EDITION = [[
  local canvas = craze.canvas { size = "20x20px", background = "white" }
  local width = craze.param("width", 1) + #craze.data "note.txt"
  canvas:fill(craze.rect(0, 0, craze.edition.number + width, craze.edition.size), "red")]]

for _, outputs in ipairs {
  "-o 'e/{number}.png'",
  "-o 'e/{seed}.apng'",
  "-o 'e/{seed}.gif' -o 'e/{seed}.mp4' -o 'e/{seed}.webp'",
  "-o e/book.pdf",
} do
  expect.test("--resume stops at another job's picture: " .. outputs, function()
    shell.run "rm -rf e"
    shell.script("e/art.lua", EDITION)
    shell.write("e/note.txt", "a")
    local function command(flags) return "render e/art.lua --resume " .. outputs .. " " .. flags end
    shell.craze(command "--seed 1..3")
    local done = contents "e"
    shell.craze(command "--seed 1..3")
    expect.equal(contents "e", done)
    local is_book = outputs:find "book"
    expect_refused("e", command "--seed 1..4", is_book and "seeds" or "size was 3 and is 4")
    expect_refused("e", command "--seed 1..3 --set width=2", "width was 1 and is 2")
    expect_refused("e", command "--seed 1..3 --pixels 9", '--pixels was not set and is "9"')
    expect_refused("e", command "--seed 1..3 --paper A4", "--paper")
    shell.write("e/note.txt", "b")
    expect_refused("e", command "--seed 1..3", "the file note.txt has changed")
    shell.script("e/art.lua", EDITION .. "--")
    expect_refused("e", command "--seed 1..3", "the script has changed")
  end)
end

expect.test("--resume leaves a file with no recipe alone, and draws nothing", function()
  shell.write("r/3.png", "mine")
  expect_refused("r", "render in/art.lua --seed 2..3 --resume -o 'r/{seed}.png'", "r/3.png")
  expect_refused("r", "render in/art.lua --seed 3 --resume -o r/3.png", "r/3.png")
end)

expect.test("--resume tells a part of a film from the whole", function()
  shell.craze "render in/film.lua --frames 1..2 -o f/a.apng"
  expect_refused("f", "render in/film.lua --resume -o f/a.apng", "the last frame was 2")
end)

shell.write("p/sub/own.txt", "333")
shell.write("clients/one/rain.txt", "1")
shell.write("clients/two/rain.txt", "22")
local ONE, TWO = shell.scratch .. "/clients/one", shell.scratch .. "/clients/two"
local ALLOW = " --allow " .. shell.quote(ONE) .. " --allow " .. shell.quote(TWO)

for name, case in pairs {
  files = { "data(a), data(b)", TWO .. "/rain.txt", ONE .. "/rain.txt" },
  ["two spellings"] = { "data(a), data(b)", ONE .. "/rain.txt", "../clients/one/rain.txt" },
  ["a list"] = {
    'data(a:match "[^,]+"), data(a:match "[^,]+$")',
    ONE .. "/rain.txt," .. TWO .. "/rain.txt",
    "x",
  },
  ["a file that this seed does not read"] = {
    'data(a), "x"',
    ONE .. "/rain.txt",
    TWO .. "/rain.txt",
  },
  ["relative paths"] = { "data(a), data(b)", "../clients/one/rain.txt", "../clients/two/rain.txt" },
  ["a folder"] = { 'data(a .. "/rain.txt"), b', ONE, "x" },
  ["a stem"] = { 'data(a .. ".txt"), b', ONE .. "/rain", "x" },
} do
  expect.test("a recipe names no outside folder, and rebuilds: " .. name, function()
    shell.script(
      "p/art.lua",
      ([[
      local data, a, b = craze.data, craze.param("a", ""), craze.param("b", "")
      local wide, tall = %s
      craze.canvas({ size = "9x9px" }):fill(craze.rect(0, 0, #wide, #tall), "red")]]):format(
        case[1]
      )
    )
    local flags = (" --set a=%s --set b=%s"):format(shell.quote(case[2]), shell.quote(case[3]))
    for _, embed in ipairs { "", " --embed" } do
      shell.craze("render p/art.lua -o p/a.svg" .. flags .. ALLOW .. embed)
      assert(not shell.read("p/a.svg"):find "clients", shell.read "p/a.svg")
      local again = shell.craze("render p/a.svg -o p/b.svg" .. (embed == "" and ALLOW or ""))
      expect.equal(again.err, "")
      assert(shell.same("p/a.svg", "p/b.svg"))
      if embed == "" then
        expect.holds(shell.craze("render p/a.svg -o p/b.svg", 1).err, "--allow")
      end
    end
  end)
end

expect.test("a file in the script's folder needs no --allow, however it was named", function()
  local own = shell.scratch .. "/p/sub"
  for _, read in ipairs { 'a .. "/own.txt"', ("%q"):format(own .. "/own.txt"), '"../p/sub/own.txt"' } do
    shell.script(
      "p/own.lua",
      ([[
      local a = craze.param("a", "")
      craze.canvas({ size = "9x9px" }):fill(craze.rect(0, 0, #craze.data(%s), 1), "red")]]):format(
        read
      )
    )
    for _, embed in ipairs { "", " --embed" } do
      shell.craze("render p/own.lua -o p/a.svg --set a=" .. shell.quote(own) .. embed)
      assert(shell.info("p/a.svg").files["sub/own.txt"])
      expect.equal(shell.craze("render p/a.svg -o p/b.svg").err, "")
    end
  end
end)

expect.test("a digest that differs only by the version points to the changelog", function()
  shell.craze "render in/art.lua -o in/v.svg"
  local older = shell.read("in/v.svg"):gsub('"version": "[%d.]+"', '"version": "0.0.1"')
  shell.write("in/v.svg", (older:gsub('"digest": "%x+"', '"digest": "0"')))
  local said = shell.craze("render in/v.svg -o v.png").err
  expect.holds(said, "only the version has changed")
  expect.holds(said, "docs/changelog.md")
end)
