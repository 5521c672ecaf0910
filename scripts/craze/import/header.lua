-- Finding a table's header among titles and comments, by how each line compares with the columns
-- beneath it. A column is "typed" if most of its cells are not words: only there can a name be told
-- from a value.
local cells = require "craze.import.cells"
local native = require "craze.native"

local header = {}

local SEARCHED_RECORDS = 100

---@param cell? string
---@return boolean
local function is_phrase(cell) return cell ~= nil and string.find(cell, " ") ~= nil end

---Whether the record's numbers are two or more years in order.
---@param record? craze.CsvRecord
---@return boolean
local function has_years(record)
  local last, direction = nil, nil
  for _, cell in ipairs(record or {}) do
    if cells.kind(cell) == "number" then
      local year = tonumber(string.match(cell, "^1[5-9]%d%d$") or string.match(cell, "^2[01]%d%d$"))
      local step = year and last and (year > last and "up" or "down")
      if not year or year == last or direction and step ~= direction then return false end
      last, direction = year, step
    end
  end
  return direction ~= nil
end

---Counts the typed columns, those of them that the record names, and those where it has a value
---like the ones beneath. Of the names, `words` are plainly such; the others may be dates.
---@param record craze.CsvRecord
---@param columns table<string, integer>[] How many cells of each kind lie beneath.
---@param years boolean Its numbers are names.
---@return table<string, integer>
local function compare(record, columns, years)
  local counts = { typed = 0, names = 0, words = 0, values = 0 }
  for k, column in ipairs(columns) do
    local kind, typed = cells.kind(record[k]), column.number + column.figure + column.colour
    -- The first column often holds the rows' labels, and has no name.
    if typed > 0 and typed >= column.word and (kind or k > 1) then
      local is_word = kind == "word" or years and kind == "number"
      local is_name = is_word or kind == "figure" and column.figure == 0
      counts.typed = counts.typed + 1
      counts.words = counts.words + (is_word and 1 or 0)
      counts.names = counts.names + (is_name and 1 or 0)
      counts.values = counts.values + (kind and not is_name and 1 or 0)
    end
  end
  return counts
end

