local expect = require "scripts.expect"
local images = require "cli.images"
local shell = require "cli.shell"

local show, expect_same = images.show, images.expect_same

shell.run "pnmtopng -force -alpha=alpha.pgm rgb.ppm >rgba.png; pnmtopng -force -alpha=alpha.pgm grey.pgm >ga.png"
shell.run "pamtotiff -truecolor rgb.ppm >rgb.tif; pamdepth 65535 rgb.ppm | pamtotiff -truecolor >wide.tif"
shell.run "pamditherbw -threshold grey.pgm | pamtopnm >bits.pbm; pamdepth 3 grey.pgm >2.pgm; pamdepth 15 grey.pgm >4.pgm"

local function netpbm(file) return shell.decode("ppmtoppm <" .. file .. " | pamdepth 255") end

local function ffmpeg(source, format)
  return ("ffmpeg -v error -y -i %s -pix_fmt %s in.tif"):format(source, format)
end

-- Each case has a command that writes in.tif, the picture that it holds, and what tiffinfo must say.
for _, case in ipairs {
  { "pamtotiff bits.pbm >in.tif", "bits.pbm", "Bits/Sample: 1" },
  { "pamtotiff -g4 bits.pbm >in.tif", "bits.pbm", "Group 4" },
  { "pamtotiff bits.pbm >1.tif && tiffcp -c g3 -f lsb2msb 1.tif in.tif", "bits.pbm", "lsb-to-msb" },
  { "pamtotiff 2.pgm >in.tif", "2.pgm", "Bits/Sample: 2" },
  { "pamtotiff -miniswhite 4.pgm >in.tif", "4.pgm", "min-is-white" },
  { "pamtotiff -packbits grey.pgm >in.tif", "grey.pgm", "PackBits" },
  { "pamtotiff few.ppm >in.tif", "few.ppm", "palette" },
  { "pamtotiff -indexbits=4 few.ppm >in.tif", "few.ppm", "Bits/Sample: 4" },
  { "tiffcp -c lzw:2 -r 5 rgb.tif in.tif", "rgb.ppm", "Rows/Strip: 5" },
  { "tiffcp -p separate -r 5 rgb.tif in.tif", "rgb.ppm", "separate" },
  { "tiffcp -p separate -t -w 16 -l 16 rgb.tif in.tif", "rgb.ppm", "Tile Width" },
  { "tiffcp -B -8 -c zip:2 -t -w 16 -l 32 wide.tif in.tif", "rgb.ppm", "Bits/Sample: 16" },
  { "pamtotiff few.ppm >2.tif && tiffcp rgb.tif 2.tif in.tif", "rgb.ppm", "directory 1" },
  { ffmpeg("rgba.png", "rgba"), "rgba.png", "unassoc-alpha" },
  { "pngtopam -alphapam rgba.png | pamtotiff -truecolor >in.tif", "rgba.png", "Samples/Pixel: 4" },
  { ffmpeg("ga.png", "ya8"), "ga.png", "Samples/Pixel: 2" },
} do
  expect.test("a TIFF holds its picture: " .. case[1], function()
    expect.holds(shell.run(case[1] .. " && tiffinfo in.tif"), case[3])
    local has_alpha = case[2]:find "png$"
    local wanted = has_alpha and shell.picture(case[2]) or netpbm(case[2])
    expect_same(show "in.tif", wanted, has_alpha and 2 or 0)
  end)
end

expect.test("YCbCr is read as libtiff's tools read it, and turned only once", function()
  for _, command in ipairs { "tiffcp -c jpeg -r 16 rgb.tif in.tif", ffmpeg("rgb.ppm", "yuv420p") } do
    expect.holds(shell.run(command .. " && tiffinfo in.tif"), "YCbCr")
    shell.run "tiff2rgba -n in.tif plain.tif && tifftopnm plain.tif >plain.ppm"
    for _, orientation in ipairs { 1, 3, 6 } do
      shell.run(("tiffset -s Orientation %d in.tif"):format(orientation))
      local wanted = shell.decode("pamflip " .. images.FLIPS[orientation] .. " plain.ppm")
      expect_same(show "in.tif", wanted, 0)
    end
  end
end)

expect.test("a TIFF's orientation is undone", function()
  for orientation, flip in ipairs(images.FLIPS) do
    shell.run(("cp wide.tif in.tif && tiffset -s Orientation %d in.tif"):format(orientation))
    expect_same(show "in.tif", shell.decode("pamflip " .. flip .. " rgb.ppm"), 0)
  end
end)

