local expect = require "scripts.expect"
local json = require "dkjson"
local shell = require "cli.shell"

local PROFILES, PT = "/usr/share/color/icc/ghostscript/", 72 / 25.4
local CMYK = PROFILES .. "default_cmyk.icc"

-- At 127 dpi a millimetre is 5 pixels.
shell.script(
  "poster.lua",
  [[
  local canvas = craze.canvas { size = { 80, 60 }, margin = 6, bleed = craze.param("bleed", 3),
    background = not craze.param("clear", false) and "#f4d0a0" or nil }
  canvas:fill(craze.rect(-20, 20, 120, 10), "#0000ff")
  local maze = craze.maze { within = canvas.inner, cell = 6 }
  canvas:fill(maze.cells, craze.ramp { "navy", "lime" }(maze.cells.depth), { opacity = 0.6 })
  canvas:stroke(maze.walls, "#402010", { width = 1 })
  local disc = craze.circle(canvas.center, 14)
  local field = craze.fractal.mandelbrot { frame = disc, iterations = 30 }
  canvas:fill(disc, craze.ramp { "#102040", "#f08030", "white" }(field))]]
)
local function render(flags) return shell.craze("render poster.lua --dpi 127 " .. flags) end
render "-o art.png -o art.pdf -o art.tif"
render "--marks --seed 42 -o marks.png -o marks.pdf"
render("-o cmyk.tif --profile " .. CMYK)

local function cut(name, left, top, width, height)
  return shell.decode(("pngtopam %s | pamcut %d %d %d %d"):format(name, left, top, width, height))
end

local function expect_alike(a, b, side, tolerance)
  local gap, where = shell.difference(a, b, side)
  expect.near(gap, 0, tolerance, where)
end

