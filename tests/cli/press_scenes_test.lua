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

-- Two pictures that differ only in the ink's colour tell where it shows: a list of { x, y, level }.
-- Edges are left out. That difference varies near one, even near a sliver thinner than a pixel.
local function levels_of_plate(white, black)
  local gaps, places, inked = {}, {}, 0
  for i = 0, white.width * white.height - 1 do
    local x, y = i % white.width, i // white.width
    gaps[i] = white:rgb(x, y) - black:rgb(x, y)
  end
  for y = 3, white.height - 4, 3 do
    for x = 3, white.width - 4, 3 do
      local gap, is_even = gaps[y * white.width + x], true
      for i = 0, 24 do
        local beside = gaps[(y + i // 5 - 2) * white.width + x + i % 5 - 2]
        is_even = is_even and math.abs(beside - gap) <= 2
      end
      if is_even then places[#places + 1] = { x, y, gap > 20 and 0 or 255 } end
      if is_even and gap > 20 then inked = inked + 1 end
    end
  end
  expect.above(inked, 20, "places with ink")
  return places
end

local function check_plate(plate, places, name)
  for _, place in ipairs(places) do
    local x, y, level = table.unpack(place)
    expect.near(plate:rgb(x, y), level, 40, ("%s at %d,%d"):format(name, x, y))
  end
end

for seed = 1, expect.seeds(5, 200) do
  expect.test(("scene %d goes to the press as it looks"):format(seed), function()
    local render = ("render scene.lua --seed %d --set 'ground=%s' --paper %s "):format(
      seed,
      GROUNDS[seed % #GROUNDS + 1],
      seed % 2 == 0 and "4x4in" or "4x3in"
    )
    local inked = render .. "--set ink=" .. (seed % 3 == 0 and "black" or "white")
    -- Inks do not average as colours do, so the PDF's images have the TIFF's resolution.
    shell.craze(inked .. " --dpi 400" .. PRESS .. "-o a.pdf")
    shell.craze(inked .. " --dpi 100 --plates -o 'plate-{layer}.png'")
    shell.craze(render .. "--dpi 100 --set ink=white -o white.png")
    shell.craze(render .. "--dpi 100 --set ink=black -o black.png")
    local plates = separations.of_pdf "a"
    local white = shell.picture "white.png"
    local places = levels_of_plate(white, shell.picture "black.png")
    check_plate(plates.ink, places, "the spot plate")
    check_plate(shell.picture "plate-ink.png", places, "the --plates file")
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
