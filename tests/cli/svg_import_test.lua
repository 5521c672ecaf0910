-- craze.svg reads users' drawings as librsvg does, and says what is wrong with those it cannot.
local expect = require "scripts.expect"
local shell = require "cli.shell"

-- A difference is in levels of 255. One wrong pixel in a block is 16.
local SIDE, BLOCK, TOLERANCE = 200, 4, 24

shell.script("fill.lua", (([[
  local canvas = craze.canvas { size = "SIDExSIDEpx", background = "white" }
  local set = craze.svg(craze.param("file", "drawing.svg"), { frame = canvas.page })
  canvas:fill(set, set.fill)]]):gsub("SIDE", SIDE)))

local function svg(body, root)
  return ('<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" %s>\n%s</svg>\n'):format(
    root or 'viewBox="0 0 100 100"',
    body
  )
end

local function render(text, status)
  shell.write("drawing.svg", text)
  shell.run "rm -f drawing.png"
  return shell.craze("render fill.lua -o drawing.png", status).err
end

-- Compares the last render with librsvg's picture of `text`.
local function expect_picture(text)
  local truth = shell.picture(shell.write("truth.svg", text), SIDE, SIDE)
  assert(truth.data:find("[^\255]", truth.start), "librsvg draws nothing")
  local gap, where = shell.difference(shell.picture "drawing.png", truth, BLOCK)
  expect.near(gap, 0, TOLERANCE, "at pixel " .. where)
end

local function matches(name, body, root)
  expect.test("as librsvg draws it: " .. name, function()
    local said = render(svg(body, root))
    expect_picture(svg(body, root))
    expect.equal(said:match "[^\n]*warning[^\n]*", nil)
  end)
end

matches(
  "absolute path commands",
  [[<path d="M5 5 H30 V20 L20 35 Z M40 5 60 5 50 30 Z" fill="teal"/>
  <path d="M5 60 C5 35 25 35 30 55 S55 80 50 45 L50 90 S20 70 5 90 Z" fill="#c33"/>
  <path d="M55 60 Q62 30 70 60 T82 60 T95 60 V90 T70 80 A10 8 0 0 1 55 90"/>]]
)
matches(
  "relative path commands, and drawing on after z",
  [[<path d="m5 5 h25 v15 l-10 15 z m35 0 20 0 -10 25 z l-5 30 -4 -10 z" fill="teal"/>
  <path d="m5 60 c0-25 20-25 25-5 s25 25 20-10 l0 45 s-30-20-45 0 z" fill="#c33"/>
  <path d="m55 60 q7-30 15 0 t12 0 13 0 v30 t-25-10 a10 8 0 0 1-15 10"/>]]
)
matches(
  "arcs with every flag, a tilt, and radii that are too small, negative or zero",
  [[<path d="M5 20 a10 8 0 0 0 12 4z M28 20 a10 8 0 0 1 12 4z"/>
  <path d="M54 15 a10 8 0 1 0 12 4z M80 20 a10 8 0 1 1 12 4z"/>
  <path d="M15 60 A20 8 -35 1 1 30 55z M55 50 A2 1 30 0 0 85 50z" fill="navy"/>
  <path d="M5 85 a-12-9 0 0 1 22 0z M40 75 a0 9 0 0 1 20 0 v15 a5 5 0 1 1 0 0z"/>]]
)
matches(
  "run-together numbers and arc flags",
  [[<path d="M10.5.5l30.5.5-.5 30-2e1-1E+1zM5e1,500e-1h+30v.3e2z"/>
  <path d="M10 70a12 12 0 1120 5a8 8 0 00-20-5zM60 20a9.5 9.5 0 10.5-.5z" fill="maroon"/>
  <polygon points="5,95 3e1-0 35+95" fill="gold" transform="translate(50-0)scale(.4.5)"/>]]
)
matches(
  "basic shapes",
  [[<rect x="5" y="5" width="25" height="20"/><rect x="35" y="5" width="25" height="20" rx="8"/>
  <rect x="65" y="5" width="30" height="20" rx="40" ry="5" fill="rgb(200, 40, 0)"/>
  <circle cx="18" cy="45" r="13" fill="#08f"/><ellipse cx="60" cy="45" rx="22" ry="9"/>
  <polygon points="5,95 20,65 35,95"/><polyline points="40 95 50 65 60 90 70 70" fill="green"/>
  <line x1="78" y1="65" x2="92" y2="95" stroke="purple" stroke-width="4"/>
  <rect x="40" y="30" width="0" height="30" stroke="red"/><circle cx="90" cy="45" r="0"/>]]
)
matches(
  "lengths with units",
  [[<rect x="5%" y="2mm" width="0.5in" height="18pt"/><circle cx="2cm" cy="75%" r="15%"/>
  <rect x="5px" y="3pc" width="30%" height="20"/>]]
)
matches(
  "groups hand down their look, and later items cover earlier ones",
  [[<g fill="teal" color="orange"><rect x="5" y="5" width="50" height="50"/>
  <g stroke="black" stroke-width="3"><circle cx="55" cy="50" r="20" fill="currentColor"/>
  <a><rect x="65" y="5" width="25" height="20" fill="inherit"/></a></g></g>
  <g opacity="0.5"><rect x="10" y="45" width="40" height="30" fill-opacity="0.6"/></g>
  <g display="none"><rect width="99" height="99"/></g><defs><rect width="99" height="99"/></defs>
  <g visibility="hidden"><circle r="90"/><circle cx="85" cy="85" r="9" visibility="visible"/></g>]]
)
matches(
  "transforms, listed and nested",
  [[<g transform="translate(20,5)"><g transform="rotate(30) scale(2 1)">
  <path d="M0 0h12v15z"/></g></g><path d="M60 5h25v15z" transform="rotate(-70, 75, 20)"/>
  <path d="M0 0h20v20z" transform="translate(5 45) skewX(30)"/>
  <path d="M0 0h20v20z" transform="translate(55 45),skewY(-25)"/>
  <path d="M0 0h20v15z" transform="matrix(-1 .2 .4 1 30 75)" fill="blue"/>
  <circle r="4" transform="translate(70 85) scale(4 2)" fill="none" stroke="red" stroke-width="2"/>]]
)
matches(
  "use and symbol",
  [[<defs><path id="flag" d="M0 0h20v15z"/>
  <g id="pair"><use href="#flag"/><use href="#flag" y="16" fill="red"/></g></defs>
  <use xlink:href="#flag" x="5" y="5"/><use href="#pair" x="20" transform="scale(1.5)" fill="teal"/>
  <use href="#dot" x="5" y="55" width="50" height="30" fill="navy"/>
  <use href="#dot" x="70" y="60" width="20" height="20"/>
  <symbol id="dot" viewBox="-5 -5 10 10"><circle r="4"/></symbol>]]
)
for _, rule in ipairs { "nonzero", "evenodd" } do
  matches(
    "the fill rule " .. rule,
    ([[<g fill-rule="%s"><path d="M25 3 39 46 3 19 47 19 11 46z"/>
    <path d="M55 5h40v40h-40z M65 15h20v20h-20z"/><path d="M5 55h40v40h-40z M15 65v20h20v-20z"/>
    <path d="M55 70a14 14 0 1 1 0 1z M68 80a14 14 0 1 1 0 1z" fill="teal"/></g>]]):format(rule)
  )
