-- Photoshop's swatches: a version, a count, and five 16-bit words for each colour. Version 2 adds names.
local check = require "craze.check"
local color = require "craze.color"

local aco = {}

---@param word integer
---@return number
local function signed(word) return (word >= 32768 and word - 65536 or word) / 100 end

---@type table<integer, fun(w: integer, x: integer, y: integer, z: integer): string>
local SPACES = {
  [0] = function(r, g, b)
    return string.format("color(srgb %f %f %f)", r / 65535, g / 65535, b / 65535)
  end,
  [1] = function(h, s, b)
    return string.format(
      "hwb(%f %f%% %f%%)",
      h / 65536 * 360,
      (1 - s / 65535) * b / 655.35,
      100 - b / 655.35
    )
  end,
  -- 0 is full ink. The file names no ink profile, so this is the plain formula.
  [2] = function(c, m, y, k)
    return string.format(
      "color(srgb %f %f %f)",
      c * k / 65535 ^ 2,
      m * k / 65535 ^ 2,
      y * k / 65535 ^ 2
    )
  end,
  [7] = function(l, a, b)
    return string.format("lab(%f %f %f)", math.min(100, l / 100), signed(a), signed(b))
  end,
  [8] = function(ink)
    return string.format("hwb(0 %f%% %f%%)", math.max(0, 100 - ink / 100), math.min(100, ink / 100))
  end,
}

---@param bytes string
---@param file string
---@return number[][]
function aco.read(bytes, file)
  local version, count = string.unpack(">I2I2", bytes .. "\0\0\0\0")
  if version ~= 1 and version ~= 2 then
    check.fail("%s is not a Photoshop swatch file; export the palette as .aco, .ase or .hex", file)
  end
  local colors, at = {}, 5
  for i = 1, count do
    if at + (version == 2 and 13 or 9) > #bytes then
      check.fail("%s is damaged at byte %d: it ends too soon; export it again", file, at - 1)
    end
    local space, w, x, y, z = string.unpack(">I2I2I2I2I2", bytes, at)
    if not SPACES[space] then
      check.fail(
        "%s: colour %d comes from a book such as Pantone's; convert the swatches to RGB",
        file,
        i
      )
    end
    colors[i] = color.read(SPACES[space](w, x, y, z))
    at = at + 10 + (version == 2 and 4 + 2 * string.unpack(">I4", bytes, at + 10) or 0)
  end
  return colors
end

return aco
