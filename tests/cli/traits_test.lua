-- Traits, rejection, and the choosing and numbering of editions.
local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

local CANVAS = 'local canvas = craze.canvas { size = { 40, 40 }, background = "white" }; '
local SERIES = [[
local hue = craze.trait("hue", { choices = { "red", "green", "blue" }, weights = { 6, 3, 1 } })
local count = craze.trait("count", { min = 1, max = 4, step = 1 })
local tilt = craze.trait("tilt", { min = -1, max = 1 })
craze.trait("is even", count % 2 == 0)
if tilt > 0.6 then craze.reject "too steep" end
]] .. CANVAS .. [[canvas:fill(craze.circle(canvas.center, 4 * count + craze.random():float()), hue)]]
shell.script("a.lua", SERIES)

local function rows(arguments)
  local all = {}
  for line in shell.craze("traits --json " .. arguments).out:gmatch "[^\n]+" do
    all[#all + 1] = json.decode(line)
  end
  return all
end

local function accepted(arguments)
  local seeds = {}
  for _, row in ipairs(rows(arguments)) do
    if not row.rejected then seeds[#seeds + 1] = row.seed end
  end
  return seeds
end

local MANY = rows("a.lua --seed 1.." .. (os.getenv "CRAZE_FULL" and 10000 or 1500))
local GOOD = accepted "a.lua --seed 1..12"

expect.test("choices by name draw as their sorted list does, and give their entries", function()
  shell.script(
    "named.lua",
    [[local hue = craze.trait("hue", { choices = { red = { 1 }, green = { 2 }, blue = { 3 } }, weights = { red = 5 } })
    craze.trait("entry", hue[1]); ]] .. CANVAS
  )
  shell.script(
    "listed.lua",
    'craze.trait("hue", { choices = { "blue", "green", "red" }, weights = { 1, 1, 5 } }); '
      .. CANVAS
  )
  local listed = rows "listed.lua --seed 1..30"
  for i, row in ipairs(rows "named.lua --seed 1..30") do
    expect.equal(row.traits.hue, listed[i].traits.hue)
    expect.equal(row.traits.entry, ({ red = 1, green = 2, blue = 3 })[row.traits.hue])
  end
  expect.equal(rows("named.lua --seed 1 --set hue=green")[1].traits.entry, 2)
end)

expect.test("shares follow their weights, and two traits are independent", function()
  local cells, bins, sum = {}, {}, 0
  for _, row in ipairs(MANY) do
    local key, bin = row.traits.hue .. row.traits.count, math.floor(row.traits.tilt * 5)
    cells[key], bins[bin] = (cells[key] or 0) + 1, (bins[bin] or 0) + 1
  end
  for hue, share in pairs { red = 0.6, green = 0.3, blue = 0.1 } do
    for count = 1, 4 do
      sum = sum + (cells[hue .. count] - #MANY * share / 4) ^ 2 / (#MANY * share / 4)
    end
  end
  expect.above(31.26, sum) -- Chi-squared at p = 0.001, for 11 degrees of freedom.
  sum = 0
  for bin = -5, 4 do
    sum = sum + (bins[bin] - #MANY / 10) ^ 2 / (#MANY / 10)
  end
  expect.above(27.88, sum) -- For 9.
end)

expect.test("adding or setting a trait changes no other, and no stream", function()
  shell.script("more.lua", 'craze.trait("first", { min = 0, max = 1 }); ' .. SERIES)
  local seed = " --seed " .. GOOD[1]
  local plain = shell.info("a.lua" .. seed)
  expect.equal(shell.info("more.lua" .. seed).digest, plain.digest)
  local set = shell.info("a.lua --set hue=blue" .. seed).traits
  expect.equal(set.hue, "blue")
  expect.equal(set.tilt, plain.traits.tilt)
  expect.equal(set.count, plain.traits.count)
end)

expect.test("a batch, a sheet and a book pass over rejected seeds; one alone fails", function()
  assert(#GOOD < 12)
  local said =
    shell.craze("render a.lua --seed 1..12 --pixels 20 -o 'b/{seed}-{hue}.png' -o b.pdf").err
  expect.holds(said, 12 - #GOOD .. " of 12 were rejected")
  expect.equal(#shell.lines "ls b", #GOOD)
  expect.equal(shell.run "qpdf --show-npages b.pdf", #GOOD .. "\n")
  shell.craze "sheet a.lua --seed 1..12 --pixels 200 -o sheet.png"
  local bad = rows("a.lua --seed 1..12 --where 'tilt>0.6'")[1]
  expect.holds(shell.craze("render a.lua -o no.png --seed " .. bad.seed, 1).err, "too steep")
  assert(not shell.exists "no.png")
end)

expect.test("nothing in a script can catch a rejection", function()
  shell.script(
    "c.lua",
    [[while true do pcall(coroutine.wrap(function() xpcall(craze.reject, print, "no") end)) end]]
  )
  expect.equal(rows("c.lua --seed 1")[1].rejected, "no")
end)

expect.test("--where and --take choose the first that pass, whatever the parts", function()
  local wanted = {}
  for _, row in ipairs(MANY) do
    local passes = not row.rejected and row.traits.hue == "green" and row.traits.count > 2
    if passes and #wanted < 5 then wanted[#wanted + 1] = row.seed end
  end
  local command =
    "render a.lua --seed 1..999 --where hue=green --where 'count>2' --take 5 --pixels 20 "
  local list = shell.craze(command .. "-o 'w/{number}.png'").err:match "%-%-seed (%S+)"
  expect.equal(table.concat(accepted("a.lua --seed " .. list), " "), table.concat(wanted, " "))
  shell.craze(command .. "-o 'p/{number}.png' --part 2/2 --jobs 1")
  expect.equal(shell.list "p", "2.png 4.png")
  shell.craze(command .. "-o 'p/{number}.png' --resume")
  for number, seed in ipairs(wanted) do
    local recipe = shell.info("w/" .. number .. ".png")
    expect.equal(recipe.seed, seed)
    expect.equal(recipe.edition.number .. "/" .. recipe.edition.size, number .. "/5")
    assert(shell.same("w/" .. number .. ".png", "p/" .. number .. ".png"))
  end
end)

expect.test("a script's number counts only accepted seeds, and its picture keeps it", function()
  shell.script(
    "n.lua",
    "print(craze.seed) "
      .. SERIES
      .. " canvas:fill(craze.rect(0, 0, craze.edition.number, craze.edition.size), 'black')"
  )
  local printed = shell.craze(
    "render n.lua --seed 1..12 --set hue=blue --pixels 40 --embed -o 'n/{seed}.png'"
  ).out
  expect.equal(printed:gsub("\n", " "), "1 2 3 4 5 6 7 8 9 10 11 12 ")
  local last = "n/" .. GOOD[#GOOD] .. ".png"
  expect.equal(shell.picture(last):hex(#GOOD - 1, #GOOD - 1), "#000000")
  expect.equal(shell.picture(last):hex(#GOOD, 0), "#ffffff")
  expect.equal(shell.craze("render " .. last .. " --pixels 40 -o again.png").err, "")
  assert(shell.same(last, "again.png"))
  shell.craze("render " .. last .. " --pixels 40 -o other.png --seed " .. GOOD[1])
  local other = shell.info "other.png"
  expect.equal(other.traits.tilt, MANY[GOOD[1]].traits.tilt)
  expect.equal(other.traits.hue .. other.edition.size, "blue1")
end)

expect.test("a script's own parameter wins over {number}", function()
  shell.script("own.lua", CANVAS .. 'craze.param("number", 7)')
  shell.craze "render own.lua --seed 1..2 -o 'own/{number}.pdf' -o 'own/{seed}-{number}.svg'"
  expect.equal(shell.list "own", "1-7.svg 2-7.svg 7.pdf")
end)

expect.test("--distinct finds six layouts, one of them rare, in any palette", function()
  shell.script(
    "six.lua",
    [[
    local layout = craze.trait("layout", { choices = { 1, 2, 3, 4, 5, 6 }, weights = { 9, 9, 9, 9, 9, 1 } })
    local colors = craze.palette(craze.trait("palette", { choices = craze.palettes() }))
    local canvas, dice = craze.canvas { size = { 60, 80 }, background = colors.paper }, craze.random()
    local bars = {}
    for y = 4, 76, 12 do bars[#bars + 1] = craze.rect(4, y, 52, 5) end
    canvas:fill(({
      craze.circle({ 30, 40 }, 20), craze.set(bars), craze.rect(22, 4, 16, 72), craze.rect(4, 50, 52, 26),
      craze.line({ { 5, 5 }, { 55, 75 } }):outline(12), craze.circle({ 42, 16 }, 13),
    })[layout]:translate(dice:float(-2, 2), dice:float(-2, 2)), dice:pick { colors.ink, colors.accent })]]
  )
  local found, chosen = {}, rows "six.lua --seed 1..200 --take 6 --distinct"
  for i, row in ipairs(chosen) do
    found[row.traits.layout] = i
  end
  expect.equal(#table.concat(found), 6)
  expect.equal(rows("six.lua --seed 1..200 --take 6 --distinct --jobs 1")[6].seed, chosen[6].seed)
end)

expect.test("the summary counts values and reasons, and the CSV keeps text as text", function()
  local summary = shell.craze("traits a.lua --seed 1..12").out
  expect.holds(summary, ("12 seeds: %d accepted"):format(#GOOD))
  assert(summary:find("too steep +[%d.]+%% +" .. 12 - #GOOD), summary)
  shell.script(
    "t.lua",
    [[craze.trait("a,b", '=HYPERLINK("x")'); craze.trait("n", -2); print "noise"]]
  )
  expect.equal(
    shell.craze("traits t.lua --seed 1,@me --csv").out,
    'seed,rejected,"a,b",n\n1,,"\'=HYPERLINK(""x"")",-2\n"\'@me",,"\'=HYPERLINK(""x"")",-2\n'
  )
end)

expect.test("mistakes are named", function()
  for arguments, case in pairs {
    ["--where hu=red"] = { 2, "its traits are hue, count, tilt" },
    ["--where hue=rde"] = { 1, "values of hue include" },
    ["--where 'hue>1'"] = { 2, "no number" },
    ["--where hue"] = { 2, "NAME=VALUE" },
    ["--take 40"] = { 1, #GOOD .. " of the 12 seeds pass" },
    ["--distinct"] = { 2, "goes with --take" },
    ["--set hue=pink"] = { 2, "not one of its choices" },
    ["--set 'is even=true'"] = { 2, "works out" },
  } do
    expect.holds(
      shell.craze("render a.lua --seed 1..12 -o 'e/{seed}.png' " .. arguments, case[1]).err,
      case[2]
    )
  end
  for source, message in pairs {
    ['craze.trait("a", { choices = { 1, 2 }, weights = { 1, -1 } })'] = "weights[2]",
    ['craze.trait("a", { choices = { 1, 2 }, weights = { 1 } })'] = "2 choices and 1 weights",
    ['craze.trait("a", { choices = { dusk = 1 }, weights = { dsk = 2 } })'] = "'dusk'",
    ['craze.trait("a", { choices = { 1 }, weights = { 0 } })'] = "above 0",
    ['craze.trait("a", 1) craze.trait("a", 2)'] = "another value",
    ['craze.param("a", 1) craze.trait("a", 1)'] = "already a parameter",
    ['craze.trait("a", { min = 1 })'] = "min and max",
  } do
    local said = shell.craze("info " .. shell.script("bad.lua", source), 1).err
    expect.holds(said, "bad.lua:1:")
    expect.holds(said, message)
  end
end)