end
matches(
  "a stroke-only icon",
  [[<path d="M3 10l9-7 9 7v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z"/><circle cx="12" cy="11" r="3"/>
  <polyline points="7 17 10 18 13 17"/><line x1="17" y1="17" x2="17.01" y2="17"/>
  <path d="M21 3h0"/>]],
  [[viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2"
  stroke-linecap="round" stroke-linejoin="round"]]
)
matches(
  "caps, joins and dashes",
  [[<g fill="none" stroke="black" stroke-width="7"><path d="M8 35 18 12 28 35"/>
  <path d="M40 35 50 12 60 35" stroke-linecap="square" stroke-linejoin="bevel"/>
  <path d="M72 35 82 12 92 35" stroke-linecap="round" stroke-linejoin="round"/>
  <path d="M5 50h90" stroke-dasharray="12,5 3"/><rect x="10" y="65" width="30" height="25"/>
  <circle cx="72" cy="78" r="14" stroke-dasharray="15 7"/></g>]]
)
matches(
  "style attributes and CSS rules, in their order of priority",
  [=[<style><![CDATA[ /* .a { fill: red } */ #own { fill: purple } .a, .b { fill: teal }
  .c { fill: orange; stroke: black; stroke-width: 3px } rect { fill: navy } g .b { fill: lime }
  circle.a { fill: maroon } .gone { display: none } ]]></style>
  <rect x="5" y="5" width="25" height="25" fill="red"/>
  <rect x="37" y="5" width="25" height="25" class="a"/>
  <rect x="70" y="5" width="25" height="25" class="c a"/>
  <rect x="5" y="37" width="25" height="25" class="a" id="own"/>
  <rect x="37" y="37" width="25" height="25" class="a" style=" fill : gold ; stroke:none;"/>
  <g><rect x="70" y="37" width="25" height="25" class="b"/></g>
  <circle cx="18" cy="82" r="12" class="a"/><circle cx="50" cy="82" r="12" class="gone"/>]=]
)
matches(
  "a clip path",
  [[<clipPath id="disc"><circle cx="40" cy="40" r="30"/></clipPath>
  <g clip-path="url(#disc)" transform="translate(10 5)"><rect width="50" height="90"/></g>]]
)

