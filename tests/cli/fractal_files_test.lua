local expect = require "scripts.expect"
local shell = require "cli.shell"

local HEAD = [[
local expect = require "expect"
local canvas = craze.canvas { size = "40x40px", margin = 0, background = "white" }
local fractal = craze.fractal
]]

shell.write("expect.lua", shell.read(shell.root .. "/tests/scripts/expect.lua"))

local function run(body) return shell.craze("info " .. shell.script("run.lua", HEAD .. body)) end

-- Enough options to keep each kind quick, and how it is drawn.
local DRAWING = {
  ifs = 'canvas:fill(canvas.page, craze.ramp { "white", "black" }(%s))',
  l = 'canvas:stroke(%s, "black", { width = 0.5 })',
  flame = "canvas:fill(canvas.page, %s)",
  kfr = 'canvas:fill(canvas.page, craze.ramp { "white", "black" }(%s))',
}
local QUICK = { ifs = "resolution = 40,", flame = "resolution = 40, samples = 1e5," }

-- The pixels of what a call gives, and what was said on the way.
local function draw(kind, call)
  shell.script("draw.lua", HEAD .. DRAWING[kind]:format(call))
  local said = shell.craze("render draw.lua -o draw.png").err
  local picture = shell.picture "draw.png"
  local least, most = picture:levels()
  assert(most - least > 50, "a blank picture from " .. call)
  return picture.data, said
end

local function loaded(name, text, options)
  local kind = name:match("%w+$"):lower():gsub("flam3", "flame")
  local call = "fractal.load(%q, { %s %s })"
  return draw(kind, call:format(shell.write(name, text), QUICK[kind] or "", options or ""))
end

local function same(a, b, note) assert(a == b, "the pictures differ: " .. (note or "")) end

local function names(name, text)
  local body = 'print("names " .. table.concat(fractal.names(%q), "|"))'
  return run(body:format(shell.write(name, text))).out:match "names ([^\n]*)"
end

local function refusal(name, text, options)
  local body = ("fractal.load(%q, { %s })"):format(shell.write(name, text), options or "")
  return shell.craze("info " .. shell.script("bad.lua", HEAD .. body), 1).err
end

local MAPS = "0.5 0.1 0 .5 0 0 .3\n.5 0 -0.2 0.4 1 0 0.3\n0.4 0 0 0.5 0.2 1 0.4\n"
local MAPS_CALL = [[fractal.ifs { resolution = 40, maps = {
  { 0.5, 0.1, 0, 0.5, 0, 0, 0.3 }, { 0.5, 0, -0.2, 0.4, 1, 0, 0.3 }, { 0.4, 0, 0, 0.5, 0.2, 1, 0.4 } } }]]
local IFS = "; Café 1 2 3\nLeaning { ; by nobody {\n"
  .. MAPS
  .. "}\n\nsolid (3D) {\n.5 0 0 0 .5 0 0 0 .5 0 0 0 1\n}\n"
  .. "short {\n.5 0 0 .5 0\n}\n"
  .. "last\n{ .5,0,0,.5,0,0,.5\n\t.5 .5 -.5 .5\n 1 0 .5 }"

local L = [[
{ Café: a block of remarks with no name
  Angle 4 }
Koch-1 { ; the curve
  Angle 6
  Axiom F
  F=F+F--F+F
}
Odd {
  Axiom F
  what is this
}
Salt&Pepper {
  ANGLE 6
  axiom f
  f=F+f- ; continued below
  F=-f+F
}
]]

local XFORMS = [[
<xform weight="1" color="0" linear="1" coefs="0.5 0.1 0 0.5 -0.5 -0.5"/>
<xform weight="2" color="1" linear="0.8" swirl="0.2" coefs="0.6 0 -0.2 0.6 0.5 0" chaos="3 1 0"/>
<xform weight="1" color="0.5" julian="0.6" julian_power="3" coefs="1 0 0 1 0 0.5" post="1 0 0.3 1 0 0.2"/>
<finalxform color="0" symmetry="1" linear="1" coefs="0 1 -1 0 0.1 0"/>
]]
local HEX = '<palette count="2" format="RGB">\n  FF8000\n  0080ff\n</palette>\n'
local function flame(name, body, attributes)
  local text = '<flame name="%s" size="100 100" scale="25" center="0.1 0.2" gamma="3"'
    .. ' estimator_radius="0" %s>\n%s</flame>\n'
  return text:format(name, attributes or "", body)
