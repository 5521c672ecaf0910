-- craze under the conditions that other programs start it in.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local PAGE = 'local canvas = craze.canvas { size = "40x40px", background = "white" }; '
shell.script("good.lua", PAGE)

expect.test("a failure shows although the parent ignores SIGCHLD", function()
  shell.script("bad.lua", PAGE .. 'error "no"')
  local start = "env --ignore-signal=CHLD " .. shell.binary
  expect.equal(shell.try(start .. " render bad.lua -o a.png").status, 1)
  expect.equal(shell.try(start .. " render good.lua -o a.png").status, 0)
end)

expect.test("a GIF needs few file descriptors", function()
  shell.script(
    "film.lua",
    PAGE
      .. 'canvas:animate({ seconds = 0.2, fps = 25 }, function(frame) frame:fill(canvas.page, "red") end)'
  )
  shell.run("ulimit -n 64; " .. shell.binary .. " render film.lua -o a.gif")
  expect.holds(shell.read "a.gif", "GIF89a")
end)

expect.test("time spent suspended does not count toward --timeout", function()
  shell.script("slow.lua", PAGE .. 'print "started"; for _ = 1, 3e7 do end')
  -- In a session of its own, so that the signals reach its workers and nothing else.
  shell.run(
    ([[setsid %s info slow.lua --timeout 3 >said 2>&1 & job=$!
    until [ -s said ]; do sleep 0.01; done
    env kill -STOP -- -$job; sleep 3.5; env kill -CONT -- -$job; wait $job]]):format(
      shell.binary
    )
  )
end)

expect.test("an output that is a dangling link is followed", function()
  shell.run "mkdir far; ln -s far/real.png link.png"
  shell.craze "render good.lua -o link.png"
  shell.run "test -L link.png && pngcheck -q far/real.png"
end)

expect.test("a read-only output is refused, as by cp", function()
  shell.write("kept.png", "precious")
  shell.run "chmod 444 kept.png; cp kept.png copy; chmod 444 copy"
  local may_write = shell.try("cp good.lua copy").status == 0
  local result = shell.try(shell.binary .. " render good.lua -o kept.png")
  expect.equal(result.status == 0, may_write)
  expect.equal(shell.read "kept.png" ~= "precious", may_write)
end)
