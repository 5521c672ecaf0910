-- Random tables, saved as spreadsheets and people save them. Each must read back as it was
-- written, or get a message that names a line.
local expect = require "scripts.expect"
local tables = require "cli.tables"

-- A quarter of the columns of numbers have three decimals, which often cannot be told from
-- thousands. Once the decimal mark is given, few tables may be left in doubt.
local MOST_WITH_MESSAGE, MOST_WITH_MESSAGE_GIVEN_MARK = 0.22, 0.07

local random = math.random
local function pick(list) return list[random(#list)] end
local function chance(share) return random() < share end

local LOCALES = {
  { separator = ",", decimal = ".", group = "," },
  { separator = "\t", decimal = ".", group = "," },
  { separator = ";", decimal = ".", group = "'" },
  { separator = ";", decimal = ",", group = "." },
  { separator = ";", decimal = ",", group = "\u{202F}" },
  { separator = "\t", decimal = ",", group = "." },
  { separator = ",", decimal = ",", group = "." },
}
local NAMES = { "name", "rain", "Größe", "size (mm)", "day of year", "code", "x", "total" }
local WORDS = { "ant", "Ødegård", "New Town", "Smith, J.", 'the "old" one', "a; b", "two\nlines" }
local TITLES = { "Rain in Newtown", "Rain in Newtown, 2024", "Sizes, by kind, in mm", "Survey" }
local COMMENTS = { "# station 4, daily", "# see the notes", "# one; two", '# a 5" gauge, "old' }

local function numeral(value, places, group, locale)
  local sign, whole, fraction = ("%." .. places .. "f"):format(value):match "^(-?)(%d+)%.?(%d*)$"
  if group then whole = whole:gsub("(%d)(%d%d%d)$", "%1" .. locale.group .. "%2") end
  return sign .. whole .. (places > 0 and locale.decimal .. fraction or "")
end

-- Each makes a column: a function from a row's number to a cell's text and its value. The first
-- row of a column of codes shows that it is one, since 10, 11, 12 alone are simply numbers.
local function as_text(text) return text, text end
local COLUMNS = {
  function(locale)
    local places, most, group = random(0, 3), pick { 90, 900, 90000 }, chance(0.3)
    -- In a comma file, a column of nothing but the likes of 1.234 is by convention fractions.
    if locale.separator == "," and locale.decimal == "," and places == 0 then group = false end
    return function(row)
      if row > 2 and chance(0.05) then return as_text(pick { "n/a", "#N/A", "-" }) end
      local value = random(-most * 10 ^ places // 9, most * 10 ^ places // 1) / 10 ^ places
      return numeral(value, places, group, locale), value
    end
  end,
  function()
    return function() return as_text(pick(WORDS)) end
  end,
  function()
    return function(row) return as_text(("%03d"):format(random(row == 1 and 99 or 999))) end
  end,
  function()
    return function(row) return as_text(row == 1 and "1f600" or pick { "23e9", "2049", "25fb" }) end
  end,
  function()
    return function() return as_text(("2024-%02d-%02d"):format(random(12), random(28))) end
  end,
  function()
    return function() return as_text(("#%06x"):format(random(0, 0xffffff))) end
  end,
}

local function random_table(gives_mark)
  local locale, width, quote_all, lines = pick(LOCALES), random(5), chance(0.15), {}
  local function write(cells)
    for k, cell in ipairs(cells) do
      local needs_quotes = cell:find('["\n' .. locale.separator .. "]") or cell == "" and width == 1
      if quote_all or needs_quotes then cells[k] = '"' .. cell:gsub('"', '""') .. '"' end
    end
    lines[#lines + 1] = table.concat(cells, locale.separator)
  end
  local padding, has_header = chance(0.5) and locale.separator:rep(width - 1), chance(0.97)
  -- Above one column without a header, a title would be the header.
  for _ = 1, (has_header or width > 1) and pick { 0, 0, 1, 2 } or 0 do
    if chance(0.4) then
      lines[#lines + 1] = pick(COMMENTS)
    elseif padding then
      write { pick(TITLES) }
      lines[#lines] = lines[#lines] .. padding
    else
      lines[#lines + 1] = pick(TITLES)
    end
  end
  if #lines > 0 and chance(0.4) then lines[#lines + 1] = padding or "" end

  -- With nothing but words, no reader could tell a header from a row, so one column has numbers.
  local names, columns, numbered, start = {}, {}, random(width), random(#NAMES)
  for k = 1, width do
    names[k] = NAMES[(start + k) % #NAMES + 1]
    columns[k] = (k == numbered and COLUMNS[1] or pick(COLUMNS))(locale)
  end
  local rows = {}
  if has_header then write { table.unpack(names) } end
  for i = 1, random(3, 12) do
    local cells, row = {}, {}
    for k = 1, width do
      cells[k], row[names[k]] = columns[k](i)
      if i > 2 and chance(0.1) then
        cells[k], row[names[k]] = "", nil
      end
    end
    write(cells)
    if next(row) or width == 1 then rows[#rows + 1] = row end
    if chance(0.03) then lines[#lines + 1] = pick { "", padding or "", pick(COMMENTS) } end
  end
  local ending = pick { "\n", "\r\n" }
  return {
    text = pick { "", "\u{FEFF}" } .. table.concat(lines, ending) .. pick { "", ending },
    wanted = tables.show(rows),
    options = gives_mark and ("{ decimal = %q }"):format(locale.decimal),
  }
end

local function try(gives_mark, most_with_message)
  local total, with_message, misread = 0, 0, {}
  for seed = 1, expect.seeds(15, 300) do
    math.randomseed(seed)
    local cases = {}
    for i = 1, 40 do
      cases[i] = random_table(gives_mark)
    end
    for _, case in ipairs(tables.read(cases)) do
      total = total + 1
      if case.message then
        assert(case.message:find "%.csv:%d+: ", case.message)
        with_message = with_message + 1
      elseif case.got ~= case.wanted then
        misread[#misread + 1] = ("%s\ngave %s"):format(case.text, case.got)
      end
    end
  end
  print(("# %d of %d tables got a message"):format(with_message, total))
  expect.equal(#misread, 0, table.concat(misread, "\n\n", 1, math.min(#misread, 8)))
  expect.above(most_with_message, with_message / total)
end

expect.test(
  "a random table reads back as written, or gets a message",
  function() try(false, MOST_WITH_MESSAGE) end
)

expect.test(
  "given its decimal mark, it seldom gets a message",
  function() try(true, MOST_WITH_MESSAGE_GIVEN_MARK) end
)
