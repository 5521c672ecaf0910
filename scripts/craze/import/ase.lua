-- Adobe's swatch exchange files: big-endian blocks, of which type 1 is a colour.
local check = require "craze.check"
local color = require "craze.color"

local ase = {}

---@type table<string, { count: integer, convert: fun(...: number): number[]? }>
local MODELS = {
  ["RGB "] = { count = 3, convert = function(r, g, b) return { r, g, b } end },
  ["GRAY"] = { count = 1, convert = function(level) return { level, level, level } end },
  -- The file names no ink profile, so this is the plain formula.
  ["CMYK"] = {
    count = 4,
    convert = function(c, m, y, k)
      return { (1 - c) * (1 - k), (1 - m) * (1 - k), (1 - y) * (1 - k) }
    end,
  },
  ["LAB "] = {
    count = 3,
    convert = function(l, a, b)
      return (color.read(string.format("lab(%.6f %.6f %.6f)", 100 * l, a, b)))
    end,
  },
}

---@param block string
---@return number[]? channels, string? problem
local function read_color(block)
  local at = #block >= 2 and 3 + 2 * string.unpack(">I2", block) or 1
  local model = MODELS[string.upper(string.sub(block, at, at + 3))]
  if not model then return nil, "a colour is not RGB, CMYK, LAB or Gray" end
  if #block < at + 3 + 4 * model.count then return nil, "a colour is cut short" end
  local values = { string.unpack(">" .. string.rep("f", model.count), block, at + 4) }
  for i = 1, model.count do
    if values[i] ~= values[i] or math.abs(values[i]) > 1000 then
      return nil, "a colour has an impossible value"
    end
  end
  local channels = model.convert(table.unpack(values)) --[[@as number[] ]]
  local clamped = { [4] = 1 }
  for i = 1, 3 do
    clamped[i] = math.max(0, math.min(1, channels[i]))
  end
  return clamped
end

---@param bytes string
---@param file string
---@return number[][]
function ase.read(bytes, file)
  if #bytes < 12 or string.sub(bytes, 1, 4) ~= "ASEF" then
    check.fail("%s is not an Adobe swatch file; export the palette as .ase, .gpl or .hex", file)
  end
  local colors, at = {}, 13
  ---@param problem string?
  local function refuse(problem)
    check.fail("%s is damaged at byte %d: %s; export it again", file, at - 1, problem)
  end
  for _ = 1, string.unpack(">I4", bytes, 9) do
    if at + 5 > #bytes then refuse "it ends too soon" end
    local kind, size = string.unpack(">I2I4", bytes, at)
    if at + 5 + size > #bytes then refuse "it ends too soon" end
    if kind == 1 then
      local channels, problem = read_color(string.sub(bytes, at + 6, at + 5 + size))
      colors[#colors + 1] = channels or refuse(problem)
    end
    at = at + 6 + size
  end
  return colors
end

return ase
