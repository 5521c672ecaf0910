-- The released galleries. Each NAME.png is its release's own render, reduced to 160 px.
local expect = require "scripts.expect"
local may_differ = require "cli.geos"
local shell = require "cli.shell"

local frozen = shell.root .. "/tests/frozen/"

-- The release's small pictures of these are lighter than its prints, so they are held to the print.
local AT_PRINT_SIZE = { ["series/shatter"] = 44 }

local function mean_difference(a, b)
  local sum = 0
  for at = 0, a.width * a.height * 3 - 1 do
    sum = sum + math.abs(a.data:byte(a.start + at) - b.data:byte(b.start + at))
  end
  return sum / (a.width * a.height * 3)
end

for _, gallery in ipairs {
  { folder = "posters", seed = 1, reduction = 4 },
  { folder = "series", seed = 101, reduction = 8 },
} do
  for line in io.lines(frozen .. gallery.folder .. ".txt") do
    local name, digest = line:match "(%S+) (%S+)"
    local stem = gallery.folder .. "/" .. name
    expect.test(stem .. " keeps its released digest and pixels", function()
      local reduction = AT_PRINT_SIZE[stem] or gallery.reduction
      local script, pixels = shell.quote(frozen .. stem .. ".lua"), 160 * reduction
      shell.craze(
        ("render %s --seed %d --pixels %d -o now.png"):format(script, gallery.seed, pixels)
      )
      if not may_differ(gallery.folder == "series" and "series" or name) then
        expect.equal(shell.info("now.png").digest, digest)
      end
      local now = shell.decode("pngtopam now.png | pamscale -linear -reduce " .. reduction)
      local released = shell.picture(frozen .. stem .. ".png")
      local worst, where = shell.difference(now, released, 2)
      assert(worst <= 6, ("it is %.1f levels off at %s"):format(worst, where))
      expect.near(mean_difference(now, released), 0, 0.5)
    end)
  end
end
