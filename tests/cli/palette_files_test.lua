local expect = require "scripts.expect"
local shell = require "cli.shell"

shell.script(
  "list.lua",
  [[
  local palette, all = craze.palette(craze.param("file", "")), {}
  for i, color in ipairs(palette) do all[i] = color.hex end
  print("colors " .. table.concat(all, " "))
  print("roles " .. palette.paper .. " " .. palette.ink .. " " .. palette.accent)
  craze.canvas { size = "10x10px" }]]
)

local function list(name, bytes, status)
  return shell.craze("info list.lua --set file=" .. shell.write(name, bytes), status)
end

local function colors(name, bytes) return list(name, bytes).out:match "colors ([^\n]*)" end

local WANTED = "#0a6e6e #ff0080 #000000 #fafaf0"
local SAMPLES = {
  {
    "gpl",
    "GIMP Palette\nName: 4 seas\nColumns: 2\n# Café\n 10 110 110 Teal 2\n255   0 128 100 roses\n"
      .. "# 1 2 3\n  0   0   0\n250 250 240 #fafaf0\n",
  },
  { "map", "10 110 110 the lake, 3 of 4\n255 0 128\n0 0 0 ; black\n250 250 240\n" },
  { "hex", "0a6e6e\nff0080\n000000\nfafaf0\n" },
}

local function utf16(order, text)
  return (
    text:gsub(
      utf8.charpattern,
      function(letter) return string.pack(order .. "I2", utf8.codepoint(letter)) end
    )
  )
end

