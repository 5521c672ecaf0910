local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script("art.lua", shell.MEDLEY)
shell.script(
  "slow.lua",
  [[
  local canvas = craze.canvas { size = "A2" }
  local field = craze.fractal.mandelbrot { frame = canvas.page, center = { -0.75, 0.02 },
    span = 0.05, iterations = 100000 }
  canvas:fill(canvas.page, craze.ramp { "red", "blue" }(field))]]
)

-- Runs `attempt(name)` over an earlier file, which must be all that the folder holds afterwards.
local function expect_untouched(format, attempt)
  shell.run "rm -rf out"
  local name = shell.write("out/art." .. format, "earlier")
  attempt(name)
  expect.equal(shell.list "out", "art." .. format)
  expect.equal(shell.read(name) == "earlier", true)
end

for _, format in ipairs(shell.FORMATS) do
  expect.test("a full disk is reported for " .. format, function()
    shell.run("ln -s /dev/full full." .. format)
    local message = shell.craze("render art.lua --dpi 50 -o full." .. format, 1).err
    expect.holds(message, "full." .. format)
    expect.holds(message:lower(), "space")
  end)

  expect.test("a write that fails midway leaves the earlier " .. format .. " whole", function()
    expect_untouched(format, function(name)
      local result =
        shell.try("ulimit -f 16; " .. shell.binary .. " render art.lua --dpi 100 -o " .. name)
      expect.equal(result.status, 1, result.err)
      expect.holds(result.err, name)
    end)
  end)
end

expect.test("a script's failure leaves the earlier file whole", function()
  shell.script("bad.lua", 'craze.canvas { size = "A6" }; error "late"')
  expect_untouched("png", function(name) shell.craze("render bad.lua -o " .. name, 1) end)
end)

-- As a terminal does, `timeout` signals the whole process group, unless given --foreground.
for _, case in ipairs {
  { "Ctrl-C", "png", "-s INT" },
  { "Ctrl-C", "pdf", "-s INT" },
  { "SIGINT to the parent alone", "svg", "-s INT --foreground" },
  { "SIGTERM", "png", "-s TERM" },
} do
  expect.test(("%s leaves the earlier %s whole"):format(case[1], case[2]), function()
    expect_untouched(case[2], function(name)
      local command = "timeout --preserve-status -k 20 %s 0.7 %s render slow.lua --jobs 1 -o %s"
      local result = shell.try(command:format(case[3], shell.binary, name))
      expect.equal(result.status, case[1] == "SIGTERM" and 143 or 130, result.err)
    end)
  end)
end

expect.test("a missing folder is created, and a finished file replaces an earlier one", function()
  shell.craze "render art.lua --dpi 20 -o 'new/sub folder/a.png'"
  shell.craze "render art.lua --dpi 20 --seed 2 -o 'new/sub folder/a.png'"
  expect.equal(shell.list "'new/sub folder'", "a.png")
  expect.equal(shell.info("'new/sub folder/a.png'").seed, 2)
end)

expect.test("a new file's permissions follow the umask", function()
  shell.run("umask 027; " .. shell.binary .. " render art.lua --dpi 20 -o mode.png")
  expect.equal(shell.run "stat -c %a mode.png", "640\n")
end)

expect.test("a path that cannot be written is named", function()
  shell.run "mkdir folder.png"
  expect.holds(shell.craze("render art.lua --dpi 20 -o folder.png", 1).err, "folder.png")
  expect.holds(shell.craze("render art.lua --dpi 20 -o art.lua/a.png", 1).err, "art.lua")
end)

expect.test("one output's failure leaves the others' earlier files whole", function()
  expect_untouched(
    "svg",
    function(name) shell.craze("render art.lua --dpi 20 -o " .. name .. " -o full.png", 1) end
  )
end)

expect.test(
  "a report that cannot be written is a failure",
  function() expect.holds(shell.craze("info --json art.lua >/dev/full", 1).err:lower(), "space") end
)