local WEDGE = '<path d="M2 2h36v16z"/><circle cx="8" cy="14" r="4" fill="teal"/>'
local SQUARE = 'width="100" height="100" '
matches("a viewBox with an origin", WEDGE, 'viewBox="-10,-20,60,60"')
matches("a wide viewBox", WEDGE, SQUARE .. 'viewBox="0 0 40 20"')
matches("no viewBox", WEDGE, 'width="40" height="40"')
for _, how in ipairs { "none", "xMinYMax", "xMaxYMid slice" } do
  local root = ('viewBox="0 0 40 20" preserveAspectRatio="%s"'):format(how)
  matches("preserveAspectRatio " .. how, WEDGE, SQUARE .. root)
end
matches(
  "a nested svg",
  '<svg x="20" y="30" width="60" height="60" viewBox="0 0 40 20">' .. WEDGE .. "</svg>"
)
matches(
  "a nested svg is cut at its edge",
  '<svg width="50" height="50"><circle cx="50" cy="50" r="40"/></svg>'
)
matches(
  "a closed path of no length is a dot",
  '<path d="M50 50z" stroke="black" stroke-width="20" stroke-linecap="round"/>'
)
matches(
  "stroke-miterlimit",
  [[<g fill="none" stroke="black" stroke-width="6"><path d="M15 95 22 45 29 95"/>
  <path d="M45 95 52 45 59 95" stroke-miterlimit="10"/>
  <path d="M70 90 80 70 90 90" stroke-miterlimit="1"/></g>]]
)
matches(
  "stroke-dashoffset",
  '<path d="M5 50h90" stroke="black" stroke-width="9" stroke-dasharray="20" stroke-dashoffset="10"/>'
)
matches(
  "clip-rule on the clipPath",
  [[<clipPath id="c" clip-rule="evenodd"><path d="M10 10h80v80h-80z M30 30h40v40h-40z"/></clipPath>
  <rect width="100" height="100" clip-path="url(#c)"/>]]
)
matches(
  "!important",
  '<style>.a { fill: teal !important }</style><circle cx="50" cy="50" r="30" class="a" style="fill:red"/>'
)

local SAVED = svg [[
<title>Café 🌀</title>
<style>
.é {
  fill: teal;
}
</style>
<path class="é" d="M10 10
  h80
  v50z"/>
<circle cx="30" cy="70" r="20" style="fill:
  maroon"/>
]]

local function declared(encoding) return ('<?xml version="1.0" encoding="%s"?>\n'):format(encoding) end

