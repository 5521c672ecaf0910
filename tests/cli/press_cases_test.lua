-- Spot names, crop marks on plates, the bleed on a smaller paper, and long lines and pens in plots.
local expect = require "scripts.expect"
local plotter = require "cli.plotter"
local shell = require "cli.shell"

local PRESS = " --profile /usr/share/color/icc/ghostscript/default_cmyk.icc "
local INKS = { "Cyan", "Magenta", "Yellow", "Black" }

shell.script(
  "spot.lua",
  [[local canvas = craze.canvas { size = { 60, 40 }, bleed = 3, background = "white" }
  canvas:layer({ name = craze.param("name", "foil"), spot = true }):fill(craze.circle({ 30, 20 }, 9), "gold")]]
)

local function render_spot(name, flags, status)
  return shell.craze(
    ("render spot.lua --set %s %s %s"):format(shell.quote("name=" .. name), PRESS, flags),
    status
  )
end

local function expect_spot_named(name, flags)
  render_spot(name, "-o a.pdf " .. flags)
  shell.run "qpdf --check a.pdf"
  local count = 0
  for written in shell.run("mutool show -g a.pdf grep"):gmatch "/Separation/([^/]+)/DeviceCMYK" do
    local read = written:gsub("#(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
    expect.equal(read, name)
    count = count + 1
  end
  assert(count > 0, "no separation")
end

expect.test("a separation has exactly its layer's name", function()
  for _, name in ipairs { "Pantone #871", "#", "a#zz ##23", "(é/金) <[{50%}]>\\", "all" } do
    expect_spot_named(name, "")
  end
  expect_spot_named("Pantone #871", "--seed 1..2")
  expect_spot_named("Pantone #871", "--tile A6")
end)

expect.test("PDF's own spot names are refused at their line", function()
  for _, name in ipairs { "All", "None" } do
    local said = render_spot(name, "-o refused.pdf", 1).err
    expect.holds(said, "spot.lua:2:")
    expect.holds(said, ('cannot be named "%s"'):format(name))
    assert(not shell.exists "refused.pdf")
  end
end)

expect.test("a spot with a process ink's name is said to share that plate", function()
  expect.holds(render_spot("Yellow", "-o a.pdf").err, "name of a process ink")
  expect.equal(render_spot("Spot Yellow", "-o a.pdf").err, "")
end)

expect.test("crop marks are on every plate of a PDF, and the artwork is not", function()
  render_spot("foil", "--marks -o a.pdf")
  shell.run "gs -q -sDEVICE=tiffsep -r254 -o sep.tif a.pdf"
  for _, ink in ipairs { "foil", table.unpack(INKS) } do
    local plate = shell.decode(("tifftopnm 'sep(%s).tif' | ppmtoppm"):format(ink))
    -- The trim's corner is 10 mm in.
    expect.equal(plate:levels(95, 20, 10, 10), 0, ink)
    expect.equal(plate:levels(20, 95, 10, 10), 0, ink)
    expect.equal(plate:rgb(400, 300), ink == "foil" and 0 or 255, ink)
  end
  assert(not shell.exists "sep(All).tif")
end)

expect.test("crop marks are in all four inks of a TIFF", function()
  render_spot("foil", "--marks --dpi 508 -o a.tif")
  shell.run "tiffcp -c none -r 9999 a.tif raw.tif"
  local at = 9 + (50 * 1600 + 200) * 4
  for i, ink in ipairs { shell.read("raw.tif"):byte(at, at + 3) } do
    assert(ink > 128, INKS[i] .. " is " .. ink)
  end
end)

shell.run "ppmmake '#3070c0' 40 30 | pamtopng >blue.png"
for name, body in pairs {
  ["a look"] = "craze.look.paper(canvas, sheet, { color = BLUE })",
  ["a fill in a clipped layer"] = "canvas:layer({ clip = sheet }):layer({}):fill(sheet, BLUE)",
  ["a fill in a turned layer"] = "canvas:layer({ rotate = 180 }):fill(sheet, BLUE)",
  ["a fill of two triangles"] = [[canvas:fill(craze.polygon { { -3, -3 }, { 403, -3 }, { -3, 303 } }, BLUE)
    canvas:fill(craze.polygon { { 403, 303 }, { 403, -4 }, { 380, -4 }, { -4, 280 }, { -4, 303 } }, BLUE)]],
  ["an image"] = 'canvas:fill(sheet, craze.image("blue.png", { frame = sheet, fit = "stretch" }))',
} do
  expect.test(name .. " that fills the sheet fills the bleed of a smaller paper", function()
    shell.script(
      "ground.lua",
      'local canvas = craze.canvas { size = { 400, 300 }, bleed = 3, background = "white" }\n'
        .. 'local sheet, BLUE = canvas.sheet, "#3070c0"\n'
        .. body
    )
    shell.craze "render ground.lua --paper 80x60mm --pixels 172 -o a.png"
    local picture, reddest = shell.picture "a.png", 0
    for i = 0, picture.width * picture.height - 1 do
      reddest = math.max(reddest, (picture:rgb(i % picture.width, i // picture.width)))
    end
    expect.near(reddest, 0x30, 40)
  end)
end

expect.test("what runs on into a wider bleed is the same within the trim", function()
  for seed = 1, 4 do
    shell.script(
      "shards.lua",
      [[local canvas = craze.canvas { size = { 400, 300 }, bleed = 3, background = "white" }
      local dice = craze.random()
      for _ = 1, 12 do
        local points = {}
        for i = 1, 6 do points[i] = { dice:float(-150, 550), dice:float(-150, 450) } end
        local shard = craze.polygon(points):intersect(canvas.sheet)
        canvas:fill(shard, craze.oklch(0.6, 0.1, dice:float(360)), { opacity = 0.5 })
      end]]
    )
    shell.craze("render shards.lua --paper 80x60mm --pixels 344 -o a.png --seed " .. seed)
    shell.craze("render shards.lua --pixels 406 -o b.png --seed " .. seed)
    local small = shell.decode "pngtopam a.png | pamcut 12 12 320 240 | pamscale -reduce 4"
    local full = shell.decode "pngtopam b.png | pamcut 3 3 400 300 | pamscale -reduce 5"
    expect.near(shell.difference(small, full, 2), 0, 4, seed)
  end
end)

local function spiral(count)
  return ([[local points = {}
    for i = 1, %d do points[i] = canvas.center + craze.polar(20 + 180 * i / %d, i * 0.7) end
    draw(craze.line(points))]]):format(count, count)
end

expect.test("a long line is one stroke, and a square is a closed path", function()
  local drawn =
    plotter.plot(spiral(60000) .. ' draw(craze.rect(5, 5, 30, 30), "red")', "", 'size = "A2"')
  expect.holds(drawn.err, " 2 pen lifts")
  expect.equal(#drawn.lines, 2)
  assert(#drawn[1][1] > 50000 and not drawn[1][1].closed and drawn[2][1].closed)
  expect.near(drawn[2].length, 120, 1e-3)
  expect.equal(shell.xpath("plot.svg", "count(//*[local-name()='polygon'])"), "1")
end)

expect.test("a line too long for libxml2 goes on where it was cut", function()
  local drawn = plotter.plot(spiral(620000), "", 'size = "A2"')
  shell.run "xmllint --noout plot.svg"
  expect.equal(#drawn.lines, 2)
  expect.equal(plotter.distance(drawn.lines[1][#drawn.lines[1]], drawn.lines[2][1]), 0)
end)

-- vpype numbers a layer by the first digits in its label, or else in its id.
local function numbered(names, flags)
  local drawn = plotter.plot(
    ([[for i, name in ipairs { %s } do draw(line(5, i, 9, i), "black", canvas:layer { name = name }) end]]):format(
      names
    ),
    flags
  )
  local found, ids = {}, {}
  for i, pen in ipairs(drawn) do
    assert(not ids[pen.id], pen.id)
    found[i], ids[pen.id] = pen.label .. "=" .. (pen.label:match "%d+" or pen.id:match "%d+"), true
  end
  return table.concat(found, "|"), drawn.err
end

expect.test("each pen has its own number by vpype's rule, and notes have no pen's", function()
  expect.equal(
    numbered '"%guides", "blue", "!gold", "red"',
    "%guides=10000|1 blue=1|!gold=3|2 red=2"
  )
  expect.equal(
    numbered '"%grid 1", "%notes", "!+d1 wait", "!gold 2k", "a", "2 b"',
    "%10000 grid 1=10000|%notes=10000|!3+d1 wait=3|!4 gold 2k=4|1 a=1|2 b=2"
  )
  expect.equal(numbered('"a", "!gold"', "--pens '!gold,a'"), "!gold=1|2 a=2")
  expect.holds(select(2, numbered('"a", "1 b"', "--pens a")), "so they share it")
end)
