-- The first release's gallery. Each NAME.png is that release's render at 640 px, reduced four times.
local expect = require "scripts.expect"
local may_differ = require "cli.geos"
local shell = require "cli.shell"

local frozen = shell.root .. "/tests/frozen/"

local function mean_difference(a, b)
  local sum = 0
  for at = 0, a.width * a.height * 3 - 1 do
    sum = sum + math.abs(a.data:byte(a.start + at) - b.data:byte(b.start + at))
  end
  return sum / (a.width * a.height * 3)
end

for line in io.lines(frozen .. "posters.txt") do
  local name, digest = line:match "(%S+) (%S+)"
  expect.test("the released poster " .. name .. " keeps its digest and its pixels", function()
    local stem = frozen .. "posters/" .. name
    shell.craze("render " .. shell.quote(stem .. ".lua") .. " --pixels 640 -o now.png")
    if not may_differ(name) then expect.equal(shell.info("now.png").digest, digest) end
    local now = shell.decode "pngtopam now.png | pamscale -linear -reduce 4"
    local released = shell.picture(stem .. ".png")
    local worst, where = shell.difference(now, released, 2)
    assert(worst <= 6, ("it is %.1f levels off at %s"):format(worst, where))
    expect.near(mean_difference(now, released), 0, 0.5)
  end)
end
