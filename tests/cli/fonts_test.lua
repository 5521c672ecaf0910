local expect = require "scripts.expect"
local shell = require "cli.shell"
local truetype = require "cli.truetype"

local SQUARE = { 0, 0, 0, 400, 400, 400, 400, 0 }

local function printed(body)
  return shell.craze("info " .. shell.script("a.lua", body)).out:match "[^\n]*"
end

local function refusal(body) return shell.craze("info " .. shell.script("a.lua", body), 1).err end

shell.run "cp $(find /usr/share/fonts -name Inter.var.ttf) variable.ttf"

expect.test("a plotted letter has no line inside it", function()
  shell.script(
    "plot.lua",
    [[local canvas = craze.canvas { size = { 60, 80 } }
    canvas:stroke(craze.text("Ç", { font = "Liberation Sans", size = 50, at = { 10, 50 } }), "black")]]
  )
  local drawn = shell.craze("render plot.lua --plot -o a.svg").err:match "([%d.]+) mm drawn"
  expect.near(tonumber(drawn), 205.3, 0.1)
end)

expect.test("contours that cross, abut or nest become one, and single lines stay", function()
  local glyphs = {
    { SQUARE, { 200, 200, 200, 600, 600, 600, 600, 200 } },
    { SQUARE, { 400, 0, 400, 400, 800, 400, 800, 0 } },
    { SQUARE, { 100, 100, 100, 300, 300, 300, 300, 100 } },
    { SQUARE, { 100, 100, 300, 100, 300, 300, 100, 300 } }, -- A hole.
    { SQUARE, { 0, 500, 0, 900 } },
  }
  shell.write("squares.ttf", truetype.font("Squares", glyphs))
  local lengths = printed [[
    local said = ""
    for _, glyph in ipairs(craze.text("abcde", { font = "squares.ttf", size = 10 })) do
      said = said .. ("%.1f "):format(glyph.length)
    end
    print(said)]]
  expect.equal(lengths, "24.0 24.0 16.0 24.0 24.0 ")
end)

expect.test("no glyph of a variable font has overlaps, at any weight or slant", function()
  local worst = printed [[
    local dice, worst = craze.random "test", 0
    for _ = 1, 6 do
      local style = { font = "variable.ttf", size = 100 }
      style.weight, style.italic = dice:float(100, 900), dice:float() < 0.5
      for _, glyph in ipairs(craze.text("#$&+4AGPQRefkt{}¢£¥®¶¼ÆØæçðøþ", style)) do
        worst = math.max(worst, math.abs(glyph.length - glyph:union(glyph).length))
      end
    end
    print(worst)]]
  expect.near(tonumber(worst), 0, 0.1)
end)

