local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "show.lua",
  [[
  local file = craze.param("file", "")
  local size = craze.image(file)
  local canvas = craze.canvas { size = size.width .. "x" .. size.height .. "px", background = "white" }
  canvas:fill(canvas.page, craze.image(file, { frame = canvas.page }))]]
)

local function show(file)
  shell.craze("render show.lua -o shown.png --set file=" .. file)
  return shell.picture "shown.png"
end

-- Writes a PGM or a PPM, by how many levels `pixel` gives.
local function draw(name, width, height, pixel)
  local bytes = { ("P%d %d %d 255\n"):format(select(2, pixel(0, 0)) and 6 or 5, width, height) }
  for i = 0, width * height - 1 do
    bytes[i + 2] = string.char(pixel(i % width, i // width))
  end
  shell.write(name, table.concat(bytes))
end

draw("rgb.ppm", 24, 16, function(x, y) return x * 11, y * 17, (x * y * 7) % 256 end)
draw("few.ppm", 24, 16, function(x, y) return x // 8 * 120, y // 8 * 255, 40 end)
draw("grey.pgm", 24, 16, function(x, y) return x * 9 + y * 3 end)
draw("alpha.pgm", 24, 16, function(_, y) return y * 17 end)

local function expect_same(actual, wanted, tolerance)
  local gap, where = shell.difference(actual, wanted, 1)
  expect.near(gap, 0, tolerance, where)
end

-- Each case has the bit depth, colour type and interlacing that its header must show.
for _, case in ipairs {
  { "RGB", "pnmtopng -force rgb.ppm", "8 2 0" },
  { "grey", "pnmtopng -force grey.pgm", "8 0 0" },
  { "1-bit", "pamditherbw -threshold grey.pgm | pnmtopng", "1 0 0" },
  { "palette", "pnmtopng few.ppm", "4 3 0" },
  { "transparent palette", "pnmtopng -transparent=rgb:00/00/28 few.ppm", "4 3 0" },
  { "16-bit RGB", "pamdepth 65535 rgb.ppm | pnmtopng -force", "16 2 0" },
  { "16-bit grey", "pamdepth 65535 grey.pgm | pnmtopng -force", "16 0 0" },
  { "RGBA", "pnmtopng -force -alpha=alpha.pgm rgb.ppm", "8 6 0" },
  { "grey and alpha", "pnmtopng -force -alpha=alpha.pgm grey.pgm", "8 4 0" },
  { "interlaced", "pnmtopng -force -interlace rgb.ppm", "8 2 1" },
  { "interlaced 16-bit", "pamdepth 65535 rgb.ppm | pnmtopng -force -interlace", "16 2 1" },
} do
  expect.test("a PNG is drawn as netpbm reads it: " .. case[1], function()
    local bytes = shell.read(shell.write("in.png", shell.run(case[2])))
    expect.equal(("%d %d %d"):format(string.unpack("BBxxB", bytes, 25)), case[3])
    local wanted = "pngtopam -mix -background=rgb:ff/ff/ff in.png | ppmtoppm | pamdepth 255"
    expect_same(show "in.png", shell.decode(wanted), 2)
  end)
end

for _, source in ipairs { "rgb.ppm", "-progressive rgb.ppm", "-sample=1x1 rgb.ppm", "grey.pgm" } do
  expect.test("a JPEG is drawn as netpbm reads it: " .. source, function()
    shell.run("pnmtojpeg " .. source .. " > IN.JPEG")
    expect_same(show "IN.JPEG", shell.decode "jpegtopnm IN.JPEG | ppmtoppm", 1)
  end)
end

local JPEG, PNG = shell.run "pnmtojpeg rgb.ppm", shell.run "pnmtopng -force rgb.ppm"
shell.write("plain.jpg", JPEG)

local function with_orientation(orientation, order)
  local exif = (order == "<" and "Exif\0\0II" or "Exif\0\0MM")
    .. string.pack(order .. "I2I4I2", 42, 8, 2)
    .. string.pack(order .. "I2I2I4c4", 0x10f, 2, 4, "Cam")
    .. string.pack(order .. "I2I2I4I2I2I4", 0x112, 3, 1, orientation, 0, 0)
  return JPEG:sub(1, 2) .. string.pack(">I2I2", 0xffe1, #exif + 2) .. exif .. JPEG:sub(3)
end

for orientation, flip in ipairs {
  "-null",
  "-lr",
  "-r180",
  "-tb",
  "-xy",
  "-cw",
  "-xform=transpose,leftright,topbottom",
  "-ccw",
} do
  expect.test("EXIF orientation " .. orientation .. " is undone in both byte orders", function()
    local wanted = shell.decode("jpegtopnm plain.jpg | pamflip " .. flip)
    for _, order in ipairs { "<", ">" } do
      expect_same(show(shell.write("turned.jpg", with_orientation(orientation, order))), wanted, 1)
    end
  end)
end

expect.test(
  "the content decides the format, not the extension",
  function() expect_same(show(shell.write("misnamed.png", JPEG)), shell.picture "plain.jpg", 1) end
)

expect.test("lightness runs from black to white, and follows the frame", function()
  local patches = {
    { 0, 0, 0 },
    { 0, 0, 255 },
    { 255, 0, 0 },
    { 0, 255, 0 },
    { 255, 255, 255 },
    { 128, 128, 128 },
  }
  draw("patches.ppm", 24, 4, function(x) return table.unpack(patches[x // 4 + 1]) end)
  shell.run "pnmtopng patches.ppm > patches.png"
  shell.script(
    "lightness.lua",
    [[
    craze.canvas { size = { 100, 100 } }
    local field = craze.image("patches.png", { frame = craze.rect(20, 50, 60, 10) }).lightness
    for x = 25, 75, 10 do print("sample", field:sample { x, 55 }) end]]
  )
  local levels = {}
  for level in shell.craze("info lightness.lua").out:gmatch "sample\t(%S+)" do
    levels[#levels + 1] = tonumber(level)
  end
  expect.near(levels[1], 0, 1e-3)
  expect.near(levels[5], 1, 1e-3)
  for i = 2, 5 do
    assert(levels[i] > levels[i - 1] + 0.05, "black, blue, red, green and white rise in turn")
  end
  expect.near(levels[6], 0.55, 0.06, "mid grey is perceptual, not linear light")
end)

local function chunk(body)
  local crc = 0xffffffff
  for i = 1, #body do
    crc = crc ~ body:byte(i)
    for _ = 1, 8 do
      crc = crc >> 1 ~ (crc & 1) * 0xedb88320
    end
  end
  return string.pack(">I4", #body - 4) .. body .. string.pack(">I4", crc ~ 0xffffffff)
end

local function png_claiming(width, height)
  return PNG:sub(1, 8)
    .. chunk(string.pack(">c4I4I4", "IHDR", width, height) .. PNG:sub(25, 29))
    .. PNG:sub(34)
end

local function jpeg_claiming(width, height)
  local at = assert(JPEG:find("\xff\xc0", 1, true))
  return JPEG:sub(1, at + 4) .. string.pack(">I2I2", height, width) .. JPEG:sub(at + 9)
end

for _, case in ipairs {
  { "cut.png", PNG:sub(1, #PNG // 2), "damaged" },
  { "header.png", PNG:sub(1, 20), "damaged" },
  { "spoilt.png", PNG:sub(1, 80) .. "spoilt" .. PNG:sub(87), "damaged" },
  { "cut.jpg", JPEG:sub(1, -40), "damaged" },
  { "header.jpg", JPEG:sub(1, 100), "damaged" },
  { "empty.png", "", "neither a PNG nor a JPEG" },
  { "other.gif", "GIF89a", "neither a PNG nor a JPEG" },
  { "huge.png", png_claiming(25000, 20001), "500 million" },
  { "wraps.png", png_claiming(65536, 65536), "500 million" },
  { "huge.jpg", jpeg_claiming(25000, 20001), "500 million" },
} do
  -- Under this memory limit, making room for the claimed pixels would give another message.
  expect.test(case[1] .. " is refused with its name and cause", function()
    local said =
      shell.craze("info show.lua --memory 200 --set file=" .. shell.write(case[1], case[2]), 1).err
    expect.holds(said, case[1])
    expect.holds(said, case[3])
  end)
end
