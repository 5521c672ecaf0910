local expect = require "scripts.expect"
local shell = require "cli.shell"

local function render(body, flags)
  return shell.craze("render " .. shell.script("a.lua", body) .. " " .. (flags or "-o a.png"))
end

local function count(name)
  return tonumber(shell.xpath("a.svg", "count(//*[local-name()='" .. name .. "'])"))
end

local STOPS = 'colors = { "#102080", { 0.3, "gold" }, "#c01040" }'

for _, case in ipairs {
  { "linear", "linear", "from = { 20, 10 }, to = { 100, 70 }, " .. STOPS, "" },
  { "radial", "radial", "center = { 50, 40 }, radius = 45, " .. STOPS, "" },
  { "turned", "linear", "from = { 20, 0 }, to = { 90, 0 }, " .. STOPS, "rotate = 30, scale = 0.8" },
  {
    "fading",
    "radial",
    'center = { 60, 40 }, radius = 50, colors = { "navy", "transparent" }',
    "",
  },
} do
  expect.test(
    "a " .. case[1] .. " gradient stays vector, and looks the same in every format",
    function()
      render(
        ([[
      local canvas = craze.canvas { size = "120x80px", background = "#e0f0e0" }
      local layer, paint = canvas:layer { %s }, craze.gradient { %s }
      layer:fill(craze.rect(0, 0, 120, 56), paint)
      layer:stroke(craze.line { { 0, 68 }, { 120, 68 } }, paint, { width = 16 })]]):format(
          case[4],
          case[3]
        ),
        "-o a.png -o a.svg -o a.pdf --pixels 240"
      )
      shell.validate "a"
      assert(count(case[2] .. "Gradient") > 0, "no gradient in the SVG")
      expect.equal(count "image", 0)
      expect.equal(#shell.lines "pdfimages -list a.pdf", 2, "only the list's heading")
      local ours = shell.picture "a.png"
      for _, name in ipairs { "a.svg", "a.pdf" } do
        local gap, where = shell.difference(ours, shell.picture(name, 240, 160), 8)
        expect.near(gap, 0, 6, name .. " at " .. where)
      end
    end
  )
end

-- For greys, Oklab's lightness is the cube root of linear light.
local function grey_between(from, to, t)
  local function lightness(level) return ((level / 255 + 0.055) / 1.055) ^ 0.8 end
  return 255 * (1.055 * (lightness(from) * (1 - t) + lightness(to) * t) ^ 1.25 - 0.055)
end

for _, case in ipairs {
  { "a field's ramp", "craze.ramp(greys)(craze.field.linear { from = from, to = to })" },
  { "a gradient", "craze.gradient { from = from, to = to, colors = greys }" },
} do
  expect.test(case[1] .. " over four levels is dithered, so that it shows no bands", function()
    render([[
      local canvas = craze.canvas { size = "256x128px" }
      local greys, from, to = { "#646464", "#686868" }, { 0, 0 }, { 256, 0 }
      canvas:fill(canvas.page, ]] .. case[2] .. ")")
    local picture, last = shell.picture "a.png", 0
    for x = 0, 248, 8 do
      local least, most, mean = picture:levels(x, 0, 8, 128)
      expect.near(mean, grey_between(100, 104, (x + 4) / 256), 0.1, x)
      assert(mean > last and most - least <= 3, x)
      last = mean
    end
  end)
end

expect.test("a gradient mixes in Oklab, and keeps its end colours beyond its ends", function()
  render [[
    local canvas = craze.canvas { size = "120x32px" }
    canvas:fill(canvas.page,
      craze.gradient { from = { 10, 0 }, to = { 110, 0 }, colors = { "#202020", "white" } })]]
  local picture = shell.picture "a.png"
  for x = 0, 119 do
    local t = math.max(0, math.min(1, (x - 9.5) / 100))
    expect.near(select(3, picture:levels(x, 0, 1, 32)), grey_between(32, 255, t), 1, x)
  end
end)

local function grain(amount, flags)
  render(
    ([[
    local canvas = craze.canvas { size = "96x96px", background = "#808080" }
    canvas:fill(craze.rect(0, 0, 96, 80), craze.grain { size = 4, amount = %s })]]):format(
      amount
    ),
    "-o a.png " .. (flags or "")
  )
  return shell.picture "a.png"
end

expect.test("grain lightens and darkens by its amount, only within its shape", function()
  local spreads = {}
  for i, amount in ipairs { 0, 0.1, 0.4 } do
    local picture = grain(amount)
    local least, most, mean = picture:levels(0, 0, 96, 80)
    expect.near(mean, 128, 0.1 + 15 * amount)
    expect.equal(("%d %d"):format(picture:levels(0, 80, 96, 16)), "128 128")
    spreads[i] = most - least
  end
  expect.equal(spreads[1], 0)
  assert(spreads[2] >= 8, spreads[2])
  expect.near(spreads[3] / spreads[2], 4, 1)
end)

expect.test("grain follows the seed, and not the resolution", function()
  local first = grain(0.5)
  assert(shell.difference(first, grain(0.5, "--seed 2"), 4) > 20)
  grain(0.5, "--pixels 384")
  local reduced = shell.decode "pngtopam a.png | ppmtoppm | pamscale -linear 0.25"
  expect.near(shell.difference(first, reduced, 4), 0, 5)
end)

-- The formulas of W3C's Compositing and Blending, of a backdrop b and a source s.
local function each(formula)
  return function(b, s) return { formula(b[1], s[1]), formula(b[2], s[2]), formula(b[3], s[3]) } end
end
local function screen(b, s) return b + s - b * s end
local function hard_light(b, s) return s <= 0.5 and 2 * b * s or screen(b, 2 * s - 1) end
local function soft_light(b, s)
  if s <= 0.5 then return b - (1 - 2 * s) * b * (1 - b) end
  return b + (2 * s - 1) * ((b <= 0.25 and ((16 * b - 12) * b + 4) * b or math.sqrt(b)) - b)
end
local function map(c, change) return { change(c[1]), change(c[2]), change(c[3]) } end
local function lum(c) return 0.3 * c[1] + 0.59 * c[2] + 0.11 * c[3] end
local function extent(c) return math.min(table.unpack(c)), math.max(table.unpack(c)) end
local function with_lum(color, of)
  local l = lum(of)
  local c = map(color, function(v) return v + l - lum(color) end)
  local low, high = extent(c)
  if low < 0 then c = map(c, function(v) return l + (v - l) * l / (l - low) end) end
  if high > 1 then c = map(c, function(v) return l + (v - l) * (1 - l) / (high - l) end) end
  return c
end
local function with_sat(c, of)
  local low, high = extent(c)
  local least, most = extent(of)
  return map(
    c,
    function(v) return high > low and (v - low) * (most - least) / (high - low) or 0 end
  )
end

local BLENDS = {
  { "normal", function(_, s) return s end },
  { "multiply", each(function(b, s) return b * s end) },
  { "screen", each(screen) },
  { "overlay", each(function(b, s) return hard_light(s, b) end) },
  { "darken", each(math.min) },
  { "lighten", each(math.max) },
  { "color-dodge", each(function(b, s) return b == 0 and 0 or math.min(1, b / (1 - s)) end) },
  { "color-burn", each(function(b, s) return b == 1 and 1 or 1 - math.min(1, (1 - b) / s) end) },
  { "hard-light", each(hard_light) },
  { "soft-light", each(soft_light) },
  { "difference", each(function(b, s) return math.abs(b - s) end) },
  { "exclusion", each(function(b, s) return b + s - 2 * b * s end) },
  { "hue", function(b, s) return with_lum(with_sat(s, b), b) end },
  { "saturation", function(b, s) return with_lum(with_sat(b, s), b) end },
  { "color", function(b, s) return with_lum(s, b) end },
  { "luminosity", function(b, s) return with_lum(b, s) end },
}

local SWATCHES = { "#d06020", "#3090e0", "#28c878", "#808080", "#000000", "#ffffff" }

local function channels(hex)
  return map({ 2, 4, 6 }, function(at) return tonumber(hex:sub(at, at + 1), 16) / 255 end)
end

for number, blend in ipairs(BLENDS) do
  expect.test("the blend " .. blend[1] .. " follows the W3C formula in PNG and SVG", function()
    render(
      ([[
      local canvas = craze.canvas { size = "48x96px", background = "white" }
      local colors = { "%s" }
      for i, color in ipairs(colors) do canvas:fill(craze.rect(8 * i - 8, 0, 8, 96), color) end
      for half, opacity in ipairs { 1, 0.6 } do
        local layer = canvas:layer { blend = "%s", opacity = opacity }
        for i, color in ipairs(colors) do
          layer:fill(craze.rect(0, 48 * half + 8 * i - 56, 48, 8), color)
        end
      end]]):format(table.concat(SWATCHES, '", "'), blend[1]),
      "-o a.png -o a.svg"
    )
    for _, name in ipairs { "a.png", "a.svg" } do
      local picture = shell.picture(name, 48, 96)
      -- librsvg shares pixman's fault with opacity under the four blends that mix channels.
      for row = 0, name == "a.svg" and number > 12 and 5 or 11 do
        local source, opacity = SWATCHES[row % 6 + 1], row < 6 and 1 or 0.6
        for i, backdrop in ipairs(SWATCHES) do
          local b, note =
            channels(backdrop), ("%s: %s on %s at %s"):format(name, source, backdrop, opacity)
          local mixed = blend[2](b, channels(source))
          for c, level in ipairs { picture:rgb(8 * i - 4, 8 * row + 4) } do
            expect.near(level, 255 * (b[c] + opacity * (mixed[c] - b[c])), 3, note)
          end
        end
      end
    end
  end)
end

local CANVAS = "local canvas = craze.canvas { size = { 100, 100 } }\n"

for _, shape in ipairs {
  "craze.circle({ 50, 50 }, 40)",
  "craze.ellipse({ 50, 50 }, 40, 20):rotate(30):scale(0.8):translate(1, 2):mirror(10)",
  "craze.arc({ 50, 50 }, 40, 10, 250)",
  'craze.path "M 10 10 C 90 10 90 90 50 90 Q 10 90 10 50 Z":fit(canvas.page)',
  "craze.rect(10, 10, 80, 80):round(15)",
} do
  expect.test("curves stay curves in SVG and PDF: " .. shape, function()
    render(CANVAS .. "canvas:stroke(" .. shape .. ", 'red')", "-o a.svg -o a.pdf")
    shell.run "pdftocairo -svg a.pdf from_pdf.svg"
    for _, name in ipairs { "a.svg", "from_pdf.svg" } do
      local data = shell.xpath(name, "string((//*[local-name()='path'])[last()]/@d)")
      assert(data:find "[CcQqAa]", name .. " has no curve")
      assert(select(2, data:gsub("%d*%.?%d+", "")) <= 120, name .. " has too many points")
    end
  end)
end

local function font_file(name)
  return (assert(shell.lines("find /usr/share/fonts -name " .. name)[1], name))
end

local function fonts_of(picture)
  local hashes = {}
  for name, hash in pairs(shell.info(picture).fonts or {}) do
    hashes[#hashes + 1] = name:match "[^/]*$" .. " " .. hash
  end
  table.sort(hashes)
  return table.concat(hashes, ", ")
end

local function hashed(name, path) return name .. " " .. shell.run("sha256sum " .. path):match "%x+" end

expect.test("the recipe has the hash of each font file used, and of no other", function()
  shell.run("cp " .. font_file "DejaVuSerif.ttf" .. " mine.ttf")
  local result = render(
    CANVAS
      .. [[
    canvas:fill(craze.text("maze", { font = "mine.ttf", at = { 5, 20 } }), "black")
    canvas:fill(craze.text("maze", { font = "DejaVu Sans", weight = 700, at = { 5, 50 } }), "black")]],
    "--dpi 20 " .. shell.outputs "a"
  )
  assert(not result.err:find "warning", result.err)
  local wanted = hashed("DejaVuSans-Bold.ttf", font_file "DejaVuSans-Bold.ttf")
    .. ", "
    .. hashed("mine.ttf", "mine.ttf")
  for _, format in ipairs(shell.FORMATS) do
    expect.equal(fonts_of("a." .. format), wanted, format)
  end
  render(CANVAS .. "canvas:fill(canvas.page, 'red')", "--dpi 20 -o a.png")
  expect.equal(fonts_of "a.png", "")
end)

expect.test("a glyph from another font is named in a warning, and that font is recorded", function()
  local result = render(
    CANVAS .. 'canvas:fill(craze.text("a\u{5d0}", { at = { 5, 20 } }), "black")',
    "--dpi 20 -o a.png"
  )
  expect.holds(result.err, "U+05D0")
  local fonts = fonts_of "a.png"
  expect.holds(fonts, "Inter")
  expect.holds(fonts, ", ", "a second font")
end)

expect.test("a field without bounds counts for nothing where it is multiplied by 0", function()
  shell.script(
    "masked.lua",
    [[local canvas = craze.canvas { size = "200x200px", background = "white" }
    local gap = craze.fractal.mandelbrot({ measure = "distance" }):default(0)
    local endless = gap:step(1, 2) * craze.field.x():step(20, 10) + craze.field.y() / 1e4
    canvas:fill(canvas.page, craze.ramp { "red", "blue" }(endless))]]
  )
  shell.craze "render masked.lua -o masked.png"
  local red, green = shell.picture("masked.png"):rgb(170, 10)
  assert(red > 250 and green < 30, "the paint is missing")
end)