end
local FLAME = flame("Café &amp; co", XFORMS .. HEX)
local FLAME_CALL =
  [[fractal.flame { resolution = 40, samples = 1e5, center = { 0.1, 0.2 }, span = 4,
  gamma = 3, gamma_threshold = 0.01, brightness = 4, smooth = false, background = "black",
  palette = { "#ff8000", "#0080ff" }, final = { affine = { 0, -1, 1, 0, 0.1, 0 } }, transforms = {
  { color = 0, affine = { 0.5, 0, 0.1, 0.5, -0.5, -0.5 } },
  { color = 1, weight = 2, affine = { 0.6, -0.2, 0, 0.6, 0.5, 0 }, chaos = { 3, 1, 0 },
    variations = { linear = 0.8, swirl = 0.2 } },
  { color = 0.5, affine = { 1, 0, 0, 1, 0, 0.5 }, post = { 1, 0.3, 0, 1, 0, 0.2 },
    variations = { julian = 0.6, julian_power = 3 } } } }]]

local KFR = "Re: -0.75\nIm: 0.25\nZoom: 8.00e000\nIterations: 300\nColors: 0,0,0,41,35,190,\n"
local KFR_CALL =
  "fractal.mandelbrot { center = { -0.75, 0.25 }, span = 0.5, iterations = 300, flip = true }"
local KOCH_CALL = 'fractal.lsystem { preset = "koch", iterations = 2 }'

local function utf16(order, text)
  local function unit(letter) return string.pack(order .. "I2", utf8.codepoint(letter)) end
  return (("\u{feff}" .. text):gsub(utf8.charpattern, unit))
end

local SAVINGS = {
  { "as typed", function(text) return text end },
  { "with a BOM", function(text) return "\u{feff}" .. text end },
  { "with CRLF", function(text) return (text:gsub("\n", "\r\n")) end },
  { "in Latin-1", function(text) return (text:gsub("é", "\xe9")) end },
  { "in UTF-16LE", function(text) return utf16("<", (text:gsub("\n", "\r\n"))) end },
  { "in UTF-16BE", function(text) return utf16(">", text) end },
}

for _, sample in ipairs {
  { "ifs", IFS, MAPS_CALL, "Leaning|solid|short|last" },
  { "l", L, KOCH_CALL, "Koch-1|Odd|Salt&Pepper", "iterations = 2" },
  { "flame", FLAME, FLAME_CALL, "Café & co" },
  { "kfr", KFR, KFR_CALL, "sample" },
} do
  local kind, text, call, listed, options = table.unpack(sample)
  expect.test("a ." .. kind .. " file draws what its numbers say, however it was saved", function()
    local wanted = draw(kind, call)
    for _, saving in ipairs(SAVINGS) do
      same(loaded("sample." .. kind, saving[2](text), options), wanted, saving[1])
      expect.equal(names("sample." .. kind, saving[2](text)), listed, saving[1])
    end
    same(loaded("SAMPLE." .. kind:upper(), text, options), wanted, "a name in capitals")
  end)
end

expect.test("an IFS needs no header", function()
  same(loaded("bare.ifs", MAPS), draw("ifs", MAPS_CALL))
  expect.equal(names("bare.ifs", MAPS), "bare")
end)

expect.test("a negative probability counts as 0, with a warning", function()
  local picture, said = loaded("minus.ifs", "a {\n" .. MAPS .. ".5 0 0 .5 9 9 -0.2\n}")
  expect.holds(said, "minus.ifs:5:")
  same(picture, draw("ifs", (MAPS_CALL:gsub("} }$", ", { 0.5, 0, 0, 0.5, 9, 9, 0 } } }"))))
end)

expect.test("`name` picks an entry by its name or number, past odd ones", function()
  local wanted = draw(
    "ifs",
    "fractal.ifs { resolution = 40, maps = { { .5, 0, 0, .5, 0, 0, .5 }, { .5, .5, -.5, .5, 1, 0, .5 } } }"
  )
  for _, name in ipairs { '"last"', '"LAST"', "4" } do
    same(loaded("many.ifs", IFS, "name = " .. name), wanted, name)
  end
  expect.holds(refusal("many.ifs", IFS, 'name = "lsat"'), "'last'")
  expect.holds(refusal("many.ifs", IFS, "name = 5"), "many.ifs has no entry")
end)

