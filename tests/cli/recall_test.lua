local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

local function same(a, b) expect.equal(shell.same(a, b), true, a .. " and " .. b) end

local function quietly(arguments) expect.equal(shell.craze(arguments).err, "") end

local function refusal(arguments)
  local said = shell.craze("render " .. arguments .. " -o refused/a.png", 1).err
  expect.equal(shell.list "refused", "")
  return said
end

-- Copies an SVG with its recipe changed. `change` edits the recipe, or returns other text for it.
local function forge(from, to, change)
  local before, text, after = shell.read(from):match "^(.-<craze:recipe[^>]*>)(.-)(</craze:.*)$"
  local recipe = assert(json.decode(text))
  return shell.write(to, before .. (change(recipe) or json.encode(recipe)) .. after)
end

local function base64(text) return shell.run("base64 -w 0 " .. shell.write("plain", text)) end

local function project(folder)
  shell.write(folder .. "/parts/sizes.lua", 'return { cell = require("parts.base") + 1 }')
  shell.write(folder .. "/parts/base.lua", "return 3")
  shell.write(folder .. "/inks.hex", "#0a6e6e\n#c9820b\n")
  shell.write(
    folder .. "/mark.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
  )
  shell.run(("pgmramp -lr 8 8 | pnmtopng >%s/ramp.png"):format(folder))
  shell.run(("cp $(find /usr/share/fonts -name DejaVuSerif.ttf) %s/mine.ttf"):format(folder))
  return shell.script(
    folder .. "/art.lua",
    [[
    local canvas = craze.canvas { size = { 40, 30 }, background = "white" }
    local inks, square = craze.palette "inks.hex", craze.rect(0, 0, 10, 10)
    canvas:fill(square, craze.image("ramp.png", { frame = square }))
    canvas:fill(craze.svg("mark.svg", { frame = craze.rect(30, 0, 10, 10) }), inks[2])
    canvas:stroke(craze.maze { within = canvas.page, cell = require("parts.sizes").cell }.walls, inks[1])
    canvas:fill(craze.text("maze", { font = "mine.ttf", at = { 5, 25 } }), "black")]]
  )
end

shell.craze(
  "render " .. project "gone" .. " --seed 7 --dpi 50 --embed " .. shell.outputs "kept/old"
)
shell.run "rm -r gone"
shell.craze("render " .. project "home" .. " --seed 7 --dpi 50 " .. shell.outputs "home/old")

for _, format in ipairs(shell.FORMATS) do
  for folder, source in pairs { kept = "its embedded sources", home = "the script beside it" } do
    expect.test(("a %s file is rebuilt from %s"):format(format, source), function()
      local stem = ("new/%s-%s"):format(folder, format)
      quietly(("render %s/old.%s --dpi 50 %s"):format(folder, format, shell.outputs(stem)))
      for _, other in ipairs(shell.FORMATS) do
        same(stem .. "." .. other, folder .. "/old." .. other)
      end
    end)
  end
end

expect.test("embedding leaves the picture as it was, and valid", function()
  shell.validate "kept/old"
  expect.equal(shell.difference(shell.picture "kept/old.png", shell.picture "home/old.png", 1), 0)
end)

expect.test("a larger copy has the same digest", function()
  quietly "render kept/old.jpg --pixels 400 -o large.png"
  expect.equal(shell.picture("large.png").width, 400)
  expect.equal(shell.info("large.png").digest, shell.info("home/art.lua --seed 7").digest)
end)

expect.test("embedded sources win over their namesakes on the disk", function()
  project "rival"
  shell.write("rival/parts/base.lua", "return 9")
  shell.write("rival/inks.hex", "#000000\n#ff0000\n")
  shell.run "cp kept/old.png rival/"
  quietly "render rival/old.png --dpi 50 -o rival.png"
  same("rival.png", "kept/old.png")
end)

