-- Random scenes at a press: the process inks match the TIFF, and a plate matches the picture.
local expect = require "scripts.expect"
local separations = require "cli.separations"
local shell = require "cli.shell"

local PRESS = " --profile /usr/share/color/icc/ghostscript/default_cmyk.icc --black rich "
local GROUNDS = { "#c8a878", "transparent", "#801010", "#40608080", "white" }

shell.run("cp " .. shell.quote(shell.root .. "/tests/cli/scene.lua") .. " .")
shell.script(
  "swatch.lua",
  [[local canvas = craze.canvas { size = "64x64px" }
  canvas:fill(craze.circle(canvas.center, 30), craze.ramp { "teal", "#f008" }(craze.noise {}))]]
)
shell.craze "render swatch.lua --seed 1 -o swatch.png"

-- Two pictures that differ only in the ink's colour tell where it shows. Edges are left out.
local function check_plate(plate, white, black, name)
  local function shows(x, y) return white:rgb(x, y) - black:rgb(x, y) > 20 end
  local inked = 0
  for y = 3, white.height - 4, 3 do
    for x = 3, white.width - 4, 3 do
      local count = 0
      for i = 0, 24 do
        count = count + (shows(x + i % 5 - 2, y + i // 5 - 2) and 1 or 0)
      end
      if count % 25 == 0 then
        expect.near(
          plate:rgb(x, y),
          count == 0 and 255 or 0,
          40,
          ("%s at %d,%d"):format(name, x, y)
        )
      end
      inked = inked + count // 25
    end
  end
  expect.above(inked, 20, "places with ink")
end

for seed = 1, expect.seeds(5, 200) do
  expect.test(("scene %d goes to the press as it looks"):format(seed), function()
    local render = ("render scene.lua --seed %d --set 'ground=%s' --paper %s "):format(
      seed,
      GROUNDS[seed % #GROUNDS + 1],
      seed % 2 == 0 and "4x4in" or "4x3in"
    )
    local inked = render .. "--dpi 100 --set ink=" .. (seed % 3 == 0 and "black" or "white")
    shell.craze(inked .. PRESS .. "-o a.pdf")
    shell.craze(inked .. " --plates -o 'plate-{layer}.png'")
    shell.craze(render .. "--dpi 100 --set ink=white -o white.png")
    shell.craze(render .. "--dpi 100 --set ink=black -o black.png")
    local plates = separations.of_pdf "a"
    local white, black = shell.picture "white.png", shell.picture "black.png"
    check_plate(plates.ink, white, black, "the spot plate")
    check_plate(shell.picture "plate-ink.png", white, black, "the --plates file")
    -- A TIFF has no spot inks, so it is drawn with a clear one.
    shell.craze(render .. "--dpi 400 --set ink=transparent" .. PRESS .. "-o a.tif")
    for position, ink in ipairs { "Cyan", "Magenta", "Yellow", "Black" } do
      local tiff = separations.of_tiff("a.tif", position, 4 * white.width, 4 * white.height)
      local gap, where = shell.difference(plates[ink], tiff, 20)
      expect.near(gap, 0, 9, ink .. " at " .. where)
    end
  end)
end

for _, blend in ipairs { "add", "screen", "multiply", "difference", "hue" } do
  expect.test(blend .. " on a clear page is the same disc in a PDF and a TIFF", function()
    shell.script(
      "disc.lua",
      ([[local canvas = craze.canvas { size = "1x1in" }
      canvas:layer({ blend = "%s" }):fill(craze.circle(canvas.center, 9), "#2060c0")]]):format(
        blend
      )
    )
    shell.craze("render disc.lua --dpi 400" .. PRESS .. "-o a.pdf -o a.tif")
    local cyan = separations.of_tiff("a.tif", 1, 400, 400):rgb(50, 50)
    expect.above(255 - cyan, 150)
    expect.near(separations.of_pdf("a").Cyan:rgb(50, 50), cyan, 4)
  end)
end
