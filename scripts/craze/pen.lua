-- The options that describe a pen, for strokes and outlines.
local check = require "craze.check"
local column = require "craze.column"
local geometry = require "craze.geometry"
local native = require "craze.native"

local pen = {}

---@class craze.PenOptions
---@field cap? "round"|"butt"|"square" Default "round".
---@field join? "round"|"miter"|"bevel" By default "round" with round caps, and otherwise "miter".
---@field dash? number|number[] Lengths on and off in turn.
---@field taper? number[] Factors of the width at `{ first, last }`, or at `{ first, middle, last }`.

local MOST_DASHES = 1e7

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
    if #taper ~= 2 and #taper ~= 3 then
      check.fail "'taper' takes { first, last } or { first, middle, last }"
    end
    if math.max(table.unpack(taper)) > 1000 then
      check.fail "'taper' takes factors of the width, up to 1000"
    end
    return #taper == 3 and taper or { taper[1], (taper[1] + taper[2]) / 2, taper[2] }
  end,
}

local check_width = check.between(0, 1e6)

---Adds the width and the defaults to checked options.
---@param options table
---@param items craze.GeometryState
---@param width any
function pen.complete(options, items, width)
  options.width = column.per_item(width, "width", items.count, check_width)
  options.cap = options.cap or "round"
  options.join = options.join or (options.cap == "round" and "round" or "miter")
  if not options.dash then return end
  local period = 0
  for _, length in ipairs(options.dash) do
    period = period + length
  end
  local _, _, length = native.column_summarise(native.measure(geometry.shapes(items), "length"))
  if length / period * #options.dash / 2 > MOST_DASHES then
    check.fail "that would be over 10 million dashes; make 'dash' longer"
  end
end

return pen