expect.test("a file that only a frame reads is embedded too", function()
  shell.write("late/ink.lua", 'return "red"')
  shell.script(
    "late/art.lua",
    [[
    local canvas = craze.canvas { size = "8x8px" }
    canvas:animate({ seconds = 1, fps = 2 }, function(target) target:fill(canvas.page, (require "ink")) end)]]
  )
  shell.craze "render late/art.lua --embed -o late.png"
  shell.run "rm -r late"
  quietly "render late.png -o later.png"
  same("later.png", "late.png")
end)

expect.test("a renamed script is found by its hash", function()
  project "moved"
  shell.run "cp home/old.png moved/ && mv moved/art.lua 'moved/first try.lua'"
  shell.script("moved/art.lua", 'error "the wrong script"')
  quietly "render moved/old.png --dpi 50 -o moved.png"
  expect.equal(shell.info("moved.png").digest, shell.info("home/old.png").digest)
  expect.equal(shell.difference(shell.picture "moved.png", shell.picture "home/old.png", 1), 0)
end)

expect.test("a print in a folder of its own finds its script in the current folder", function()
  shell.run "mkdir home/prints && cp home/old.png home/prints/"
  shell.run("cd home && " .. shell.binary .. " render prints/old.png --dpi 50 -o ../found.png")
  same("found.png", "home/old.png")
end)

expect.test("a changed script is refused, with advice that works", function()
  shell.write("edited/art.lua", shell.read(project "edited") .. "\n-- A remark.")
  shell.run "cp home/old.png edited/"
  local said = refusal "edited/old.png"
  expect.holds(said, "hash")
  quietly(assert(said:match "craze (render [^\n]*%-%-like [^\n]*)", said) .. " -o advised.svg")
  expect.equal(shell.info("advised.svg").digest, shell.info("home/old.png").digest)
end)

expect.test("a digest that differs gives a warning and a picture", function()
  project "drift"
  shell.write("drift/parts/base.lua", "return 5")
  shell.run "cp home/old.png drift/"
  local said = shell.craze("render drift/old.png -o drift.svg").err
  expect.holds(said, "digest differs")
  expect.holds(said, "artwork: the file parts/base.lua has changed\n")
  expect.equal(shell.info("drift.svg").digest, shell.info("drift/art.lua --seed 7").digest)
end)

expect.test("the warning names a font or a library when that is what differs", function()
  local fonts = "/usr/share/fonts/opentype/inter/Inter-"
  shell.script(
    "type/art.lua",
    [[local canvas = craze.canvas { size = { 50, 50 } }
canvas:fill(craze.text("a", { font = "face.otf", size = 30, at = { 5, 40 } }):offset(1), "red")]]
  )
  shell.run("cp " .. fonts .. "Bold.otf type/face.otf")
  quietly "render type/art.lua -o type/old.svg"
  local function warning(edit)
    shell.write("type/edited.svg", (edit(shell.read "type/old.svg")))
    return shell.craze("render type/edited.svg -o type/new.svg").err
  end
  local function other_digest(svg) return (svg:gsub('"digest": "%x', '"digest": "x')) end

  local version = shell.craze("--version").out:match "\nGEOS (%d+%.%d+%.%d+)\n"
  expect.equal(shell.info("type/old.svg").libraries.GEOS, version)
  expect.holds(
    warning(function(svg) return other_digest(svg):gsub('"GEOS": "', "%00.") end),
    ("artwork: GEOS is %s and was 0.%s\n"):format(version, version)
  )
  expect.holds(
    warning(function(svg) return other_digest(svg):gsub('"libraries": %b{},', "") end),
    "does not record its libraries"
  )
  expect.equal(warning(function(svg) return svg:gsub('"GEOS": "', "%00.") end), "")
  shell.run("cp " .. fonts .. "Thin.otf type/face.otf")
  expect.holds(warning(tostring), "the font face.otf has changed")
end)

expect.test("another seed for an old picture is no cause for a warning", function()
  quietly "render kept/old.png --seed 8 -o eight.svg"
  expect.equal(shell.info("eight.svg").digest, shell.info("home/art.lua --seed 8").digest)
end)

shell.script("bare/art.lua", "craze.canvas { size = { 10, 10 } }")
shell.craze "render bare/art.lua --embed -o bare/art.svg"

