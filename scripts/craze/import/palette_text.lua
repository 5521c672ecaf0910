-- Palettes as text: GIMP's .gpl, Fractint's .map, JASC's .pal, Paint.NET's .txt, and .hex.
local check = require "craze.check"
local color = require "craze.color"

local palette_text = {}

---Whole numbers at the start of a line, which a name or a remark may follow.
---@param line string
---@param wanted integer
---@param has_names boolean Whether anything may follow, numbers too.
---@return number[]? channels, string? problem Neither, when the line is not meant as a colour.
local function read_numbers(line, wanted, has_names)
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
  local more = 0
  while tonumber(next_word() or "") do
    more = more + 1
  end
  if more >= 3 and not string.find(line, "[%a#]") and not has_names then
    return nil, "expected one colour on a line"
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

---The colours that follow the first in a row of them, whatever stands between. Once a word is no
---colour, the rest is a name, in which only what is plainly a colour counts.
---@param line string
---@return number[][]? row, string? problem
local function rest_of_row(line)
  local row, is_name = {}, false
  for word in string.gmatch(string.match(line, "^(.-)%s//") or line, "#?%w+") do
    local channels, problem = read_hex(word)
    if problem and not is_name and string.find(word, "%a") and #word >= 5 then
      return nil, problem
    end
    if is_name and channels and not string.find(word, "^#%x%x%x%x%x%x") then channels = nil end
    row[#row + 1], is_name = channels, is_name or not channels
  end
  return table.move(row, 2, #row, 1, {})
end

---Paint.NET puts alpha first.
---@param line string
---@return string
local function alpha_last(line)
  return (string.gsub(line, "%f[%w](%x%x)(%x%x%x%x%x%x)%f[%W]", "%2%1"))
end

---@param text string
---@param file string
---@param kind string The file's extension.
---@return number[][]
function palette_text.read(text, file, kind)
  local colors, number, wanted, is_hex = {}, 0, 3, kind == "hex" or kind == "txt"
  local is_argb = kind == "txt" or string.find(string.lower(text), "^%s*;%s*paint%.net")
  local count = tonumber(string.match(text, "^%s*JASC%-PAL%s+%d+%s+(%d+)") or "")
  for raw in string.gmatch(text .. "\n", "([^\n]*)\n") do
    local line = string.gsub(string.gsub(raw, "\u{a0}", " "), "^%s+", "")
    local channels, problem, row
    number = number + 1
    if is_hex then
      local own = is_argb and not string.find(line, "^#") and alpha_last(line) or line
      channels, problem = read_hex(own)
      if channels then
        row, problem = rest_of_row(own)
      end
    else
      local has_alpha = count and string.find(line, "^%d+%s+%d+%s+%d+%s+%d+%s*$")
      channels, problem = read_numbers(line, has_alpha and 4 or wanted, kind == "gpl")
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
    for _, more in ipairs(row or {}) do
      colors[#colors + 1] = more
    end
  end
  if count and count ~= #colors then
    check.fail("%s:3: it says %d colours, and has %d; export it again", file, count, #colors)
  end
  return colors
end

return palette_text
