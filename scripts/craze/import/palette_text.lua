-- Palettes as text: GIMP's .gpl, Fractint's .map, and .hex with one colour a line.
local check = require "craze.check"
local color = require "craze.color"

local palette_text = {}

---Whole numbers at the start of a line, which a name or a remark may follow.
---@param line string
---@param wanted integer
---@return number[]? channels, string? problem Neither, when the line is not meant as a colour.
local function read_numbers(line, wanted)
  if
    not string.find(line, "^[-+]?%d[%w.]*[%s,;]+[-+]?%d")
    and not string.find(line, "^%w*%d%w*[%s,;]+%w+[%s,;]+%d")
  then
    return nil
  end
  local channels = { [4] = 1 }
  local next_word = string.gmatch(line, "[^%s,;#]+")
  for i = 1, wanted do
    local word = next_word() or ""
    local level = string.find(word, "^[-+]?%d+%.?0*$") and tonumber(word)
    if not level then return nil, string.format("expected %d whole numbers", wanted) end
    if level < 0 or level > 255 then return nil, word .. " is not from 0 to 255" end
    channels[i] = level / 255
  end
  return channels
end

---@param line string
---@return number[]? channels, string? problem
local function read_hex(line)
  local word, rest = string.match(line, "^[\"']?#?(%w+)[\"']?(.*)$")
  local digits = string.match(word or "", "^0[xX](%x+)$") or word or ""
  local alone = string.find(rest or "", "^[%s,;]*$")
  if
    string.find(digits, "^%x+$") and (#digits == 6 or #digits == 8 or (alone and #digits == 3))
  then
    -- A title may begin with a word such as "Decade".
    if alone or string.find(line, "^[#%d]") or string.find(digits, "%d") then
      return color.read("#" .. digits)
    end
  end
  local nearly = alone
    and #digits >= 4
    and #digits <= 9
    and #string.gsub(digits, "%x", "") <= 2
    and (string.find(digits, "%d") or string.find(line, "^#"))
  return nil, nearly and "expected six hex digits" or nil
end

---The colours that follow the first in a row of them.
---@param line string
---@return number[][]
local function rest_of_row(line)
  local row = {}
  for word in string.gmatch(line, "[^%s,;]+") do
    local channels = read_hex(word)
    if not channels then break end
    row[#row + 1] = channels
  end
  return table.move(row, 2, #row, 1, {})
end

---@param text string
---@param file string
---@param is_hex boolean
---@return number[][]
function palette_text.read(text, file, is_hex)
  local colors, number, wanted = {}, 0, 3
  for raw in string.gmatch(text .. "\n", "([^\n]*)\n") do
    local line = string.gsub(string.gsub(raw, "\u{a0}", " "), "^%s+", "")
    local channels, problem
    number = number + 1
    if is_hex then
      channels, problem = read_hex(line)
    else
      channels, problem = read_numbers(line, wanted)
    end
    local is_remark = line == "" or string.find(line, "^[#;]") or string.find(line, "^//")
    if string.find(string.lower(line), "^channels%s*:%s*rgba") then wanted = 4 end
    -- Words are a title or a header before the first colour, and a mistake after it.
    if problem or (not channels and not is_remark and #colors > 0) then
      check.fail(
        "%s:%d: cannot read %s: %s; write a colour such as %s",
        file,
        number,
        check.describe(line),
        problem or "it is not a colour",
        is_hex and "0a6e6e" or "10 110 110"
      )
    end
    colors[#colors + 1] = channels
    for _, more in ipairs(is_hex and channels and rest_of_row(line) or {}) do
      colors[#colors + 1] = more
    end
  end
  return colors
end

return palette_text