local function utf16(text, order)
  local units = { string.pack(order .. "I2", 0xfeff) }
  for _, code in utf8.codes(text) do
    local over = code - 0x10000
    units[#units + 1] = over < 0 and string.pack(order .. "I2", code)
      or string.pack(order .. "I2I2", 0xd800 + (over >> 10), 0xdc00 + (over & 0x3ff))
  end
  return table.concat(units)
end

local function crlf(text) return (text:gsub("\n", "\r\n")) end

for _, form in ipairs {
  { "a BOM", "\u{feff}" .. declared "UTF-8" .. SAVED },
  { "UTF-16 LE and CRLF", utf16(crlf(declared "UTF-16" .. SAVED), "<") },
  { "UTF-16 BE", utf16(SAVED, ">") },
  { "Latin-1", declared "ISO-8859-1" .. SAVED:gsub("🌀", ""):gsub("é", "\xe9") },
  { "CRLF", crlf(SAVED) },
  { "tabs", (SAVED:gsub(" +", "\t")) },
  { "blank lines before the declaration", crlf("\n\n" .. declared "UTF-8" .. SAVED) },
  { "an entity", '<!DOCTYPE svg [<!ENTITY ink "teal">]>' .. SAVED:gsub("teal", "&ink;") },
} do
  expect.test("a file saved with " .. form[1] .. " gives the same picture", function()
    render(form[2])
    expect_picture(SAVED)
  end)
end

matches(
  "wide strokes under a clip",
  [[<clipPath id="c"><circle cx="50" cy="50" r="48"/></clipPath>
  <g clip-path="url(#c)" fill="none" stroke="teal" stroke-width="8">
  <path d="M15 40 C5 0 45 0 35 40" stroke-linecap="square"/>
  <path d="M55 35 C55 0 95 0 85 35" stroke-linecap="round" stroke-dasharray="25 15"/>
  <path d="M10 60 H40 Q40 90 10 90 Z" stroke-linecap="square"/>
  <path d="M-60 60 l-9 9 -9 -9 -9 9 -5 9 5 9 -9 9 -9 -4 18 -9 h18" transform="scale(-1 1)"/></g>]]
)

expect.test("a clipped stroke far wider than its bend takes little memory", function()
  local path = '<path stroke="red" stroke-width="100" d="M0 0L9 1 1 8C9 9 0 3 5 0z"/>'
  shell.write("drawing.svg", svg('<svg width="7" height="7">' .. path .. "</svg>"))
  shell.craze "info fill.lua --memory 150"
end)

local function refused(name, text, ...)
  local parts = { ... }
  expect.test("refused: " .. name, function()
    local said = render(text, 1)
    for _, part in ipairs(parts) do
      expect.holds(said, part)
    end
    expect.equal(shell.exists "drawing.png", false)
  end)
end

local DOT = '<circle cx="50" cy="50" r="20"/>\n'
refused("a wrong closing tag", svg(DOT .. "<g></a>\n"), "drawing.svg:3:", "mismatched tag")
refused("a file cut short", svg(DOT .. DOT):sub(1, -20), "drawing.svg:3:", "unclosed")
refused("an empty file", "", "drawing.svg")
refused("a web page", "\n<html><body/></html>", "drawing.svg:2:", "<html>", "not an SVG")

-- The file is drawn as `truth`, in which the value was never written, and the warning has `parts`.
local function ignored(name, text, truth, ...)
  local parts = { "warning", ... }
  expect.test("ignored with a warning: " .. name, function()
    local said = render(text)
    for _, part in ipairs(parts) do
      expect.holds(said, part)
    end
    expect_picture(svg(truth))
  end)
end

local BAD_PATH, WEDGED = svg(DOT .. '<path d="M0 0h30v30 X5 5"/>'), DOT .. '<path d="M0 0h30v30"/>'
ignored("an unknown path command", BAD_PATH, WEDGED, "drawing.svg:3:", "unknown command 'X'")
ignored(
  "a short curve",
  svg(DOT .. '<path d="M0 0h30v30 C1 2 3"/>'),
  WEDGED,
  "drawing.svg:3:",
  "needs 6 numbers"
)
ignored(
  "bad points",
  svg(DOT .. '<polygon points="0 0 30 0 30 30 x"/>'),
  WEDGED,
  "drawing.svg:3:",
  "points"
)
ignored("a bad length", svg(DOT .. '<circle r="wide"/>'), DOT, "drawing.svg:3:", "'wide'")
ignored(
  "a shape beyond reach",
  svg(DOT .. '<circle r="9" transform="scale(1e9) scale(1e9)"/>'),
  DOT,
  "drawing.svg:3:",
  "beyond"
)
ignored("damage in UTF-16 with CRLF", utf16(crlf(BAD_PATH), "<"), WEDGED, "drawing.svg:3:", "'X'")
ignored(
  "damage after blank lines",
  "\n\n" .. declared "UTF-8" .. BAD_PATH,
  WEDGED,
  "drawing.svg:6:",
  "'X'"
)

-- What is inherited, or else what has the next priority, takes the place of a bad value.
local STYLED =
  [[<g fill="teal" stroke="navy" stroke-width="6" stroke-dasharray="30 9" fill-opacity=".7"
  fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round"><path d="M15 15h70v70h-70zM35 35h30v30h-30z" %s/></g>]]
for _, case in ipairs {
  { 'fill="#12"', "#12" },
  { 'stroke="null"', "stroke" },
  { 'stroke-dasharray="null"', "stroke-dasharray" },
  { 'stroke-width="-2"', "stroke-width" },
  { 'opacity="undefined"', "opacity" },
  { 'fill-opacity="NaN"', "fill-opacity" },
  { 'fill-rule="null"', "fill-rule" },
  { 'visibility="null"', "visibility" },
  { 'stroke-linecap="null"', "stroke-linecap" },
  { 'clip-path="null"', "clip-path" },
  { 'transform="scale(.5) spin(3)"', "spin(3)" },
  { 'fill="red" style="fill:null"', "fill", 'fill="red"' },
  { 'style="stroke:gold;stroke:gould"', "gould", 'stroke="gold"' },
} do
  local text = svg(STYLED:format(case[1]))
  ignored(case[1], text, STYLED:format(case[3] or ""), "drawing.svg:3: in <path>", case[2])
end

expect.test("a file full of bad values gets a few warnings", function()
  local _, count = render(svg(('<circle r="9" stroke="null"/>\n'):rep(500))):gsub("warning", "")
  expect.equal(count, 11)
end)

-- The file is drawn as `truth`, which says the same in words that every librsvg knows.
local function means(name, body, truth)
  expect.test(name, function()
    expect.equal(render(svg(body)):match "[^\n]*warning[^\n]*", nil)
    expect_picture(svg(truth))
  end)
end

local RING = '<circle cx="%d" cy="50" r="15" stroke-width="6" fill="%s" stroke="%s"/>'
means(
  "context paints are those of the nearest use, and none without one",
  '<defs><g id="a" fill="lime">'
    .. RING:format(25, "context-stroke", "context-fill")
    .. '</g><use id="b" href="#a" x="50" fill="context-stroke" stroke="currentColor"/></defs>'
    .. '<use href="#a" fill="red" stroke="blue"/><use href="#b" stroke="gold" color="teal"/>'
    .. RING:format(50, "context-fill", "context-stroke"),
  RING:format(25, "blue", "red") .. RING:format(75, "teal", "gold")
)
means(
  "a value may be the initial one, and a transform may name one axis",
  '<g fill="red"><circle cx="50" r="20" style="fill:initial;transform:translateY(50px) scaleX(2)"/></g>',
  '<ellipse cx="100" cy="50" rx="40" ry="20"/>'
)
matches(
  "a clip without its hidden children",
  [[<clipPath id="a"><circle cx="25" cy="25" r="20"/><circle cx="75" cy="25" r="20" visibility="hidden"/>
  <circle cx="50" cy="25" r="20" display="none"/></clipPath>
  <clipPath id="b" visibility="hidden"><rect width="100" height="100"/></clipPath>
  <rect width="100" height="50" clip-path="url(#a)"/><rect y="50" width="100" height="50" clip-path="url(#b)"/>]]
)
matches(
  "display does not apply to a clip itself",
  '<clipPath id="a" display="none">'
    .. DOT
    .. '</clipPath><rect width="100" height="50" clip-path="url(#a)"/>'
)

expect.test("text and filters are named in a warning, and the rest is drawn", function()
  local said = render(svg [[<filter id="blur"><feGaussianBlur stdDeviation="3"/></filter>
    <text x="5" y="15">Hello</text><circle cx="50" cy="50" r="20" filter="url(#blur)"/>]])
  for _, part in ipairs { "warning", "drawing.svg", "text", "filters" } do
    expect.holds(said, part)
  end
  expect_picture(svg(DOT))
end)

local function nested(depth) return svg(("<g>"):rep(depth - 2) .. DOT .. ("</g>"):rep(depth - 2)) end

expect.test("elements may be nested 256 deep", function()
  render(nested(256))
  expect_picture(svg(DOT))
end)
refused("nesting 257 deep", nested(257), "drawing.svg:2:", "256")
refused("nesting 100,000 deep", nested(100000), "drawing.svg:2:", "256")
refused("a file over 64 MB", svg(DOT) .. (" "):rep(64 << 20), "drawing.svg", "64 MB")

-- Each level has ten of the one below, so following them would never end.
local entities, clones = { '<!ENTITY e0 "laughter">' }, { '<circle id="u0" r="5"/>' }
for level = 1, 15 do
  local below = level - 1
  entities[level + 1] = ('<!ENTITY e%d "%s">'):format(level, ("&e" .. below .. ";"):rep(10))
  clones[level + 1] = ('<g id="u%d">%s</g>'):format(
    level,
    ('<use href="#u' .. below .. '"/>'):rep(10)
  )
end
local DOCTYPE = "<!DOCTYPE svg [" .. table.concat(entities) .. "]>"
refused("runaway entities", DOCTYPE .. svg "<title>&e15;</title>", "drawing.svg:2:", "entities")
refused(
  "runaway entities in a value",
  DOCTYPE .. svg '<g id="&e15;"/>',
  "drawing.svg:2:",
  "entities"
)
refused("a runaway use chain", svg(table.concat(clones)), "drawing.svg:2:", "<use>")
refused("a use of itself", svg '<use id="a" href="#a"/>', "drawing.svg:2:", "<use>")
refused(
  "a circle of uses",
  svg '<g id="a"><use href="#b"/></g><g id="b"><use xlink:href="#a"/></g>',
  "drawing.svg:2:",
  "<use>"
)
