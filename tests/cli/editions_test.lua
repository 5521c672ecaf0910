local expect = require "scripts.expect"
local shell = require "cli.shell"

local function same(a, b) expect.equal(shell.same(a, b), true, a .. " and " .. b) end

local function same_folders(a, b) shell.run(("diff -r %s %s"):format(a, b)) end

-- The numbers that the scripts printed, in order of size.
local function ran(result)
  local numbers = {}
  for number in result.out:gmatch "%d+" do
    numbers[#numbers + 1] = tonumber(number)
  end
  table.sort(numbers)
  return table.concat(numbers, " ")
end

shell.script(
  "art.lua",
  [[
  print(craze.seed)
  local canvas = craze.canvas { size = "40x30px", background = "white" }
  craze.param("title", "plain")
  if craze.seed == craze.param("unlucky", -1) then error "no luck" end
  while craze.seed == craze.param("stuck", -1) do end
  canvas:stroke(craze.maze { within = canvas.page, cell = 5 }.walls, "black", { width = 1 })]]
)

shell.script(
  "film.lua",
  [[
  local canvas = craze.canvas { size = "40x30px", background = "white" }
  local maze = craze.maze { within = canvas.page, cell = 5 }
  canvas:animate({ seconds = 1, fps = 7 }, function(target, t, n)
    print(n)
    target:fill(maze:grown(t).cells, "teal")
  end)]]
)

expect.test("each seed of an edition equals that seed alone, on any number of cores", function()
  shell.craze "render art.lua --seed 8..11,moss --jobs 3 -o 'many/{seed}.png'"
  expect.equal(shell.list "many", "10.png 11.png 8.png 9.png moss.png")
  for _, seed in ipairs { 8, 9, 10, 11, "moss" } do
    shell.craze(("render art.lua --jobs 1 --seed %s -o alone/%s.png"):format(seed, seed))
  end
  same_folders("many", "alone")
  assert(shell.difference(shell.picture "many/8.png", shell.picture "many/9.png", 1) > 100)
end)

for name, cause in pairs { unlucky = "art.lua:4: no luck", stuck = "--timeout" } do
  expect.test("one " .. name .. " seed is reported, and the rest are written", function()
    local flags = ("--set %s=2 --timeout 0.5 -o '%s/{seed}.png'"):format(name, name)
    local said = shell.craze("render art.lua --seed 1..5 " .. flags, 1).err
    expect.holds(said, cause)
    expect.holds(said, "seed 2 failed")
    expect.equal(select(2, said:gsub("seed %d+ failed", "")), 1)
    expect.equal(shell.list(name), "1.png 3.png 4.png 5.png")
  end)
end

for _, flags in ipairs {
  "--seed 1..3 -o no/a.png",
  "--seed 1..3 -o 'no/{title}.svg'",
  "--seed 1..3 -o 'no/{seed}.png' -o no/a.jpg",
  "--seed 1..3 -o no/a.apng",
  "--seed 1..3,2 -o 'no/{seed}.png'",
  "--seed 1..3 -o 'no/{seed}/../a.png'",
  "--seed 1..12 -o 'no/{seed}.png' -o 'no/1{seed}.png'",
  "--seed 1..3 -o 'no/{seed}.png' -o 'no/./{seed}.png'",
  "--seed 1..2 --frames 1..2 -o 'no/{seed}.png'",
} do
  expect.test("names that collide are refused before any work: " .. flags, function()
    shell.run "rm -rf no"
    local result = shell.craze("render art.lua " .. flags, 2)
    expect.holds(result.err, "overwrite")
    expect.equal(result.out .. shell.list "no", "")
  end)
end

expect.test("a value in a name stays in its folder, and keeps a name of its own", function()
  local values = { "..", ".", "", "../up", "a/b", "a%2Fb", "a_b", shell.scratch .. "/jail/top" }
  for _, value in ipairs(values) do
    local names = " -o 'jail/in/{title}/a.png' -o 'jail/in/{title}.svg'"
    shell.craze("render art.lua --set title=" .. shell.quote(value) .. names)
  end
  shell.craze "render art.lua --seed ./x/y -o 'jail/in/{seed}/a.png' -o 'jail/in/{seed}.svg'"
  expect.equal(shell.list "jail", "in")
  expect.equal(#shell.lines "find jail -type f", 2 * (#values + 1))
  expect.equal(#shell.lines "ls jail/in/*/a.png jail/in/*.svg", 2 * (#values + 1))
end)

local PARALLEL = "PARALLEL_HOME=$PWD/.parallel parallel --will-cite -q -j 3 "

for number, case in ipairs {
  { "seeds", "art.lua --seed 1..7 -o '@/{seed}.png' -o '@/{seed}.pdf'", 14 },
  { "frames", "film.lua -o '@/{frame}.png' -o '@/{frame}.svg'", 14 },
  { "the frames of several seeds", "film.lua --seed 1..2 -o '@/{seed}-{frame}.png'", 14 },
  { "films", "film.lua --seed 1..4 -o '@/{seed}.apng'", 4 },
  { "fewer seeds than parts", "art.lua --seed 1..2 -o '@/{seed}.png'", 2 },
} do
  expect.test("GNU parallel gives one run's bytes, and repeats no work: " .. case[1], function()
    local whole, parts = "whole" .. number, "parts" .. number
    local once = shell.craze("render " .. case[2]:gsub("@", whole))
    local command = shell.binary .. " render " .. case[2]:gsub("@", parts)
    local out = shell.run(PARALLEL .. command .. " --part {}/3 ::: 1 2 3")
    expect.equal(#shell.lines("ls " .. parts), case[3])
    same_folders(whole, parts)
    expect.equal(ran { out = out }, ran(once))
  end)
end

expect.test("a part is a fair share", function()
  for part = 1, 3 do
    shell.craze(
      ("render art.lua --seed 1..7 --part %d/3 -o 'share%d/{seed}.png'"):format(part, part)
    )
    expect.near(#shell.lines("ls share" .. part), 2.5, 0.5)
  end
end)

expect.test("a part that does not exist is refused", function()
  for _, part in ipairs { "0/3", "4/3", "1/0", "2", "a/b", "1/3x" } do
    local result = shell.craze("render art.lua --seed 1..3 -o 'none/{seed}.png' --part " .. part, 2)
    expect.holds(result.err, "--part")
  end
  expect.equal(shell.list "none", "")
end)

for number, case in ipairs {
  { "art.lua --seed 1..5 -o '@/{seed}.png' -o '@/{seed}.svg'", "2.png 4.svg", "1.png" },
  { "film.lua -o '@/{frame}.png'", "0002.png 0004.png", "0001.png" },
} do
  expect.test("--resume makes only what is missing: " .. case[1], function()
    local folder, before = "resumed" .. number, "before" .. number
    local command = "render " .. case[1]:gsub("@", folder)
    shell.craze(command)
    local inode = "stat -c %i " .. folder .. "/" .. case[3]
    local first = shell.run(inode)
    shell.run(("cp -r %s %s && cd %s && rm %s"):format(folder, before, folder, case[2]))
    expect.equal(ran(shell.craze(command .. " --resume")), "2 4")
    same_folders(folder, before)
    expect.equal(shell.run(inode), first)
    expect.equal(ran(shell.craze(command .. " --resume")), "")
  end)
end

expect.test("--resume knows a name that holds a parameter", function()
  shell.craze "render art.lua -o 'titled/{title}-{seed}.png'"
  local first = shell.run "stat -c %i titled/plain-1.png"
  shell.craze "render art.lua --seed 1..2 --resume -o 'titled/{title}-{seed}.png'"
  expect.equal(shell.list "titled", "plain-1.png plain-2.png")
  expect.equal(shell.run "stat -c %i titled/plain-1.png", first)
end)

-- A thumbnail is one strong colour that spells its seed and parameter, with a random yellow bar.
shell.script(
  "swatch.lua",
  [[
  local canvas = craze.canvas { size = { 60, 40 } }
  if craze.seed == 13 then error "no luck" end
  canvas:fill(canvas.page, ("#%02x%02xff"):format(craze.seed * 10, craze.param("level", 0) * 10))
  canvas:fill(craze.rect(5, 15, craze.random("bar"):float(5, 50), 10), "#ffff00")]]
)

-- The large patches whose blue is full and whose red is low, in reading order.
local function swatches(picture)
  local by_name, found = {}, {}
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local r, g, b = picture:rgb(x, y)
      if b == 255 and r < 150 and r % 10 == 0 and g % 10 == 0 then
        local name = r // 10 .. ":" .. g // 10
        local box = by_name[name] or { name = name, left = x, top = y, right = x, count = 0 }
        by_name[name], box.count, box.bottom = box, box.count + 1, y
        box.left, box.right = math.min(box.left, x), math.max(box.right, x)
        if box.count == 200 then found[#found + 1] = box end
      end
    end
  end
  table.sort(found, function(a, b)
    if math.abs(a.top - b.top) > 5 then return a.top < b.top end
    return a.left < b.left
  end)
  local names = {}
  for i, box in ipairs(found) do
    names[i] = box.name
  end
  return table.concat(names, " "), found
end

local function bar_length(picture, box)
  local yellow = 0
  for x = box.left, box.right do
    if select(3, picture:rgb(x, (box.top + box.bottom) // 2)) < 128 then yellow = yellow + 1 end
  end
  return yellow / (box.right - box.left + 1)
end

local function sheet(flags, format, status)
  local name = "sheet." .. (format or "png")
  local result = shell.craze(("sheet swatch.lua --pixels 500 %s -o %s"):format(flags, name), status)
  if format ~= "pdf" then return shell.picture(name), result end
  shell.run("qpdf --check " .. name)
  return shell.decode("pdftoppm -scale-to 500 " .. name), result
end

for _, format in ipairs { "png", "pdf" } do
  expect.test("a " .. format .. " sheet shows each seed's picture, with a label", function()
    local picture = sheet("--seed 3..6,1", format)
    expect.equal(math.max(picture.width, picture.height), 500)
    local names, boxes = swatches(picture)
    expect.equal(names, "3:0 4:0 5:0 6:0 1:0")
    for _, box in ipairs(boxes) do
      shell.craze("render swatch.lua --pixels 150 -o one.png --seed " .. box.name:match "%d+")
      local alone = shell.picture "one.png"
      local wanted = bar_length(alone, { left = 0, right = 149, top = 0, bottom = 99 })
      expect.near(bar_length(picture, box), wanted, 0.03, box.name)
      expect.near((box.right - box.left) / (box.bottom - box.top), 1.5, 0.05)
      assert(picture:levels(box.left, box.bottom + 4, 12, 10) < 180, "no label for " .. box.name)
    end
  end)

  expect.test(
    "a " .. format .. " sheet sweeps a parameter",
    function()
      expect.equal(swatches(sheet("--seed 7 --sweep level=2..5", format)), "7:2 7:3 7:4 7:5")
    end
  )
end

for flags, wanted in pairs {
  ["--sweep level=12..0 --steps 3"] = "1:12 1:6 1:0",
  ["--sweep level=9,1,4"] = "1:9 1:1 1:4",
  ["--seed 2..3 --sweep level=1,2"] = "2:1 2:2 3:1 3:2",
  ["--seed 2..3 --set level=8"] = "2:8 3:8",
} do
  expect.test("sheet " .. flags, function() expect.equal(swatches(sheet(flags)), wanted) end)
end

expect.test("a failing seed is reported, and keeps its place on the sheet", function()
  local _, whole = swatches(sheet "--seed 12,2,14")
  local picture, result = sheet("--seed 12..14", "png", 1)
  expect.holds(result.err, "seed 13 failed")
  local names, boxes = swatches(picture)
  expect.equal(names, "12:0 14:0")
  expect.equal(boxes[2].left .. "," .. boxes[2].top, whole[3].left .. "," .. whole[3].top)
end)

expect.test("a sheet's bytes do not depend on --jobs", function()
  shell.craze "sheet art.lua --pixels 300 --seed 1..9 --jobs 1 -o serial.png"
  shell.craze "sheet art.lua --pixels 300 --seed 1..9 --jobs 4 -o spread.png"
  same("serial.png", "spread.png")
end)

expect.test("a sweep that makes no sense is refused", function()
  for sweep, part in pairs { level = "--sweep", ["level=1..x"] = "--sweep", ["levl=1,2"] = "level" } do
    expect.holds(shell.craze("sheet swatch.lua -o unswept.png --sweep " .. sweep, 2).err, part)
  end
  expect.equal(shell.exists "unswept.png", false)
end)

expect.test("--watch follows saves, errors and endless loops", function()
  local function save(name, text)
    shell.run(("mv %s watched/%s"):format(shell.write("watched/.saving", text), name))
  end
  local function painting(ink)
    local text = 'local canvas = craze.canvas { size = "4x4px" }; canvas:fill(canvas.page, %s)'
    return shell.HEADER .. text:format(ink)
  end
  local function await(what, has_come)
    if shell.await(has_come) then return end
    error(("never saw %s after: %s"):format(what, shell.read "watch.log"), 2)
  end
  local function shows(hex)
    return hex,
      function() return shell.exists "watch.png" and shell.picture("watch.png"):hex(1, 1) == hex end
  end
  local function says(text)
    return text, function() return shell.read("watch.log"):find(text, 1, true) end
  end

  save("art.lua", painting '"#ff0000"')
  shell.write("watch.log", "")
  local command = " render watched/art.lua --watch -o watch.png >>watch.log 2>&1 & echo $!"
  local id = shell.lines("timeout 200 " .. shell.binary .. command)[1]
  local _ <close> = setmetatable({}, { __close = function() shell.try("kill " .. id) end })
  await(shows "#ff0000")
  save("art.lua", painting '"#00ff00"')
  await(shows "#00ff00")
  save("art.lua", 'error "a slip"')
  await(says "art.lua:1: a slip")
  expect.equal(shell.picture("watch.png"):hex(1, 1), "#00ff00")
  shell.write("watched/art.lua", painting '"#0000ff"')
  await(shows "#0000ff")
  save("art.lua", 'print "spinning"; while true do end')
  await(says "spinning")
  save("art.lua", painting '(require "ink")')
  await(says "'ink'")
  save("ink.lua", 'return "#ffff00"')
  await(shows "#ffff00")
  save("ink.lua", 'return require("craze").palette("inks.hex")[1]')
  await(says "inks.hex")
  save("inks.hex", "#00ffff\n#000000\n")
  await(shows "#00ffff")
  save("inks.hex", "#ff00ff\n#000000\n")
  await(shows "#ff00ff")
end)

expect.test("--edition gives one picture the number that it has in a run of seeds", function()
  shell.script(
    "numbered.lua",
    [[craze.canvas { size = "40x40px" }:fill(craze.rect(0, 0, craze.edition.number, craze.edition.size), "red")]]
  )
  shell.craze "render numbered.lua --seed 5..7 -o 'numbered/{seed}.png'"
  shell.craze "render numbered.lua --seed 6 --edition 2/3 -o alone.png"
  expect.equal(shell.info("alone.png").digest, shell.info("numbered/6.png").digest)
  assert(shell.info("alone.png").digest ~= shell.info("numbered.lua --seed 6").digest)
  expect.holds(shell.craze("render numbered.lua --edition 4/3 -o no.png", 2).err, "from 1 to N")
  expect.holds(
    shell.craze("render numbered.lua --seed 1..2 --edition 1/3 -o no.png", 2).err,
    "one picture"
  )
end)
