-- Sets text in a font of single lines: the built-in one, a Hershey file or an SVG font.
local check = require "craze.check"
local compose = require "craze.stroke.compose"
local hershey = require "craze.import.hershey"
local native = require "craze.native"
local svg_font = require "craze.import.svg_font"

local stroke = {}

---@alias craze.StrokeGlyph { advance: number, lines: fun(): craze.ShapesHandle } In ems, with y down from the baseline.
---@alias craze.StrokeFont { glyphs: table<integer, craze.StrokeGlyph>, kerning: table<integer, number>, leading: number }

local READERS = { jhf = hershey.read, svg = svg_font.read }
local SPACE = 32

---@type table<string, craze.StrokeFont>
local fonts = {}

---@param name string
---@return fun(text: string, file: string): craze.StrokeFont
local function reader_of(name) return READERS[string.lower(string.match(name, "%.(%w+)$") or "")] end

---@param name string
---@return boolean
function stroke.is_font(name) return name == "stroke" or reader_of(name) ~= nil end

---@param name string
---@return craze.StrokeFont
local function load(name)
  fonts[name] = fonts[name]
    or name == "stroke" and hershey.read(native.stroke_font(), name)
    or reader_of(name)(native.read_text(name), name)
  return fonts[name]
end

---Each letter with its glyph and its advance in ems, kerning and tracking included.
---@param paragraph string
---@param spec table
---@return table[]
local function letters_of(paragraph, spec)
  local font, letters = load(spec.font), {}
  for _, code in utf8.codes((string.gsub(paragraph, "[\t\r]", { ["\t"] = "    ", ["\r"] = "" }))) do
    local glyph = font.glyphs[code]
      or compose.glyph(font.glyphs, code)
      or code == SPACE and { advance = 0.4 }
    local last = letters[#letters]
    if glyph then
      font.glyphs[code] = glyph
      if last then
        last.step = last.step + (spec.tracking or 0) - (font.kerning[last.code << 21 | code] or 0)
      end
      letters[#letters + 1] = { code = code, glyph = glyph, step = glyph.advance }
    else
      native.warn(
        string.format(
          "the font '%s' has no glyph for '%s' (U+%04X), so it is left out; choose a font that has it",
          spec.font,
          utf8.char(code),
          code
        )
      )
    end
  end
  return letters
end

---The last letter of the line that starts at `first`, its width, and its count of spaces.
---@param letters table[]
---@param first integer
---@param room number
---@return integer, number, integer
local function line_end(letters, first, room)
  local x, spaces, broken = 0, 0, nil
  for i = first, #letters do
    local width = x + letters[i].glyph.advance
    if letters[i].code == SPACE then
      spaces = spaces + 1
    elseif width > room and broken then
      return broken[1], broken[2], broken[3]
    elseif letters[i + 1] and letters[i + 1].code == SPACE then
      broken = { i, width, spaces }
    end
    if i == #letters then return i, width, spaces end
    x = x + letters[i].step
  end
  return #letters, 0, 0
end

---Gives what native.text gives.
---@param content string
---@param spec table
---@return craze.ShapesHandle, craze.ColumnHandle, craze.ColumnHandle, number
function stroke.text(content, spec)
  for _, name in ipairs { "weight", "features", "axes" } do
    if spec[name] then
      check.fail(
        "a font of single lines has no '%s'; leave it out, and stroke with a `width`",
        name
      )
    end
  end
  if not utf8.len(content) then
    check.fail "the text is not valid UTF-8; cut strings with the utf8 library, not with :sub"
  end
  local size, room = spec.size, spec.width and spec.width / spec.size or math.huge
  local leading, slant = spec.leading or load(spec.font).leading, spec.italic and -0.2 or 0
  local items, lines, spans, line, widest = {}, {}, {}, 0, 0
  for paragraph in string.gmatch(native.normalized(content, "composed") .. "\n", "(.-)\n") do
    local letters, first = letters_of(paragraph, spec), 1
    repeat
      local last, width, spaces = line_end(letters, first, room)
      local extra = spec.justifies and last < #letters and spaces > 0 and (room - width) / spaces
        or 0
      width = width + extra * spaces
      local x, y = -(spec.align or 0) * width, spec.at[2] + line * leading * size
      line, widest = line + 1, math.max(widest, width)
      for i = first, last do
        local glyph = letters[i].glyph
        glyph.made = glyph.made or glyph.lines and glyph.lines()
        if glyph.made and native.bounds(glyph.made) then
          local count, placing =
            #items + 1, { size, 0, slant * size, size, spec.at[1] + x * size, y }
          items[count], lines[count] = native.copies(glyph.made, { placing }), line
          spans[2 * count - 1], spans[2 * count] =
            (x + glyph.advance / 2) * size, glyph.advance * size
        end
        x = x + letters[i].step + (letters[i].code == SPACE and extra or 0)
      end
      first = last + 1
      while letters[first] and letters[first].code == SPACE do
        first = first + 1
      end
    until first > #letters
  end
  local glyphs = native.as_lettering(native.concatenate(items))
  return glyphs, native.column(lines, #lines), native.column(spans, #spans), widest * size
end

return stroke
