-- Whatever in a file changes the picture is honoured, or named in a warning.
local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "svg.lua",
  [[local canvas = craze.canvas { size = { 60, 60 }, background = "white" }
local drawing = craze.svg("a.svg", { frame = canvas.page })
canvas:fill(drawing, drawing.fill)]]
)

local function import(body)
  shell.write(
    "a.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60" viewBox="0 0 30 30">'
      .. body
      .. "</svg>"
  )
  return shell.craze("render svg.lua --pixels 60 -o a.png").err
end

local SQUARE, BOX = '<rect width="30" height="30" fill="teal" %s/>', 'd="M8 8H22V22H8Z"'

-- Chromium has geometry in style and strokes that do not scale. librsvg judges the rest.
for name, body in pairs {
  ["an inside stroke"] = ('<mask id="m" fill="#fff"><path %s/></mask><path %s fill="tan" stroke="navy" stroke-width="8" mask="url(#m)"/>'):format(
    BOX,
    BOX
  ),
  ["an outside stroke"] = ('<mask id="m" maskUnits="userSpaceOnUse" x="5" y="5" width="15" height="20"><rect width="30" height="30" fill="#fff"/><path %s/></mask>'):format(
    BOX
  ) .. SQUARE:format 'style="mask:url(#m)"',
  ["a mask by alpha"] = '<mask id="m" style="mask-type:alpha"><circle cx="9" cy="9" r="7" fill="#555"/></mask>'
    .. SQUARE:format 'mask="url(#m)"',
  ["overflow in a sheet"] = '<style>symbol{overflow:visible}</style><symbol id="s"><circle r="9"/></symbol><use href="#s" x="15" y="15"/>',
  ["an inherited clip rule"] = '<g clip-rule="evenodd"><clipPath id="c"><path d="M2 2H28V28H2ZM9 9H21V21H9Z"/></clipPath></g>'
    .. SQUARE:format 'clip-path="url(#c)"',
  ["a switch"] = "<switch>"
    .. SQUARE:format 'systemLanguage="zz"'
    .. '<circle r="9"/>'
    .. SQUARE:format ""
    .. "</switch>",
  ["ems"] = '<g font-size="10"><rect style="font-size:50%" width="4em" height="2em" stroke="red" stroke-width=".4em"/></g>',
  ["in Chromium, geometry in style"] = '<circle r="2" style="cx:15px;cy:12px;r:9px"/>',
  ["in Chromium, a stroke that does not scale"] = '<path transform="scale(5)" d="M1 3H5" stroke="#000" stroke-width="4" vector-effect="non-scaling-stroke"/>',
} do
  expect.test(name .. " is drawn as a viewer draws it, without a warning", function()
    expect.equal(import(body), "")
    local theirs =
      shell.picture(name:find "Chromium" and shell.browse("a.svg", 60, 60) or "a.svg", 60, 60)
    expect.near(shell.difference(shell.picture "a.png", theirs, 3), 0, 12)
  end)
end

expect.test("a gradient's stand-in has its stops' opacity, and black by default", function()
  import '<linearGradient id="g"><stop stop-opacity=".4"/><stop offset="1" style="stop-opacity:0"/></linearGradient><rect width="30" height="30" fill="url(#g)"/>'
  expect.near(shell.picture("a.png"):rgb(9, 9), 204, 1)
end)

expect.test("in an SVG, what is unknown is named, and what is harmless is not", function()
  for body, name in pairs {
    [SQUARE:format 'style="mix-blend-mode:multiply"'] = "mix-blend-mode",
    [SQUARE:format 'shimmer="2"'] = "shimmer",
    [SQUARE:format 'style="transform-origin:center"'] = "transform-origin",
    [SQUARE:format "" .. "<sparkle/>"] = "sparkle",
    ['<g opacity=".5">' .. SQUARE:format "" .. '<circle r="9"/></g>'] = "opacity",
    ['<mask id="m"><circle r="9" fill="#aaa"/></mask>' .. SQUARE:format 'mask="url(#m)"'] = "soft masks",
  } do
    expect.holds(import(body), name)
  end
  local idle =
    [[data-name="a" xmlns:i="i" i:label="b" style="mix-blend-mode:normal;font-family:x;marker:none;-inkscape-stroke:none;isolation:isolate"]]
  expect.equal(import("<title>a</title>" .. SQUARE:format(idle)), "")
end)

shell.script(
  "palette.lua",
  [[
local palette, hex = craze.palette(craze.param("f", ""), { name = craze.param("name", "b") }), {}
for i, color in ipairs(palette) do hex[i] = color.hex end
print(table.concat(hex, " "), craze.ramp(palette)(0.25).hex)]]
)

local function palette(name, text, status)
  if text then shell.write(name, text) end
  local said = shell.craze("info palette.lua --set " .. shell.quote("f=" .. name), status)
  if status then return said.err end
  return said.out:match "^([^\t]*)\t(%S+)"
end

