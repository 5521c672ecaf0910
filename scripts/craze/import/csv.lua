-- Splitting a table's text into records, as people and spreadsheets save it.
local cells = require "craze.import.cells"
local check = require "craze.check"
local numerals = require "craze.import.numerals"

local csv = {}

---Cells without the spaces round them, and without the empty ones at the end.
---@class craze.CsvRecord
---@field [integer] string
---@field line integer
---@field width integer How many cells it had in the file.
---@field quoted? boolean Its first cell was in quotes.
---@field spaced? boolean A space followed each separator, as in a sentence.
---@field after_blank? boolean A blank row came before it.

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

---The record at `at`, the place after it, and the next line. With a stray quote, no record.
---@param text string
---@param at integer
---@param line integer
---@param ending string The pattern of a cell's end.
---@return craze.CsvRecord?, integer, integer
local function read_record(text, at, line, ending)
  local record, count, spaced = { line = line }, 0, true
  repeat
    local _, quote = find(text, '^ *"', at)
    local has_space, cell = string.byte(text, at) == 32, nil
    if quote then
      cell, at = unquote(text, quote)
      if not cell or not find(text, "^ *" .. ending, at) then return nil, at, line end
      line = line + select(2, string.gsub(cell, "\n", ""))
      if count == 0 then record.quoted = true end
    end
    local last = find(text, ending, at) --[[@as integer]]
    count, at, cell = count + 1, last + 1, cell or trim(sub(text, at, last - 1))
    record[count], spaced = cell, spaced and (count == 1 or has_space or cell == "")
  until string.byte(text, last) == 10
  record.width = count
  while record[count] == "" do
    record[count], count = nil, count - 1
  end
  if spaced and count > 1 then record.spaced = true end
  return record, at, line + 1
end

---The records that are not blank. With a stray quote it stops, and also gives that line.
---@param text string It ends in a newline.
---@param separator string
---@param most number How many to read, not counting comments.
---@return craze.CsvRecord[], integer?
local function split(text, separator, most)
  local records, at, line, ending, after_blank = {}, 1, 1, "[\n" .. separator .. "]", false
  while at <= #text and #records < most do
    local record, next_at, next_line = read_record(text, at, line, ending)
    if not record then -- The quotes in a comment need not pair up.
      local comment, after = string.match(text, "^(#+ [^\n]*)\n()", at)
      if not comment then return records, next_line end
      record, next_at, next_line = { comment, line = line, width = 1 }, after, line + 1
    end
    -- Writers put "" for an empty cell in a table of one column, to tell it from a blank row.
    local is_blank = #record == 0 and not (record.quoted and record.width == 1)
      or #record == 1 and find(record[1], "^```%a*$") ~= nil -- Copied with its Markdown fence.
    if after_blank then record.after_blank = true end
    if not is_blank then records[#records + 1] = record end
    if cells.is_comment(record[1]) then most = most + 1 end
    at, line, after_blank = next_at, next_line, is_blank
  end
  return records
end

---How many of the first records have the commonest width above 1.
---@param text string
---@param separator string
---@return integer
local function agreement(text, separator)
  local counts, most, total = {}, 0, 0
  for _, record in ipairs((split(text, separator, SAMPLED_RECORDS))) do
    if not cells.is_comment(record[1]) then
      counts[record.width] = record.width > 1 and (counts[record.width] or 0) + 1 or 0
      most, total = math.max(most, counts[record.width]), total + 1
    end
  end
  return (most > 1 or total <= 2) and most or 0
end

---One column of numbers with decimal commas looks like two columns under a title.
---@param text string
---@param decimal? string
---@return boolean
local function is_one_column(text, decimal)
  local is_named, in_numbers = decimal == ",", false
  for line in string.gmatch(text, "%S[^\n]*") do
    if find(line, "^[%d.+-]*,?%d+%s*$") or numerals.is_numeral(trim(line)) then
      -- 1,234,567 is a numeral, but more likely three cells.
      if not is_named or find(line, ",.*,") then return false end
      in_numbers = true
    elseif not cells.is_comment(line) then
      local outside_quotes = string.gsub(line, '"[^"]*"', "")
      if find(outside_quotes, in_numbers and "[,;\t]" or "[,;\t]%S") then return false end
      is_named = not find(outside_quotes, "[,;\t]")
    end
  end
  return in_numbers
end

---The text without any sentences above a table that has tabs or semicolons, since their commas
---could outnumber the separators of a short table.
---@param text string
---@return string
local function below_sentences(text)
  for position, line in string.gmatch(text, "()([^\n]+)") do
    local at = position --[[@as integer]]
    if find(line, ",%S") then break end
    local separator = not find(line, ",") and string.match(line, "[;\t]")
    if separator and find(text, "^\n[^\n]-" .. separator, at + #line) then return sub(text, at) end
  end
  return text
end

---A tab or a semicolon wins a tie, since beside them a comma is apt to be a decimal one.
---@param text string
---@param decimal? string
---@return string? separator Nil for a table of one column.
local function choose_separator(text, decimal)
  if is_one_column(text, decimal) then return nil end
  local chosen, most, sample = nil, 0, below_sentences(text)
  for _, separator in ipairs { "\t", ";", "," } do
    local count = agreement(sample, separator)
    if count > most then
      chosen, most = separator, count
    end
  end
  return chosen
end

---The text with the lines above `first` emptied, so that the others keep their numbers.
---@param text string
---@param first integer
---@return string
local function from_line(text, first) return (string.gsub(text, "[^\n]*\n", "\n", first - 1)) end

---Every record from the header's line on, or from the top if that is not given.
---@param file string
---@param text string
---@param options craze.DataOptions
---@return craze.CsvRecord[], string? separator
function csv.read(file, text, options)
  local declared = string.match(text, '^"?sep=([,;\t|])"?\n')
  text = from_line(text .. "\n", math.max(tonumber(options.header) or 1, declared and 2 or 1))
  if select(2, string.gsub(text, "[,;\t\n]", "%0")) > MOST_CELLS then
    check.fail("%s has over 10 million cells; keep only those that you draw", file)
  end
  local separator = declared or choose_separator(text, options.decimal)
  local records, stray = split(text, separator or "", math.huge)
  if stray then
    check.fail(
      '%s:%d: a quoted value does not end at a separator; close it, and write a quote within it as ""',
      file,
      stray
    )
  end
  return records, separator
end

return csv