local function embedding(name, body)
  local source = shell.HEADER .. "local canvas = craze.canvas { size = { 10, 10 } }; " .. body
  local function swap(recipe)
    recipe.embedded.script = base64(source)
    recipe.script.sha256 = shell.run("sha256sum " .. shell.write("forged.txt", source)):sub(1, 64)
  end
  return forge("bare/art.svg", name, swap), source
end

for file, body in pairs {
  ["parts.base"] = 'require "parts.base"',
  ["inks.hex"] = 'craze.palette "inks.hex"',
  ["ramp.png"] = 'craze.image "ramp.png"',
  ["mark.svg"] = 'craze.svg "mark.svg"',
  ["mine.ttf"] = 'canvas:fill(craze.text("a", { font = "mine.ttf" }), "black")',
} do
  expect.test("embedded sources cannot read " .. file .. " from the disk", function()
    local picture, source = embedding("home/nosy.svg", body)
    shell.craze("info " .. shell.write("home/nosy.lua", source))
    local command = "cd home && " .. shell.binary .. " render ../" .. picture .. " -o nosy.png"
    local result = shell.try(command)
    expect.equal(result.status, 1)
    expect.holds(result.err, file)
  end)
end

expect.test("embedded sources obey --timeout and --memory", function()
  expect.holds(refusal(embedding("loop.svg", "while true do end") .. " --timeout 0.2"), "--timeout")
  local hog = 'local t, s = {}, ("0123456789"):rep(1e5); for i = 1, 1000 do t[i] = s .. i end'
  expect.holds(refusal(embedding("hog.svg", hog) .. " --memory 64"), "--memory")
end)

local SETTINGS = [[
  local canvas = craze.canvas { size = { 40, 30 } }
  local cell, spot = craze.param("cell", 4), craze.param("spot", { 1, 2 })
  local ink, count = craze.param("ink", "#000000"), craze.param("count", 1)
  print(("%q %q %q %q %q %s"):format(craze.seed, cell, count, spot.x, spot.y, ink.hex))
  print(("%q %q"):format(craze.param("title", "plain"), craze.param("framed", true)))
  print(("%q %q"):format(craze.param("code", "x"), craze.param("note", "some")))
  print(craze.param("grid", "square", { choices = { "square", "hex" } }), math.random(1e9))
  canvas:stroke(craze.maze { within = canvas.page, cell = cell }.walls, ink)]]
shell.script("settings/art.lua", SETTINGS)

local SET = "--set cell=3.0000000000000004 --set count=9007199254740993 --set spot=-0.1,1e-7 "
  .. "--set 'ink=#c9820b80' --set framed=false --set grid=hex --set code=007 --set note= "
  .. "--reseed maze=moss --reseed math=-9223372036854775808 --set title="
  .. shell.quote '<a> & "é 迷路" \\ a=b\nc'

for _, seed in ipairs { "tide", "迷路", "0", "9223372036854775807", "-9007199254740993" } do
  expect.test("every kind of setting survives, with the seed " .. seed, function()
    local flags = ("--seed %s %s --dpi 30 "):format(seed, SET)
    local first = shell.craze("render settings/art.lua " .. flags .. shell.outputs "settings/old")
    expect.holds(first.out, '"007" ""')
    for _, format in ipairs(shell.FORMATS) do
      local again = shell.craze(("render settings/old.%s --dpi 30 -o again.png"):format(format))
      expect.equal(again.out, first.out)
      expect.equal(again.err, "")
      same("again.png", "settings/old.png")
    end
  end)
end

expect.test("a default that is a whole float stays a float", function()
  shell.script(
    "float/art.lua",
    [[
    local canvas = craze.canvas { size = { 40, 30 } }
    canvas:fill(craze.text("x" .. craze.param("scale", 2.0), { at = { 5, 20 } }), "black")]]
  )
  shell.craze "render float/art.lua -o float/old.svg"
  quietly "render float/old.svg -o float.svg"
  same("float.svg", "float/old.svg")
end)

