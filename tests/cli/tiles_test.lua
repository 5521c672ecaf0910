-- One script as many pages or files: tiles, books, layers and plates.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local MARGIN = 10

local function page_count(name)
  return tonumber(shell.run("pdfinfo " .. name):match "Pages:%s*(%d+)")
end

-- Two pixels to the millimetre. `area` is left, top, width and height, in millimetres.
local function page(name, number, area)
  local command = ("mutool draw -r 50.8 -F ppm -o - %s %d"):format(name, number)
  for i, length in ipairs(area or {}) do
    command = command .. (i == 1 and " | pamcut " or " ") .. 2 * length
  end
  return shell.decode(command)
end

local function expect_alike(a, b, side, tolerance, note)
  local gap, where = shell.difference(a, b, side)
  expect.near(gap, 0, tolerance, (note or "") .. " at " .. where)
end

shell.script(
  "poster.lua",
  [[
  local canvas = craze.canvas { size = { 170, 130 }, bleed = 3, background = "#ff0080" }
  canvas:fill(canvas.sheet, craze.ramp { "#ff0000", "#0000ff" }(craze.noise { scale = 25 }))
  local frame = craze.rect(20, 10, 130, 110)
  canvas:fill(frame, craze.fractal.flame { frame = frame, samples = 2e5, resolution = 100,
    palette = { "#ff00ff", "#800000" }, transforms = {
    { affine = { 0.7, -0.5, 0.5, 0.7, 0, 0 }, weight = 3 },
    { affine = { 1, 0, 0, 1, 0.4, 0 }, variations = { julian = 0.8, julian_power = 3 } } } })
  canvas:stroke(craze.maze { within = canvas.page, cell = 14, angle = 10 }.walls, "#000080", { width = 1.5 })]]
)
shell.craze "render poster.lua --dpi 50.8 -o whole.png"

for _, case in ipairs { { "", 10 }, { "--overlap 0", 0 }, { "--overlap 25", 25 } } do
  local flags, overlap = table.unpack(case)
  expect.test(("tiles that overlap by %d mm make up the poster"):format(overlap), function()
    shell.craze("render poster.lua --dpi 50.8 --tile 10x8cm -o tiles.pdf " .. flags)
    shell.run "qpdf --check tiles.pdf"
    local paper = page("tiles.pdf", 1)
    local wide, high = paper.width // 2 - 2 * MARGIN, paper.height // 2 - 2 * MARGIN
    expect.equal(math.min(wide, high) .. "x" .. math.max(wide, high), "60x80")
    local cols, rows =
      math.ceil((170 - overlap) / (wide - overlap)), math.ceil((130 - overlap) / (high - overlap))
    expect.equal(page_count "tiles.pdf", cols * rows)
    for i = 0, cols * rows - 1 do
      local x, y = i % cols * (wide - overlap), i // cols * (high - overlap)
      local width, height = math.min(wide, 170 - x), math.min(high, 130 - y)
      local part = ("pngtopam whole.png | pamcut %d %d %d %d"):format(
        2 * x + 6,
        2 * y + 6,
        2 * width,
        2 * height
      )
      -- MuPDF moves images to whole pixels, so it draws large.
      local large = "mutool draw -r 203.2 -F ppm -o - tiles.pdf %d | pamcut 80 80 %d %d"
      local tile =
        shell.decode(large:format(i + 1, 8 * width, 8 * height) .. " | pamscale -linear 0.25")
      expect_alike(tile, shell.decode(part), 10, 8, "sheet " .. i + 1)
    end
  end)
end

expect.test("the margins hold a label and ticks at the cuts, and none of the poster", function()
  shell.script(
    "flat.lua",
    'craze.canvas { size = { 150, 110 }, bleed = 5, background = "#ff0000" }'
  )
  shell.craze "render flat.lua --tile 10x8cm -o flat.pdf"
  expect.equal(page_count "flat.pdf", 4)
  local labels = {}
  for number = 1, 4 do
    local sheet = page("flat.pdf", number)
    local ticks = { x = {}, y = {} }
    for y = 0, 159 do
      for x = 0, 199 do
        local red, green = sheet:rgb(x, y)
        if x >= 20 and x < 180 and y >= 20 and y < 140 then
          assert(red > 250 and green < 5, "a mark on the poster at " .. x .. "," .. y)
        elseif x < 19 or x > 180 or y < 19 or y > 140 then -- MuPDF widens clips by a pixel.
          assert(red - green < 5, "the poster in the margin at " .. x .. "," .. y)
          if red < 240 and y == 147 then table.insert(ticks.x, x) end
          if red < 240 and x == 187 then table.insert(ticks.y, y) end
        end
      end
    end
    expect.equal(table.concat(ticks.x, " "), number % 2 == 1 and "19 20 159 160" or "19 20 179 180")
    expect.equal(table.concat(ticks.y, " "), number <= 2 and "19 20 119 120" or "19 20 139 140")
    local label = page("flat.pdf", number, { 12, 0, 60, 10 })
    assert(label:levels() < 200 and not labels[label.data], "no label of its own")
    labels[label.data] = true
  end
end)

