-- Deciding from a whole column whether it holds numbers, and with which decimal mark.
local cells = require "craze.import.cells"
local check = require "craze.check"
local native = require "craze.native"
local numerals = require "craze.import.numerals"

local typing = {}

-- Spreadsheets separate with a comma where the decimal mark is a point, and else with a semicolon.
local USUAL_MARK = { [","] = ".", [";"] = "," }

---What one cell says about its column: the mark that it needs, or its class.
---@param cell string
---@return string
local function classify(cell)
  if string.find(cell, "^[1-9]%d*$") then return "whole" end
  local by_point, by_comma = numerals.read(cell, "."), numerals.read(cell, ",")
  if by_point and by_comma then
    if by_point ~= by_comma then return string.find(cell, "0$") and "padded" or "either" end
    return string.find(cell, "^%d+[eE]%d+$") and "exponent" or "number"
  end
  if by_point or by_comma then return by_point and "." or "," end
  if cells.is_code(cell) then return "code" end
  return cells.kind(cell) == "placeholder" and "placeholder" or "text"
end

---The first row with each class of cell, or nil for a column of codes.
---@param rows craze.CsvRecord[]
---@param position integer
---@return table<string, craze.CsvRecord>?
local function evidence(rows, position)
  local found = {}
  for _, row in ipairs(rows) do
    local cell = row[position]
    local class = cell and cell ~= "" and classify(cell)
    if class == "code" then return nil end
    if class == "exponent" or class == "text" and not string.find(cell, "%X") then
      found[class == "text" and "hex" or class] = row
    elseif class then
      found[class] = found[class] or row
    end
    if class == "padded" then found.either = found.either or row end
  end
  -- 23e9 could be a number, but in a column that also has 'face', both are hexadecimal codes.
  return not (found.exponent and found.hex) and found or nil
end

---@param file string
---@param found table<string, craze.CsvRecord>
---@param position integer
---@param usual? string The mark that goes with the file's separator.
---@return string
local function decimal_mark(file, found, position, usual)
  local point, comma, either = found["."], found[","], found.either
  if point and comma then
    check.fail(
      "%s:%d: '%s' has a decimal comma, and '%s' on line %d a decimal point; write them alike",
      file,
      comma.line,
      comma[position],
      point[position],
      point.line
    )
  end
  if point or comma or not either then return comma and "," or "." end
  -- A format that pads 12.5 to 12.500 would pad 950 as well, so together they suggest thousands.
  local is_plain = usual and string.find(either[position], usual, 1, true)
  return is_plain and not (found.padded and found.whole) and usual
    or check.fail(
      "%s:%d: '%s' may be a fraction or thousands; say which mark is the decimal one, as in craze.data(file, { decimal = \",\" })",
      file,
      either.line,
      either[position]
    )
end

---Turns a column's numerals into numbers. A value that only resembles one gets a warning.
---@param file string
---@param rows craze.CsvRecord[]
---@param position integer
---@param mark string
local function convert(file, rows, position, mark)
  local lead, unread, has_other_mark = 0, nil, false
  for _, row in ipairs(rows) do
    local cell = row[position] or ""
    local number = numerals.read(cell, mark)
    if number then
      row[position] = number --[[@as any]]
      lead = lead + 1
    elseif cell ~= "" and cells.kind(cell) ~= "placeholder" then
      local has_digit = string.find(cell, "%d") or string.find(cell, "\239\188[\144-\153]")
      lead, unread = lead - 1, unread or has_digit and #row > 1 and row or nil
      has_other_mark = has_other_mark or numerals.is_numeral(cell)
    end
  end
  if unread and (lead >= 0 or has_other_mark) then
    local message = "%s:%d: %s is not a number with the decimal mark '%s', and stays text; "
      .. "write it as one, or name its column in craze.data(file, { text = { ... } })"
    native.warn(string.format(message, file, unread.line, check.describe(unread[position]), mark))
  end
end

---Replaces the cells that are numbers by their values.
---@param file string
---@param rows craze.CsvRecord[]
---@param as_typed table<integer, boolean> The positions of the columns to leave.
---@param separator? string
---@param decimal? string
function typing.apply(file, rows, as_typed, separator, decimal)
  local holders, columns = {}, {}
  local usual = USUAL_MARK[separator] ---@type string?
  for _, row in ipairs(rows) do -- One very long row must not cost a pass over all for each cell.
    for k = 1, #row do
      holders[k] = holders[k] or {}
      holders[k][#holders[k] + 1] = row
    end
  end
  for k = 1, #holders do
    columns[k] = not as_typed[k] and evidence(holders[k], k)
    -- A column never settles another, but it can show that the separator is no guide.
    if columns[k] and columns[k][usual == "." and "," or "."] then usual = nil end
  end
  for k = 1, #holders do
    if columns[k] then
      convert(file, holders[k], k, decimal or decimal_mark(file, columns[k], k, usual))
    end
  end
end

return typing
