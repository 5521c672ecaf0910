-- Data files: tables, JSON and plain text.
local check = require "craze.check"
local csv = require "craze.import.csv"
local gaps = require "craze.import.gaps"
local header = require "craze.import.header"
local native = require "craze.native"
local rows = require "craze.import.rows"
local typing = require "craze.import.typing"

local data = {}

---@class craze.DataOptions
---@field header? integer|false The header's line in the file, or `false` for rows as lists.
---@field text? (string|integer)[] Columns that stay as typed, by name or by position.
---@field decimal? "."|"," Settles whether 1,234 is a fraction, where the file does not.

local OPTIONS = {
  decimal = check.choice { ".", "," },
  header = function(value, name)
    local line = type(value) == "number" and math.tointeger(value)
    if value ~= false and not (line and line >= 1) then
      check.expected(name, "the number of the header's line, or false", value)
    end
    return line
  end,
  text = check.list,
}

---The position of each column that has a name.
---@param file string
---@param names craze.CsvRecord
---@return table<string, integer>
local function positions_of(file, names)
  local positions = {}
  for i, name in ipairs(names) do
    if positions[name] then
      check.fail("%s:%d: two columns are called '%s'; rename one", file, names.line, name)
    end
    if name ~= "" then positions[name] = i end
  end
  return positions
end

---@param file string
---@param wanted (string|integer)[]
---@param positions table<string, integer>
---@param width integer
---@return table<integer, boolean>
local function text_columns(file, wanted, positions, width)
  local chosen = {}
  for i, column in ipairs(wanted) do
    if type(column) ~= "string" then
      chosen[check.whole(1, width)(column, "text[" .. i .. "]")] = true
    elseif positions[column] then
      chosen[positions[column]] = true
    else
      local advice = next(positions) and check.suggest(column, check.names(positions))
        or "give its position, as in { text = { 1 } }"
      check.fail("%s has no column '%s' to keep as text; %s", file, column, advice)
    end
  end
  return chosen
end

---A row that is longer than both the header and other rows may have had a value split in two.
---@param file string
---@param names craze.CsvRecord
---@param body craze.CsvRecord[]
---@param separator? string
local function warn_of_long_row(file, names, body, separator)
  local long, has_short = nil, false
  for _, record in ipairs(body) do
    long = long or #record > names.width and record or nil
    has_short = has_short or record.width <= names.width
  end
  if long and has_short then
    local message = "%s:%d: this row has %d values, and the header %d, so the last go by position; "
      .. "name their columns, or put quotes round any value that holds a '%s'"
    native.warn(string.format(message, file, long.line, #long, names.width, separator))
  end
end

---@param file string
---@param records craze.CsvRecord[]
---@param line? integer|false
---@return integer? position 0 for a table without a header, and nil for an empty file.
local function header_position(file, records, line)
  if line == nil then return header.find(file, records) end
  if line and not (records[1] and records[1].line == line) then
    check.fail(
      "%s:%d: there is no header on this line; count lines from 1, blank ones too",
      file,
      line
    )
  end
  return line and 1 or 0
end

---@param file string
---@param options craze.DataOptions
---@return table[]
local function read_table(file, options)
  local records, separator = csv.read(file, native.read_text(file), options)
  local at = header_position(file, records, options.header)
  if not at then return {} end
  local names, body = records[at], rows.from(file, records, at + 1)
  local positions, width = names and positions_of(file, names) or {}, names and #names or 1
  for _, record in ipairs(body) do
    width = math.max(width, #record)
  end
  if names then warn_of_long_row(file, names, body, separator) end
  local as_typed = text_columns(file, options.text or {}, positions, width)
  typing.apply(file, body, as_typed, separator, options.decimal)
  for i, record in ipairs(body) do
    local row, filled = {}, 0
    for k, cell in ipairs(record) do
      if cell ~= "" then
        row[names and names[k] ~= "" and names[k] or k], filled = cell, filled + 1
      end
    end
    local length = math.min(record.width, width)
    if not names and filled < length then gaps.keep_length(row, length) end
    body[i] = row
  end
  return body
end

---@param file string
---@return any
local function read_json(file)
  local value, lengths = native.json(file)
  for list, length in next, lengths do
    gaps.keep_length(list, length)
  end
  return value
end

---Reads a file. A .csv or .tsv gives a list of rows keyed by the header, with numbers as numbers and
---nil for an empty cell. A .json or .geojson gives its value, and any other file its text.
---@param file string From the script's folder.
---@param options? craze.DataOptions
---@return any
function data.data(file, options)
  local kind = string.lower(string.match(check.string(file, "file"), "%.(%w+)$") or "")
  local given = check.options(options, OPTIONS)
  if kind == "csv" or kind == "tsv" then return read_table(file, given) end
  if kind == "json" or kind == "geojson" then return read_json(file) end
  return native.read_text(file)
end

return data