expect.test("the paper is turned to take the fewest sheets", function()
  shell.script("sized.lua", 'craze.canvas { size = craze.param("size", ""), background = "gray" }')
  for _, case in ipairs {
    { "190x277mm", 1 },
    { "277x190mm", 1 },
    { "191x277mm", 2 },
    { "370x544mm", 4 },
    { "A1", 15 },
  } do
    shell.craze("render sized.lua --tile A4 -o sized.pdf --set size=" .. case[1])
    expect.equal(page_count "sized.pdf", case[2], case[1])
    expect.holds(shell.run "pdfinfo sized.pdf", "(A4)")
  end
end)

shell.script(
  "leaf.lua",
  [[
  local canvas = craze.canvas { size = { 90, 60 }, bleed = 2, background = "white" }
  assert(craze.seed ~= craze.param("fails", 0), "a bad seed")
  local maze = craze.maze { within = canvas.page, cell = craze.param("cell", 6) }
  canvas:fill(maze.cells, craze.ramp { "navy", "gold" }(maze.cells.depth))]]
)

for _, case in ipairs { { "a book", "", 1 }, { "a tiled book", "--tile 8x8cm", 2 } } do
  local what, flags, each = table.unpack(case)
  expect.test(what .. " holds each seed's picture in order, and renders again", function()
    local start = "render leaf.lua --seed 8,3,21 --set cell=5 " .. flags
    shell.craze(start .. " --jobs 3 -o book.pdf")
    shell.craze(start .. " -o 'leaves/{seed}.pdf'")
    shell.run "qpdf --check book.pdf"
    expect.equal(page_count "book.pdf", 3 * each)
    for i, seed in ipairs { 8, 3, 21 } do
      for k = 1, each do
        assert(
          page("book.pdf", (i - 1) * each + k).data == page("leaves/" .. seed .. ".pdf", k).data,
          seed
        )
      end
    end
    assert(page("book.pdf", 1).data ~= page("book.pdf", 1 + each).data)
    local function trim(command) return assert(shell.run(command):match "TrimBox:%s*([^\n]+)") end
    expect.equal(trim "pdfinfo -box -f 3 -l 3 book.pdf", trim "pdfinfo -box leaves/21.pdf")
    shell.craze("render book.pdf --jobs 1 -o again.pdf " .. flags)
    assert(shell.same("book.pdf", "again.pdf"))
  end)
end

expect.test("a failing seed leaves no book, and spares an older one", function()
  local command = "render leaf.lua --seed 1..4 --set fails=3 -o shelf/book.pdf"
  expect.holds(shell.craze(command, 1).err, "a bad seed")
  expect.equal(shell.list "shelf", "")
  shell.write("shelf/book.pdf", "older")
  shell.craze(command, 1)
  expect.equal(shell.list "shelf" .. " " .. shell.read "shelf/book.pdf", "book.pdf older")
end)

shell.script(
  "riso.lua",
  [[
  local canvas = craze.canvas { size = { 60, 40 }, bleed = 2, background = craze.param("paper", "#ffffff") }
  local pink = canvas:layer { name = "pink", blend = "multiply" }
  pink:fill(craze.rect(0, 0, 10, 30), "#ff40c0")
  pink:fill(craze.rect(10, 0, 10, 10), "#ff40c0", { opacity = 0.5 })
  pink:layer({ name = "inner", opacity = 0.25 }):fill(craze.rect(20, 0, 10, 10), "#ff40c0")
  pink:fill(craze.rect(30, 0, 10, 10), "#ffa0e0")
  local blue = canvas:layer { name = "blue", blend = "multiply", translate = { 5, 20 } }
  blue:fill(craze.rect(0, 0, 20, 10), "#2060c0")
  local fade = craze.ramp { "#2060c000", "#2060c0" }
  blue:fill(craze.rect(0, 12, 50, 6), fade(craze.field.linear { from = { 0, 0 }, to = { 50, 0 } }))
  canvas:layer({ name = "pink", blend = "multiply" }):fill(craze.circle({ 50, 10 }, 6), "#ff40c0")]]
)
local function at(picture, x, y) return picture:rgb(2 * x + 4, 2 * y + 4) end

