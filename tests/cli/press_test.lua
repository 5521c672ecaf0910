-- CMYK PDFs as Ghostscript separates them, colour profiles in and out, and pens and films.
local expect = require "scripts.expect"
local separations = require "cli.separations"
local shell = require "cli.shell"

local ICC = "/usr/share/color/icc/ghostscript/"
local PRESS = " --profile " .. ICC .. "default_cmyk.icc "
local INKS = { "Cyan", "Magenta", "Yellow", "Black" }
local separate = separations.of_pdf
local PAGE = 'local canvas = craze.canvas { size = { 101.6, 50.8 }, background = "white" }\n'

shell.script("flat.lua", PAGE .. [[
canvas:fill(craze.rect(5, 5, 20, 20), "black")
canvas:fill(craze.rect(30, 5, 20, 20), "#808080")
canvas:fill(craze.rect(55, 5, 20, 20), craze.gradient { colors = { "#0a6e6e", "gold" }, from = { 55, 0 }, to = { 75, 0 } })
canvas:stroke(craze.path "M5 35H95", "black", { width = 0.2 })
canvas:fill(craze.text("small black type", { size = 2.5, at = { 5, 45 } }), "black")]])
shell.script("mixed.lua", PAGE .. [[
canvas:fill(craze.rect(4, 4, 60, 30), craze.ramp { "navy", "tomato" }(craze.noise { scale = 40 }))
canvas:fill(craze.circle({ 60, 25 }, 15), "#e9c46a", { opacity = 0.5 })
canvas:layer({ blend = "multiply", rotate = 20, clip = craze.circle({ 70, 20 }, 12) }):fill(canvas.page, "cyan")
canvas:layer({ shadow = { offset = { 1, 1 }, blur = 1 } }):fill(craze.rect(84, 8, 8, 8), "red")
canvas:fill(craze.text("Type", { size = 9, at = { 8, 47 } }), "black")
if craze.param("foil", false) then
  canvas:layer({ name = "gold foil", spot = true }):fill(craze.rect(10, 10, 10, 10), "goldenrod")
  local varnish = canvas:layer { name = "varnish", spot = true, clip = craze.rect(30, 10, 20, 10) }
  varnish:fill(canvas.page, "black")
  varnish:fill(craze.rect(40, 0, 20, 50), "white", { opacity = 0.5 })
end]])

for _, stem in ipairs { "flat", "mixed" } do
  for _, flags in ipairs { "--black pure", "--black rich --intent relative" } do
    expect.test(("a %s PDF separates as the TIFF does, with %s"):format(stem, flags), function()
      shell.craze(("render %s.lua --dpi 100 %s %s -o a.pdf"):format(stem, PRESS, flags))
      -- Inks are no linear function of colour, so edges compare only where pixels are small.
      shell.craze(("render %s.lua --dpi 400 %s %s -o a.tif"):format(stem, PRESS, flags))
      local plates = separate "a"
      for position, ink in ipairs(INKS) do
        local gap, where =
          shell.difference(plates[ink], separations.of_tiff("a.tif", position, 1600, 800), 20)
        expect.near(gap, 0, 9, ink .. " at " .. where)
      end
    end)
  end
end