expect.test("a glyph without its overlaps keeps its curves, and covers what it did", function()
  local letters = "&$@ÇQRæøe8¶"
  shell.script(
    "letters.lua",
    [[local canvas = craze.canvas { size = "1100x160px", background = "white" }
    for i, code in ipairs { utf8.codepoint("]]
      .. letters
      .. [[", 1, -1) } do
      local style = { font = "variable.ttf", size = 96, at = { 100 * i - 100, 110 } }
      canvas:fill(craze.text(utf8.char(code), style), "black")
    end]]
  )
  shell.craze "render letters.lua -o letters.png -o letters.svg"
  assert(#shell.read "letters.svg" < 30000, "the curves were flattened")
  local font = "data:font/ttf;base64," .. shell.run "base64 -w0 variable.ttf"
  shell.write(
    "truth.svg",
    ([[<svg xmlns="http://www.w3.org/2000/svg" width="1100" height="160">
    <style>@font-face { font-family: v; src: url(%s) }</style><path d="M0 0H1100V160H0" fill="white"/>
    <text transform="scale(.25)" x="0 400 800 1200 1600 2000 2400 2800 3200 3600 4000" y="440"
    font-family="v" font-size="384" text-rendering="geometricPrecision">%s</text></svg>]]):format(
      font,
      letters:gsub("&", "&amp;")
    )
  )
  local truth = shell.picture(shell.browse("truth.svg", 1100, 160))
  local gap, where = shell.difference(shell.picture "letters.png", truth, 8)
  expect.near(gap, 0, 16, where)
end)

expect.test("italic sets a variable font's slant axis, and keeps its weight", function()
  for _, weight in ipairs { "nil", 100, 400, 650, 900 } do
    local result = shell.craze("info " .. shell.script(
      "a.lua",
      ([[
      local upright = craze.text("l", { font = "variable.ttf", weight = %s })
      local italic = craze.text("l", { font = "variable.ttf", weight = %s, italic = true })
      print(math.deg(math.atan(italic.width - upright.width, upright.height)))
      print(italic.area:sum() / upright.area:sum())]]):format(weight, weight)
    ))
    local lean, area = result.out:match "(%S+)\n(%S+)"
    expect.near(tonumber(lean), 9.4, 0.2, weight) -- As in Inter's own italic files.
    expect.near(tonumber(area), 1, 0.005, weight)
    expect.equal(result.err, "")
  end
end)

expect.test("italic sets an ital axis", function()
  local axis = truetype.italic_axis(0, 100, 100, 0)
  shell.write("ital.ttf", truetype.font("Leaning", { { SQUARE } }, axis))
  local body = 'print(craze.text("a", { font = "ital.ttf", size = 10, italic = %s }).width)'
  expect.near(tonumber(printed(body:format(false))), 4, 0.01)
  expect.near(tonumber(printed(body:format(true))), 5, 0.01)
end)

shell.write("fonts/svg.ttf", truetype.font("Drawn", { {}, { SQUARE } }, truetype.PICTURES.svg()))
shell.write("layers.ttf", truetype.font("Layered", { {}, { SQUARE } }, truetype.PICTURES.layers()))
shell.write(
  "fonts/dots.bdf",
  [[
STARTFONT 2.1
FONT -misc-Dots-medium-r-normal--1-10-75-75-c-10-iso10646-1
SIZE 1 75 75
FONTBOUNDINGBOX 1 1 0 0
STARTPROPERTIES 4
FAMILY_NAME "Dots"
PIXEL_SIZE 1
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR a
ENCODING 97
SWIDTH 1000 0
DWIDTH 1 0
BBX 1 1 0 0
BITMAP
80
ENDCHAR
ENDFONT
]]
)

expect.test("a font of pictures is refused by name", function()
  shell.run "cp $(find /usr/share/fonts -name NotoColorEmoji.ttf) emoji.ttf"
  for _, case in ipairs {
    { "fonts/svg.ttf", "a", "'svg.ttf' has SVG pictures" },
    { "layers.ttf", "a a", "'layers.ttf' has coloured layers" },
    { "fonts/dots.bdf", "a", "'dots.bdf' has pictures" },
    { "emoji.ttf", "\u{1F980}", "'emoji.ttf' has pictures" },
    { "Noto Color Emoji", "\u{1F980}", "'Noto Color Emoji' has pictures" },
  } do
    local said = refusal(('craze.text("%s", { font = "%s" })'):format(case[2], case[1]))
    expect.holds(said, "a.lua:1: the font " .. case[3])
    expect.holds(said, "draws only outlines; choose")
  end
end)

expect.test("an installed font of pictures is refused too", function()
  shell.write(
    "fonts.conf",
    ("<fontconfig><dir>%s/fonts</dir><cachedir>%s/cache</cachedir></fontconfig>"):format(
      shell.scratch,
      shell.scratch
    )
  )
  for _, family in ipairs { "Dots", "Drawn" } do
    shell.script("a.lua", ('craze.text("a", { font = "%s" })'):format(family))
    local result = shell.try("FONTCONFIG_FILE=$PWD/fonts.conf " .. shell.binary .. " info a.lua")
    expect.equal(result.status, 1, family)
    expect.holds(result.err, "the font '" .. family .. "' has ")
  end
end)

expect.test("a picture among outlines is left out, and is not said to be missing", function()
  for _, case in ipairs {
    { '"ab", { font = "fonts/svg.ttf" }', "'a' (U+0061)", "'Drawn' has only SVG pictures" },
    { '"a \u{1F980}"', "(U+1F980)", "'Noto Color Emoji' has only bitmaps" },
  } do
    local result =
      shell.craze("info " .. shell.script("a.lua", "print(#craze.text(" .. case[1] .. "))"))
    expect.equal(result.out:match "%d+", "1")
    expect.holds(result.err, case[2] .. " is left out, because the font " .. case[3])
    assert(not result.err:find "no glyph", result.err)
  end
end)