-- In millimetres.
local function box(name, kind)
  local sides = {}
  for number in shell.run("pdfinfo -box " .. name):match(kind .. ":([^\n]+)"):gmatch "%S+" do
    sides[#sides + 1] = number / PT
  end
  return sides
end

local function expect_box(name, kind, wanted)
  for i, side in ipairs(box(name, kind)) do
    expect.near(side, wanted[i], 0.01, kind)
  end
end

-- The samples as they are stored, in hexadecimal.
local function samples(name)
  shell.run("tiffcp -c none -r 100000 " .. name .. " plain.tif")
  return (shell.run("tiffinfo -d plain.tif"):match("Strip 0:(.*)"):gsub("%s", ""))
end

expect.test("bleed extends the picture and does not move the composition", function()
  render "--set bleed=0 -o trim.png"
  local bled = shell.picture "art.png"
  expect.equal(bled.width .. "x" .. bled.height, "430x330")
  expect_alike(cut("art.png", 15, 15, 400, 300), shell.picture "trim.png", 1, 2)
  expect.equal(bled:hex(0, 0) .. bled:hex(429, 329), "#f4d0a0#f4d0a0")
  expect.equal(bled:hex(0, 140) .. bled:hex(429, 140), "#0000ff#0000ff")
end)

expect.test("a PDF has its trim and bleed boxes, with and without marks", function()
  expect_box("art.pdf", "MediaBox", { 0, 0, 86, 66 })
  expect_box("art.pdf", "BleedBox", { 0, 0, 86, 66 })
  expect_box("art.pdf", "TrimBox", { 3, 3, 83, 63 })
  local slug = (box("marks.pdf", "MediaBox")[3] - 86) / 2
  assert(slug >= 4, slug)
  expect_box("marks.pdf", "MediaBox", { 0, 0, 86 + 2 * slug, 66 + 2 * slug })
  expect_box("marks.pdf", "BleedBox", { slug, slug, 86 + slug, 66 + slug })
  expect_box("marks.pdf", "TrimBox", { 3 + slug, 3 + slug, 83 + slug, 63 + slug })
end)

expect.test("crop marks lie outside the bleed, in line with the trim", function()
  render "--seed 42 -o unmarked.png"
  local marked = shell.picture "marks.png"
  local slug = (marked.width - 430) // 2
  expect_alike(cut("marks.png", slug, slug, 430, 330), shell.picture "unmarked.png", 1, 2)
  local function inked(count, level)
    local places = {}
    for i = 0, count - 1 do
      if level(i) < 245 then places[#places + 1] = i - slug - 15 end
    end
    return table.concat(places, " ")
  end
  for _, y in ipairs { 8, marked.height - 8 } do
    expect.equal(inked(marked.width, function(x) return marked:rgb(x, y) end), "-1 0 399 400")
  end
  for _, x in ipairs { 8, marked.width - 8 } do
    expect.equal(inked(marked.height, function(y) return marked:rgb(x, y) end), "-1 0 299 300")
  end
end)

expect.test("the line under the marks changes with the seed and the title", function()
  shell.write("other.lua", shell.read "poster.lua")
  shell.craze "render other.lua --dpi 127 --marks --seed 42 -o title.png"
  render "--marks --seed 17 -o seed.png"
  local size = shell.picture "marks.png"
  local slug = (size.width - 430) // 2
  local function foot(name) return cut(name, 0, size.height - slug, size.width, slug) end
  assert(shell.difference(foot "marks.png", foot "seed.png", 1) > 100)
  assert(shell.difference(foot "marks.png", foot "title.png", 1) > 100)
end)

expect.test("a PDF is sound, and has a title and an sRGB output intent", function()
  for _, name in ipairs { "art.pdf", "marks.pdf" } do
    shell.run("qpdf --check " .. name)
    expect.equal(shell.run("pdfinfo " .. name):match "Title:%s*([^\n]*)", "poster")
    local intent = name .. " Root/OutputIntents/1"
    expect.holds(shell.run("mutool show " .. intent), "sRGB")
    local profile = shell.run("mutool show -b " .. intent .. "/DestOutputProfile")
    expect.equal(profile:sub(17, 20) .. profile:sub(37, 40), "RGB acsp")
  end
end)

expect.test("a banner over 14,400 pt has its true size", function()
  shell.script(
    "banner.lua",
    [[local canvas = craze.canvas { size = { 6056, 462 }, bleed = 20, background = "white" }
    canvas:fill(craze.rect(5000, 100, 900, 200), "red")]]
  )
  shell.craze "render banner.lua --dpi 2 -o banner.pdf -o banner.png"
  shell.run "qpdf --check banner.pdf"
  local page = json.decode(shell.run "qpdf --json banner.pdf").pages[1].object
  page = json.decode(shell.run "qpdf --json banner.pdf").qpdf[2]["obj:" .. page].value
  assert(page["/MediaBox"][3] <= 14400)
  for kind, wanted in pairs { MediaBox = { 0, 0, 6096, 502 }, TrimBox = { 20, 20, 6076, 482 } } do
    for i = 1, 4 do
      expect.near(page["/" .. kind][i] * page["/UserUnit"] / PT, wanted[i], 0.02, kind)
    end
  end
  local drawn = shell.decode "mutool draw -r 2 -F ppm -o - banner.pdf"
  expect.near(drawn.width, 480, 1)
  expect.equal(
    drawn:hex(390, 17) .. drawn:hex(400, 17) .. drawn:hex(464, 17),
    "#ffffff#ff0000#ff0000"
  )
end)

for _, viewer in ipairs {
  { "poppler", "pdftoppm -r 508 @.pdf" },
  { "MuPDF", "mutool draw -r 508 -F ppm -o - @.pdf" },
} do
  expect.test(viewer[1] .. " draws the page as the PNG does, with and without marks", function()
    for _, stem in ipairs { "art", "marks" } do
      local ours = shell.picture(stem .. ".png")
      local shrink = (" | pamcut -pad 0 0 %d %d | pamscale -linear 0.25"):format(
        4 * ours.width,
        4 * ours.height
      )
      expect_alike(ours, shell.decode(viewer[2]:gsub("@", stem) .. shrink), 10, 20)
    end
  end)
end

expect.test("an RGB TIFF has the PNG's pixels and resolution", function()
  expect_alike(shell.decode "tifftopnm art.tif", shell.picture "art.png", 1, 0)
  expect.holds(shell.run "tiffinfo art.tif", "Resolution: 127, 127 pixels/inch")
end)

expect.test("a TIFF with alpha has the PNG's pixels", function()
  render "--set clear=true -o clear.png -o clear.tif"
  expect.holds(shell.run "tiffinfo clear.tif", "<assoc-alpha>")
  local on_black = shell.decode "pngtopam -mix -background=rgb:00/00/00 clear.png"
  expect_alike(shell.decode "tifftopnm -byrow -alphaout=alpha.pgm clear.tif", on_black, 1, 1)
  local alpha = shell.decode "ppmtoppm <alpha.pgm"
  expect_alike(alpha, shell.decode "pngtopam -alpha clear.png | ppmtoppm", 1, 0)
  expect.equal(alpha:hex(0, 0) .. alpha:hex(0, 140), "#000000#ffffff")
end)

expect.test("a CMYK TIFF has the inks that tificc gives, and embeds the profile", function()
  shell.run("tificc -o" .. CMYK .. " art.tif wanted.tif")
  local inks = samples "cmyk.tif"
  expect.equal(#inks, 430 * 330 * 4 * 2)
  assert(inks == samples "wanted.tif", "the inks differ")
  local tags = shell.run "tiffinfo cmyk.tif"
  expect.holds(tags, "Photometric Interpretation: separated")
  expect.holds(tags, "Resolution: 127, 127 pixels/inch")
  shell.run "tificc -sembedded.icc cmyk.tif back.tif"
  assert(shell.same("embedded.icc", CMYK))
end)

expect.test("what is transparent takes no ink", function()
  render("--set clear=true -o inkless.tif --profile " .. CMYK)
  expect.equal(samples("inkless.tif"):sub(1, 8), "00000000")
end)

expect.test("a CMYK TIFF's recipe renders again", function()
  render("--seed 9 --set bleed=5 -o first.tif --profile " .. CMYK)
  shell.craze("render first.tif --dpi 127 -o again.tif --profile " .. CMYK)
  assert(shell.same("first.tif", "again.tif"))
end)

expect.test("the bytes are the same for any --jobs, and a second later", function()
  for _, jobs in ipairs { 1, 3 } do
    if jobs > 1 then shell.run "sleep 1" end
    local start = ("render poster.lua --dpi 200 --marks --jobs %d "):format(jobs)
    shell.craze(start .. ("-o %d/a.pdf -o %d/a.tif"):format(jobs, jobs))
    shell.craze(
      start .. ("-o %d/b.tif --profile %s -o %d/b.png --proof %s"):format(jobs, CMYK, jobs, CMYK)
    )
  end
  for _, name in ipairs { "a.pdf", "a.tif", "b.tif", "b.png" } do
    assert(shell.same("1/" .. name, "3/" .. name), name)
  end
end)

expect.test("a full disk is an error, and leaves no part of a TIFF", function()
  shell.run "ln -s /dev/full full.tif; mkdir small"
  for _, flags in ipairs { "", "--profile " .. CMYK } do
    local start = "render poster.lua --dpi 127 " .. flags
    expect.holds(shell.craze(start .. " -o full.tif", 1).err, "full.tif")
    local result = shell.try("ulimit -f 16; " .. shell.binary .. " " .. start .. " -o small/a.tif")
    expect.equal(result.status, 1)
    expect.holds(result.err, "small/a.tif")
    expect.equal(shell.list "small", "")
  end
end)

expect.test("a proof agrees with a round trip through tificc, and dulls pure blue", function()
  render("-o proof.png --proof " .. CMYK)
  shell.run("tificc -c0 -w16 -o" .. CMYK .. " art.tif inks.tif")
  shell.run("tificc -c0 -t1 -i" .. CMYK .. " inks.tif printed.tif")
  local proof = shell.picture "proof.png"
  expect_alike(proof, shell.decode "tifftopnm printed.tif", 5, 6)
  local _, green, blue = proof:rgb(0, 140)
  assert(green > 40 and blue < 200, proof:hex(0, 140))
end)

shell.script("loud.lua", 'print "it ran"; craze.canvas { size = "A3" }:layer { name = "a" }')
shell.write("short.icc", shell.read(CMYK):sub(1, 2000))
for _, case in ipairs {
  { "an RGB profile", "-o no/a.tif --profile " .. PROFILES .. "srgb.icc", "not a CMYK profile" },
  { "a grey proof", "-o no/a.png --proof " .. PROFILES .. "sgray.icc", "not a CMYK profile" },
  { "a file that is no profile", "-o no/a.tif --profile loud.lua", "not an ICC profile" },
  { "a profile cut short", "-o no/a.tif --profile short.icc", "short.icc" },
  { "a missing profile", "-o no/a.tif --profile absent.icc", "absent.icc" },
  { "CMYK in a PNG", "-o no/a.png --profile " .. CMYK, "TIFF" },
  { "CMYK in an SVG", "-o no/a.svg --profile " .. CMYK, "TIFF" },
  { "a proof in an SVG", "-o no/a.svg --proof " .. CMYK, "PNG" },
  { "tiles in a PNG", "-o no/a.png --tile A4", "PDF" },
  { "a plot in a PDF", "-o no/a.pdf --plot", "SVG" },
  { "marks on a film", "-o no/a.mp4 --marks", "still" },
  { "plates in one file", "-o no/a.png --plates", "{layer}" },
  { "a book in a PNG", "-o no/a.png --seed 1..3", "{seed}" },
  { "a tile smaller than its overlap", "-o no/a.pdf --tile A6 --overlap 120", "overlap" },
  { "a tile that its margins fill", "-o no/a.pdf --tile 3x3cm", "overlap" },
  { "an unknown paper", "-o no/a.pdf --tile A44", "A44" },
} do
  expect.test(case[1] .. " is refused before the script runs", function()
    local result = shell.craze("render loud.lua " .. case[2], 2)
    expect.holds(result.err, case[3])
    expect.equal(result.out .. shell.list "no", "")
  end)
end
