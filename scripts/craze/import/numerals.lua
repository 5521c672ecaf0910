-- Numbers in a table's cells, with a decimal point or a decimal comma.

local numerals = {}

local OTHER = { ["."] = ",", [","] = "." }

---Its value, if it is a number with this decimal mark. A code such as 007 is none.
---@param cell string
---@param mark string
---@return number?
function numerals.read(cell, mark)
  if not string.find(cell, "^[-+%d.,\226]") then return nil end
  -- Most cells are this plain, and a table may have millions.
  local digits, own_mark, fraction = string.match(cell, "^(%-?[1-9]%d*)([.,]?)(%d*)$")
  if digits and #cell < 19 then
    if own_mark == "" then return tonumber(digits) end
    if own_mark == mark then return tonumber(digits .. "." .. fraction) end
    if #fraction ~= 3 then return nil end
  end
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

return numerals