shell.script(
  "film/art.lua",
  [[
  local canvas = craze.canvas { size = "40x10px", background = "white" }
  canvas:animate({ seconds = 1, fps = 7 }, function(target, t, n)
    target:fill(craze.rect(0, 0, 1 + 39 * t, n), "red")
  end)]]
)

for _, moment in ipairs { "--time 0.37", "--time 0", "--frames 3..3", "--seed 1" } do
  expect.test("an animation's moment survives: " .. moment, function()
    shell.craze("render film/art.lua -o film/old.png " .. moment)
    quietly "render film/old.png -o moment.png"
    same("moment.png", "film/old.png")
  end)
end

expect.test("one frame gives another moment, or the whole film", function()
  shell.craze "render film/art.lua --time 0.37 -o film/old.png"
  for _, flags in ipairs { "--time 0.8 -o @.png", "--frames 2..2 -o @.png", "-o @.apng" } do
    shell.craze("render film/art.lua " .. flags:gsub("@", "direct"))
    quietly("render film/old.png " .. flags:gsub("@", "recalled"))
    same(flags:gsub("@", "direct"):match "%S+$", flags:gsub("@", "recalled"):match "%S+$")
  end
end)

expect.test("--like gives today's script a picture's settings, and flags win", function()
  shell.craze("render settings/art.lua --seed tide --dpi 30 -o liked.jpg " .. SET)
  shell.script("today.lua", SETTINGS .. '\ncanvas:fill(craze.circle(canvas.center, 3), "red")')
  for _, more in ipairs { "", "--seed 5", "--set cell=6", "--reseed maze=2" } do
    shell.craze(("render today.lua --seed tide %s %s -o typed.svg"):format(SET, more))
    quietly("render today.lua " .. more .. " --like liked.jpg -o like.svg")
    same("like.svg", "typed.svg")
  end
end)

expect.test("--like warns of values that the script no longer takes", function()
  shell.script("narrow.lua", 'craze.canvas { size = "A6" }; craze.param("cell", 8, { min = 5 })')
  local said = shell.craze("render narrow.lua --like settings/old.png -o narrow.svg").err
  expect.holds(said, "'cell' keeps its default")
  expect.holds(said, "'title' is no longer")
  expect.equal(shell.info("narrow.svg").params.cell, 8)
end)

for name, change in pairs {
  ["broken JSON"] = function() return '{"format": 1, "seed' end,
  ["no object"] = function() return "[1]" end,
  ["no format"] = function(recipe) recipe.format = nil end,
  ["no seed"] = function(recipe) recipe.seed = nil end,
  ["a list for a seed"] = function(recipe) recipe.seed = { 1 } end,
  ["no script"] = function(recipe) recipe.script = nil end,
  ["a bad reseed"] = function(recipe) recipe.reseeds = { maze = true } end,
  ["a number for its source"] = function(recipe) recipe.embedded.script = 5 end,
  ["a garbled source"] = function(recipe) recipe.embedded.script = recipe.embedded.script:sub(2) end,
} do
  expect.test("a recipe with " .. name .. " is called damaged", function()
    local said = refusal(forge("bare/art.svg", "harmed.svg", change))
    expect.holds(said, "damaged")
    expect.holds(said, "harmed.svg")
  end)
end

expect.test("a newer recipe asks for an upgrade", function()
  forge("bare/art.svg", "future.svg", function(recipe) recipe.format = 999 end)
  expect.holds(refusal "future.svg", "newer craze")
  expect.holds(refusal "bare/art.lua --like future.svg", "newer craze")
end)

expect.test("a picture that is cut short, foreign or missing is named", function()
  for _, format in ipairs(shell.FORMATS) do
    local name = shell.write("cut." .. format, shell.read("kept/old." .. format):sub(1, 300))
    expect.holds(refusal(name), name)
  end
  expect.holds(refusal "home/ramp.png", "recipe")
  expect.holds(refusal "absent.png", "absent.png")
  expect.holds(refusal "bare/art.lua --like absent.png", "absent.png")
end)
