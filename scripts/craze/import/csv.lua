-- Splitting a table's text into records, as people and spreadsheets save it.
local check = require "craze.check"

local csv = {}

---Cells without the spaces round them, and without the empty ones at the end.
---@class craze.CsvRecord
---@field [integer] string
---@field line integer
---@field width integer How many cells it had in the file.

local MOST_CELLS = 1e7
local SAMPLED_RECORDS = 200

local find, sub = string.find, string.sub

---@param cell string
---@return string
local function trim(cell)
  local first = find(cell, "%S")
  return first and string.match(cell, ".*%S", first) or ""
end

---The text of the quoted cell that opens at `at`, and the place after it. Nil if it never closes.
---@param text string
---@param at integer
---@return string?, integer
local function unquote(text, at)
  local last = find(text, '"', at + 1, true)
  while last and sub(text, last + 1, last + 1) == '"' do
    last = find(text, '"', last + 2, true)
  end
  if not last then return nil, at end
  return (string.gsub(sub(text, at + 1, last - 1), '""', '"')), last + 1
end

---The records that are not blank. With a stray quote it stops, and also gives that line.
---@param text string It ends in a newline.
---@param separator string
---@param most number
---@return craze.CsvRecord[], integer?
local function split(text, separator, most)
  local records, at, line, ending = {}, 1, 1, "[\n" .. separator .. "]"
  while at <= #text and #records < most do
    local record, count = { line = line }, 0
    repeat
      local _, quote = find(text, '^ *"', at)
      local cell
      if quote then
        cell, at = unquote(text, quote)
        if not cell or not find(text, "^ *" .. ending, at) then return records, line end
        line = line + select(2, string.gsub(cell, "\n", ""))
      end
      local last = find(text, ending, at) --[[@as integer]]
      count, at, cell = count + 1, last + 1, cell or trim(sub(text, at, last - 1))
      record[count] = cell
    until string.byte(text, last) == 10
    record.width, line = count, line + 1
    while record[count] == "" do
      record[count], count = nil, count - 1
    end
    if count > 0 then records[#records + 1] = record end
  end
  return records
end

---How many of the first records have the commonest width above 1, and that width.
---@param text string
---@param separator string
---@return integer, integer
local function agreement(text, separator)
  local counts, best, records = { 0 }, 1, split(text, separator, SAMPLED_RECORDS)
  for _, record in ipairs(records) do
    counts[record.width] = record.width > 1 and (counts[record.width] or 0) + 1 or 0
    if counts[record.width] > counts[best] then best = record.width end
  end
  if 2 * counts[best] < #records and counts[best] < 2 then return 0, 1 end
  return counts[best], best
end

---One column of numbers with decimal commas looks like two columns under a title.
---@param text string
---@return boolean
local function is_one_column(text)
  local first = find(text, "%S")
  local rest = first and string.match(text, "^[^,\n]*\n(.*)", first)
  return rest ~= nil and not find(rest, "[^%s%d,.+-]") and not find(rest, ",[^,\n]*,")
end

---A tab or a semicolon wins a tie, since beside them a comma is apt to be a decimal one.
---@param text string
---@return string separator, integer width
local function choose_separator(text)
  local chosen, most, width = "\t", 0, 1
  for _, separator in ipairs(is_one_column(text) and {} or { "\t", ";", "," }) do
    local count, its_width = agreement(text, separator)
    if count > most then
      chosen, most, width = separator, count, its_width
    end
  end
  return chosen, width
end

---The header and the rows, without any title above them.
---@param file string
---@param text string
---@return craze.CsvRecord[], string separator
function csv.read(file, text)
  local declared = string.match(text, '^"?sep=([,;\t|])"?\n')
  text = (declared and string.match(text, "\n.*") or text) .. "\n"
  if select(2, string.gsub(text, "[,;\t\n]", "%0")) > MOST_CELLS then
    check.fail("%s has over 10 million cells; keep only those that you draw", file)
  end
  local separator, width = choose_separator(text)
  if declared then
    separator, width = declared, select(2, agreement(text, declared))
  end
  local records, stray = split(text, separator, math.huge)
  if stray then
    check.fail(
      '%s:%d: a quoted value does not end at a separator; close it, and write a quote within it as ""',
      file,
      stray
    )
  end
  local first = 1
  while width > 1 and records[first] and #records[first] == 1 do
    first = first + 1
  end
  if not records[first] then first = 1 end
  return table.move(records, first, #records, 1, {}), separator
end

return csv
