-- Relief, layer effects and piled points, against their formulas.
local expect = require "scripts.expect"
local plotter = require "cli.plotter"
local shell = require "cli.shell"

local PAGE = 'local canvas = craze.canvas { size = { 100, 100 }, background = "white" }; '
  .. "local page, x, y = canvas.page, craze.field.x(), craze.field.y(); "
local HALF = "craze.rect(50, -500, 600, 1100)"

-- Five pixels to a millimetre.
local function render(body, flags)
  shell.script("art.lua", PAGE .. body)
  shell.craze("render art.lua --seed 1 -o art.png " .. (flags or "--pixels 500"))
  return shell.picture "art.png"
end

-- Abramowitz and Stegun 7.1.25, good to 2.5e-5.
local function erf(z)
  local t = 1 / (1 + 0.47047 * math.abs(z))
  local size = 1 - t * (0.3480242 + t * (-0.0958798 + t * 0.7478556)) * math.exp(-z * z)
  return z < 0 and -size or size
end

for _, deviation in ipairs { 0.4, 3, 30 } do
  for name, body in pairs {
    blur = 'canvas:layer({ blur = %g }):fill(%s, "black")',
    shadow = 'canvas:layer({ shadow = { blur = %g, color = "black", offset = { -300, 0 } } })'
      .. ':fill(%s:translate(300, 0), "red")',
  } do
    expect.test(("a %s of %g mm follows erf in every row"):format(name, deviation), function()
      local picture = render(body:format(deviation, HALF))
      for column = 0, 499, 3 do
        local share = (1 + erf(((column + 0.5) / 5 - 50) / deviation / math.sqrt(2))) / 2
        local least, most = picture:levels(column, 0, 1, 500)
        expect.near(least, 255 * (1 - share), 3, column)
        expect.near(most, 255 * (1 - share), 3, column)
      end
    end)
  end
end

expect.test("level matt ground keeps its colour under any light", function()
  for _, light in ipairs { "", "light = 30, elevation = 8", "elevation = 90, shadows = 20" } do
    local picture = render(
      ('canvas:fill(page, craze.relief { height = x * 0 + 3, color = "#808080", %s })'):format(
        light
      )
    )
    local least, most = picture:levels()
    expect.near(least, 128, 1, light)
    expect.near(most, 128, 1, light)
  end
end)

expect.test("a step's shadow is its height over the tangent of the light", function()
  for _, elevation in ipairs { 20, 45, 60 } do
    local body =
      "canvas:fill(page, craze.relief { height = craze.rect(-99, -99, 119, 300):cover() * 12, "
    local picture = render(body .. ("light = 180, elevation = %d })"):format(elevation))
    local length = 12 / math.tan(math.rad(elevation))
    local function level(share) return (picture:rgb(math.floor((20 + length * share) * 5), 250)) end
    local half = ((level(0.7) ^ 2.2 + level(1.4) ^ 2.2) / 2) ^ (1 / 2.2) -- Half the light.
    expect.above(level(1.4) - level(0.7), 40, elevation)
    expect.above(half, level(0.92), elevation)
    expect.above(level(1.08), half, elevation)
  end
end)

expect.test("a slope is bright toward the light, and a missing height is a hole", function()
  local picture = render [[canvas:fill(page, "lime")
    local height = (900 - (x - 50) ^ 2 - (y - 50) ^ 2) ^ 0.5
    canvas:fill(page, craze.relief { height = height, color = "#888", light = 180 })]]
  expect.above(picture:rgb(150, 250), picture:rgb(250, 250) + 10)
  expect.above(picture:rgb(250, 250), picture:rgb(350, 250) + 30)
  expect.equal(picture:hex(95, 250), "#00ff00")
end)

expect.test("a mask, added light and a warp give their colours, in that order", function()
  expect.near(render('canvas:layer({ mask = x / 100 }):fill(page, "black")'):rgb(125, 9), 191, 2)
  local lit =
    render 'canvas:fill(page, "#402000"); canvas:layer({ blend = "add" }):fill(page, "#d0f010")'
  expect.equal(lit:hex(9, 9), "#ffff10")
  local both = render(
    ('canvas:layer({ warp = { y / 5, 0 }, mask = x:step(65.1, 64.9) }):fill(%s, "black")'):format(
      HALF
    )
  )
  for column, hex in pairs {
    [295] = "#ffffff",
    [305] = "#000000",
    [320] = "#000000",
    [330] = "#ffffff",
  } do
    expect.equal(both:hex(column, 250), hex, column)
  end
end)