expect.test("every kind of palette gives the same two colours", function()
  local function swatch(version, r, g, b)
    return (">I2I2I2I2I2"):pack(0, r * 257, g * 257, b * 257, 0)
      .. (version == 2 and "\0\0\0\2\0a\0\0" or "")
  end
  for name, text in pairs {
    ["a.txt"] = ";paint.net Palette File\r\nFF204060\r\nffc08000\r\n",
    ["a.hex"] = "; paint.net\nFF204060\nFFC08000",
    ["b.hex"] = "204060-c08000",
    ["c.hex"] = "#204060 navy | #c08000 ochre",
    ["a.pal"] = "JASC-PAL\r\n0100\r\n2\r\n32 64 96\r\n192 128 0 255\r\n",
    ["a.aco"] = "\0\1\0\2" .. swatch(1, 32, 64, 96) .. swatch(1, 192, 128, 0),
    ["b.aco"] = "\0\2\0\2" .. swatch(2, 32, 64, 96) .. swatch(2, 192, 128, 0),
    ["https://coolors.co/palette/204060-c08000?a=1"] = false,
    ["204060-C08000"] = false,
  } do
    expect.equal(palette(name, text), "#204060 #c08000", name)
  end
  expect.holds(palette("a.pal", "JASC-PAL\n0100\n2\n1 2 3\n", 1), "says 2 colours")
  expect.holds(palette("a.map", "1 2 3 4 5 6\n", 1), "a.map:1:")
  expect.holds(palette("a.hex", "204060-c0800g\n", 1), "a.hex:1:")
  expect.holds(palette("coolors.co/204060-c08", nil, 1), "coolors")
end)

expect.test("gradients keep their stops", function()
  local colors, quarter =
    palette("a.ggr", "GIMP Gradient\nName: a\n1\n0 0.25 1 0 0 0 1 1 0 0 1 0 0\n")
  expect.equal(colors .. " " .. quarter, "#000000 #ff0000 #800000")
  expect.equal(
    select(2, palette("a.ggr", "GIMP Gradient\n1\n0 0.25 1 1 0 0 1 0 0 1 1 0 1\n")),
    "#00ff00"
  )
  colors, quarter = palette(
    "a.ugr",
    'a {\ngradient:\nindex=0 color=1\n}\nb {\ngradient:\n title="x=1" index=100 color=255 index=-20 color=16711680\n}'
  )
  expect.equal(colors, "#ff0000 #0000ff")
  expect.near(tonumber(quarter:sub(2, 3), 16), 255, 1)
end)

shell.script(
  "load.lua",
  [[local canvas = craze.canvas { size = "40x40px", background = "black" }
local made = craze.fractal.load(craze.param("f", ""))
canvas:fill(canvas.page, getmetatable(made) == "field" and craze.ramp { "navy", "gold" }(made, { range = { 0, 9 } }) or made)]]
)

local function flame(settings, first)
  local text = [[<flame size="40 40" %s><xform %s weight="1" linear="1" coefs=".5 0 0 .5 0 0"/>
    <xform weight="1" linear="1" coefs=".5 0 0 .5 .5 .2"/><color index="0" rgb="9 9 255"/></flame>]]
  return shell.write("a.flame", text:format(settings, first or ""))
end

expect.test("a flame's camera and solo are honoured, and its other settings named", function()
  local function digest(...) return shell.info("load.lua --set f=" .. flame(...)).digest end
  expect.equal(digest 'scale="9" cam_zoom="2"', digest 'scale="18"')
  expect.equal(digest 'soloxform="1"', digest("", 'opacity="0"'))
  local function said(...)
    return shell.try(shell.binary .. " info load.lua --set f=" .. flame(...)).err
  end
  expect.equal(
    said(
      'gamma="5000" highlight_power="-1" cam_pitch="0" quality="9"',
      'mod_gamma="0" var_color="1"'
    ),
    ""
  )
  expect.holds(
    said 'cam_pitch="0.3" highlight_power="1" wobble="2"',
    "a.flame:1: craze ignores cam_pitch, highlight_power, wobble"
  )
  expect.holds(said("", 'mod_gamma="0.5"'), "ignores mod_gamma")
  expect.holds(said 'brightness="-3"', "in a.flame: 'brightness'")
end)

expect.test("a location's flip is honoured, and its stretch named", function()
  local place = "Re: -0.2\nIm: 0.7\nZoom: 3\nIterations: 50\nRotateAngle: 20\nColorOffset: 5\n"
  expect.equal(
    shell.craze("render load.lua -o a.png --set f=" .. shell.write("a.kfr", place)).err,
    ""
  )
  shell.craze(
    "render load.lua -o b.png --set f=" .. shell.write("a.kfr", place .. "ImagPointsUp: 1\n")
  )
  expect.near(
    shell.difference(
      shell.decode "pngtopam a.png | pamflip -tb | ppmtoppm",
      shell.picture "b.png",
      8
    ),
    0,
    6
  )
  expect.holds(
    shell.craze("info load.lua --set f=" .. shell.write("a.kfr", place .. "StretchAmount: 1\n")).err,
    "a.kfr:7: craze ignores StretchAmount"
  )
end)
