-- Reads SVG 1.1 fonts, which is how single-line fonts for plotters are shared.
local check = require "craze.check"
local native = require "craze.native"

local svg_font = {}

---@param element table
---@param name string
---@param found table[]
---@return table[]
local function find_all(element, name, found)
  for _, child in ipairs(element) do
    if string.match(child.name, "[^:]*$") == name then found[#found + 1] = child end
    find_all(child, name, found)
  end
  return found
end

---@param file string
---@param element table
---@param name string
---@return number?
local function number_in(file, element, name)
  local text = element.attributes[name]
  local number = text and tonumber(text)
  if text and not (number and math.abs(number + 0.0) < 1e9) then
    check.fail("%s:%d: %s is '%s'; make it a number", file, element.line, name, text)
  end
  return number
end

---@param text string
---@return integer?
local function lone_letter(text) return utf8.len(text) == 1 and utf8.codepoint(text) or nil end

---The letters on one side of a kerning pair, which are given as themselves or by their glyphs' names.
---@param pair table
---@param side integer
---@param named table<string, integer>
---@return integer[]
local function side_of(pair, side, named)
  local letters = pair.attributes["u" .. side] or ""
  local codes = { lone_letter(letters) }
  for letter in string.gmatch(codes[1] and "" or letters, "[^,]+") do
    codes[#codes + 1] = lone_letter(letter)
  end
  for name in string.gmatch(pair.attributes["g" .. side] or "", "[^,%s]+") do
    codes[#codes + 1] = named[name]
  end
  return codes
end

---@param text string
---@param file string
---@return craze.StrokeFont
function svg_font.read(text, file)
  local root, problem = native.xml(text)
  local font = find_all(root or check.fail("%s:%s", file, problem), "font", {})[1]
    or check.fail("%s has no <font>, so it is a drawing; read that with craze.svg", file)
  local face = find_all(font, "font-face", {})[1] or font
  local em = number_in(file, face, "units-per-em") or 1000
  if em < 1e-3 then
    check.fail("%s:%d: units-per-em is %g; make it positive", file, face.line, em)
  end
  local glyphs, named, kerning = {}, {}, {}
  for _, glyph in ipairs(find_all(font, "glyph", {})) do
    local code = lone_letter(glyph.attributes.unicode or "")
    local advance = number_in(file, glyph, "horiz-adv-x") or number_in(file, font, "horiz-adv-x")
    local function lines()
      local is_read, path = pcall(native.path, glyph.attributes.d or "")
      if not is_read then
        check.fail("%s:%d: %s", file, glyph.line, (string.gsub(tostring(path), "^.-:%d+: ", "")))
      end
      return native.copies(path, { { 1 / em, 0, 0, -1 / em, 0, 0 } })
    end
    if code and not glyphs[code] then
      glyphs[code] = { advance = (advance or 0) / em, lines = lines }
      named[glyph.attributes["glyph-name"] or ""] = code
    end
  end
  for _, pair in ipairs(find_all(font, "hkern", {})) do
    local seconds, closer = side_of(pair, 2, named), (number_in(file, pair, "k") or 0) / em
    for _, first in ipairs(side_of(pair, 1, named)) do
      for _, second in ipairs(seconds) do
        kerning[first << 21 | second] = closer
      end
    end
  end
  local height = (number_in(file, face, "ascent") or 0)
    + math.abs(number_in(file, face, "descent") or 0)
  return { glyphs = glyphs, kerning = kerning, leading = math.max(1.2, height / em) }
end

return svg_font
