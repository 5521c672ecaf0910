-- Random scenes must look the same in every format, at every size and through --crop.
local expect = require "scripts.expect"
local shell = require "cli.shell"

-- A patch is 4 mm across. Viewers place and smooth edges in their own ways, within this many levels.
local PATCH, LEVELS, CROP_LEVELS = 8, 14, 4

shell.run("cp " .. shell.quote(shell.root .. "/tests/cli/scene.lua") .. " .")
shell.script(
  "swatch.lua",
  [[
  local canvas = craze.canvas { size = "64x64px" }
  canvas:fill(craze.circle(canvas.center, 30), craze.ramp { "teal", "gold", "#f008" }(craze.noise {}))]]
)
shell.craze "render swatch.lua --seed 1 -o swatch.png"

local function reduced(command, factor)
  return shell.decode(("%s | pamscale -linear -reduce %d | ppmtoppm"):format(command, factor))
end

-- Viewers round clips and images to whole pixels, so they draw large. A fault that only the first of
-- a pair shows is that viewer's own.
local VIEWERS = {
  pdf = {
    function() return reduced("pdftocairo -png -singlefile -scale-to 600 a.pdf - | pngtopam", 3) end,
    function() return reduced("mutool draw -q -F ppm -w 1200 -h 1200 -o - a.pdf", 6) end,
  },
  svg = {
    function() return reduced("rsvg-convert -w 600 -h 600 a.svg | pngtopam", 3) end,
    function() return reduced("pngtopam " .. shell.browse("a.svg", 600, 600), 3) end,
  },
}

for seed = tonumber(os.getenv "FIRST_SCENE") or 1, expect.seeds(6, 1000) do
  expect.test(("scene %d is the same everywhere"):format(seed), function()
    local render = "render scene.lua --seed " .. seed
    shell.craze(render .. " --pixels 200 -o small.png")
    shell.craze(render .. " --pixels 600 -o a.png -o a.pdf -o a.svg")
    shell.craze(render .. " --dpi 50.8 --crop 20,32,48,40 -o part.png")
    shell.craze(render .. " --pixels 200 -o first.tif -o second.png -o first.pdf -o second.svg")
    shell.craze(render .. " --pixels 200 -o small.svg")
    expect.equal(
      shell.same("second.png", "small.png"),
      true,
      "reused tiles are those of a fresh PNG"
    )
    expect.equal(
      shell.same("second.svg", "small.svg"),
      true,
      "reused tiles are those of a fresh SVG"
    )
    local ours = shell.picture "small.png"
    local gap, where = shell.difference(ours, reduced("pngtopam a.png", 3), PATCH)
    expect.near(gap, 0, LEVELS, "three times the size, at " .. where)
    local part = shell.decode "pngtopam small.png | pamcut 40 64 96 80 | ppmtoppm"
    gap, where = shell.difference(part, shell.picture "part.png", PATCH)
    expect.near(gap, 0, CROP_LEVELS, "the crop, at " .. where)
    for format, viewers in pairs(VIEWERS) do
      gap, where = shell.difference(ours, viewers[1](), PATCH)
      if gap > LEVELS then
        print(("# scene %d: a second viewer judges the %s"):format(seed, format))
        gap, where = shell.difference(ours, viewers[2](), PATCH)
      end
      expect.near(gap, 0, LEVELS, ("the %s, at %s"):format(format, where))
    end
  end)
end