expect.test("a warp that jumps along a line gives an anti-aliased edge, at any size", function()
  -- The black is pushed out of a wedge whose side is at 50 + 0.03 y.
  local body = [[local wedge = craze.polygon { { -9, 0 }, { 50, 0 }, { 53, 100 }, { -9, 100 } }
    canvas:layer({ warp = { wedge:cover() * 20, 0 } })
      :fill(craze.rect(40, 0, 60, 100), "black")]]
  for _, pixels in ipairs { 300, 1500 } do
    local picture, worst = render(body, "--pixels " .. pixels), 0
    for row = pixels // 4, pixels // 2 do
      local _, _, mean = picture:levels(0, row, pixels, 1)
      worst = math.max(worst, math.abs(mean / 255 * pixels - pixels / 2 - 0.03 * (row + 0.5)))
    end
    -- Without anti-aliasing the edge is out by half a pixel in some row.
    expect.above(0.3, worst, pixels)
  end
end)

expect.test(
  "points pile up by the formula for coats, and keep their tone in a thumbnail",
  function()
    local pile = render [[local same = craze.random("a"):column(2000) * 0 + 50
    canvas:points(craze.points(same, same), "black", { size = 20, opacity = 0.0005 })]]
    expect.near(pile:rgb(250, 250), 255 * 0.9995 ^ 2000, 2)
    -- Random discs leave exp(-their total area) of a page bare.
    local dust = [[local dice = craze.random "a"
    canvas:points(craze.points(dice:column(1e6) * 100, dice:column(1e6) * 100), "black", { size = 0.08 })]]
    for _, pixels in ipairs { 40, 400 } do
      local _, _, mean = render(dust, "--pixels " .. pixels):levels()
      expect.near(mean, 255 * math.exp(-100 * math.pi * 0.04 ^ 2), 3, pixels)
    end
  end
)

local BUSY = [[local hills = craze.noise { scale = 14 }
  canvas:fill(page, craze.relief { height = hills * 9, color = "tan", gloss = 0.5 })
  local layer = canvas:layer { blur = 0.7, warp = { hills * 6, 2 }, shadow = { offset = { 3, 4 }, blur = 2 } }
  layer:stroke(craze.maze({ cell = 12 }).walls, "navy", { width = hills:blur(2) * 4 })]]

expect.test(
  "a crop is the same part of the whole, and the bytes do not depend on the machine",
  function()
    render(BUSY, "--dpi 127")
    local part, whole =
      shell.decode "pngtopam art.png | pamcut 115 185 200 200 | ppmtoppm", shell.read "art.png"
    expect.near(shell.difference(part, render(BUSY, "--dpi 127 --crop 23,37,40,40"), 2), 0, 3)
    shell.run(
      "CRAZE_SIMD=baseline "
        .. shell.binary
        .. " render art.lua --seed 1 --dpi 127 --jobs 1 -o plain.png"
    )
    assert(shell.read "plain.png" == whole)
  end
)

expect.test("effects far larger than the page end in a picture", function()
  for _, options in ipairs {
    "blur = 1e11",
    "shadow = { blur = 1e9, offset = { 1e10, 0 } }",
    "warp = { craze.noise { scale = 1 } * 1e9, 1 / (x - 50) }",
  } do
    local body = ('canvas:layer({ %s }):fill(craze.circle({ 50, 50 }, 30), "black")'):format(
      options
    )
    expect.above(select(3, render(body, "--pixels 300 --memory 400"):levels()), 150, options)
  end
end)

expect.test("a shadow leaves its shapes as vectors", function()
  shell.script(
    "art.lua",
    PAGE .. 'canvas:layer({ shadow = { blur = 2 } }):fill(craze.circle({ 50, 50 }, 30), "#ff0000")'
  )
  shell.craze "render art.lua -o art.svg -o art.pdf"
  expect.equal(shell.xpath("art.svg", 'count(//*[local-name()="image"]) > 0'), "true")
  shell.run "mutool trace art.pdf | grep -q 'fill_path.*color=\"1 0 0\"'"
end)

expect.test("a plot draws a field's width and a look as plain lines, and says so", function()
  local wide =
    plotter.plot 'canvas:stroke(line(10, 10, 90, 10), "black", { width = craze.field.x() / 20 })'
  expect.near(wide.length, 80, 0.01)
  local inked = plotter.plot "craze.look.ink(canvas, line(10, 10, 90, 10))"
  expect.near(inked.length, 80, 0.01)
  expect.holds(inked.err, "only the centre lines")
end)

expect.test("a plot passes over a layer that is never for pens, with the looks in it", function()
  local plot = plotter.plot [[canvas:stroke(line(10, 30, 50, 30), "black")
    craze.look.ink(canvas:layer { plot = "never" }, line(10, 10, 90, 10))]]
  expect.near(plot.length, 40, 0.01)
  assert(not plot.err:find "warning", plot.err)
end)

expect.test("a plate keeps the tones of an effect", function()
  shell.script("art.lua", PAGE .. 'canvas:layer({ name = "a", mask = x / 100 }):fill(page, "gold")')
  shell.craze "render art.lua --plates --pixels 100 -o '{layer}.png'"
  expect.near(shell.picture("a.png"):rgb(74, 50), 64, 4)
end)
