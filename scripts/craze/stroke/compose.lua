-- Makes the Latin letters and signs that a stroke font lacks from those that it has.
-- The paths here are in thirtieths of an em, with y down.
local geometry = require "craze.geometry"
local native = require "craze.native"

local compose = {}

local UNIT = 1 / 30
local X_HEIGHT = 16 * UNIT -- A little above it, and below the dot of an i.

local DOT = "m-.5 0a.5 .5 0 0 0 1 0a.5 .5 0 0 0 -1 0"
-- By combining character. Each is drawn about the middle of its letter's top, or else its foot.
local ABOVE = {
  [0x300] = "M-2.5 -7L1 -3",
  [0x301] = "M2.5 -7L-1 -3",
  [0x302] = "M-3.5 -3L0 -6.5L3.5 -3",
  [0x303] = "M-4.5 -3.5C-2 -9 2 -.5 4.5 -6",
  [0x304] = "M-4 -4H4",
  [0x306] = "M-3.5 -6.5C-3 -2 3 -2 3.5 -6.5",
  [0x307] = "M0 -4.5" .. DOT,
  [0x308] = "M-3 -4.5" .. DOT .. "M3 -4.5" .. DOT,
  [0x309] = "M-1.5 -7C3 -9 3 -5 0 -4.5V-3",
  [0x30a] = "M-2 -4.5a2 2 0 0 0 4 0a2 2 0 0 0 -4 0",
  [0x30b] = "M0 -7L-2.5 -3M4.5 -7L2 -3",
  [0x30c] = "M-3.5 -6.5L0 -3L3.5 -6.5",
}
local BELOW = {
  [0x323] = "M0 4" .. DOT,
  [0x326] = "M.5 3L-1 7",
  [0x327] = "M0 0L-.7 2.5C3.5 2.5 3 7.5 -2 6",
}
-- These are drawn about the top right corner, and the ogonek about the bottom right.
local HORN, APOSTROPHE, OGONEK = "M-1.5 3Q3 2 2 -2", "M3.5 -1L2.5 4", "M-1 0C-7 4 -3 8 0 5.5"

-- The letters that each starts from, how far they overlap, the lines to add, and its advance.
local SIGNS = {
  ["ß"] = { "", 0, "M4 0V-16C4 -23 14 -22 13 -16Q12.5 -13 9 -12.5C18 -11 17 2 8 -.3", 19 },
  ["æ"] = { "ae", 7 },
  ["œ"] = { "oe", 6 },
  ["Æ"] = { "", 0, "M1 0L13 -21H24M14 -21V0H24M14 -11H22M5 -7H14", 27 },
  ["Œ"] = { "OE", 7 },
  ["ø"] = { "o", 0, "M3 1L16 -15" },
  ["Ø"] = { "O", 0, "M3 1L19 -22" },
  ["ł"] = { "l", 0, "M1 -9L7 -13" },
  ["Ł"] = { "L", 0, "M1 -8L9 -13" },
  ["đ"] = { "d", 0, "M11 -17.5H18" },
  ["Đ"] = { "D", 0, "M1 -10.5H9" },
  ["Ð"] = { "D", 0, "M1 -10.5H9" },
  ["ð"] = { "o", 0, "M16 -7Q16 -17 7 -21M8 -17L15 -21" },
  ["þ"] = { "p", 0, "M4 -21V-14" },
  ["Þ"] = { "", 0, "M4 -21V0M4 -16H11C20 -16 20 -5 11 -5H4", 20 },
  ["ħ"] = { "h", 0, "M1 -17.5H9" },
  ["Ħ"] = { "H", 0, "M1 -16H21" },
  ["€"] = { "C", 0, "M0 -12.5H12M0 -8.5H11" },
  ["£"] = { "", 0, "M16 -18C14 -23 7 -22 7 -15V-6Q7 -2 3 0H17M3 -10H13", 20 },
  ["°"] = { "", 0, "M3 -18a3 3 0 0 0 6 0a3 3 0 0 0 -6 0", 12 },
  ["×"] = { "", 0, "M4 -14L14 -4M14 -14L4 -4", 18 },
  ["·"] = { "", 0, "M5 -9" .. DOT, 10 },
  ["–"] = { "", 0, "M2 -8H17", 19 },
  ["—"] = { "", 0, "M1 -8H29", 30 },
  ["©"] = { "", 0, "M2 -10.5a11 11 0 0 0 22 0a11 11 0 0 0 -22 0M17 -14a5.5 5.5 0 1 0 0 7", 26 },
  ["…"] = { "...", 0 },
  ["‘"] = { "`", 0 },
  ["’"] = { "'", 0 },
  ["“"] = { '"', 0 },
  ["”"] = { '"', 0 },
  ["\u{a0}"] = { " ", 0 },
}

