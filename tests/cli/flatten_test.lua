-- What becomes an image in a PDF or an SVG, and what stays vector.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local PAGE = [[local canvas = craze.canvas { size = { 50.8, 50.8 }, background = "white" }
local function haze(seed, target)
  local noise = craze.noise { scale = 3, octaves = 5, seed = seed }
  ;(target or canvas):fill(canvas.page, craze.ramp { "#f000", "#0a6c", "#00f0" }(noise))
end
]]

local function render(body, flags)
  shell.script("art.lua", PAGE .. body)
  shell.craze("render art.lua --seed 1 --dpi 100 -o a.png -o a.pdf -o a.svg " .. (flags or ""))
end

local function images() return #shell.lines "pdfimages -list a.pdf | awk '$3 == \"image\"'" end

-- Viewers round an image to whole pixels, so they draw large.
local function views()
  local seen = {}
  for name, command in pairs {
    MuPDF = "mutool draw -q -F ppm -r 600 -o - a.pdf",
    poppler = "pdftocairo -png -singlefile -r 600 a.pdf - | pngtopam | pamcut 0 0 1200 1200",
    librsvg = "rsvg-convert -b white -w 1200 -h 1200 a.svg | pngtopam",
  } do
    seen[name] = shell.decode(command .. " | pamscale -linear -reduce 6 | ppmtoppm")
  end
  return seen
end

-- Against the PNG, or else against each viewer's own picture in `wanted`.
local function check_viewers(levels, wanted)
  for name, seen in pairs(views()) do
    local gap, where = shell.difference(wanted and wanted[name] or shell.picture "a.png", seen, 10)
    expect.near(gap, 0, levels, name .. " at " .. where)
  end
end

local LINE = 'canvas:stroke(craze.path "M0 9L50 40", "black", { width = 2 })\n'
for _, case in ipairs {
  {
    "plain marks and gradients",
    LINE .. 'canvas:fill(craze.circle({ 9, 9 }, 8), craze.gradient { colors = { "red", "blue" } })',
    0,
  },
  { "neighbours", "haze(1) haze(2) haze(3)" .. LINE, 1 },
  { "a line between large fields", "haze(1)" .. LINE .. "haze(2)", 1 },
  { "a blend on the paper", 'haze(1) haze(2, canvas:layer { blend = "difference" }) haze(3)', 1 },
  { "a blend over a line", LINE .. 'haze(1) haze(2, canvas:layer { blend = "multiply" })', 2 },
  {
    "type between fields",
    'haze(1) canvas:fill(craze.text("A", { size = 20, at = { 9, 30 } }), "black") haze(2)',
    2,
  },
  {
    "a named layer between fields",
    'haze(1) canvas:layer({ name = "pen" }):fill(craze.rect(5, 5, 9, 9), "red") haze(2)',
    2,
  },
  {
    "points in many calls",
    [[for i = 1, 20 do
    local dice = craze.random("d", i)
    canvas:points(craze.points(dice:column(2000) * 50, dice:column(2000) * 50), i % 2 == 0 and "red" or "navy", { size = 0.4 })
  end]],
    1,
  },
} do
  expect.test(("%s: %d images"):format(case[1], case[3]), function()
    render(case[2])
    expect.equal(images(), case[3])
    expect.equal(select(2, shell.read("a.svg"):gsub("<image", "")), case[3])
    check_viewers(8)
  end)
end

for name, coat in pairs {
  fills = 'canvas:fill(craze.circle(canvas.center, 15), "#c08040", { opacity = 0.005 })',
  ["open lines"] = 'canvas:fill(craze.path "M9 9H40V40H9", "#c08040", { opacity = 0.005 })',
  layers = 'canvas:layer({ opacity = 0.005 }):fill(craze.circle(canvas.center, 15), "#c08040")',
  ["fills with dots between"] = [[canvas:fill(craze.circle(canvas.center, 15), "#c08040", { opacity = 0.005 })
    canvas:fill(craze.circle({ 3, 3 }, 1), "black")]],
} do
  expect.test("a pile of faint " .. name .. " keeps its colour", function()
    render("for _ = 1, 400 do " .. coat .. " end")
    local blue = select(3, shell.picture("a.png"):rgb(100, 100))
    expect.near(blue, 0x40 + (255 - 0x40) * 0.995 ^ 400, 1)
    check_viewers(4)
  end)
end

expect.test("an image is blank where an opaque fill hides it", function()
  render("haze(1)", "--dpi 600")
  local whole = #shell.read "a.pdf"
  render('haze(1) canvas:fill(craze.rect(3, 3, 45, 45), "teal")', "--dpi 600")
  expect.above(whole / 2, #shell.read "a.pdf")
end)

for _, quality in ipairs { 80, 95 } do
  for name, under in pairs { opaque = "", translucent = LINE } do
    expect.test(("--quality %d stores an image as JPEG: %s"):format(quality, name), function()
      render(under .. "haze(1) haze(2)")
      local lossless, exact = #shell.read "a.pdf", views()
      render(under .. "haze(1) haze(2)", "--quality " .. quality)
      expect.holds(shell.run "pdfimages -list a.pdf", "jpeg")
      expect.holds(shell.read "a.svg", "image/jpeg")
      if name == "opaque" then expect.above(lossless, #shell.read "a.pdf") end
      -- libjpeg reports any fault in the joints of its bands.
      shell.run "pdfimages -j a.pdf part"
      expect.equal(shell.try("jpegtopnm -quiet part-000.jpg >/dev/null").err, "")
      check_viewers(5, exact)
    end)
  end
end

expect.test("--quality sets a JPEG's size", function()
  shell.script("art.lua", PAGE .. "haze(1)")
  shell.craze "render art.lua --seed 1 --quality 40 -o low.jpg"
  shell.craze "render art.lua --seed 1 -o usual.jpg"
  expect.above(#shell.read "usual.jpg", 1.5 * #shell.read "low.jpg")
end)

expect.test("a banner's SVG has no attribute too long for libxml2", function()
  shell.script(
    "banner.lua",
    [[local canvas = craze.canvas { size = { 3000, 12 } }
    canvas:fill(canvas.page, craze.ramp { "red", "lime", "blue", "yellow", "black" }(craze.noise { scale = 0.15 }))]]
  )
  shell.craze "render banner.lua --seed 1 --samples 1 -o banner.svg"
  expect.above(#shell.read "banner.svg", 12e6)
  shell.run "rsvg-convert -w 500 banner.svg >banner.png"
end)
