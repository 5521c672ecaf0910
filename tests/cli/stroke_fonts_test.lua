-- Fonts of single lines, and the axes of variable fonts.
local expect = require "scripts.expect"
local shell = require "cli.shell"
local truetype = require "cli.truetype"

local function run(body, status) return shell.craze("info " .. shell.script("a.lua", body), status) end

-- The numbers that a Lua expression gives, to three places.
local function numbers(list)
  local body =
    "for _, n in ipairs { %s } do print(('%%.3f'):format(n):gsub('%%.?0+$', '') .. '') end print()"
  local result = run(body:format(list))
  expect.equal(result.err, "")
  return (result.out:match("^(.-)\n\n"):gsub("\n", " "))
end

expect.test("the stroke font is open lines, of the size that Hershey published", function()
  -- His simplex H has two stems of 21 units and a bar of 14, in an advance of 22.
  local h = "craze.text('H', { font = 'stroke', size = 30 })"
  expect.equal(
    numbers((("@.length:sum(), @.advance, @.area:sum(), #@[1]:contours()"):gsub("@", h))),
    "56 22 0 3"
  )
end)

expect.test(
  "every letter of Europe's Latin alphabets is drawn, and differs from the rest",
  function()
    local result = run [[local seen = {}
    for letter in ("aAiIoOÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
      .. "ĂăĄąĆćČčĎďĐđĒēĖėĘęĚěĞğĢģĪīĮįİıĶķĹĻļĽľŁłŃńŅņŇňŐőŒœŘřŚśŞşŠšŤťŪūŮůŰűŹźŻżŽžȘșȚț"):gmatch(utf8.charpattern) do
      local glyph = craze.text(letter, { font = "stroke", size = 30 })[1]
      local key = ("%.3f %.3f %.3f %.3f"):format(glyph.length, glyph.centroid.x, glyph.centroid.y, glyph:along(0.99).y)
      assert(not seen[key], letter)
      seen[key] = true
    end
    assert(craze.text("e\u{301}", { font = "stroke" }).length:sum() == craze.text("é", { font = "stroke" }).length:sum())]]
    expect.equal(result.err, "")
    expect.holds(run("craze.text('語', { font = 'stroke' })").err, "no glyph for '語' (U+8A9E)")
  end
)

expect.test("stroke text wraps, aligns and is justified", function()
  local text = "craze.text('HH HH HH', { font = 'stroke', size = 30, %s })"
  -- A space is 16 units, and an H has 4 on each side.
  expect.equal(numbers(text:format "" .. ".advance"), "164")
  expect.equal(numbers(text:format "width = 110" .. ".line:sum()"), "8")
  expect.equal(numbers(text:format "width = 110, align = 'justify'" .. "[4].centroid.x"), "99")
  expect.equal(numbers(text:format "align = 'right', tracking = 1" .. "[1].centroid.x"), "-363")
end)

expect.test("a Hershey file is read however its lines are wrapped", function()
  local font = "    1  1JZ\n    2  6MWRFRT RRYRZ\n"
  for _, text in ipairs { font, font:gsub(" RRY", "\r\n RRY") .. "\n" } do
    shell.write("my.jhf", text)
    expect.equal(numbers "craze.text('!', { font = 'my.jhf', size = 30 }).length:sum()", "15")
  end
  for text, words in pairs {
    ["hello"] = "my.jhf:1: a glyph of a Hershey font begins",
    ["    1  1JZ\n    2  6MWRF"] = "my.jhf:2: the font is cut short",
    ["    1  1JZRF"] = "my.jhf:1: the glyph is not 1 pairs",
  } do
    shell.write("my.jhf", text)
    expect.holds(run("craze.text('!', { font = 'my.jhf' })", 1).err, words)
  end
end)

expect.test("an SVG font has y up, its own em, and kerning", function()
  local font = [[<svg xmlns="http://www.w3.org/2000/svg"><defs><font horiz-adv-x="50">
    <font-face units-per-em="100"/><glyph unicode="&amp;" glyph-name="and" d="M10 0V80"/>
    <glyph unicode="b" horiz-adv-x="30" d="%s"/><hkern g1="and" u2="b" k="20"/></font></defs></svg>]]
  shell.write("my.svg", font:format "M0 0h20")
  local text = "craze.text('&b', { font = 'my.svg', size = 10 })"
  expect.equal(numbers((("@[1].centroid.y, @[2].centroid.x, @.advance"):gsub("@", text))), "-4 4 6")
  shell.write("my.svg", font:format "M0 0X")
  expect.holds(run(text, 1).err, "a.lua:1: my.svg:3: ")
  shell.write("my.svg", "<svg/>")
  expect.holds(run(text, 1).err, "has no <font>")
end)

expect.test(
  "`open` leaves out the line that TrueType adds, and keeps one that the font drew",
  function()
    local glyphs = { { { 0, 0, 0, 400, 300, 400 } }, { { 0, 0, 0, 400, 300, 400, 0, 0 } } }
    shell.write("line.ttf", truetype.font("Line", glyphs))
    local text = "craze.text('ab', { font = 'line.ttf', size = 10, open = true })"
    for i, length in ipairs { 7, 12 } do
      expect.near(tonumber(numbers(("%s[%d].length"):format(text, i))), length, 0.01)
    end
  end
)

expect.test("axes do what the font's own weight and italic do, and wrong ones are named", function()
  shell.run "cp $(find /usr/share/fonts -name Inter.var.ttf) variable.ttf"
  local text = "craze.text('l', { font = 'variable.ttf', size = 100, %s })"
  local function measure(options)
    return numbers(("@.area:sum(), @.width"):gsub("@", text:format(options)) .. "")
  end
  expect.equal(measure "axes = { wght = 900 }", measure "weight = 900")
  expect.equal(measure "axes = { slnt = -10 }", measure "italic = true")
  assert(measure "axes = { wght = 250 }" ~= measure "axes = { wght = 260 }")
  expect.holds(
    run(text:format "axes = { wdth = 80 }", 1).err,
    "no axis 'wdth'; its axes are wght, slnt"
  )
  expect.holds(run(text:format "axes = { wght = 5 }", 1).err, "runs from 100 to 900")
end)
