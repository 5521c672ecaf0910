-- Paper sizes.
local check = require "craze.check"

local paper = {}

-- In millimetres, upright.
local NAMED = { letter = { 215.9, 279.4 }, legal = { 215.9, 355.6 }, tabloid = { 279.4, 431.8 } }

-- ISO 216: each size is the one before folded in half, rounded down.
for series, size in next, { a = { 841, 1189 }, b = { 1000, 1414 } } do
  for number = 0, 10 do
    NAMED[series .. number] = size
    size = { size[2] // 2, size[1] }
  end
end

local MILLIMETRES = {
  [""] = 1,
  mm = 1,
  cm = 10,
  m = 1000,
  ["in"] = 25.4,
  ['"'] = 25.4,
  ft = 304.8,
  pt = 25.4 / 72,
  px = 1,
}

---@param length number
---@return number
local function tidy(length)
  length = tonumber(string.format("%.12g", length)) or length -- "inf" is no numeral.
  if length < 0.01 or length > 1e7 then
    check.fail("a canvas's sides must be from 0.01 to 10,000,000 units long, not %g", length)
  end
  return math.tointeger(length) or length
end

---The width and height of a canvas's `size`, and whether they are in pixels.
---@param size any
---@return number, number, boolean
function paper.measure(size)
  if type(size) == "table" then
    size = check.pair(size, "size")
    return tidy(size[1]), tidy(size[2]), false
  end
  if type(size) ~= "string" then
    check.expected("size", 'a size such as "A3", "50x70cm" or { 500, 700 }', size)
  end
  local text = string.gsub(string.gsub(string.lower(size), "%s", ""), "×", "x")
  if NAMED[text] then return NAMED[text][1], NAMED[text][2], false end
  local last_unit = string.match(text, '[%a"]*$')
  local width, first_unit, height = string.match(text, '^([%d.]+)([%a"]-)x([%d.]+)[%a"]*$')
  width, height = tonumber(width), tonumber(height)
  local factor = MILLIMETRES[last_unit]
  if not (width and height and factor and (first_unit == "" or first_unit == last_unit)) then
    check.fail(
      'unknown size %s; use A0 to A10, B0 to B10, letter, legal, tabloid, or a size such as "50x70cm", "18x24in" or "400x400px"',
      check.describe(size)
    )
  end
  return tidy(width * factor), tidy(height * factor), last_unit == "px"
end

return paper
