-- The work here lasts until the test ends it, so that the machine's speed does not matter: it
-- loops for ever, or writes to a named pipe that nobody reads yet.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local CANVAS = 'local canvas = craze.canvas { size = "40x30px" }\n'
local ERASE = "\r\27[K"

shell.script("quick.lua", CANVAS .. "print(craze.seed)")

local function on_terminal(command)
  return "TERM=xterm script -qefc " .. shell.quote(command) .. " /dev/null"
end

local function craze(arguments)
  return "timeout --foreground 200 " .. shell.binary .. " " .. arguments
end

-- Starts `command`, runs `release` once its output holds `awaited`, and gives all the output.
local function watch(command, awaited, release)
  shell.run "rm -f ended screen.log && touch screen.log"
  shell.run(("{ %s; touch ended; } >>screen.log 2>&1 &"):format(command))
  local has_come = shell.await(
    function() return shell.read("screen.log"):find(awaited, 1, true) end
  )
  shell.run(release)
  assert(shell.await(function() return shell.exists "ended" end), "it did not end")
  assert(has_come, ("never saw %q in %q"):format(awaited, shell.read "screen.log"))
  return shell.read "screen.log"
end

-- Gives the command that lets the writer go on.
local function hold(name)
  shell.run(("rm -f %s && mkfifo %s"):format(name, name))
  return "timeout 60 cat " .. name
end

expect.test("a terminal shows how much is done, and is left clean", function()
  local command = on_terminal(craze "render quick.lua -o first.png -o second.png")
  local screen = watch(command, "[##############..............]  50% quick.lua", hold "second.png")
  expect.equal(screen:sub(-#ERASE), ERASE)
end)

expect.test("the bar shows while the script still runs", function()
  shell.script("endless.lua", CANVAS .. "while true do end")
  local command = on_terminal("echo $$ >id; exec " .. craze "render endless.lua -o endless.png")
  watch(command, "  0% endless.lua", "kill $(cat id)")
end)

expect.test("printed lines do not run into the bar", function()
  local command = on_terminal(craze "render quick.lua --seed 701..703 --jobs 1 -o '{seed}.png'")
  local screen = watch(command, " 33% quick.lua", hold "702.png")
  local shown = screen:gsub("[^\n]*\r\27%[K", "")
  expect.equal(shown, "701\r\n702\r\n703\r\n")
end)

expect.test("--progress shows the bar on standard error without a terminal", function()
  local flags = "render quick.lua --seed 1..3 -o '{seed}.png'"
  expect.equal(shell.craze(flags).err, "")
  watch(craze(flags .. " --jobs 1 --progress >out.txt"), " 66% quick.lua", hold "3.png")
  expect.equal(shell.read "out.txt", "1\n2\n3\n")
end)

expect.test("long work shows no bar without a terminal", function()
  local command = craze "render quick.lua --seed 701 -o held.png"
  expect.equal(watch(command, "701", "sleep 1; " .. hold "held.png"), "701\n")
end)