expect.test("a TIFF's profile is honoured at 8 and 16 bits, in RGB, CMYK and Lab", function()
  images.draw("mild.ppm", 8, 8, function(x, y) return 100 + x * 6, 140 - y * 5, 110 end)
  shell.run "pamtotiff -truecolor mild.ppm >mild.tif"
  for _, case in ipairs {
    { "-e -o" .. images.ICC .. "rommrgb.icc", "RGB color", 2, { 8, 16 } },
    { "-e -o" .. images.ICC .. "default_cmyk.icc", "separated", 6, { 8, 16 } },
    { "'-o*Lab'", "L*a*b*", 2, { 8 } }, -- At 16 bits, tificc writes CIELAB and tags it as ICC's.
  } do
    for _, bits in ipairs(case[4]) do
      shell.run(("tificc -w%d %s mild.tif in.tif"):format(bits, case[1]))
      expect.holds(shell.run "tiffinfo in.tif", case[2])
      expect.holds(shell.run "tiffinfo in.tif", "Bits/Sample: " .. bits)
      expect_same(show "in.tif", netpbm "mild.ppm", case[3])
    end
  end
end)

expect.test("craze's own TIFF, whose alpha is premultiplied, reads back as its PNG", function()
  shell.script(
    "clear.lua",
    'local c = craze.canvas { size = "24x16px", background = "transparent" }; c:fill(c.page, craze.image "rgba.png")'
  )
  shell.craze "render clear.lua -o own.tif -o own.png"
  expect.holds(shell.run "tiffinfo own.tif", "<assoc-alpha>")
  expect_same(show "own.tif", shell.picture "own.png", 2)
end)

local WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC, SAMPLES = 256, 257, 258, 259, 262, 277
local EXTRA, FORMAT, NO_DATA = 338, 339, 42113

