-- Numbers in a table's cells, with a decimal point or a decimal comma.
local check = require "craze.check"

local numerals = {}

local OTHER = { ["."] = ",", [","] = "." }

---Its value, if it is a number with this decimal mark. A code such as 007 is none.
---@param cell string
---@param mark string
---@return number?
function numerals.read(cell, mark)
  if not string.find(cell, "^[-+%d.,\226]") then return nil end
  local text = string.gsub(cell, "^−", "-")
  local sign, whole, rest = string.match(text, "^([-+]?)([^eE%" .. mark .. "]*)(.*)$")
  if string.find(whole, "%D") then
    -- Thousands may be set off by the other mark, an apostrophe, or any kind of space.
    whole = string.gsub(string.gsub(whole, "\226\128[\137\153\175]", " "), "\194\160", " ")
    local head, groups = string.match(whole, "^([1-9]%d?%d?)(%D.*)$")
    if not head or string.gsub(groups, "[ '%" .. OTHER[mark] .. "]%d%d%d", "") ~= "" then
      return nil
    end
    whole = string.gsub(whole, "%D", "")
  end
  rest = string.gsub(rest, "^%" .. mark, ".")
  if string.find(whole, "^0%d") or string.find(rest, "[^%d.eE+-]") then return nil end
  local number = tonumber(sign .. whole .. rest)
  return number and number - number == 0 and number or nil
end

---@param cell string
---@return boolean
function numerals.is_numeral(cell)
  return (numerals.read(cell, ".") or numerals.read(cell, ",")) ~= nil
end

---For each mark, the first record whose cell needs it, and the first whose cell both would read.
---@param records craze.CsvRecord[]
---@param position integer
---@return table<string, craze.CsvRecord>
local function evidence(records, position)
  local found = {}
  for _, record in ipairs(records) do
    local cell = record[position]
    if cell and string.find(cell, "[.,]") then
      local by_point, by_comma = numerals.read(cell, "."), numerals.read(cell, ",")
      local kind = by_point and by_comma and "either"
        or by_point and "."
        or by_comma and ","
        or "text"
      found[kind] = found[kind] or record
    end
  end
  return found
end

---Each column's decimal mark: by its own cells, or else by the other columns, or else by the separator.
---@param file string
---@param records craze.CsvRecord[]
---@param width integer
---@param separator string
---@param given? string
---@return string[]
function numerals.marks(file, records, width, separator, given)
  local all, anywhere, marks = {}, {}, {}
  for i = 1, width do
    all[i] = given and {} or evidence(records, i)
    anywhere["."], anywhere[","] = anywhere["."] or all[i]["."], anywhere[","] or all[i][","]
  end
  local usual = given or not anywhere[","] ~= not anywhere["."] and (anywhere["."] and "." or ",")
  for i, found in ipairs(all) do
    local point, comma, either = found["."], found[","], found.either
    if point and comma then
      check.fail(
        "%s:%d: '%s' has a decimal comma, and '%s' on line %d a decimal point; write them alike",
        file,
        comma.line,
        comma[i],
        point[i],
        point.line
      )
    end
    local likely = separator == ";" and "," or "."
    marks[i] = point and "." or comma and "," or usual or likely
    if either and not (point or comma or usual or string.find(either[i], likely, 1, true)) then
      check.fail(
        "%s:%d: '%s' may be a fraction or thousands; say which mark is the decimal one, as in craze.data(file, { decimal = \",\" })",
        file,
        either.line,
        either[i]
      )
    end
  end
  return marks
end

return numerals
