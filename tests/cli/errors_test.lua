local expect = require "scripts.expect"
local shell = require "cli.shell"

local CANVAS =
  'local canvas = craze.canvas { size = "A6" }; local disc = craze.circle({ 9, 9 }, 5)\n'

for _, case in ipairs {
  { 'canvas:stroke(disc, "red", { widht = 1 })', "unknown option 'widht'; did you mean 'width'?" },
  { 'canvas:strok(disc, "red")', "'stroke'" },
  { "print(disc.aera)", "'area'" },
  { "craze.mase {}", "'maze'" },
  { "print(tostrng(1))", "'tostring'" },
  { 'canvas:fill(disc, "grene")', "green" },
  { 'canvas.fill(disc, "red")', "colon" },
  { "canvas:fill(disc)", "paint" },
  { 'canvas:layer { blend = "multipy" }', "'multiply'" },
  { 'craze.maze { within = disc, algorithm = "backtraker" }', "'backtracker'" },
  { "craze.maze { within = disc, cell = -1 }", "cell" },
  { 'craze.crack.walk { within = disc, branch = "d>" }', "d>" },
  { 'craze.canvas { size = "A4" }', "canvas" },
  { "craze.arc({ 0, 0 }, 5, 0, 0 / 0)", "nan" },
  { "craze.circle({ 0, 0 }, math.huge)", "inf" },
  { 'canvas:stroke(disc, "red", { dash = { 0, 0 } })', "dash" },
  { 'require "missing"', "missing" },
  { "local x = = 1", "unexpected symbol" },
  { "local x = \u{201c}red\u{201d}", "curly quote" },
  { "local x\u{a0}= 1", "no-break space" },
  { "local t = nil; print(t.x)", "nil" },
  { 'error "my own words"', "my own words" },
  { "error { 1 }", "table" },
  { "local function f() return 1 + f() end f()", "stack overflow" },
  { 'craze.set({ disc }):map(function() error "inside" end)', "inside" },
  { 'canvas:animate({ seconds = 1 }, function() error "in a frame" end)', "in a frame" },
} do
  expect.test("the line and the cause of: " .. case[1], function()
    shell.run "rm -f bad.png"
    shell.script("bad.lua", CANVAS .. case[1] .. "\nlocal _ = 3")
    local result = shell.craze("render bad.lua -o bad.png", 1)
    expect.holds(result.err:match "[^\n]*", "bad.lua:2:")
    expect.holds(result.err:lower(), case[2])
    for file in result.err:gmatch "([^%s:]+):%d+" do
      expect.equal(file, "bad.lua", "an engine frame in " .. result.err)
    end
    assert(not result.err:find "%[C%]" and #result.err < 2000, result.err:sub(1, 300))
    expect.equal(result.out, "")
    expect.equal(shell.exists "bad.png", false)
  end)
end

expect.test("an error in a module names the module and its caller", function()
  shell.script("part.lua", "\n\nreturn function() craze.rect(1, 2, {}, 4) end")
  shell.script("whole.lua", '\nrequire "part"()\nlocal _ = 3')
  local message = shell.craze("info whole.lua", 1).err
  assert(message:find "part%.lua:3:.*whole%.lua:2", message)
end)

expect.test("a script with a BOM and CRLF runs, and keeps its line numbers", function()
  local function from_windows(text) return "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n") end
  local body = shell.HEADER .. CANVAS .. 'canvas:fill(disc, require "color")\n'
  shell.write("color.lua", from_windows '\nreturn "red"\n')
  shell.write("windows.lua", from_windows(body))
  expect.equal(shell.info("windows.lua").digest, shell.info(shell.write("unix.lua", body)).digest)
  shell.write("windows.lua", from_windows(body .. 'error "here"\n'))
  expect.holds(shell.craze("info windows.lua", 1).err, "windows.lua:3: here")
end)

expect.test("a missing script, and one with no canvas, are explained", function()
  expect.holds(shell.craze("render nowhere.lua -o a.png", 1).err, "nowhere.lua")
  expect.holds(
    shell.craze("render -o a.png " .. shell.write("empty.lua", ""), 1).err,
    "craze.canvas"
  )
end)

for _, case in ipairs {
  { "craze.seed = 7", "reseeds nothing" },
  { 'canvas:fill(craze.text("a", { font = "No Such Face" }), "red")', "No Such Face" },
  { 'canvas:fill(craze.text "\\u{10FFFD}", "red")', "U+10FFFD" },
} do
  expect.test("a warning for: " .. case[1], function()
    local result =
      shell.craze("render --dpi 20 -o warned.png " .. shell.script("w.lua", CANVAS .. case[1]))
    expect.holds(result.err, "w.lua:2: warning")
    expect.holds(result.err, case[2])
  end)
end

expect.test("a suggestion is a likely typo, and otherwise the choices are listed", function()
  local said = shell.craze("info " .. shell.script("s.lua", 'craze.read "a"'), 1).err
  assert(not said:find "did you mean", said)
  said = shell.craze("render s.lua --size 3", 2).err
  assert(not said:find "did you mean", said)
  expect.holds(said, "--pixels")
end)

expect.test(
  "calling a table of functions says what it holds",
  function()
    expect.holds(shell.craze("info " .. shell.script("s.lua", "craze.field(1)"), 1).err, "radial")
  end
)

expect.test("an error in a returned call names that line too", function()
  shell.script(
    "s.lua",
    "\nlocal function title(s)\n  return craze.text(s, { sise = 2 })\nend\ntitle 'a'"
  )
  expect.holds(shell.craze("info s.lua", 1).err, "s.lua:3")
end)

expect.test("a script that copies craze's entries finds the seed among them", function()
  shell.script(
    "s.lua",
    "craze.canvas {}; for k, v in pairs(craze) do if k == 'seed' then print(v) end end"
  )
  local result = shell.craze "info s.lua --seed 4711"
  assert((result.out .. result.err):find "%f[^\n%z]4711\n", "no seed")
end)
