-- How paints are stored in PDF and SVG. poppler and librsvg are the judges.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local PAGE = 'local canvas = craze.canvas { size = { 127, 127 }, background = "white" }; '

local function render(name, body, flags)
  shell.script(name .. ".lua", PAGE .. body)
  shell.craze(("render @.lua -o @.png -o @.pdf -o @.svg "):gsub("@", name) .. (flags or ""))
  shell.validate(name)
end

-- The distinct images of a PDF, each as its pixels for an inch.
local function resolutions(name)
  local found, seen = {}, {}
  for _, line in ipairs(shell.lines("pdfimages -list " .. name .. ".pdf")) do
    local object, across = line:match "%d image .- (%d+) +0 +(%d+) +%d+ +%S+ +%S+%s*$"
    if object and not seen[object] then
      found[#found + 1], seen[object] = tonumber(across), true
    end
  end
  return found
end

local function expect_alike(name, levels, side)
  local png = shell.picture(name .. ".png")
  for _, format in ipairs { ".pdf", ".svg" } do
    local worst, where =
      shell.difference(png, shell.picture(name .. format, png.width, png.height), side)
    assert(worst <= levels, ("the %s is %.1f levels off at %s"):format(format, worst, where))
  end
end

expect.test("a smooth paint is stored coarsely, and a detailed one at --dpi", function()
  local body =
    'canvas:fill(canvas.page, craze.ramp { "navy", "gold" }(craze.noise { scale = %g, octaves = 1 }))'
  render("smooth", body:format(300), "--dpi 100")
  assert(resolutions("smooth")[1] <= 50, "it is stored too finely")
  expect_alike("smooth", 3, 1)
  render("fine", body:format(2), "--dpi 100")
  expect.near(resolutions("fine")[1], 100, 1)
end)

expect.test("one thin feature keeps a smooth paint at --dpi", function()
  render(
    "hair",
    [[
    local hair = (craze.line({ { 90, 90 }, { 92, 93 } }):distance() * 4):clamp()
    canvas:fill(canvas.page, craze.ramp { "black", "white" }(hair))]],
    "--dpi 100"
  )
  expect.near(resolutions("hair")[1], 100, 1)
end)

expect.test("a paint that turned layers share is stored once", function()
  render(
    "turned",
    [[
    local clouds = craze.noise { scale = 20 }
    for turn = 0, 330, 30 do
      local ink = craze.ramp { "red", "blue" }(clouds)
      canvas:layer({ rotate = turn }):fill(craze.circle({ 63.5, 20 }, 10), ink)
    end]],
    "--dpi 100"
  )
  expect.equal(#resolutions "turned", 1)
  expect.equal(shell.xpath("turned.svg", "count(//*[local-name()='image'])"), "1")
  expect_alike("turned", 8, 10)
end)

expect.test("a paint is stored only where it shows", function()
  local ink = 'craze.ramp { "red", "blue" }(craze.noise { scale = 0.5 })'
  render("whole", "canvas:fill(canvas.page, " .. ink .. ")", "--dpi 200")
  render("line", "canvas:stroke(craze.line { { 0, 0 }, { 127, 127 } }, " .. ink .. ")", "--dpi 200")
  for _, format in ipairs { ".pdf", ".svg" } do
    expect.above(#shell.read("whole" .. format), 8 * #shell.read("line" .. format))
  end
end)

expect.test("grain is one tile, with the contrast that it has in a PNG", function()
  render(
    "grain",
    'canvas:fill(canvas.page, "gray"); canvas:fill(canvas.page, craze.grain { size = 0.5, amount = 0.5 })'
  )
  expect.equal(#resolutions "grain", 1)
  expect.holds(shell.run "pdfimages -list grain.pdf", "1024  1024")
  local function contrast(picture, left, width)
    local sum = 0
    for y = 0, 1499 do
      for x = left, left + width - 1 do
        sum = sum + (picture:rgb(x, y) - 128) ^ 2
      end
    end
    return math.sqrt(sum / 1500 / width)
  end
  local wanted, stored =
    contrast(shell.picture "grain.png", 0, 100), shell.picture("grain.svg", 1500, 1500)
  expect.near(contrast(stored, 200, 100), wanted, wanted / 10)
  expect.near(contrast(stored, 1030, 40), wanted, wanted / 10, "where the tile fades in")
end)

expect.test("coordinates have two decimals of a point", function()
  render(
    "digits",
    'canvas:stroke(craze.circle({ 60.12345, 61.98765 }, 33.33333), "black")',
    "--dpi 100"
  )
  for path in shell.read("digits.svg"):gmatch ' d="(.-)"' do
    assert(not path:find "%.%d%d%d", path)
  end
  local curves = shell.lines "qpdf --qdf digits.pdf - | grep -a ' c$\\| c '"
  expect.above(#curves, 0)
  assert(not table.concat(curves):find "%.%d%d%d", curves[1])
  expect_alike("digits", 6, 10)
end)
