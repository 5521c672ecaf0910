-- Text as a set of glyph outlines.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local vec = require "craze.vec"

local text = {}

---@class craze.TextOptions
---@field font? string An installed family, or a .ttf or .otf file. Default "Inter".
---@field size? number The em. Default 12 pt.
---@field weight? number From 100 to 900.
---@field italic? boolean
---@field tracking? number Extra space between letters, in ems.
---@field leading? number From one baseline to the next, in ems. By default the font's own.
---@field align? "left"|"center"|"right"
---@field width? number At which lines wrap.
---@field at? craze.Point On the first baseline, at its left, centre or right by `align`.

local OPTIONS = {
  font = check.string,
  size = check.positive,
  weight = check.between(100, 900),
  italic = check.boolean,
  tracking = check.between(-1, 10),
  leading = check.between(0.01, 100),
  align = check.choice { "left", "center", "right" },
  width = check.positive,
  at = vec.check,
}

local ALIGNS = { left = 0, center = 0.5, right = 1 }
local FONT_FILES = { ttf = true, otf = true, ttc = true, woff = true, woff2 = true }

-- Pango measures a line in 32 bits, which hold about 2,000 ems.
local LONGEST_LINE = 1500

---Sets text. Each glyph with an outline is an item, and the column `line` counts lines from 1.
---@param content string|number
---@param options? craze.TextOptions
---@return craze.Set
function text.text(content, options)
  content = check.string(
    type(content) == "number" and tostring(check.finite(content, "text")) or content,
    "text"
  )
  local spec = check.options(options, OPTIONS)
  local font = spec.font or "Inter"
  for line in string.gmatch(content, "[^\n]+") do
    if
      not spec.width
      and (utf8.len(line) or 0) * (1 + math.max(0, spec.tracking or 0)) > LONGEST_LINE
    then
      check.fail "a line of this text is too long; break it, or give a `width` to wrap at"
    end
  end
  spec[FONT_FILES[string.lower(string.match(font, "%.(%w+)$") or "")] and "file" or "family"] = font
  spec.size, spec.align, spec.at =
    spec.size or (12 * canvas.point()), ALIGNS[spec.align], spec.at or { 0, 0 }
  local glyphs, lines = native.text(content, spec)
  return geometry.set(glyphs, { line = lines })
end

return text