expect.test("black is on the black plate alone, and shapes stay shapes", function()
  shell.craze("render flat.lua -o a.pdf" .. PRESS)
  local plates = separate "a"
  for position, ink in ipairs(INKS) do
    expect.equal(plates[ink]:levels(0, 120, 400, 80) == 255, position < 4, ink)
    expect.equal(plates[ink]:rgb(50, 50), position < 4 and 255 or 0, ink)
  end
  expect.equal(#shell.lines "pdfimages -list a.pdf", 2)
end)

expect.test("a spot layer has a plate of its own, and overprints", function()
  shell.craze("render mixed.lua --dpi 100 -o a.pdf" .. PRESS)
  shell.craze("render mixed.lua --dpi 100 --set foil=true -o b.pdf" .. PRESS)
  local plain, foiled = separate "a", separate "b"
  for _, ink in ipairs(INKS) do
    expect.near(shell.difference(plain[ink], foiled[ink], 10), 0, 2, ink)
  end
  expect.equal(foiled["gold foil"]:rgb(60, 60) .. " " .. foiled["gold foil"]:rgb(130, 60), "0 255")
  expect.equal(foiled.varnish:rgb(130, 60) .. " " .. foiled.varnish:rgb(60, 60), "0 255")
  expect.near(foiled.varnish:rgb(180, 60), 128, 3)
end)

expect.test("a CMYK PDF has only inks, and what PDF/X-4 asks for", function()
  for _, flags in ipairs { "--marks", "--tile A6", "--seed 1..2", "--paper A5" } do
    shell.craze("render mixed.lua --dpi 50 --set foil=true -o a.pdf " .. flags .. PRESS)
    expect.equal(
      shell.try(
        "qpdf --check a.pdf >/dev/null && mutool draw -q -o a.ppm a.pdf 1 && pdftoppm -r 20 a.pdf a"
      ).status,
      0
    )
    local text = shell.run "qpdf --qdf --object-streams=disable a.pdf -"
    assert(
      not text:find "DeviceRGB" and not text:find "%d [rR][gG]%s" and not text:find "ICCBased",
      flags
    )
    for _, part in ipairs {
      "%PDF-1.6",
      "/GTS_PDFX",
      "/DestOutputProfile",
      "/TrimBox",
      "/BleedBox",
      "/Trapped /False",
      "/ID [",
      "/Separation",
    } do
      expect.holds(text, part)
    end
  end
  shell.run "pdfinfo -meta a.pdf >a.xmp"
  expect.equal(shell.xpath("a.xmp", "string(//*[local-name()='GTS_PDFXVersion'])"), "PDF/X-4")
end)

expect.test("a check finds too much ink, and fine marks in several inks", function()
  local function kinds(flags)
    local out = shell.try(shell.binary .. " check flat.lua --json " .. PRESS .. flags).out
    local found = {}
    for kind, line in out:gmatch '"kind": "([a-z_]*ink[a-z_]*)",%s*"line": (%d+)' do
      found[#found + 1] = kind .. ":" .. line
    end
    return table.concat(found, " ")
  end
  expect.equal(kinds "", "several_inks:5 several_inks:6")
  expect.equal(kinds "--black pure", "")
  expect.holds(kinds "--ink-limit 260", "ink_limit:2")
end)

expect.test("an RGB PDF separates alike whatever a shop's default RGB is", function()
  shell.craze "render mixed.lua --dpi 50 -o a.pdf -o a.jpg"
  local function through(profile)
    return shell.decode(
      ("gs -q -sDEVICE=ppmraw -r50 -sDefaultRGBProfile=%s%s -sOutputICCProfile=%ssrgb.icc -o - a.pdf | ppmtoppm"):format(
        ICC,
        profile,
        ICC
      )
    )
  end
  expect.near(shell.difference(through "srgb.icc", through "a98.icc", 5), 0, 1)
  expect.holds(shell.read "a.jpg", "ICC_PROFILE")
end)

shell.script("sample.lua", 'print(craze.image(craze.param("f", "")):sample({ 4, 4 }).hex)')
local function sample(file)
  local said = shell.craze("info sample.lua --set f=" .. file)
  local r, g, b = said.out:match "#(..)(..)(..)"
  return { tonumber(r, 16), tonumber(g, 16), tonumber(b, 16) }, said.err
end

expect.test("an image's profile is honoured, in RGB, grey and CMYK", function()
  shell.run "ppmmake rgb:50/8c/64 8 8 | pnmtojpeg -quality 100 >plain.jpg; ppmmake rgb:80/80/80 8 8 >grey.ppm"
  for _, profile in ipairs { "a98", "rommrgb", "default_cmyk" } do
    shell.run(("jpgicc -t0 -q100 -e -o%s%s.icc plain.jpg %s.jpg"):format(ICC, profile, profile))
    for i, level in ipairs((sample(profile .. ".jpg"))) do
      expect.near(level, ({ 0x50, 0x8c, 0x64 })[i], 6, profile)
    end
  end
  shell.run "pnmtopng -gamma 1 grey.ppm >linear.png"
  expect.near(sample("linear.png")[1], 188, 1)
  shell.run(
    ("ppmtopgm grey.ppm | pnmtojpeg >g.jpg && jpgicc -t1 -e -i%sdefault_gray.icc -o%sps_gray.icc g.jpg grey.jpg"):format(
      ICC,
      ICC
    )
  )
  expect.near(sample("grey.jpg")[2], 128, 3)
  expect.above(math.abs(shell.decode("jpegtopnm grey.jpg | ppmtoppm"):rgb(4, 4) - 128), 20)
  shell.write("bad.jpg", (shell.read("a98.jpg"):gsub("acsp", "xxxx")))
  expect.holds(select(2, sample "bad.jpg"), "its colours are a guess")
end)

local function labels(name)
  local found = {}
  for label in shell.read(name):gmatch 'inkscape:label="([^"]*)"' do
    found[#found + 1] = label
  end
  return table.concat(found, "|")
end

expect.test("pens keep their labels, their numbers and their order", function()
  shell.script("pens.lua", PAGE .. [[
    for i, name in ipairs { "0.3mm black", "1 red", "%guides", "!3+s20 gold", "blue" } do
      canvas:layer({ name = name }):stroke(craze.circle({ 15 * i, 20 }, 5), "black")
    end]])
  shell.craze "render pens.lua --plot -o a.svg -o 'p/{layer}.svg'"
  expect.equal(labels "a.svg", "2 0.3mm black|1 red|%guides|!3+s20 gold|4 blue")
  expect.equal(labels "p/blue.svg", "4 blue")
  shell.script("dots.lua", PAGE .. [[
    canvas:stroke(craze.line { { 10, 10 }, { 10, 10 }, { 10, 10 } }, "black")
    canvas:stroke(craze.path "M30 10H30V10", "#e00")]])
  shell.craze "render dots.lua --plot --pens red,blue,black -o a.svg"
  expect.equal(labels "a.svg", "1 #ee0000|3 #000000")
  expect.holds(shell.craze("render dots.lua --plot --pens red -o a.svg").err, "so that is pen 2")
end)

expect.test("a GIF lasts as long as its animation, and an MP4 says that it is sRGB", function()
  shell.script(
    "film.lua",
    [[craze.canvas({ size = "16x16px" }):animate({ seconds = 1, fps = craze.param("fps", 1) },
    function(target, t) target:fill(craze.rect(0, 0, 16, 16), craze.rgb(t, 0, 0)) end)]]
  )
  for _, fps in ipairs { 3, 30, 60, 75 } do
    shell.craze("render film.lua -o a.gif -o a.mp4 --set fps=" .. fps)
    local total = 0
    for delay in shell.read("a.gif"):gmatch "\x21\xf9\4.(..)" do
      total = total + (("<I2"):unpack(delay) < 2 and 10 or ("<I2"):unpack(delay)) -- As browsers do.
    end
    expect.near(total, 100, 2, fps)
  end
  expect.holds(shell.run "ffprobe -v error -show_streams a.mp4", "color_transfer=iec61966-2-1")
end)
