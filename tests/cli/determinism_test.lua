local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script("art.lua", shell.MEDLEY)

local function render(program, stem, flags)
  shell.run(("%s render art.lua --dpi 150 %s %s"):format(program, shell.outputs(stem), flags or ""))
end

local function expect_same_files(stem)
  for _, format in ipairs(shell.FORMATS) do
    expect.equal(shell.same("first." .. format, stem .. "." .. format), true, format)
  end
end

render(shell.binary, "first", "--jobs 1")
local digest = shell.info("art.lua").digest

for _, jobs in ipairs { 2, 3, 16 } do
  expect.test("the bytes are the same with --jobs " .. jobs, function()
    render(shell.binary, "jobs", "--jobs " .. jobs)
    expect_same_files "jobs"
  end)
end

for _, setting in ipairs {
  "CRAZE_SIMD=baseline",
  "CRAZE_SIMD=avx2",
  "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA",
} do
  expect.test("the bytes are the same with " .. setting, function()
    render(setting .. " " .. shell.binary, "cpu")
    expect_same_files "cpu"
  end)
end

-- `make test-full` gives a second build, by clang.
local other = shell.other_binary()
if other then
  expect.test("the bytes are the same from another compiler", function()
    render(other, "other")
    expect_same_files "other"
  end)
end

expect.test("the bytes do not depend on the clock, the time zone or the folder", function()
  shell.script("moved/art.lua", shell.MEDLEY)
  render("sleep 1; cd moved; TZ=UTC-9 " .. shell.binary, "later")
  expect_same_files "moved/later"
end)

expect.test("the digest is the same in every format and resolution", function()
  assert(digest:find "^%x+$" and #digest >= 16, digest)
  for _, format in ipairs(shell.FORMATS) do
    expect.equal(shell.info("first." .. format).digest, digest, format)
  end
  for _, flags in ipairs { "--dpi 20", "--pixels 333", "--dpi 40 --samples 1" } do
    shell.craze("render art.lua -o sized.png " .. flags)
    expect.equal(shell.info("sized.png").digest, digest, flags)
  end
end)

expect.test("a seed draws the same in a batch as alone", function()
  shell.craze "render art.lua --seed 1..3 --dpi 30 -o 'batch{seed}.png' -o 'batch{seed}.svg'"
  shell.craze "render art.lua --seed 3 --dpi 30 -o alone.png -o alone.svg"
  expect.equal(shell.same("batch3.png", "alone.png"), true)
  expect.equal(shell.same("batch3.svg", "alone.svg"), true)
  expect.equal(shell.same("batch2.png", "alone.png"), false)
end)

expect.test("the digest follows the seed, geometry, paints, fields and text", function()
  local seen = { [digest] = "the original" }
  local function expect_new(arguments, change)
    local changed = shell.info(arguments).digest
    expect.equal(seen[changed], nil, change)
    seen[changed] = change
  end
  for _, flags in ipairs { "--seed 2", "--seed moss", "--set cell=5", "--reseed crack=2" } do
    expect_new("art.lua " .. flags, flags)
  end
  for _, edit in ipairs {
    { "width = 0.5", "width = 0.501" },
    { "#0a6e6e", "#0a6e6f" },
    { "#f4efe6", "#f4efe7" },
    { "iterations = 100", "iterations = 101" },
    { "0.156", "0.157" },
    { "multiply", "screen" },
    { "center, 30", "center, 30.001" },
    { '"craze"', '"crazy"' },
  } do
    expect_new(shell.script("edited.lua", (shell.MEDLEY:gsub(edit[1], edit[2]))), edit[2])
  end
  expect.equal(shell.info(shell.script("noted.lua", shell.MEDLEY .. "-- a note")).digest, digest)
end)

expect.test("Lua's maths gives the same bits on every CPU and compiler", function()
  shell.script(
    "maths.lua",
    [[
    craze.canvas { size = "A6" }
    for _, f in ipairs { math.sin, math.cos, math.tan, math.exp, math.log, math.asin, math.acos,
      math.atan, function(x) return x ^ 1.7 end, function(x) return craze.polar(1, x * 360).x end }
    do
      local hash = 0
      for i = 1, 20000 do hash = hash * 31 + string.unpack("i8", string.pack("d", f(i / 20001))) end
      print(hash)
    end]]
  )
  local wanted = shell.craze("info maths.lua").out
  local old_cpu = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA CRAZE_SIMD=baseline "
  expect.equal(shell.run(old_cpu .. shell.binary .. " info maths.lua"), wanted)
  if other then expect.equal(shell.run(other .. " info maths.lua"), wanted) end
end)

expect.test("table order, addresses and math.random are the same on every run", function()
  shell.script(
    "order.lua",
    [[
    craze.canvas { size = "A6" }
    local t = {}
    for i = 1, 30 do
      t["k" .. i], t[{}], t[i * 1000003], t[function() return i end] = i, -i, i, i
    end
    for key, value in pairs(t) do print(key, value) end
    for key, value in next, t do print(key, value) end
    print(math.random(), ("%s"):format({}), coroutine.create(print), craze.random "a")
    print(pcall(string.format, "%p", t))]]
  )
  local wanted = shell.craze("info order.lua").out
  for _ = 1, 3 do
    expect.equal(shell.craze("info order.lua").out == wanted, true)
  end
end)

expect.test("table.sort is stable, and NaN prints without a sign", function()
  shell.script(
    "sort.lua",
    [[
    craze.canvas { size = "A6" }
    local list = {}
    for i = 1, 3000 do list[i] = i end
    table.sort(list, function(a, b) return a % 3 < b % 3 end)
    for i = 1, 1000 do assert(list[i] == 3 * i) end
    print(0 / 0, -(0 / 0), tostring(0 / 0))]]
  )
  expect.equal(shell.craze("info sort.lua").out:match "[^\n]*", "nan\tnan\tnan")
end)
