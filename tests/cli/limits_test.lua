local expect = require "scripts.expect"
local shell = require "cli.shell"

local CANVAS = 'local canvas = craze.canvas { size = "A6" }\n'

local function refused(body, flags)
  shell.script("art.lua", body)
  local started = os.time()
  local message = shell.craze("render art.lua " .. flags, 1).err
  assert(os.time() - started < 30, "it did not stop")
  expect.equal(shell.list "out", "")
  return message
end

for _, loop in ipairs {
  "while true do end",
  "while true do pcall(function() while true do end end) end",
  "xpcall(error, function() while true do end end)",
  "coroutine.wrap(function() while true do end end)()",
  'string.find(("a"):rep(40), ("a*"):rep(40) .. "b")',
  "canvas:animate({ seconds = 1 }, function() while true do end end)",
} do
  expect.test(
    "--timeout stops: " .. loop,
    function() expect.holds(refused(CANVAS .. loop, "-o out/a.png --timeout 0.3"), "--timeout") end
  )
end

for _, trap in ipairs {
  "setmetatable({}, { __gc = function() while true do end end }); collectgarbage()",
  'string.rep("", 1e15)',
} do
  expect.test("no hang from: " .. trap, function()
    shell.script("trap.lua", CANVAS .. trap)
    local result = shell.try("timeout -k 1 30 " .. shell.binary .. " info trap.lua --timeout 0.3")
    assert(result.status == 0 or result.status == 1 and result.err:find "trap.lua", result.err)
  end)
end

expect.test(
  "a timeout names the line of the loop",
  function()
    expect.holds(
      refused(CANVAS .. "\nwhile true do end", "-o out/a.png --timeout 1.5"),
      "art.lua:3:"
    )
  end
)

expect.test("--timeout does not count the time spent waiting to write", function()
  shell.script("quick.lua", 'craze.canvas { size = "A6" }')
  shell.run "mkfifo slow.png"
  shell.run(
    "(sleep 2; timeout 5 cat slow.png >/dev/null) & "
      .. shell.binary
      .. " render quick.lua --timeout 1 -o slow.png"
  )
end)

local HOG = 'local t, s = {}, ("0123456789"):rep(1e5); for i = 1, 1000 do t[i] = s .. i end'
local hogs = { HOG, "pcall(function() " .. HOG .. " end)" }
if not shell.sanitized then
  hogs[3] = "print(#craze.maze { within = canvas.page, cols = 5000, rows = 5000 }.walls)"
end
for _, hog in ipairs(hogs) do
  expect.test(
    "--memory stops: " .. hog,
    function() expect.holds(refused(CANVAS .. hog, "-o out/a.png --memory 64"), "--memory") end
  )
end

expect.test("many threads fit under a small --memory", function()
  shell.script("medley.lua", shell.MEDLEY)
  shell.craze("render medley.lua --jobs 64 --memory 128 " .. shell.outputs "medley")
end)

expect.test("the help gives the default limits", function()
  local help = shell.craze("render --help").out
  assert(help:find "%-%-timeout[^\n]*120" and help:find "%-%-memory[^\n]*4096", help)
end)

expect.test(
  "the default memory limit stops a 5 GB string",
  function()
    expect.holds(
      refused(
        CANVAS .. 'local s = ("0123456789"):rep(1e7)\nlocal _ = s' .. (" .. s"):rep(49),
        "-o out/a.png"
      ),
      "4096"
    )
  end
)

for _, case in ipairs {
  { "500001x1px", "-o out/a.png", "500" },
  { "1x500001px", "-o out/a.png", "500" },
  { "185364x185364px", "-o out/a.png", "185364" },
  { "A4", "-o out/a.png --dpi 50000", "--dpi" },
  { "65536x1px", "-o out/a.jpg", "JPEG" },
  { "65536x1px", "-o out/a.svg -o out/a.jpg", "JPEG" },
} do
  expect.test(
    ("%s is refused for %s"):format(case[1], case[2]),
    function()
      expect.holds(refused(("craze.canvas { size = %q }"):format(case[1]), case[2]), case[3])
    end
  )
end

expect.test("a side of exactly 500,000 px is allowed", function()
  shell.craze(
    "render -o long.png " .. shell.script("long.lua", 'craze.canvas { size = "500000x2px" }')
  )
  expect.holds(shell.run "pngcheck long.png", "500000x2")
end)

for _, size in ipairs {
  "cols = 10001, rows = 10000",
  "cell = 1e-7",
  "cols = 1 << 32, rows = 1 << 32",
} do
  expect.test("a maze is refused with " .. size, function()
    local message =
      refused(CANVAS .. "craze.maze { within = canvas.page, " .. size .. " }", "-o out/a.png")
    expect.holds(message, "art.lua:2:")
    assert(message:find "100 million" or message:find "cols", message)
  end)
end

expect.test("cracks stop at a million segments, with a warning", function()
  shell.script("cracks.lua", CANVAS .. [[local cracks = craze.crack.walk {
    within = canvas.page, at = canvas.center, branch = 1, avoid = false, step = 0.1, steps = 100 }
    print(cracks.segments, cracks.truncated)]])
  local result = shell.craze "info cracks.lua"
  expect.holds(result.out, "1000000\ttrue")
  assert(result.err:find "cracks%.lua:2: warning.*budget", result.err)
end)
