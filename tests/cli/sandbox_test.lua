local expect = require "scripts.expect"
local shell = require "cli.shell"

local function run(body, flags, status)
  shell.script("art/main.lua", 'craze.canvas { size = "A6" }; ' .. body)
  return shell.craze("render art/main.lua -o out.svg " .. (flags or ""), status)
end

shell.write("art/near.lua", 'print "loaded"; return { word = "near" }')
shell.write("art/lib/deep.lua", 'return "deep"')
shell.write("art-private/secret.lua", 'print "leaked"; return "secret"')
shell.write("outside.lua", 'print "leaked"')
shell.run [[ln -s ../art-private/secret.lua art/link.lua && ln -s ../art-private art/door &&
  ln -s lib/deep.lua art/alias.lua && ln -s art shortcut]]

expect.test("require finds modules in the script's folder, once each", function()
  local body = 'print(require("near").word, require "near" == require "near", (require "lib.deep"))'
  expect.equal(run(body).out, "loaded\nnear\ttrue\tdeep\n")
end)

expect.test("links that stay inside the folder work", function()
  expect.equal(run('print((require "alias"))').out, "deep\n")
  expect.equal(shell.craze("render shortcut/main.lua -o out.svg").out, "deep\n")
end)

for _, case in ipairs {
  { "the working folder", "outside" },
  { "the parent folder", "../outside" },
  { "a folder whose name begins the same", "../art-private/secret" },
  { "an absolute path", shell.scratch .. "/outside" },
  { "a link to a file", "link" },
  { "a link to a folder", "door.secret" },
} do
  expect.test("require cannot leave through " .. case[1], function()
    local result = run(("require %q"):format(case[2]), "", 1)
    expect.equal(result.out, "")
    expect.holds(result.err, "main.lua:1:")
  end)
end

expect.test("--allow opens one more folder, and no other", function()
  expect.holds(run('require "link"', "", 1).err, "--allow")
  expect.holds(run('print((require "link"))', "--allow art-private").out, "secret")
  expect.equal(run('require "../outside"', "--allow art-private", 1).out, "")
end)

expect.test("a font file outside the folder is refused", function()
  shell.run [[cp "$(fc-match -f '%{file}' 'DejaVu Sans')" art-private/face.ttf]]
  local body = 'print(#craze.text("ab", { font = "../art-private/face.ttf" }))'
  expect.holds(run(body, "", 1).err, "--allow")
  expect.equal(run(body, "--allow art-private").out, "2\n")
end)

expect.test("nothing reaches files, programs or the interpreter's insides", function()
  local result = run [[
    for _, path in ipairs { "io", "os", "debug", "dofile", "loadfile", "package.loadlib",
      "string.dump", "('').dump", "coroutine.close", "require 'io'", "require 'os'",
      "require 'debug'", "require 'package'", "require 'dkjson'", "math.pi" }
    do
      local ok, value = pcall(load("return " .. path))
      if ok and value then print(path) end
    end]]
  expect.equal(result.out, "math.pi\n")
end)

expect.test("binary chunks do not load", function()
  local chunk = string.dump(load 'print "leaked"')
  shell.write("art/compiled.lua", chunk)
  expect.equal(run('require "compiled"', "", 1).out, "")
  expect.equal(shell.craze("info art/compiled.lua", 1).out, "")
  expect.equal(run(('assert(load(%q, "chunk", "b"))()'):format(chunk), "", 1).out, "")
end)
