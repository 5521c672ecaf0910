-- What the tests of reading images share. Loading it writes four small pictures for them to convert.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local images = {}

images.ICC = "/usr/share/color/icc/ghostscript/"

-- How pamflip undoes each of EXIF's orientations.
images.FLIPS =
  { "-null", "-lr", "-r180", "-tb", "-xy", "-cw", "-xform=transpose,leftright,topbottom", "-ccw" }

shell.script(
  "show.lua",
  [[
  local file = craze.param("file", "")
  local size = craze.image(file)
  local canvas = craze.canvas { size = size.width .. "x" .. size.height .. "px", background = "white" }
  canvas:fill(canvas.page, craze.image(file, { frame = canvas.page }))]]
)

shell.script(
  "sample.lua",
  [[
  local image = craze.image(craze.param("file", ""))
  for i = 0, image.width * image.height - 1 do
    local at = { i % image.width + 0.5, i // image.width + 0.5 }
    print("pixel", image.lightness:sample(at), image.alpha:sample(at))
  end
  craze.canvas {}]]
)

---What craze says on stderr as it reads the file.
---@param file string
---@return string
function images.warning(file) return shell.craze("info show.lua --set file=" .. file).err end

---The file as craze draws it on white, which it must do without a word from any library.
---@param file string
function images.show(file)
  expect.equal(shell.craze("render show.lua -o shown.png --set file=" .. file).err, "")
  return shell.picture "shown.png"
end

---Every pixel, row by row.
---@param file string
---@return { lightness: number, alpha: number }[]
function images.sample(file)
  local pixels, said = {}, shell.craze("info sample.lua --set file=" .. file)
  expect.equal(said.err, "")
  for lightness, alpha in said.out:gmatch "pixel\t(%S+)\t(%S+)" do
    pixels[#pixels + 1] = { lightness = tonumber(lightness), alpha = tonumber(alpha) }
  end
  return pixels
end

---Checks each pixel to within one level of 16 bits.
---@param file string
---@param count integer
---@param grey fun(index: integer): number The sRGB value from 0 to 1. The index starts at 0.
function images.expect_greys(file, count, grey)
  local pixels = images.sample(file)
  expect.equal(#pixels, count)
  for i, pixel in ipairs(pixels) do
    local light = pixel.lightness ^ 3
    local value = light <= 0.0031308 and 12.92 * light or 1.055 * light ^ (1 / 2.4) - 0.055
    expect.near(value * 65535, grey(i - 1) * 65535, 0.6, file .. ", pixel " .. i - 1)
  end
end

---@param tolerance number In levels of 255.
function images.expect_same(actual, wanted, tolerance)
  local gap, where = shell.difference(actual, wanted, 1)
  expect.near(gap, 0, tolerance, where)
end

---@param name string
---@param bytes string
---@param cause string
function images.test_refusal(name, bytes, cause)
  -- Under this memory limit, making room for the claimed pixels would give another message.
  expect.test(name .. " is refused with its name and cause", function()
    local said =
      shell.craze("info show.lua --memory 200 --set file=" .. shell.write(name, bytes), 1).err
    local first = said:match "[^\n]*" -- A library's own complaint would come before it.
    expect.holds(first, "cannot read " .. name)
    expect.holds(first, cause)
  end)
end

---Writes a PGM or a PPM, by how many levels `pixel` gives.
---@param name string
---@param width integer
---@param height integer
---@param pixel fun(x: integer, y: integer): integer, integer?, integer?
---@param max? integer Default 255.
function images.draw(name, width, height, pixel, max)
  local channels = select("#", pixel(0, 0))
  local bytes = { ("P%d\n%d %d\n%d\n"):format(channels == 3 and 6 or 5, width, height, max or 255) }
  local layout = ((max or 255) > 255 and ">I2" or "B"):rep(channels)
  for i = 0, width * height - 1 do
    bytes[i + 2] = layout:pack(pixel(i % width, i // width))
  end
  shell.write(name, table.concat(bytes))
end

---@param orientation integer
---@param order "<"|">"
---@return string
function images.exif(orientation, order)
  return (order == "<" and "II" or "MM")
    .. string.pack(order .. "I2I4I2", 42, 8, 2)
    .. string.pack(order .. "I2I2I4c4", 0x10f, 2, 4, "Cam")
    .. string.pack(order .. "I2I2I4I2I2I4", 0x112, 3, 1, orientation, 0, 0)
end

images.draw("rgb.ppm", 24, 16, function(x, y) return x * 11, y * 17, (x * y * 7) % 256 end)
images.draw("few.ppm", 24, 16, function(x, y) return x // 8 * 120, y // 8 * 255, 40 end)
images.draw("grey.pgm", 24, 16, function(x, y) return x * 9 + y * 3 end)
images.draw("alpha.pgm", 24, 16, function(_, y) return y * 17 end)

return images
