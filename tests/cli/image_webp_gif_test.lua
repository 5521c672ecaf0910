local expect = require "scripts.expect"
local images = require "cli.images"
local shell = require "cli.shell"

local show, expect_same = images.show, images.expect_same

local RGB = shell.decode "ppmtoppm <rgb.ppm"
shell.run "pnmtopng -force -alpha=alpha.pgm rgb.ppm >rgba.png; cwebp -lossless rgb.ppm -o exact.webp"

for _, source in ipairs { "rgb.ppm", "-lossless rgb.ppm", "rgba.png", "-lossless rgba.png" } do
  expect.test("a WebP is drawn as dwebp reads it: " .. source, function()
    shell.run("cwebp " .. source .. " -o in.webp && dwebp in.webp -o out.png")
    expect_same(show "in.webp", shell.picture "out.png", source:find "rgba" and 2 or 0)
  end)
end

expect.test("a WebP's orientation is undone, with or without JPEG's prefix", function()
  for orientation, flip in ipairs(images.FLIPS) do
    shell.write(
      "exif",
      (orientation % 2 == 0 and "Exif\0\0" or "") .. images.exif(orientation, "<")
    )
    shell.run "webpmux -set exif exif exact.webp -o in.webp"
    expect_same(show "in.webp", shell.decode("pamflip " .. flip .. " rgb.ppm"), 0)
  end
end)

expect.test("the profile of a WebP or a GIF is honoured, as tificc honours it", function()
  local profile = images.ICC .. "a98.icc"
  shell.run(
    ("pamtotiff -truecolor few.ppm >few.tif && tificc -i%s few.tif srgb.tif"):format(profile)
  )
  local wanted = shell.decode "tifftopnm srgb.tif"
  expect.above(shell.difference(wanted, shell.decode "ppmtoppm <few.ppm", 1), 10)
  shell.run(
    ("cwebp -lossless few.ppm -o few.webp && webpmux -set icc %s few.webp -o in.webp"):format(
      profile
    )
  )
  expect_same(show "in.webp", wanted, 1)
  local gif = shell.run "pamtogif few.ppm"
  local blocks = shell
    .read(profile)
    :gsub("." .. (".?"):rep(99), function(part) return ("s1"):pack(part) end)
  local head = 13 + 3 * (2 << (gif:byte(11) & 7))
  shell.write(
    "in.gif",
    gif:sub(1, head) .. "!\xff\11ICCRGBG1012" .. blocks .. "\0" .. gif:sub(head + 1)
  )
  expect_same(show "in.gif", wanted, 1)
end)

expect.test("an animated WebP gives its first frame, in its place on the canvas", function()
  shell.run "ppmmake red 40 30 >red.ppm && cwebp red.ppm -o red.webp"
  shell.run "webpmux -frame exact.webp +100+16+14 -frame red.webp +100 -o in.webp"
  expect_same(show "in.webp", shell.decode "pnmpad -white -left 16 -top 14 rgb.ppm", 0)
  expect.equal(images.sample("in.webp")[1].alpha, 0)
end)

expect.test("a GIF of any size holds its picture, interlaced or not", function()
  math.randomseed(1)
  for height = 1, expect.seeds(10, 40) do
    local function speck()
      return math.random(0, 5) * 51, math.random(0, 5) * 51, math.random(0, 5) * 51
    end
    images.draw("specks.ppm", math.random(1, 40), height, speck)
    for _, flags in ipairs { "", "-interlace" } do
      shell.run("pamtogif " .. flags .. " specks.ppm >in.gif")
      expect_same(show "in.gif", shell.decode "ppmtoppm <specks.ppm", 0)
    end
  end
end)

expect.test("a GIF's transparent colour is clear", function()
  shell.run "pamtogif -transparent=rgb:00/00/28 -comment=remark few.ppm >in.gif"
  expect_same(show "in.gif", shell.decode "ppmchange rgb:00/00/28 white few.ppm", 0)
  expect.equal(images.sample("in.gif")[1].alpha, 0)
end)

expect.test("an animated GIF gives its first frame", function()
  shell.run "cp rgb.ppm 1.ppm && cp few.ppm 2.ppm && ffmpeg -v error -i %d.ppm film.gif"
  local first = shell.decode "giftopnm -image=1 film.gif"
  expect.above(shell.difference(first, shell.decode "giftopnm -image=2 film.gif", 1), 100)
  expect_same(show "film.gif", first, 0)
end)

local GIF, WEBP = shell.run "pamtogif few.ppm", shell.read "exact.webp"

local function gif_placed(width, height, left, top)
  local at = assert(GIF:find(",\0\0\0\0", 1, true))
  return GIF:sub(1, 6)
    .. ("<I2I2"):pack(width, height)
    .. GIF:sub(11, at)
    .. ("<I2I2"):pack(left, top)
    .. GIF:sub(at + 5)
end

expect.test("a GIF's frame lies on its screen, which grows if it must", function()
  shell.write("in.gif", gif_placed(30, 20, 5, 3))
  expect_same(
    show "in.gif",
    shell.decode "pnmpad -white -left 5 -top 3 -right 1 -bottom 1 few.ppm",
    0
  )
  shell.write("in.gif", gif_placed(4, 4, 5, 3))
  expect_same(show "in.gif", shell.decode "pnmpad -white -left 5 -top 3 few.ppm", 0)
end)

expect.test("a recipe records the libraries that read them", function()
  expect_same(show "exact.webp", RGB, 0)
  local libraries = shell.info("shown.png").libraries
  for _, name in ipairs { "libtiff", "libwebp", "giflib" } do
    assert(libraries[name]:find "^%d+%.%d+%.%d+$", name)
  end
end)

shell.run "webpmux -frame exact.webp +100 -frame exact.webp +100 -o film.webp"
local FILM = shell.read "film.webp"

for _, case in ipairs {
  { "cut.webp", WEBP:sub(1, -20), "damaged" },
  { "spoilt.webp", WEBP:sub(1, 25) .. ("\xff"):rep(20) .. WEBP:sub(46), "damaged" },
  { "huge.webp", FILM:sub(1, 24) .. ("<I3I3"):pack(25000, 20000) .. FILM:sub(31), "500 million" },
  { "header.gif", "GIF89a", "damaged" },
  { "cut.gif", GIF:sub(1, -20), "ends too soon" },
  { "blank.gif", "GIF89a\1\0\1\0\0\0\0;", "no frame" },
  { "huge.gif", gif_placed(25000, 20001, 0, 0), "500 million" },
} do
  images.test_refusal(table.unpack(case))
end
