-- Data files: tables, JSON and plain text.
local check = require "craze.check"
local csv = require "craze.import.csv"
local native = require "craze.native"
local numerals = require "craze.import.numerals"

local data = {}

---@class craze.DataOptions
---@field decimal? "."|"," Settles whether 1,234 is a fraction, where the file does not.

local OPTIONS = { decimal = check.choice { ".", "," } }

---@param file string
---@param header craze.CsvRecord
---@return (string|integer)[]
local function keys_of(file, header)
  local keys, seen, has_word = {}, {}, false
  for i, name in ipairs(header) do
    if seen[name] and name ~= "" then
      check.fail("%s:%d: two columns are called '%s'; rename one", file, header.line, name)
    end
    keys[i], seen[name], has_word =
      name ~= "" and name or i, true, has_word or not numerals.is_numeral(name)
  end
  if not has_word then
    native.warn(
      string.format(
        "%s:%d: these numbers are taken as the columns' names; if they are data, add a header",
        file,
        header.line
      )
    )
  end
  return keys
end

---@param file string
---@param decimal? string
---@return table[]
local function read_table(file, decimal)
  local records, separator = csv.read(file, native.read_text(file))
  if #records == 0 then return {} end
  local keys = keys_of(file, table.remove(records, 1))
  for _, record in ipairs(records) do
    if #record > #keys then
      check.fail(
        "%s:%d: this row has %d values, and the header %d; put quotes round any value that holds a '%s'",
        file,
        record.line,
        #record,
        #keys,
        separator
      )
    end
  end
  local marks = numerals.marks(file, records, #keys, separator, decimal)
  for i, record in ipairs(records) do
    local row = {}
    for k, cell in ipairs(record) do
      if cell ~= "" then row[keys[k]] = numerals.read(cell, marks[k]) or cell end
    end
    records[i] = row
  end
  return records
end

---Reads a file. A .csv or .tsv gives a list of rows keyed by the header, with numbers as numbers and
---nil for an empty cell. A .json gives its value, and any other file its text.
---@param file string From the script's folder.
---@param options? craze.DataOptions
---@return any
function data.data(file, options)
  local kind = string.lower(string.match(check.string(file, "file"), "%.(%w+)$") or "")
  local given = check.options(options, OPTIONS)
  if kind == "csv" or kind == "tsv" then return read_table(file, given.decimal) end
  if kind == "json" then return native.json(file) end
  return native.read_text(file)
end

return data