-- A big-endian TIFF of one strip, for the kinds that no tool here writes. A tag is a number or text.
local function tiff(data, tags)
  local all = { [HEIGHT] = 1, [PHOTOMETRIC] = 1, [273] = 8, [279] = #data }
  local entries, texts = {}, ""
  for tag, value in pairs(tags) do
    all[tag] = value
  end
  for tag, value in pairs(all) do
    if type(value) == "string" then
      entries[#entries + 1] = (">I2I2I4I4"):pack(tag, 2, #value + 1, 8 + #data + #texts)
      texts = texts .. value .. "\0"
    else
      entries[#entries + 1] = (">I2I2I4I4"):pack(tag, 4, 1, value)
    end
  end
  table.sort(entries)
  local head = (">c2I2I4"):pack("MM", 42, 8 + #data + #texts)
  return head .. data .. texts .. (">I2"):pack(#entries) .. table.concat(entries) .. "\0\0\0\0"
end

local function pack_bits(values, bits)
  local bytes = {}
  for at = 0, #values * bits - 1 do
    local bit = values[at // bits + 1] >> (bits - 1 - at % bits) & 1
    bytes[at // 8 + 1] = (bytes[at // 8 + 1] or 0) | bit << (7 - at % 8)
  end
  return string.char(table.unpack(bytes))
end

expect.test("greys of 1 to 32 bits keep their values, in either byte order", function()
  math.randomseed(1)
  for bits = 1, 32 do
    local values, max = {}, (1 << bits) - 1
    for i = 1, 14 do
      values[i] = math.random(0, max)
    end
    local data = pack_bits({ table.unpack(values, 1, 7) }, bits)
      .. pack_bits({ table.unpack(values, 8) }, bits)
    shell.write("in.tif", tiff(data, { [WIDTH] = 7, [HEIGHT] = 2, [BITS] = bits }))
    shell.run "tiffcp -L -c zip in.tif little.tif"
    local levels = bits > 8 and 65535 or 255
    for _, file in ipairs(bits % 8 == 0 and { "in.tif", "little.tif" } or { "in.tif" }) do
      images.expect_greys(
        file,
        14,
        function(i) return math.floor(values[i + 1] / max * levels + 0.5) / levels end
      )
    end
  end
end)

local function heights(code, format, values, no_data)
  local tags =
    { [WIDTH] = #values, [BITS] = 8 * code:packsize(), [FORMAT] = format, [NO_DATA] = no_data }
  return shell.write("in.tif", tiff((">" .. code:rep(#values)):pack(table.unpack(values)), tags))
end

local function expect_greys(file, wanted)
  images.expect_greys(file, #wanted, function(i) return wanted[i + 1] end)
end

expect.test("floats from 0 to 1 keep their values", function()
  local values = { 0.25, 0.2501, 0.2502, 0.75 }
  expect_greys(heights("f", 3, values), values)
  shell.run "tiffcp -L in.tif little.tif && tiffcp -c zip:3 -t -w 16 -l 16 little.tif tiled.tif"
  expect_greys("tiled.tif", values)
  expect_greys(heights("d", 3, values), values)
  expect_greys(
    heights("I2", 3, { 0x3400, 0x3801, 0x3c00, 0x0200 }),
    { 0.25, 0.5 + 2 ^ -11, 1, 2 ^ -15 }
  )
end)

expect.test("heights in metres run from black to white, and their gaps are clear", function()
  for _, case in ipairs {
    { "f", 3, 0 / 0 },
    { "f", 3, -3.4028234e38, "-3.4028234663852886e+38" },
    { "d", 3, -9999, "-9999" },
    { "i2", 2, -32768, "-32768" },
    { "i4", 2, -9999, "-9999" },
  } do
    local file = heights(case[1], case[2], { -100, 400, 401, 1900, case[3] }, case[4])
    expect_greys(file, { 0, 0.25, 0.2505, 1, 1 })
    expect.equal(images.sample(file)[5].alpha, 0)
  end
end)

expect.test("an extra sample is alpha only if the file says so, with inks too", function()
  local function one_pixel(photometric, extra, ...)
    local tags = {
      [WIDTH] = 1,
      [BITS] = 8,
      [PHOTOMETRIC] = photometric,
      [SAMPLES] = select("#", ...),
      [EXTRA] = extra,
    }
    shell.write("in.tif", tiff(string.char(...), tags))
    local said = shell.craze("render show.lua -o one.png --set file=in.tif").err
    return shell.picture("one.png"):hex(0, 0), said
  end
  expect.equal(one_pixel(2, 0, 51, 0, 0, 51), "#330000")
  expect.equal(one_pixel(2, 1, 51, 0, 0, 51), "#ffcccc")
  expect.equal(one_pixel(2, 2, 255, 0, 0, 51), "#ffcccc")
  expect.equal(one_pixel(5, 1, 0, 51, 51, 0, 51), "#ffcccc")
  local color, said = one_pixel(5, 2, 0, 255, 255, 0, 51)
  expect.equal(color, "#ffcccc")
  expect.holds(said, "inks but no colour profile")
end)

expect.test("Lab in either encoding is read as CSS reads it", function()
  shell.script("lab.lua", 'craze.canvas { size = "1x1px", background = "lab(60 -30 20)" }')
  shell.craze "render lab.lua -o lab.png"
  for _, case in ipairs {
    { 8, ("Bbb"):pack(153, -30, 20) },
    { 8, (">I2i2i2"):pack(153 * 257, -30 * 256, 20 * 256) },
    { 9, ("BBB"):pack(153, 98, 148) },
    { 9, (">I2I2I2"):pack(153 * 256, 98 * 256, 148 * 256) },
  } do
    local tags = { [WIDTH] = 1, [BITS] = #case[2] // 3 * 8, [PHOTOMETRIC] = case[1], [SAMPLES] = 3 }
    shell.write("in.tif", tiff(case[2], tags))
    expect_same(show "in.tif", shell.picture "lab.png", 1)
  end
end)

local function spoilt(command)
  local bytes = shell.run(command .. " spoilt.tif && cat spoilt.tif")
  return bytes:sub(1, 60) .. ("\xff\xd9"):rep(8) .. bytes:sub(77)
end

for _, case in ipairs {
  { "header.tif", "II*\0", "damaged" },
  { "cut.tif", shell.read("rgb.tif"):sub(1, 600), "damaged" },
  { "short.tif", tiff("abc", { [WIDTH] = 900, [BITS] = 8 }), "damaged" },
  { "zip.tif", spoilt "tiffcp -c zip rgb.tif", "damaged" },
  { "jpeg.tif", spoilt "tiffcp -c jpeg -r 16 rgb.tif", "damaged" },
  { "huge.tif", tiff("abc", { [WIDTH] = 25000, [HEIGHT] = 20001 }), "500 million" },
  { "tile.tif", tiff("abc", { [WIDTH] = 1, [BITS] = 8, [322] = 65536, [323] = 65536 }), "damaged" },
  { "codec.tif", tiff("abc", { [WIDTH] = 1, [COMPRESSION] = 9999 }), "compression is unknown" },
  { "complex.tif", tiff("abcd", { [WIDTH] = 1, [BITS] = 32, [FORMAT] = 5 }), "kind of TIFF" },
  { "camera.dng", tiff("a", { [WIDTH] = 1, [BITS] = 8, [254] = 1 }), "raw file" },
} do
  images.test_refusal(table.unpack(case))
end
