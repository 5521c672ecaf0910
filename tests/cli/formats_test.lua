local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "art.lua",
  [[
  local canvas = craze.canvas { size = { 127, 76.2 }, background = "#336699" }
  canvas:layer({ name = "ground" }):fill(craze.rect(0, 0, 20, 20), "#ff8000")
  local pen = canvas:layer { name = "pen", opacity = 0.5, blend = "multiply" }
  pen:stroke(craze.maze { within = craze.rect(30, 5, 30, 30), cell = 5 }.walls, "black")
  if craze.param("field", false) then
    local frame = craze.rect(63.5, 12.7, 50.8, 50.8)
    canvas:fill(frame, craze.ramp { "red", "blue" }(craze.fractal.mandelbrot { frame = frame }))
  end]]
)
shell.craze("render art.lua --dpi 100 " .. shell.outputs "art")

expect.test("pngcheck, qpdf and xmllint accept the files", function()
  shell.validate "art"
  shell.script("medley.lua", shell.MEDLEY)
  shell.craze("render medley.lua --dpi 60 " .. shell.outputs "medley")
  shell.validate "medley"
end)

expect.test("a PNG is tagged with its resolution and sRGB", function()
  local report = shell.run "pngcheck -v art.png"
  expect.holds(report, "500 x 300 image")
  expect.holds(report, "3937x3937 pixels/meter")
  expect.holds(report, "chunk sRGB")
  expect.equal(shell.picture("art.png"):hex(10, 10), "#ff8000")
end)

expect.test("a JPEG has its density and its colours", function()
  local units, across, down = string.unpack(">BI2I2", shell.read("art.jpg"):match "JFIF\0..(.....)")
  expect.equal(("%d %d %d"):format(units, across, down), "1 100 100")
  local gap, where = shell.difference(shell.picture "art.jpg", shell.picture "art.png", 10)
  expect.near(gap, 0, 6, where)
end)

expect.test("an SVG has its size in mm and named Inkscape layers", function()
  expect.equal(shell.xpath("art.svg", "concat(/*/@width, ' ', /*/@height)"), "127mm 76.2mm")
  local inkscape = "namespace-uri()='http://www.inkscape.org/namespaces/inkscape'"
  local layers = ("/*/*[@*[local-name()='groupmode' and %s]='layer']"):format(inkscape)
  local labels = shell.xpath("art.svg", layers .. "/@*[local-name()='label']")
  assert(labels:find '"ground".*"pen"', labels)
end)

expect.test("blends and group opacity stay vector", function()
  expect.equal(
    shell.xpath("art.svg", "count(//*[local-name()='image' or local-name()='mask'])"),
    "0"
  )
  expect.equal(#shell.lines "pdfimages -list art.pdf", 2, "only the two heading lines")
end)

expect.test("the ids in an SVG are distinct, and every reference finds one", function()
  local svg, ids = shell.read "medley.svg", {}
  for id in svg:gmatch ' id="(.-)"' do
    expect.equal(ids[id], nil, id)
    ids[id] = true
  end
  for id in svg:gmatch '[("]#([%w_-]+)[)"]' do
    expect.equal(ids[id], true, id)
  end
end)

expect.test("a PDF has its true size, and fields as images at --dpi", function()
  expect.holds(shell.run "pdfinfo art.pdf", "360 x 216 pts")
  for _, dpi in ipairs { 50, 200 } do
    shell.craze("render art.lua --set field=true -o field.pdf --dpi " .. dpi)
    local width, across, down =
      shell.lines("pdfimages -list field.pdf")[3]:match "image +(%d+).- (%d+) +(%d+) +%S+ +%S+%s*$"
    expect.near(tonumber(width), 2 * dpi, 6)
    expect.near(tonumber(across), dpi, 1)
    expect.near(tonumber(down), dpi, 1)
  end
end)

expect.test("a PDF page over 14,400 pt is scaled with /UserUnit", function()
  shell.script(
    "banner.lua",
    [[
    local canvas = craze.canvas { size = { 10160, 1016 }, background = "white" }
    canvas:fill(craze.rect(9144, 0, 1016, 508), "red")]]
  )
  shell.craze "render banner.lua -o banner.pdf"
  local unit = shell.run("qpdf --json banner.pdf"):match '"/UserUnit": ([%d.]+)'
  local width = tonumber(shell.run("pdfinfo banner.pdf"):match "Page size: +([%d.]+)")
  assert(width <= 14400, width)
  expect.near(width * tonumber(unit), 28800, 0.5)
  local picture = shell.picture("banner.pdf", 200, 20)
  expect.equal(
    picture:hex(190, 5) .. picture:hex(190, 15) .. picture:hex(175, 5),
    "#ff0000#ffffff#ffffff"
  )
end)

expect.test("no background means transparent, with straight alpha", function()
  shell.script(
    "clear.lua",
    [[
    craze.canvas({ size = "40x20px" }):fill(craze.rect(0, 0, 20, 20), "red", { opacity = 0.6 })]]
  )
  shell.craze("render clear.lua " .. shell.outputs "clear")
  expect.equal(shell.decode("pngtopam clear.png"):hex(5, 5), "#ff0000")
  shell.run "rsvg-convert clear.svg -o by_rsvg.png"
  for _, name in ipairs { "clear.png", "by_rsvg.png" } do
    local alpha = shell.decode("pngtopam -alpha " .. name .. " | ppmtoppm")
    expect.near(alpha:rgb(5, 5), 153, 1, name)
    expect.equal(alpha:rgb(35, 5), 0, name)
  end
  expect.near(shell.picture("clear.jpg"):rgb(36, 5), 255, 2, "a JPEG lies on white")
end)

expect.test("layer names and script names stay text in SVG and PDF", function()
  local name = [["/><script>x</script> &amp; ') Tj \ é迷]] .. "]]>"
  local script = shell.script(
    "a<b>&(c.lua",
    ([[
    local canvas = craze.canvas { size = "A6" }
    canvas:layer({ name = %q }):fill(craze.text(%q, { size = 4, at = { 5, 20 } }), "red")
  ]]):format(name, "</svg>)")
  )
  shell.craze("render --dpi 20 " .. shell.quote(script) .. " " .. shell.outputs "named")
  shell.validate "named"
  expect.equal(shell.xpath("named.svg", "string(//@*[local-name()='label'])"), name)
  expect.equal(shell.xpath("named.svg", "count(//*[local-name()='script'])"), "0")
  expect.holds(shell.run "pdfinfo named.pdf", "a<b>&(c")
end)

expect.test("control characters and broken UTF-8 in a name cannot break a file", function()
  for _, name in ipairs { [[a\1\27b]], [[a\xff\xc3b]], [[a\u{FFFF}\u{D800}b]] } do
    shell.script(
      "odd.lua",
      ([[
      local canvas = craze.canvas { size = "A6" }
      canvas:layer({ name = "%s" }):fill(canvas.page, "red")]]):format(name)
    )
    local result = shell.try(shell.binary .. " render odd.lua --dpi 20 " .. shell.outputs "odd")
    if result.status == 0 then
      shell.validate "odd"
    else
      expect.holds(result.err, "odd.lua:2:", name)
    end
  end
end)
