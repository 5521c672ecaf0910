local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "art.lua",
  [[
  craze.canvas { size = { 50.8, 25.4 } }
  print(craze.param("cell", 4, { min = 1, max = 9 }), craze.param("doors", false),
    craze.param("mood", "calm", { choices = { "calm", "wild" } }),
    craze.param("ink", "#000000").hex, craze.param("at", { 1, 2 }).y == 7.5, craze.seed)]]
)

expect.test("print goes to standard output, with each kind of parameter", function()
  expect.equal(shell.craze("render art.lua -o a.svg").out, "4\tfalse\tcalm\t#000000\tfalse\t1\n")
  local flags =
    "--set cell=2.5 --set doors=true --set mood=wild --set ink=red --set at=3,7.5 --seed moss"
  expect.equal(
    shell.craze("render art.lua -o a.svg " .. flags).out,
    "2.5\ttrue\twild\t#ff0000\ttrue\tmoss\n"
  )
end)

for _, case in ipairs {
  { "cel=3", "'cell'" },
  { "cell=10", "9" },
  { "cell=wide", "number" },
  { "cell=nan", "cell" },
  { "doors=perhaps", "true" },
  { "mood=wilde", "wild" },
} do
  expect.test("--set " .. case[1] .. " is refused", function()
    local result = shell.try(shell.binary .. " render art.lua -o refused.png --set " .. case[1])
    assert(result.status == 1 or result.status == 2, result.status)
    expect.holds(result.err, case[2])
    expect.equal(shell.exists "refused.png", false)
  end)
end

expect.test("--reseed changes one stream and keeps the rest", function()
  shell.script(
    "streams.lua",
    [[
    craze.canvas { size = "A6" }
    print(craze.random("a", 1):int(1, 1e9), craze.random("b", 1):int(1, 1e9))]]
  )
  local function draws(flags)
    return shell.craze("info streams.lua " .. flags).out:match "(%d+)\t(%d+)"
  end
  local a1, b1 = draws "--seed 1"
  local a5, b5 = draws "--seed 5"
  assert(a1 ~= a5 and b1 ~= b5)
  expect.equal(table.concat({ draws "--reseed b=5" }, " "), a1 .. " " .. b5)
  expect.equal(table.concat(shell.info("streams.lua").streams, " "), "a b")
end)

expect.test("names hold the seed and parameters", function()
  shell.craze "render art.lua --seed 3,8,21 --set mood=wild -o 'many/{mood}-{seed}.svg'"
  expect.equal(shell.list "many", "wild-21.svg wild-3.svg wild-8.svg")
  expect.equal(shell.info("many/wild-8.svg").seed, 8)
end)

expect.test("the resolution is 300 dpi, --dpi or --pixels", function()
  local sizes = { [""] = "600x300", ["--dpi 72"] = "144x72", ["--pixels 90"] = "90x45" }
  for flags, size in pairs(sizes) do
    shell.craze("render art.lua -o size.png " .. flags)
    expect.holds(shell.run "pngcheck size.png", "(" .. size .. ",")
  end
end)

for _, case in ipairs {
  { "rendr art.lua", "render" },
  { "render", "SCRIPT" },
  { "render art.lua", "-o" },
  { "render art.lua -o", "-o" },
  { "render art.lua -o no/a.bmp", "png" },
  { "render art.lua -o no/a.png --sed 3", "--seed" },
  { "render art.lua -o no/a.png --dpi 0", "--dpi" },
  { "render art.lua -o no/a.png --dpi nan", "--dpi" },
  { "render art.lua -o no/a.png --pixels 12abc", "--pixels" },
  { "render art.lua -o no/a.png --jobs -1", "--jobs" },
  { "render art.lua -o no/a.png --time 2", "--time" },
  { "render art.lua -o no/a.png --frames 0..3", "--frames" },
  { "render art.lua -o no/a.png --set cell", "--set" },
  { "render art.lua -o no/a.png --seed 1..3", "{seed}" },
  { "render art.lua -o 'no/{seed}.png' --seed 5..1", "5..1" },
} do
  expect.test("wrong usage ends with status 2: " .. case[1], function()
    local result = shell.craze(case[1], 2)
    expect.holds(result.err:lower(), case[2]:lower())
    expect.equal(result.out, "")
    expect.equal(shell.list "no", "")
  end)
end

expect.test("a parameter in a name cannot lead out of the output folder", function()
  shell.script("titled.lua", 'craze.canvas { size = "A6" }; craze.param("title", "plain")')
  shell.craze "render titled.lua --set title=../up -o 'outer/inner/{title}.svg'"
  expect.equal(shell.list "outer", "inner")
end)

expect.test("--crop gives that part of the picture", function()
  shell.script("whole.lua", shell.MEDLEY)
  shell.craze "render whole.lua --dpi 101.6 -o whole.png"
  shell.craze "render whole.lua --dpi 101.6 --crop 40,30,25,20 -o part.png"
  local cut = shell.decode "pngtopam whole.png | pamcut 160 120 100 80"
  assert(shell.difference(cut, shell.picture "part.png", 4) < 6)
  expect.holds(shell.craze("render whole.lua --crop 1,2,3 -o no.png", 2).err, "100,150,60,40")
end)
