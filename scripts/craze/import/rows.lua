-- Telling a table's rows from the comments among them.
local cells = require "craze.import.cells"
local native = require "craze.native"

local rows = {}

---Whether it starts with # and is no value that does, such as a colour, #3 or #N/A.
---@param record craze.CsvRecord
---@return boolean
local function may_be_comment(record)
  local cell = record[1] or ""
  if string.byte(cell) ~= 35 or cells.kind(cell) ~= "word" then return false end
  return not string.find(cell, "^#%d+$") and not (#record > 1 and string.find(cell, "^#+$"))
end

---For each column, whether most of its cells are numbers, dates or the like.
---@param records craze.CsvRecord[]
---@return boolean[]
local function typed_columns(records)
  local leads, typed = {}, {}
  for _, record in ipairs(records) do
    for k, cell in ipairs(may_be_comment(record) and {} or record) do
      local kind = cells.kind(cell)
      leads[k] = (leads[k] or 0) + (kind == "word" and -1 or kind and 1 or 0)
      typed[k] = leads[k] > 0
    end
  end
  return typed
end

---Whether a record that starts with # has no place in the table.
---@param record craze.CsvRecord
---@param typed boolean[]
---@param width integer
---@return boolean
local function is_comment(record, typed, width)
  if typed[1] or record.width == 1 and width > 1 then return true end
  if not cells.is_comment(record[1]) then return false end -- It may be a hashtag.
  for k = 2, #record do
    if typed[k] and cells.kind(record[k]) == "word" then return true end
  end
  return #record > width or #record == 1 and width > 1
end

---The records from `first` on that are rows.
---@param file string
---@param records craze.CsvRecord[]
---@param first integer
---@return craze.CsvRecord[]
function rows.from(file, records, first)
  local below, width = table.move(records, first, #records, 1, {}), 1
  for i = math.max(first - 1, 1), #records do
    if not may_be_comment(records[i]) then width = math.max(width, records[i].width) end
  end
  local kept, typed, doubted = {}, nil, nil
  for _, record in ipairs(below) do
    local is_row = #record > 0 or width == 1
    if may_be_comment(record) then
      typed = typed or typed_columns(below)
      is_row = not is_comment(record, typed, width)
      if is_row and not record.quoted and cells.is_comment(record[1]) then
        doubted = doubted or record
      end
    end
    if is_row then kept[#kept + 1] = record end
  end
  if doubted then
    local message = "%s:%d: this line is kept as a row, but may be a comment; "
      .. "delete it, or put quotes round its first value"
    native.warn(string.format(message, file, doubted.line))
  end
  return kept
end

return rows
