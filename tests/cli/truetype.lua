-- Writes small TrueType fonts. Glyph 1 is "a", and each further glyph is the next letter.
local truetype = {}

local function shorts(...) return (">" .. ("I2"):rep(select("#", ...))):pack(...) end

local function padded(bytes) return bytes .. ("\0"):rep(-#bytes % 4) end

-- A contour is a list of x, y, x, y and so on, in an em of 1,000.
local function glyph_data(contours)
  if #contours == 0 then return "" end
  local ends, xs, ys, x, y = {}, {}, {}, 0, 0
  for i, contour in ipairs(contours) do
    for k = 1, #contour, 2 do
      xs[#xs + 1], ys[#ys + 1] = (">i2"):pack(contour[k] - x), (">i2"):pack(contour[k + 1] - y)
      x, y = contour[k], contour[k + 1]
    end
    ends[i] = shorts(#xs - 1)
  end
  local flags = ("\1"):rep(#xs)
  local head = shorts(#contours, 0, 0, 1000, 1000) .. table.concat(ends) .. shorts(0)
  return padded(head .. flags .. table.concat(xs) .. table.concat(ys))
end

local function name_table(family)
  local text = family:gsub(".", "\0%0")
  return shorts(0, 1, 18, 3, 1, 0x409, 1, #text, 0) .. text
end

local function assemble(tables)
  local tags = {}
  for tag in pairs(tables) do
    tags[#tags + 1] = tag
  end
  table.sort(tags)
  local directory, body = shorts(1, 0, #tags, 0, 0, 0), ""
  for _, tag in ipairs(tags) do
    directory = directory .. (">c4I4I4I4"):pack(tag, 0, 12 + 16 * #tags + #body, #tables[tag])
    body = body .. padded(tables[tag])
  end
  return directory .. body
end

-- `glyphs` has a list of contours for each letter, and `extras` has more tables by their tags.
function truetype.font(family, glyphs, extras)
  local count, outlines, offsets = #glyphs + 1, "", shorts(0, 0)
  for _, contours in ipairs(glyphs) do
    outlines = outlines .. glyph_data(contours)
    offsets = offsets .. shorts(#outlines // 2)
  end
  local tables = {
    cmap = shorts(0, 1, 3, 10, 0, 12)
      .. shorts(12, 0, 0, 28, 0, 0, 0, 1, 0, 97, 0, 95 + count, 0, 1),
    glyf = outlines .. "\0\0\0\0",
    head = shorts(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000)
      .. ("\0"):rep(16)
      .. shorts(0, 0, 1000, 1000, 0, 8, 2, 0, 0),
    hhea = shorts(1, 0, 1000, 0, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, count),
    hmtx = shorts(1000, 0):rep(count),
    loca = offsets,
    maxp = shorts(1, 0, count, 64, 8, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
    name = name_table(family),
  }
  for tag, bytes in pairs(extras or {}) do
    tables[tag] = bytes
  end
  return assemble(tables)
end

-- Each of these gives the tables that make glyph 1 a picture of that kind.
truetype.PICTURES = {
  svg = function()
    local svg = '<svg xmlns="http://www.w3.org/2000/svg"><circle id="glyph1" r="300"/></svg>'
    return { ["SVG "] = shorts(0, 0, 10, 0, 0, 1, 1, 1, 0, 14, 0, #svg) .. svg }
  end,
  -- Its one layer is glyph 2.
  layers = function()
    return {
      COLR = shorts(0, 1, 0, 14, 0, 20, 1, 1, 0, 1, 2, 0),
      CPAL = shorts(0, 1, 1, 1, 0, 14, 0) .. "\0\0\255\255",
    }
  end,
}

-- The tables of an `ital` axis from 0 to 1, for a font of one glyph of four points. Each point moves
-- right by its own amount, of up to 127.
function truetype.italic_axis(...)
  local deltas = "\7" .. string.char(...) .. "\0\0\0\0" .. "\135" -- Then 8 zeros for y.
  local variation = padded(shorts(1, 10, #deltas + 1, 0xa000, 0x4000) .. "\0" .. deltas)
  return {
    fvar = shorts(1, 0, 16, 2, 1, 20, 0, 8) .. "ital" .. shorts(0, 0, 0, 0, 1, 0, 0, 1),
    gvar = shorts(1, 0, 1, 0, 0, 26, 2, 0, 0, 26, 0, 0, #variation // 2) .. variation,
  }
end

return truetype
