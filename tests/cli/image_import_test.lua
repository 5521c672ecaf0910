local expect = require "scripts.expect"
local images = require "cli.images"
local shell = require "cli.shell"

local show, draw, expect_same = images.show, images.draw, images.expect_same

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
  local exif = "Exif\0\0" .. images.exif(orientation, order)
  return JPEG:sub(1, 2) .. string.pack(">I2I2", 0xffe1, #exif + 2) .. exif .. JPEG:sub(3)
end

for orientation, flip in ipairs(images.FLIPS) do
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

local function with_chunk(png, body) return png:sub(1, 33) .. chunk(body) .. png:sub(34) end

expect.test("8 bits give the digest and the values that they always have", function()
  shell.run "pnmtopng -force -alpha=alpha.pgm rgb.ppm >pinned.png"
  shell.script(
    "pinned.lua",
    [[
    local canvas, image = craze.canvas { size = "24x16px" }, craze.image "pinned.png"
    canvas:fill(canvas.page, image)
    craze.trait("value", string.format("%a", image.lightness:sample { 7.3, 9.1 }))]]
  )
  local info = shell.info "pinned.lua --seed 1"
  expect.equal(
    info.digest .. " " .. info.traits.value,
    "494e440b709244d3a8c2fca4a5017b36 0x1.9371964d82322p-1"
  )
end)

-- Neighbours are one level of 65,535 apart, so at 8 bits there would be five greys.
draw("ramp.pgm", 1000, 1, function(x) return 30000 + x end, 65535)

for _, flags in ipairs { "", "-interlace" } do
  expect.test("a PNG keeps every level of 16 bits " .. flags, function()
    shell.run("pnmtopng " .. flags .. " ramp.pgm >ramp.png")
    images.expect_greys("ramp.png", 1000, function(i) return (30000 + i) / 65535 end)
  end)
end

expect.test("16 bits last through a change of colour space, alpha and turning", function()
  shell.run "pnmtopng -gamma 1 ramp.pgm >linear.png"
  for i, pixel in ipairs(images.sample "linear.png") do
    expect.near(pixel.lightness ^ 3 * 65535, 29999 + i, 3)
  end
  shell.run "pgmmake -maxval 65535 0 1000 1 | pnmtopng -force -alpha=ramp.pgm >veil.png"
  for i, pixel in ipairs(images.sample "veil.png") do
    expect.near(pixel.alpha * 65535, 29999 + i, 0.05)
  end
  shell.write(
    "turned.png",
    with_chunk(shell.run "pnmtopng ramp.pgm", "eXIf" .. images.exif(6, ">"))
  )
  images.expect_greys("turned.png", 1000, function(i) return (30000 + i) / 65535 end)
end)

expect.test("16 bits last when a picture is drawn small", function()
  -- Dithering keeps the mean of this grey, 253.5, which 8 bits would make 253 or 254.
  draw("between.pgm", 64, 64, function() return 65150 end, 65535)
  shell.run "pnmtopng between.pgm >between.png"
  shell.script(
    "small.lua",
    [[
    local canvas = craze.canvas { size = "4x4px", background = "white" }
    local image = craze.image("between.png", { frame = canvas.page })
    canvas:fill(canvas.page, image)]]
  )
  shell.craze "render small.lua -o small.png"
  expect.near(select(3, shell.picture("small.png"):levels()), 253.5, 0.2)
end)

local ORANGE = shell.run "ppmmake rgb:c8/50/3c 8 8 | pnmtopng -force"

local function with_cicp(png, ...) return with_chunk(png, "cICP" .. string.char(...)) end

local function expect_color(png, wanted, note)
  for i, level in ipairs { show(shell.write("cicp.png", png)):rgb(4, 4) } do
    expect.near(level, wanted[i], 1, note)
  end
end

expect.test("a PNG's cICP gives the colours that Chromium shows", function()
  expect_color(with_cicp(ORANGE, 12, 13, 0, 1), { 216, 69, 50 })
  local spaces, page = {}, {}
  for _, primaries in ipairs { 1, 4, 5, 6, 7, 8, 9, 11, 12, 22 } do
    spaces[#spaces + 1] = { primaries, 13, 0, 1 }
  end
  for _, transfer in ipairs { 1, 4, 5, 6, 8, 14, 15 } do
    spaces[#spaces + 1] = { 1, transfer, 0, 1 }
  end
  for i, codes in ipairs(spaces) do
    local name = shell.write(i .. ".png", with_cicp(ORANGE, table.unpack(codes)))
    page[i] = ('<image x="%d" width="8" height="8" href="data:image/png;base64,%s"/>'):format(
      8 * i - 8,
      shell.run("base64 -w0 " .. name)
    )
  end
  shell.write(
    "all.svg",
    '<svg xmlns="http://www.w3.org/2000/svg">' .. table.concat(page) .. "</svg>"
  )
  local browsed = shell.picture(shell.browse("all.svg", 8 * #spaces, 8))
  for i, codes in ipairs(spaces) do
    expect_color(shell.read(i .. ".png"), { browsed:rgb(8 * i - 4, 4) }, table.concat(codes, "/"))
  end
end)

expect.test("cICP overrides a PNG's other colour chunks, unless it is unspecified", function()
  local linear = with_chunk(ORANGE, string.pack(">c4I4", "gAMA", 100000))
  shell.write("orange.png", ORANGE)
  shell.run "pngtopam orange.png | pnmtojpeg >orange.jpg"
  shell.run(("jpgicc -e -o%sa98.icc orange.jpg a98.jpg"):format(images.ICC))
  local profiled =
    shell.run "ffmpeg -v error -i a98.jpg -vf lutrgb=200:80:60 -c:v png -f image2pipe -"
  expect.holds(profiled, "iCCP")
  expect.above(show(shell.write("profiled.png", profiled)):rgb(4, 4), 220)
  for _, png in ipairs { linear, profiled, with_chunk(ORANGE, "sRGB\0") } do
    expect_color(with_cicp(png, 12, 13, 0, 1), { 216, 69, 50 })
    expect_color(with_cicp(png, 1, 13, 0, 1), { 200, 80, 60 })
  end
  expect_color(with_cicp(linear, 2, 2, 0, 1), { 229, 152, 133 })
  expect_color(with_cicp(ORANGE, 1, 13, 0, 0), { 214, 75, 51 }, "video's range of 16 to 235")
  expect.holds(images.warning(shell.write("odd.png", with_cicp(ORANGE, 99, 13, 0, 1))), "a guess")
  expect.holds(images.warning(shell.write("hdr.png", with_cicp(profiled, 9, 16, 0, 1))), "HDR")
end)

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
  { "empty.png", "", "not a PNG, JPEG, TIFF, WebP or GIF" },
  { "other.bmp", shell.run "ppmtobmp rgb.ppm", "not a PNG, JPEG, TIFF, WebP or GIF" },
  { "phone.jpg", "\0\0\0\24ftypheic\0\0\0\0mif1heic", "HEIC image" },
  { "general.heif", "\0\0\0\24ftypmif1\0\0\0\0mif1heix", "heif-convert" },
  { "web.avif", "\0\0\0\28ftypmif1\0\0\0\0mif1avifmiaf", "AVIF image" },
  { "film.mp4", "\0\0\0\20ftypisom\0\0\0\0mp41", "not a PNG" },
  { "pq.png", with_cicp(PNG, 9, 16, 0, 1), "HDR picture (PQ)" },
  { "hlg.png", with_cicp(PNG, 9, 18, 0, 1), "HDR picture (HLG)" },
  { "huge.png", png_claiming(25000, 20001), "500 million" },
  { "wraps.png", png_claiming(65536, 65536), "500 million" },
  { "huge.jpg", jpeg_claiming(25000, 20001), "500 million" },
} do
  images.test_refusal(table.unpack(case))
end
