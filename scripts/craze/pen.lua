-- The options that describe a pen, for strokes and outlines.
local check = require "craze.check"
local column = require "craze.column"
local field = require "craze.field"
local geometry = require "craze.geometry"
local native = require "craze.native"
local page = require "craze.page"

local pen = {}

---@class craze.PenOptions
---@field cap? "round"|"butt"|"square" Default "round".
---@field join? "round"|"miter"|"bevel" By default "round" with round caps, and otherwise "miter".
---@field dash? number|number[] Lengths on and off in turn.
---@field taper? number[] Factors of the width at even steps along each line, such as `{ first, last }` or `{ first, middle, last }`.

local MOST_DASHES, MOST_POINTS = 1e7, 1e7

---@param list any
---@param name string
---@return number[]
local function lengths(list, name)
  local checked = {}
  for i = 1, #check.list(list, name) do
    checked[i] = check.length(list[i], name .. "[" .. i .. "]")
  end
  return checked
end

pen.OPTIONS = {
  cap = check.choice { "round", "butt", "square" },
  join = check.choice { "round", "miter", "bevel" },
  dash = function(given, name)
    local dash = lengths(type(given) == "number" and { given } or given, name)
    if #dash % 2 == 1 then table.move(dash, 1, #dash, #dash + 1) end
    if #dash > 16 then check.fail "'dash' takes at most 16 lengths, counting an odd list twice" end
    if #dash > 0 and math.max(table.unpack(dash)) == 0 then
      check.fail "'dash' needs a length above 0, as in { 2, 1 }"
    end
    return #dash > 0 and dash or nil
  end,
  taper = function(given, name)
    local taper = lengths(given, name)
    if #taper == 0 or #taper > 1000 then
      check.fail "'taper' takes from 1 to 1000 factors of the width, as in { 1, 0 }"
    end
    if math.max(table.unpack(taper)) > 1000 then
      check.fail "'taper' takes factors of the width, up to 1000"
    end
    return #taper >= 3 and taper or { taper[1], (taper[1] + taper[#taper]) / 2, taper[#taper] }
  end,
}

local check_width = check.between(0, 1e6)

---@param items craze.GeometryState
---@return number
local function length_of(items)
  return native.column_sum(native.measure(geometry.shapes(items), "length"))
end

---A field is read at steps that are small against the page, and coarser only for very long lines.
---@param items craze.GeometryState
---@param taper? number[]
---@param widths? table A field's state.
---@return craze.ProfileHandle
local function profile_of(items, taper, widths)
  if taper and #taper > 3 and #taper * items.count > MOST_POINTS then
    check.fail("'taper' has too many factors for %d lines; give fewer", items.count)
  end
  if not widths then return native.width_profile(taper) end
  local step = math.max(page.size() / 2000, length_of(items) / MOST_POINTS)
  return native.width_profile(taper, widths.handle, step, geometry.box(items) or page.box())
end

---Adds the width and the defaults to checked options.
---@param options table
---@param items craze.GeometryState
---@param width any
function pen.complete(options, items, width)
  local widths, taper = field.of(width), options.taper
  options.width = widths and 1 or column.per_item(width, "width", items.count, check_width)
  if widths or taper then options.profile = profile_of(items, taper, widths) end
  options.cap = options.cap or "round"
  options.join = options.join or (options.cap == "round" and "round" or "miter")
  if not options.dash then return end
  local period = 0
  for _, length in ipairs(options.dash) do
    period = period + length
  end
  if length_of(items) / period * #options.dash / 2 > MOST_DASHES then
    check.fail "that would be over 10 million dashes; make 'dash' longer"
  end
end

return pen