expect.test("the layers' files, printed over each other, give the picture", function()
  shell.craze "render riso.lua --dpi 50.8 -o riso.png -o 'layers/{layer}.png' -o 'layers/{layer}.pdf'"
  expect.equal(shell.list "layers", "blue.pdf blue.png pink.pdf pink.png")
  shell.run "for ink in pink blue; do pngtopam layers/$ink.png >$ink.ppm; done"
  expect_alike(shell.decode "pamarith -multiply pink.ppm blue.ppm", shell.picture "riso.png", 1, 3)
  for _, name in ipairs { "layers/pink", "layers/blue" } do
    expect_alike(shell.picture(name .. ".pdf", 128, 88), shell.picture(name .. ".png"), 4, 8, name)
  end
end)

expect.test(
  "a plate is grey, with black for the strongest colour and tints in proportion",
  function()
    shell.craze "render riso.lua --dpi 50.8 --plates -o 'plates/{layer}.png' -o 'plates/{layer}.tif' -o 'plates/{layer}.pdf'"
    local pink, blue = shell.picture "plates/pink.png", shell.picture "plates/blue.png"
    for x, ink in pairs { [5] = 1, [15] = 0.5, [25] = 0.25, [35] = 0.5, [42] = 0, [50] = 1 } do
      expect.near(at(pink, x, 8), 255 * (1 - ink), 2, x)
    end
    expect.equal(at(pink, 7, 25) .. " " .. at(blue, 7, 25) .. " " .. at(blue, 5, 8), "0 0 255")
    for x = 10, 50, 10 do
      expect.near(at(blue, x, 35), 255 * (1 - (x + 0.25 - 5) / 50), 5, x)
    end
    expect.holds(shell.run "pngcheck plates/pink.png", "8-bit grayscale")
    expect.holds(shell.run "tiffinfo plates/pink.tif", "min-is-black")
    expect_alike(shell.decode "tifftopnm plates/blue.tif | ppmtoppm", blue, 1, 0)
    expect_alike(shell.picture("plates/pink.pdf", 128, 88), pink, 4, 8)
  end
)

expect.test("a plate leaves out the background, which a layer's file keeps", function()
  local start = "render riso.lua --dpi 50.8 --set 'paper=#f0e0c0' "
  shell.craze(start .. "-o 'cream/{layer}.png'")
  expect.equal(shell.picture("cream/pink.png"):hex(127, 87), "#f0e0c0")
  shell.craze(start .. "--plates -o 'cream/{layer}.png'")
  local plate = shell.picture "cream/pink.png"
  expect.equal(plate:hex(127, 87) .. plate:hex(14, 14), "#ffffff#000000")
end)

shell.script(
  "named.lua",
  [[
  local canvas = craze.canvas { size = { 9, 9 } }
  for name in craze.param("names", ""):gmatch "[^,]+" do canvas:layer({ name = name }):fill(canvas.page, "red") end
  if craze.param("stray", false) then canvas:fill(canvas.page, "red") end]]
)

expect.test("a layer's name cannot leave the folder, or take another's file", function()
  for i, pattern in ipairs { "{layer}.png", "{layer}/ink.png" } do
    local names = "../x,..,.,a/b,a_b,a-b,{seed}," .. shell.scratch .. "/jail" .. i .. "/x"
    shell.craze(
      ("render named.lua --set %s -o 'jail%d/in/%s'"):format(
        shell.quote("names=" .. names),
        i,
        pattern
      )
    )
    expect.equal(shell.list("jail" .. i), "in")
    expect.equal(
      #shell.lines(("find jail%d/in -mindepth %d -maxdepth %d -type f"):format(i, i, i)),
      8
    )
  end
end)

expect.test("drawing outside the named layers is a warning, and having none an error", function()
  local said =
    shell.craze("render named.lua --set names=a --set stray=true -o 'few/{layer}.png'").err
  expect.holds(said, "named.lua:3:")
  expect.holds(shell.craze("render named.lua -o 'none/{layer}.png'", 1).err, "layer")
  expect.equal(shell.list "none", "")
end)