expect.test(
  "an L-system's case does not matter, and repeated rules are joined",
  function() same(loaded("many.l", L, 'name = "Salt&Pepper", iterations = 2'), draw("l", KOCH_CALL)) end
)

-- Where each axiom ends, with y up, in units of the first step.
local ROOT = math.sqrt(0.5)
for _, walk in ipairs {
  { "F+F", 1, 1 },
  { "F!+F", 1, -1 },
  { "F+@2F", 1, 2 },
  { "F+@I4F", 1, 0.25 },
  { "F+@Q9F", 1, 3 },
  { "F+@IQ2F", 1, ROOT },
  { "F+G-F", 2, 1 },
  { "F[@3!]+F", 1, 1 },
  { "D\\45D", 1 + ROOT, ROOT },
  { "D/45D", 1 + ROOT, -ROOT },
  { "D!/45D", 1 + ROOT, ROOT },
  { "D\\90M/90D", 2, 1 },
} do
  expect.test("Fractint's turtle follows " .. walk[1], function()
    shell.write("walk.l", "walk {\nAngle 4\nAxiom " .. walk[1] .. "\n}")
    run(([[
      local lines = fractal.load "walk.l"
      local head, tail = lines[1]:points(), lines[#lines]:points()
      local step, last = head[2].x - head[1].x, tail[#tail]
      expect.near((last.x - head[1].x) / step, %s, 1e-4)
      expect.near((head[1].y - last.y) / step, %s, 1e-4)]]):format(walk[2], walk[3]))
  end)
end

expect.test("C, < and > set an L-system's colour", function()
  shell.write("colors.l", "colors {\nAngle 4\nAxiom C5F+<3F+>1F\n}")
  run [[
    local lines = fractal.load "colors.l"
    expect.equal(#lines, 3)
    for i, color in ipairs { 5, 8, 7 } do expect.equal(lines[i].color, color) end]]
end)

expect.test("flames are found under any root element, or none", function()
  local wanted = draw("flame", FLAME_CALL)
  local broken = flame("broken", "<xform weight=1>")
  local unknown = flame("unknown", '<xform weight="1" wobble="1"/>')
  for _, text in ipairs {
    '<?xml version="1.0"?>\n<flames name="set">' .. broken .. unknown .. FLAME .. "</flames>",
    "<pick><!-- <flame name='gone'> -->" .. broken .. unknown .. FLAME .. "</pick>",
    broken .. unknown .. FLAME,
  } do
    expect.equal(names("many.flam3", text), "broken|unknown|Café & co")
    same(loaded("many.flam3", text, 'name = "Café & co"'), wanted)
  end
end)

expect.test("a flame's palette may be a list of colours, a number or absent", function()
  local wanted = draw("flame", FLAME_CALL)
  local listed = '<color index="0" rgb="255 128 0"/><color index="1" rgb="0 128 255"/>'
  same(loaded("listed.flame", flame("a", XFORMS .. listed)), wanted)
  for attribute, warning in pairs { ['palette="15"'] = "palette number 15", [""] = "no palette" } do
    local text = flame("a", XFORMS, attribute)
    expect.holds(select(2, loaded("plain.flame", text)), warning)
    local picture, said = loaded("plain.flame", text, 'palette = { "#ff8000", "#0080ff" }')
    same(picture, wanted)
    assert(not said:find "warning", said)
  end
end)

expect.test("options override the file's", function()
  for _, case in ipairs {
    { "flame", FLAME, FLAME_CALL, "gamma = 3", "gamma = 1.5" },
    { "flame", FLAME, FLAME_CALL, "span = 4", "span = 2" },
    { "kfr", KFR, KFR_CALL, "iterations = 300", "iterations = 12" },
    { "kfr", KFR, KFR_CALL, "flip = true", "flip = false" },
    { "l", L, KOCH_CALL, "iterations = 2", "iterations = 2, angle = 80" },
  } do
    local kind, text, call, old, new = table.unpack(case)
    same(loaded("over." .. kind, text, new), draw(kind, (call:gsub(old, new))), new)
  end
end)

expect.test("a .kfr view is 4 / Zoom high, with the imaginary axis down", function()
  shell.write("view.kfr", KFR)
  run [[
    local frame = craze.rect(0, 0, 40, 20)
    local counts = fractal.load("view.kfr", { frame = frame, measure = "count", bailout = 2 })
    for _, at in ipairs { { 1, 1 }, { 3, 19 }, { 12, 17 }, { 22, 19 } } do
      local re, im, x, y, n = -0.75 + (at[1] - 20) / 40, 0.25 + (at[2] - 10) / 40, 0, 0, 0
      while x * x + y * y <= 4 and n < 300 do x, y, n = x * x - y * y + re, 2 * x * y + im, n + 1 end
      local count = counts:sample(at)
      expect.equal(count == count and count or 300, n)
    end]]
end)

expect.test("a .kfr zoom may be padded, or beyond a double's range", function()
  for zoom, span in pairs { ["1.00e050"] = "4e-50", ["2E400"] = "2e-400" } do
    local text = "Re: 0\r\nIm: 1\r\nZoom: " .. zoom .. "\r\nIterations: 3000\r\n"
    local call =
      "fractal.mandelbrot { center = { 0, 1 }, span = %q, iterations = 3000, flip = true }"
    same(loaded("deep.kfr", text), draw("kfr", call:format(span)), zoom)
  end
end)

expect.test("a .kfr file needs no coordinates", function()
  local call =
    'fractal.escape { preset = "burning_ship", center = { 0, 0 }, span = 4, flip = true }'
  same(loaded("ship.kfr", "FractalType: 1\r\nPower: 2\r\n"), draw("kfr", call))
end)

local function xform(attributes) return flame("a", '\n<xform weight="1" ' .. attributes .. "/>\n") end

for _, case in ipairs {
  { "a 3D IFS", "bad.ifs", IFS, 8, "'solid' is a 3D IFS", 'name = "solid"' },
  { "a short map", "bad.ifs", IFS, 12, "seven numbers", 'name = "short"' },
  { "a word among numbers", "bad.ifs", "a {\n.5 0 0 .5 0 0 1\n.5 O 0 .5 0 0 1\n}", 3, "O" },
  { "an entry cut short", "bad.ifs", "\na {\n" .. MAPS, 2, "no closing }" },
  { "an empty file", "bad.ifs", "", 1, "no fractal" },
  { "a stray line", "bad.l", L, 10, "what is this", 'name = "Odd"' },
  { "a missing axiom", "bad.l", "\na {\nAngle 4\nF=FF\n}", 2, "no axiom" },
  { "an angle of 0", "bad.l", "a {\nAxiom F\nAngle 0\n}", 3, "angle" },
  { "an unknown variation", "bad.flame", xform 'wobble="1" wobble_size="2"', 3, "'wobble'" },
  {
    "a variation with a known prefix",
    "bad.flame",
    xform 'blur="1" blur_zoom="1"',
    3,
    "blur_zoom",
  },
  { "too few coefficients", "bad.flame", xform 'linear="1" coefs="1 0 0"', 3, "coefs" },
  { "a decimal comma", "bad.flame", xform 'linear="0,5"', 3, "0,5" },
  {
    "the least integer",
    "bad.flame",
    flame("a", '\n<symmetry kind="-9223372036854775808"/>'),
    3,
    "kind",
  },
  { "broken XML", "bad.flame", "\n\n" .. xform "linear=1", 5, "" },
  { "a damaged palette", "bad.flame", flame("a", XFORMS .. HEX:gsub("80ff", "8")), 6, "palette" },
  { "a flame with no transform", "bad.flame", "\n" .. flame("a", HEX), 2, "<xform>" },
  { "an unknown formula", "bad.kfr", KFR .. "FractalType: 27\n", 6, "FractalType 27" },
  { "a hybrid", "bad.kfr", KFR .. "UseHybridFormula: 1\nHybridFormula: 0/1|a|b\n", 7, "hybrid" },
  { "a damaged coordinate", "bad.kfr", "Re: 0\nIm: 0.2x5\n", 2, "0.2x5" },
  { "a zoom of 0", "bad.kfr", "Re: 0\nIm: 0\nZoom: 0\n", 3, "zoom" },
  { "a zoom of almost 0", "bad.kfr", "Zoom: 0." .. ("0"):rep(315) .. "1\n", 1, "zoom" },
  { "another kind of file", "bad.kfr", "GIMP Palette\n", 1, "no fractal" },
} do
  local what, name, text, line, words, options = table.unpack(case)
  expect.test(what .. " is refused with the file's name and line", function()
    local said = refusal(name, text, options)
    expect.holds(said, name .. ":" .. line .. ":")
    expect.holds(said, words)
  end)
end
