-- Reads Hershey fonts in James Hurt's .jhf format.
--
-- Each glyph has a number in five columns, a count in three, and that many pairs of letters, which
-- may run over several lines. A letter's distance from "R" is a coordinate. The first pair is the
-- left and right side, and " R" lifts the pen. The glyphs come in ASCII order from the space.
local check = require "craze.check"
local native = require "craze.native"

local hershey = {}

-- These make the capitals 0.7 em high, like those of an outline font.
local EM, BASELINE = 30, 9
-- The points stand for curves, but for turns sharper than this many degrees.
local LEAST_CORNER = 48
local ZERO = string.byte "R"

---@param letters string
---@return craze.StrokeGlyph
local function glyph_of(letters)
  local left, right = string.byte(letters, 1, 2)
  local data, command = {}, "M"
  for at = 3, #letters, 2 do
    local x, y = string.byte(letters, at, at + 1)
    if x == 32 then
      command = "M"
    else
      data[#data + 1] = string.format("%s%d %d", command, x - left, y - ZERO - BASELINE)
      command = "L"
    end
  end
  local function lines()
    local path = native.splined(native.path(table.concat(data)), LEAST_CORNER)
    return native.copies(path, { { 1 / EM, 0, 0, 1 / EM, 0, 0 } })
  end
  return { advance = (right - left) / EM, lines = lines }
end

---@param text string
---@param file string
---@return craze.StrokeFont
function hershey.read(text, file)
  local glyphs, code, letters, wanted, number = {}, 32, "", 0, 0
  for line in string.gmatch(text, "([^\n]*)\n?") do
    number = number + 1
    if wanted > 0 then
      letters = letters .. line
    elseif string.find(line, "%S") then
      wanted = 2
        * (tonumber(string.match(line, "^[%d ][%d ][%d ][%d ]%d([%d ][%d ]%d)") or "") or 0)
      letters = string.sub(line, 9)
      if wanted == 0 then
        check.fail(
          "%s:%d: a glyph of a Hershey font begins with its number in five columns and its count "
            .. "in three; use a .jhf file as it was published",
          file,
          number
        )
      end
    end
    if wanted > 0 and #letters >= wanted then
      if
        string.find(letters, "%S", wanted + 1)
        or string.find(string.sub(letters, 1, wanted), "[^ -~]")
      then
        check.fail(
          "%s:%d: the glyph is not %d pairs of letters, as its count says; use a .jhf file as it "
            .. "was published",
          file,
          number,
          wanted // 2
        )
      end
      glyphs[code], code, wanted = glyph_of(string.sub(letters, 1, wanted)), code + 1, 0
      -- What follows ASCII is in no agreed order.
      if code > 126 then break end
    end
  end
  if wanted > 0 or code == 32 then
    check.fail("%s:%d: the font is cut short; get the whole file again", file, number)
  end
  return { glyphs = glyphs, kerning = {}, leading = 1.2 }
end

return hershey
