-- Colours whose channels are columns or fields.
local check = require "craze.check"
local column = require "craze.column"
local field = require "craze.field"
local native = require "craze.native"
local paint = require "craze.paint"

local channels = {}

local NAMES = { rgb = { "r", "g", "b", "a" }, oklch = { "l", "c", "h", "a" } }

---A paint if any of the four channels is a field, and otherwise a colour for each item.
---@param space "rgb"|"oklch"
---@param given any[] At least one is a column or a field.
---@return craze.Paint|craze.Colors
function channels.paint(space, given)
  local count, has_field
  for i, name in ipairs(NAMES[space]) do
    if field.of(given[i]) then
      has_field = true
    elseif column.of(given[i]) then
      count = count or #given[i]
    else
      given[i] = (name == "h" and check.number or check.share)(given[i], name)
    end
  end
  local handles = {}
  for i, name in ipairs(NAMES[space]) do
    handles[i] = has_field and field.handle(given[i], name)
      or column.per_item(given[i], name, count, check.finite)
  end
  if has_field then
    return paint.shaded(native.paint_channel_fields(space, table.unpack(handles)))
  end
  return paint.colors(native.paint_channel_columns(space, count, table.unpack(handles)), count)
end

return channels
