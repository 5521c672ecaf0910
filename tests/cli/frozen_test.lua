-- The two promises of docs/recipes.md. With CRAZE_FREEZE set, what is new is added to tests/frozen/.
local expect = require "scripts.expect"
local may_differ = require "cli.geos"
local shell = require "cli.shell"

local frozen = shell.root .. "/tests/frozen/"

local function as_set(lines)
  local set = {}
  for _, line in ipairs(lines) do
    set[line] = true
  end
  return set
end

local function expect_pinned(name, lines)
  local pinned = shell.lines("cat " .. shell.quote(frozen .. name))
  local now, known = as_set(lines), as_set(pinned)
  for _, line in ipairs(pinned) do
    assert(
      now[line] or may_differ(line:match "%S+"),
      "this was released, and no longer holds: " .. line
    )
  end
  for _, line in ipairs(lines) do
    if not known[line] then
      assert(
        os.getenv "CRAZE_FREEZE",
        "this is new; pin it with CRAZE_FREEZE=1 make test ONLY=frozen: " .. line
      )
      known[line] = true
      assert(io.open(frozen .. name, "a")):write(line, "\n"):close()
    end
  end
end

expect.test("every released function, option, choice, command and flag is still there", function()
  local lines, owner = {}, nil
  for line in shell.craze("doc all").out:gmatch "[^\n]+" do
    local heading, arguments = line:match "^###? `?([%w_.:]+)%(?([^)]*)"
    local name, kind = line:match "^%- `([^`?]+)%??` %(`(.-)`%)"
    owner = heading or owner
    lines[#lines + 1] = heading
    local position = 0
    for argument in (line:find "^###" and arguments or ""):gmatch "[%w_]+" do
      position = position + 1
      lines[#lines + 1] = ("%s %d:%s"):format(owner, position, argument)
    end
    lines[#lines + 1] = name and owner .. " " .. name
    for choice in (kind or ""):gmatch '"[%w_-]+"' do
      lines[#lines + 1] = owner .. " " .. name .. " " .. choice
    end
  end
  for command in shell.craze("--help").out:gmatch "\n  craze (%a+)" do
    lines[#lines + 1] = "craze " .. command
    for flag in shell.craze(command .. " --help").out:gmatch "\n  (%-%S+)" do
      lines[#lines + 1] = "craze " .. command .. " " .. flag
    end
  end
  shell.script(
    "palettes.lua",
    'for _, name in ipairs(craze.palettes()) do local p = craze.palette(name); local hex = { p.paper.hex, p.ink.hex, p.accent.hex }; for _, c in ipairs(p) do hex[#hex + 1] = c.hex end; print("palette " .. name .. " " .. table.concat(hex)) end'
  )
  for line in shell.craze("info palettes.lua").out:gmatch "palette %S+ #%S+" do
    lines[#lines + 1] = line
  end
  expect_pinned("surface.txt", lines)
end)

expect.test("every named algorithm draws what it drew when it was released", function()
  local catalogue, lines = shell.quote(frozen .. "catalogue.lua"), {}
  for _, name in ipairs(shell.info(catalogue).controls[1].choices) do
    local digest = shell.info(catalogue .. " --seed 7 --set case=" .. name).digest
    if not may_differ(name) then lines[#lines + 1] = name .. " " .. digest end
  end
  expect_pinned("digests.txt", lines)
end)

for _, name in ipairs(shell.lines("ls " .. shell.quote(frozen .. "pictures"))) do
  expect.test("the released picture " .. name .. " opens, and renders the same artwork", function()
    local path = shell.quote(frozen .. "pictures/" .. name)
    expect.equal(shell.craze("render " .. path .. " --pixels 60 -o again.svg").err, "")
    local old, new = shell.info(path), shell.info "again.svg"
    expect.equal(#old.digest, 32)
    expect.equal(new.digest, old.digest)
    expect.equal(new.seed, old.seed)
  end)
end