---@param data string
---@param x number
---@param y number
---@return craze.ShapesHandle
local function mark(data, x, y)
  return native.copies(native.path(data), { { UNIT, 0, 0, UNIT, x, y } })
end

---@param parts craze.ShapesHandle[]
---@param advance number
---@return craze.StrokeGlyph
local function glyph_of(parts, advance)
  return {
    advance = advance,
    lines = function() return native.merged(native.concatenate(parts)) end,
  }
end

---@param lines craze.ShapesHandle
---@return craze.ShapesHandle
local function without_dot(lines)
  local stems = geometry
    .shape(lines)
    :parts()
    :filter(function(part) return part.centroid.y > -X_HEIGHT end)
  return geometry.handle(stems, "glyph")
end

---@param glyphs table<integer, craze.StrokeGlyph>
---@param sign table
---@return craze.StrokeGlyph?
local function from_sign(glyphs, sign)
  local parts, x = { mark(sign[3] or "", 0, 0) }, 0
  for i = 1, #sign[1] do
    local glyph = glyphs[string.byte(sign[1], i)]
    if not glyph then return nil end
    x = x - (i > 1 and sign[2] * UNIT or 0)
    parts[#parts + 1], x = native.copies(glyph.lines(), { { 1, 0, 0, 1, x, 0 } }), x + glyph.advance
  end
  return glyph_of(parts, sign[4] and sign[4] * UNIT or x)
end

---@param glyphs table<integer, craze.StrokeGlyph>
---@param code integer
---@return craze.StrokeGlyph?
function compose.glyph(glyphs, code)
  local letter = utf8.char(code)
  if SIGNS[letter] then return from_sign(glyphs, SIGNS[letter]) end
  local codes =
    { utf8.codepoint(letter == "ı" and "i" or native.normalized(letter, "decomposed"), 1, -1) }
  local base = utf8.char(codes[1])
  local glyph = glyphs[codes[1]] or SIGNS[base] and from_sign(glyphs, SIGNS[base])
  if not glyph then return nil end
  local is_covered = letter == "ı" or ABOVE[codes[#codes]] and (base == "i" or base == "j")
  local parts, advance =
    { is_covered and without_dot(glyph.lines()) or glyph.lines() }, glyph.advance
  local left, top, right = native.bounds(parts[1])
  if not left then return nil end
  local middle = base == "j" and right or (left + right) / 2
  for i = 2, #codes do
    local accent = codes[i]
    if accent == 0x30c and string.find("dltL", base, 1, true) then
      parts[i], advance = mark(APOSTROPHE, base == "L" and middle or right, top), advance + 2 * UNIT
    elseif ABOVE[accent] or accent == 0x327 and base == "g" then
      parts[i], top = mark(ABOVE[accent] or ABOVE[0x301], middle, top), top - 5.5 * UNIT
    elseif BELOW[accent] then
      parts[i] = mark(BELOW[accent], middle, 0)
    elseif accent == 0x328 or accent == 0x31b then
      parts[i] = accent == 0x328 and mark(OGONEK, right, 0) or mark(HORN, right, top)
    else
      return nil
    end
  end
  return glyph_of(parts, advance)
end

return compose