---`compare` for each record up to `last`, and the commonest number of cells in a record.
---@param records craze.CsvRecord[]
---@param last integer
---@return table<string, integer>[], integer
local function survey(records, last)
  local compared, columns, widths, usual = {}, {}, { 0 }, 1
  for i = #records, 1, -1 do
    local record = records[i]
    if i <= last then
      compared[i] = compare(record, columns, has_years(record) and not has_years(records[i + 1]))
    end
    if #record > 0 and not cells.is_comment(record[1]) then
      widths[#record] = (widths[#record] or 0) + 1
      if widths[#record] > widths[usual] then usual = #record end
      for k, cell in ipairs(record) do
        local column = columns[k]
          or { number = 0, figure = 0, colour = 0, placeholder = 0, word = 0 }
        local kind = cells.kind(cell)
        if kind then column[kind] = column[kind] + 1 end
        columns[k] = column
      end
    end
  end
  return compared, usual
end

---@param counts table<string, integer>
---@return boolean
local function is_row(counts) return counts.values > 0 and counts.names == 0 end

---The first record that is not plainly a comment. A header may start with # too, as NumPy's does.
---@param records craze.CsvRecord[]
---@return integer?
local function skip_comments(records)
  for i, record in ipairs(records) do
    local below = records[i + 1] or record
    local is_like_below = #record > 1
      and #record == #below
      and record.spaced == below.spaced
      and not cells.is_comment(below[1])
    local is_comment = cells.is_comment(record[1]) and not is_like_below
    if #record > 0 and not is_comment then return i end
  end
  return nil
end

---The first record with several cells, if the single cells from `first` down to it are titles.
---They may instead be the header and rows of a table whose other columns have no names.
---@param records craze.CsvRecord[]
---@param first integer
---@param compared table<string, integer>[]
---@return integer
local function skip_single_cells(records, first, compared)
  for i = first, #compared do
    local record, counts = records[i], compared[i]
    if #record > 1 and not (i > first and cells.is_comment(record[1])) then
      if records[first].width == 1 then return i end
      local is_header = counts.typed > 0 and counts.words == counts.typed
      local starts_with_value = is_row(counts) and cells.kind(record[1]) ~= "word"
      return (is_header or #records - i >= i - first and not starts_with_value) and i or first
    end
    if record.width > 1 and i > first + 1 and is_row(counts) and is_row(compared[i - 1]) then
      break
    end
  end
  return first
end

---Whether a line above `below` is surely a title, given that `below` may be the header.
---@param record craze.CsvRecord
---@param counts table<string, integer>
---@param below craze.CsvRecord
---@param is_typed boolean `below` names typed columns, so it is no ordinary row.
---@return boolean
local function is_title(record, counts, below, is_typed)
  local is_narrower, is_sentence = #record < #below, record.spaced and not below.spaced
  local is_apart = below.after_blank == true
  if #record == 0 or is_apart and (is_narrower or is_sentence) then return true end
  if not is_typed then return is_narrower and (is_sentence or #record == 1) end
  if string.find(record[1], "^#") and cells.kind(record[1]) == "word" then return true end
  if #record == 1 then return is_narrower or is_apart or is_phrase(record[1]) end
  if counts.names < counts.typed and (is_narrower or is_sentence) then return true end
  return is_sentence == true and (#record ~= #below or is_phrase(record[1]) or is_phrase(record[2]))
end

---Whether record `i` could be the header in place of record `at`, going by their shapes alone.
---@param records craze.CsvRecord[]
---@param at integer
---@param i integer
---@param usual integer
---@return boolean
local function is_shaped_like_header(records, at, i, usual)
  local record, above, below = records[i], records[at], records[i + 1]
  if not below or #record < usual then return false end
  if #above < usual then return #records[i - 1] < usual end
  local is_apart = record.after_blank and not below.after_blank
  return i == at + 1
    and (is_apart or above.spaced and not record.spaced or cells.is_comment(above[1]))
end

---Moves down from record `at` while a likelier header lies below nothing but titles.
---@param records craze.CsvRecord[]
---@param at integer
---@param compared table<string, integer>[]
---@param usual integer
---@return integer at, integer? rival A record that could be the header just as well.
local function descend(records, at, compared, usual)
  local rival, has_rows = nil, false
  for i = at + 1, #compared do
    local record, counts = records[i], compared[i]
    local is_typed = counts.typed > 0
    local is_candidate = is_typed and counts.words == counts.typed
      or not is_typed and is_shaped_like_header(records, at, i, usual)
    if is_candidate and not cells.is_comment(record[1]) then
      local above = at
      while above < i and is_title(records[above], compared[above], record, is_typed) do
        above = above + 1
      end
      -- Among rows, one word in a column of numbers is more likely a remark than a name.
      local is_remark = has_rows and counts.typed == 1 and not record.after_blank
      if above == i then
        at, rival, has_rows = i, nil, false
      elseif not is_remark and 2 * (#records - i) >= i - at then
        rival = i
      end
    elseif is_row(counts) then
      if rival or has_rows and #record >= usual and compared[at].values == 0 then break end
      has_rows = true
    end
  end
  return at, rival
end

---@param file string
---@param record craze.CsvRecord
---@param doubt string
local function warn(file, record, doubt)
  native.warn(
    string.format(
      "%s:%d: this line is taken as the header, but %s; if the line is right, say { header = %d }",
      file,
      record.line,
      doubt,
      record.line
    )
  )
end

---The header's position among the records, with a warning if it is in doubt.
---@param file string
---@param records craze.CsvRecord[]
---@return integer? position Nil if there are only comments.
function header.find(file, records)
  local first = skip_comments(records)
  if not first then return nil end
  local compared, usual = survey(records, first + SEARCHED_RECORDS)
  local at, rival = descend(records, skip_single_cells(records, first, compared), compared, usual)
  local record, counts = records[at], compared[at]
  local is_sentence = record.spaced and not (records[at + 1] or record).spaced
  local may_be_title = #record == 1 and usual > 1
    or is_sentence and (#record ~= usual or is_phrase(table.concat(record)))
  local may_be_row = counts.values > 0 and counts.values >= counts.words
  if rival then
    local doubt = "line %d could be too, which craze.data(file, { header = %d }) would choose"
    warn(file, record, string.format(doubt, records[rival].line, records[rival].line))
  elseif may_be_row or may_be_title then
    local doubt = "it looks like %s; craze.data(file, { header = false }) keeps it as a row"
    warn(file, record, string.format(doubt, may_be_row and "the rows below" or "a title"))
  end
  return at
end

return header
