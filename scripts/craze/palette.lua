-- Palettes: lists of colours that belong together.
local check = require "craze.check"
local color = require "craze.color"
local column = require "craze.column"
local native = require "craze.native"
local paint = require "craze.paint"
local value = require "craze.value"

local palette = {}

---A list of colours.
---@class craze.Palette
---@field [integer] craze.Color
---@operator len: integer
local Palette = {}

---@type craze.Class
local class

---The colour for a depth, or the colours for a column of them: 0 picks the first, and they repeat.
---@param depth number|craze.Column|nil
---@return any
function Palette:cycle(depth)
  local colors, depths = class.self(self).colors, column.of(depth)
  if depths then
    return paint.colors(
      native.paint_cycle(paint.pack(colors, "palette"), depths.handle),
      depths.count
    )
  end
  if depth == nil then return color.color "transparent" end
  return colors[math.floor(check.number(depth, "depth")) % #colors + 1]
end

class = value.class {
  name = "palette",
  methods = Palette,
  meta = { __len = function(self) return #class.self(self).colors end },
  other = function(state, key) return type(key) == "number", state.colors[key] end,
}

---Makes a palette of a list of colours.
---@param source craze.AnyColor[]
---@return craze.Palette
function palette.palette(source)
  local colors = {}
  for i = 1, #check.list(source, "source") do
    colors[i] = color.wrap(color.check(source[i], "source[" .. i .. "]"))
  end
  if #colors == 0 then check.fail "a palette needs at least one colour" end
  return class.new { colors = colors }
end

return palette