local SAVINGS = {
  { "plain text", function(text) return text end },
  { "a BOM", function(text) return "\u{feff}" .. text end },
  {
    "UTF-16LE and CRLF",
    function(text) return utf16("<", "\u{feff}" .. text:gsub("\n", "\r\n")) end,
  },
  { "UTF-16BE", function(text) return utf16(">", "\u{feff}" .. text) end },
  { "Latin-1", function(text) return "# Th\xe9\n" .. text:gsub("é", "\xe9") end },
  { "CRLF", function(text) return text:gsub("\n", "\r\n") end },
  { "CR", function(text) return text:gsub("\n", "\r") end },
  { "tabs", function(text) return text:gsub(" +", "\t"):gsub("\n", "\t\n\t") end },
  { "upper case", string.upper },
  { "lower case", string.lower },
  { "blank lines", function(text) return "\n" .. text:gsub("\n", "\n\n  \n") end },
  { "no final newline", function(text) return text:sub(1, -2) end },
}
for _, title in ipairs { "Sea colours", "Decade of blue", "16 colours" } do
  SAVINGS[#SAVINGS + 1] = { "the title " .. title, function(text) return title .. "\n" .. text end }
end

for _, saving in ipairs(SAVINGS) do
  expect.test("text palettes read the same with " .. saving[1], function()
    for _, sample in ipairs(SAMPLES) do
      expect.equal(colors("sea." .. sample[1], (saving[2](sample[2]))), WANTED, sample[1])
    end
  end)
end

expect.test("the extension may be in upper case", function()
  for _, sample in ipairs(SAMPLES) do
    expect.equal(colors("SEA." .. sample[1]:upper(), sample[2]), WANTED)
  end
end)

expect.test("a .gpl has alpha only under Channels: RGBA", function()
  local rows = "10 110 110 128 Teal\n255 0 128 255 Rose\n"
  expect.equal(colors("a.gpl", "GIMP Palette\nChannels: RGBA\n" .. rows), "#0a6e6e80 #ff0080")
  expect.equal(colors("a.gpl", "GIMP Palette\n" .. rows), "#0a6e6e #ff0080")
end)

expect.test("a .map keeps all 256 rows, repeats included", function()
  local rows, wanted = {}, {}
  for i = 0, 255 do
    rows[i + 1] = ("%3d %3d   7"):format(i // 2, 255 - i // 2)
    wanted[i + 1] = ("#%02x%02x07"):format(i // 2, 255 - i // 2)
  end
  expect.equal(colors("a.map", table.concat(rows, "\n")), table.concat(wanted, " "))
end)

expect.test(
  "a .hex may have a # before each colour",
  function() expect.equal(colors("a.hex", "#0a6e6e\n#FF0080\n#000000\n#fafaf0"), WANTED) end
)

expect.test(
  "a file's paper is its lightest colour, ink its darkest, accent its most vivid",
  function() expect.holds(list("a.hex", SAMPLES[3][2]).out, "roles #fafaf0 #000000 #ff0080") end
)

local function block(kind, name, rest)
  return string.pack(
    ">I2s4",
    kind,
    string.pack(">I2", #name + 1) .. utf16(">", name .. "\0") .. rest
  )
end

local function swatch(model, ...)
  return block(1, "Swatch", model .. string.pack(">" .. ("f"):rep(select("#", ...)), ...) .. "\0\2")
end

local function ase(blocks)
  return string.pack(">c4I2I2I4", "ASEF", 1, 0, #blocks) .. table.concat(blocks)
end

local GROUP, GROUP_END = block(0xc001, "Group", ""), string.pack(">I2I4", 0xc002, 0)

expect.test("an .ase gives its RGB, Gray, CMYK and LAB colours, in and out of groups", function()
  local file = ase {
    swatch("RGB ", 0.2, 0.4, 1),
    GROUP,
    swatch("Gray", 0.8),
    swatch("CMYK", 1, 0.5, 0, 0.2),
    GROUP_END,
    swatch("LAB ", 0.5, 0, 0),
    swatch("LAB ", 0.5429, 80.81, 69.89), -- sRGB's red under D50.
  }
  expect.equal(colors("a.ase", file), "#3366ff #cccccc #0066cc #777777 #ff0000")
end)

local WHOLE = ase { swatch("RGB ", 0, 0, 0), swatch("RGB ", 1, 1, 1) }

for _, case in ipairs {
  { "high.gpl", "GIMP Palette\n#\n1 2 3\n1 256 3\n", ":4:", "256 is not from 0 to 255" },
  { "short.gpl", "GIMP Palette\r\n\r\n1 2 3\r\n4 5\r\n", ":4:", "3 whole numbers" },
  { "typo.gpl", "GIMP Palette\n10 1l0 110 Teal\n1 2 3\n", ":2:", "10 1l0 110" },
  { "first_typo.gpl", "GIMP Palette\n1O 110 110 Teal\n1 2 3\n", ":2:", "1O 110 110" },
  { "negative.map", "-1 2 3\n", ":1:", "-1 is not from 0 to 255" },
  { "fraction.map", "0.5 0.25 1\n", ":1:", "whole numbers" },
  { "words.map", utf16("<", "\u{feff}1 2 3\nred\n"), ":2:", "not a colour" },
  { "short.hex", "0a6e6e\n\n0a6e6\n", ":3:", "six hex digits" },
  { "typo.hex", "0a6g6e\nffffff\n", ":1:", "six hex digits" },
  { "marked_typo.hex", "#0a6e6e\n#ffffgf\n#000000\n", ":2:", "#ffffgf" },
  { "empty.hex", "", " ", "no colours" },
  { "header.gpl", "GIMP Palette\nName: None\n", " ", "no colours" },
  { "group.ase", ase { GROUP, GROUP_END }, " ", "no colours" },
  { "cut.ase", WHOLE:sub(1, -5), " ", "ends too soon" },
  { "model.ase", ase { swatch("HSV ", 0, 0, 0) }, " ", "not RGB, CMYK, LAB or Gray" },
  { "nan.ase", ase { swatch("RGB ", 0 / 0, 0, 0) }, " ", "impossible value" },
  { "text.ase", SAMPLES[1][2], " ", "not an Adobe swatch file" },
  { "other.act", WHOLE, " ", ".gpl" },
} do
  expect.test(case[1] .. " is refused with its place and cause", function()
    local said = list(case[1], case[2], 1).err
    expect.holds(said, case[1] .. case[3])
    expect.holds(said, case[4])
  end)
end

expect.test("a row of several colours is read whole or refused", function()
  shell.write("row.hex", "0a6e6e ff0080 000000 fafaf0\n")
  local result = shell.try(shell.binary .. " info list.lua --set file=row.hex")
  if result.status == 0 then
    expect.equal(result.out:match "colors ([^\n]*)", WANTED)
  else
    expect.holds(result.err, "row.hex:1:")
  end
end)

-- Relative luminance, as WCAG 2 defines it.
local function luminance(hex)
  local sum = 0
  for i, weight in ipairs { 0.2126, 0.7152, 0.0722 } do
    local level = tonumber(hex:sub(2 * i, 2 * i + 1), 16) / 255
    sum = sum + weight * (level <= 0.04045 and level / 12.92 or ((level + 0.055) / 1.055) ^ 2.4)
  end
  return sum
end

expect.test(
  "at least 24 distinct palettes have an accent, and ink of 7:1 contrast on paper",
  function()
    shell.script(
      "named.lua",
      [[
    for _, name in ipairs(craze.palettes()) do
      local palette = craze.palette(name)
      print(name, palette.paper.hex, palette.ink.hex, palette.accent.hex)
    end
    craze.canvas { size = "10x10px" }]]
    )
    local seen, count = {}, 0
    local out = shell.craze("info named.lua").out
    for name, paper, ink, accent in out:gmatch "(%S+)\t(#%x+)\t(#%x+)\t(#%x+)" do
      local ratio = (luminance(paper) + 0.05) / (luminance(ink) + 0.05)
      assert(math.max(ratio, 1 / ratio) >= 7, name)
      assert(accent ~= paper and accent ~= ink and not seen[paper .. ink], name)
      seen[paper .. ink], count = true, count + 1
    end
    assert(count >= 24, count)
  end
)

expect.test(
  "a misspelt palette suggests the nearest name",
  function() expect.holds(shell.craze("info list.lua --set file=lagon", 1).err, "lagoon") end
)
