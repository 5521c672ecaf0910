-- Text as a set of glyph outlines.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local stroke = require "craze.stroke"
local vec = require "craze.vec"

local text = {}

---@class craze.TextOptions
---@field font? string An installed family, or a .ttf or .otf file. For single lines, "stroke", a Hershey .jhf or an SVG font. Default "Inter".
---@field size? number The em. Default 12 pt.
---@field weight? number From 100 to 900.
---@field italic? boolean A variable font leans by its own `ital` or `slnt` axis.
---@field axes? table<string, number> A variable font's axes, such as { wdth = 80, slnt = -8 }.
---@field open? boolean Leaves each contour open, for single-line TrueType fonts.
---@field tracking? number Extra space between letters, in ems.
---@field leading? number From one baseline to the next, in ems. By default the font's own.
---@field features? string[] OpenType features, such as "smcp", "-liga" or "salt=2".
---@field align? "left"|"center"|"right"|"justify" "justify" needs a `width`.
---@field width? number At which lines wrap.
---@field at? craze.Point On the first baseline, at its left, centre or right by `align`.
---@field along? craze.Shape A line for the baseline, on which `align` places the text. `at` then shifts it along and down.
---@field inward? boolean Reads along the line backward, so that on a circle the letters' tops point inward.

local OPTIONS = {
  font = check.string,
  size = check.positive,
  weight = check.between(100, 900),
  italic = check.boolean,
  axes = function(axes, name)
    local settings = {}
    if type(axes) ~= "table" or #axes > 0 then
      check.expected(name, "a number for each axis, such as { wdth = 80 }", axes)
    end
    for i, tag in ipairs(check.names(axes)) do
      if not string.find(tag, "^%w%w%w%w$") then
        check.expected(name, "tags of four letters, such as { wdth = 80 }", tag)
      end
      settings[i] = string.format("%s=%.6f", tag, check.between(-1e5, 1e5)(axes[tag], tag))
    end
    return settings[1] and table.concat(settings, ",")
  end,
  open = check.boolean,
  tracking = check.between(-1, 10),
  leading = check.between(0.01, 100),
  align = check.choice { "left", "center", "right", "justify" },
  features = function(list, name)
    local settings = {}
    for i = 1, #check.list(list, name) do
      local sign, tag, value =
        string.match(check.string(list[i], name), "^([-+]?)(%w%w%w%w)=?(%d?%d?)$")
      if not tag then
        check.expected(name, 'tags of four letters, such as { "smcp", "-liga" }', list[i])
      end
      settings[i] = tag .. "=" .. (sign == "-" and "0" or value == "" and "1" or value)
    end
    return settings[1] and table.concat(settings, ",")
  end,
  along = geometry.check,
  inward = check.boolean,
  width = check.positive,
  at = vec.check,
}

local ALIGNS = { left = 0, center = 0.5, right = 1 }
-- Those that craze cannot draw are here too, so that they are refused and not taken for a family.
local FONT_FILES = {}
for extension in string.gmatch("ttf otf ttc otc woff woff2 otb bdf pcf fon pfa pfb", "%w+") do
  FONT_FILES[extension] = true
end

-- Pango measures a line in 32 bits, which hold about 2,000 ems.
local LONGEST_LINE = 1500

---The place at each distance along a line, which goes on round a closed one and straight past an open one.
---@param line craze.ShapesHandle
---@param length number
---@return fun(distance: number): craze.Vec
local function ruler(line, length)
  local first, last = { native.along(line, 0) }, { native.along(line, 1) }
  local is_closed = math.abs(first[1] - last[1]) + math.abs(first[2] - last[2]) < length * 1e-9
  return function(distance)
    local on_line = is_closed and distance % length or math.max(0, math.min(length, distance))
    local across, down, heading = native.along(line, on_line / length)
    return vec.polar(is_closed and 0 or distance - on_line, heading) + { across, down }
  end
end

---Each glyph stays whole, and stands on the chord under its own advance.
---@param glyphs craze.Set
---@param spans craze.ColumnHandle
---@param spec table
---@param shift craze.Point
---@return craze.Set
local function bend(glyphs, spans, spec, shift)
  local line = geometry.shapes(spec.along)
  local length = native.column_sum(native.measure(line, "length"))
  if length < 1e-9 then check.fail "'along' has no length; give a line or an outline" end
  if glyphs.advance > length * (1 + 1e-9) then
    native.warn(
      string.format(
        "the text is %.4g long, and its line only %.4g; make it smaller",
        glyphs.advance,
        length
      )
    )
  end
  local point_at = ruler(line, length)
  return glyphs:map(function(glyph, i)
    local middle = native.column_get(spans, 2 * i - 1)
    local half = math.max(native.column_get(spans, 2 * i), spec.size / 10) / 2
    local distance = (spec.align or 0) * length + shift[1] + middle
    if spec.inward then
      distance, half = length - distance, -half
    end
    local foot, chord = point_at(distance), point_at(distance + half) - point_at(distance - half)
    return glyph:translate(foot + { -middle, shift[2] }):rotate(chord.angle, foot)
  end)
end

---Sets text. Each glyph with an outline is an item, and the column `line` counts lines from 1.
---`.advance` is the width of the widest line as it was set, with its spaces.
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
  spec.justifies = spec.align == "justify"
  if spec.justifies and not spec.width then
    check.fail 'align = "justify" needs a `width` to fill'
  end
  if spec.inward and not spec.along then check.fail "`inward` goes with `along`" end
  local shift = spec.at or { 0, 0 }
  spec.size, spec.align, spec.at =
    spec.size or (12 * canvas.point()), ALIGNS[spec.align], spec.along and { 0, 0 } or shift
  local outlines, lines, spans, advance = (stroke.is_font(font) and stroke.text or native.text)(
    content,
    spec
  )
  local glyphs = geometry.set(outlines, { line = lines })
  geometry.self(glyphs).extras = { advance = advance }
  return spec.along and bend(glyphs, spans, spec, shift) or glyphs
end

return text
