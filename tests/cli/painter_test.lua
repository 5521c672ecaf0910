-- A preview shows the print, deep files hold more than eight bits, and effects let go of memory.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local function mean_of(script, flags)
  shell.craze(("render %s --seed 1 %s -o mean.png"):format(script, flags))
  return select(3, shell.picture("mean.png"):levels())
end

for _, height in ipairs {
  "craze.noise { scale = 0.5, octaves = 2, fade = true } * 0.6",
  "craze.noise { scale = 0.5, octaves = 2 } * 0.6",
  "craze.noise({ scale = 0.8, octaves = 3, fade = true }):rotate(30) * 0.3",
} do
  expect.test("a small picture has the print's mean tone, for a relief of " .. height, function()
    local script = shell.script(
      "relief.lua",
      ([[local canvas = craze.canvas { size = { 60, 60 } }
      canvas:fill(canvas.page, craze.relief { height = %s, color = "#c9b998" })]]):format(
        height
      )
    )
    local printed = mean_of(script, "--dpi 300")
    expect.above(178 - printed, 8, "the relief is darker than its colour")
    for _, pixels in ipairs { 30, 60, 120, 240 } do
      expect.near(mean_of(script, "--pixels " .. pixels), printed, 8, pixels .. " px")
    end
  end)
end

expect.test("a rough patch of a relief does not darken the smooth ground beside it", function()
  shell.script(
    "patch.lua",
    [[local canvas = craze.canvas { size = { 200, 200 } }
    local grit = craze.noise { scale = 0.5, octaves = 2, fade = true } - 0.5
    local height = grit * (0.02 + 0.3 * craze.circle({ 20, 20 }, 8):distance():step(1, 0))
    canvas:fill(canvas.page, craze.relief { height = height, color = "#c9b998" })]]
  )
  shell.craze "render patch.lua --pixels 200 -o patch.png"
  local picture = shell.picture "patch.png"
  local function mean_at(x, y) return (select(3, picture:levels(x, y, 6, 6))) end
  expect.near(mean_at(45, 45), mean_at(150, 150), 0.5)
  expect.above(mean_at(150, 150) - mean_at(17, 17), 5)
end)

expect.test("stripes that repeat with the pixels keep their mean", function()
  local script = shell.script(
    "stripes.lua",
    [[local canvas = craze.canvas { size = { 60, 60 }, background = "white" }
    canvas:layer({ mask = (craze.field.x() * 600):sin():step(0, 0.001) }):fill(canvas.page, "black")]]
  )
  for _, pixels in ipairs { 25, 50, 99, 100, 101, 200 } do
    expect.near(mean_of(script, "--pixels " .. pixels), 127.5, 6, pixels .. " px")
  end
end)

expect.test("a layer's shadow holds no pixels once it is drawn", function()
  shell.script(
    "shadows.lua",
    [[local canvas = craze.canvas { size = "600x600px", background = "white" }
    for i = 1, 2000 do
      local layer = canvas:layer { shadow = { offset = { 2, 2 }, blur = 3 } }
      layer:fill(craze.circle({ i * 37 % 600, i * 0.3 }, 12), "red")
    end]]
  )
  shell.run(
    ("/usr/bin/time -f %%M -o peak %s render shadows.lua --jobs 2 -o a.png"):format(shell.binary)
  )
  if not shell.sanitized then expect.above(150e3, tonumber(shell.read "peak"), "kB") end
  expect.equal(shell.picture("a.png"):hex(2000 * 37 % 600, 595), "#ff0000")
end)

-- The samples of a PAM with two bytes to each, as netpbm or libtiff reads our file.
local function deep_samples(command)
  local data = shell.run(command .. " | pamtopam")
  expect.holds(data, "MAXVAL 65535")
  local samples = {}
  for at = select(2, data:find "ENDHDR\n") + 1, #data, 2 do
    samples[#samples + 1] = (">I2"):unpack(data, at)
  end
  return samples
end

expect.test("--depth 16 holds what eight bits round away, undithered", function()
  shell.script(
    "deep.lua",
    [[local canvas = craze.canvas { size = "500x70px", background = "#ff0000" }
    canvas:layer({ mask = craze.field.x() / 5000 }):fill(canvas.page, "#0000ff")]]
  )
  shell.craze "render deep.lua --depth 16 -o deep.png -o deep.tif"
  shell.run "pngcheck -q deep.png"
  local png, tiff = deep_samples "pngtopam deep.png", deep_samples "tifftopnm -byrow deep.tif"
  expect.equal(#png, 500 * 70 * 3)
  expect.equal(table.concat(tiff, " "), table.concat(png, " "))
  for pixel = 0, 500 * 70 - 1, 7 do
    local blue = (pixel % 500 + 0.5) / 5000 * 65535
    expect.near(png[3 * pixel + 1], 65535 - blue, 16)
    expect.equal(png[3 * pixel + 2], 0)
    expect.near(png[3 * pixel + 3], blue, 16)
  end
end)

expect.test("a deep PNG keeps the colour of faint paint on clear paper", function()
  shell.script(
    "faint.lua",
    [[local canvas = craze.canvas { size = "2x2px" }
    canvas:fill(canvas.page, "#336699", { opacity = 0.01 })]]
  )
  shell.craze "render faint.lua --depth 16 -o faint.png"
  local samples = deep_samples "pngtopam -alphapam faint.png"
  for i, wanted in ipairs { 0x3333, 0x6666, 0x9999, 655 } do
    expect.near(samples[i], wanted, i < 4 and 100 or 1)
  end
end)

expect.test("--depth refuses what it cannot do", function()
  shell.script("plain.lua", [[craze.canvas { size = "2x2px" }]])
  expect.holds(shell.craze("render plain.lua --depth 12 -o a.png", 2).err, "8 or 16")
  expect.holds(shell.craze("render plain.lua --depth 16 -o a.jpg", 2).err, "a PNG or a TIFF")
  expect.holds(
    shell.craze("render plain.lua --depth 16 --proof p.icc -o a.png", 2).err,
    "leave out --proof"
  )
end)
