-- What a table's cell looks like, before its column is known.
local numerals = require "craze.import.numerals"

local cells = {}

local find = string.find

-- What people and programs write in place of a value.
local PLACEHOLDERS = {}
for word in string.gmatch("n/a na n.a. nan null none nil inf -inf - -- – — . .. ... ?", "%S+") do
  PLACEHOLDERS[word] = true
end

---Whether a line that starts with this cell reads as a comment. `#ff8800` and `#` alone do not.
---@param cell? string
---@return boolean
function cells.is_comment(cell) return cell ~= nil and find(cell, "^#+%s+[^%s#]") ~= nil end

---A "figure" starts with a digit but is no number, as a date does. An empty cell has no kind.
---@param cell? string
---@return "number"|"figure"|"colour"|"placeholder"|"word"|nil
function cells.kind(cell)
  if not cell or cell == "" then return nil end
  if not find(cell, "%D") or numerals.is_numeral(cell) then return "number" end
  if find(cell, "^[-+($]?%d") then return "figure" end
  if find(cell, "^#%x%x%x+$") then return "colour" end
  local is_spreadsheet_error = cell == "#N/A" or find(cell, "^#[%u/0]+[!?]$")
  return (is_spreadsheet_error or PLACEHOLDERS[string.lower(cell)]) and "placeholder" or "word"
end

---Whether a cell that is no number is a code, such as 007, 1f600, B12 or 1.2.10.
---@param cell string
---@return boolean
function cells.is_code(cell)
  if not find(cell, "%d") then return false end
  local is_one_token = not find(cell, "%X") or not find(cell, "[^%u%d]")
  return is_one_token or (find(cell, "^0%d+[.,-]%d+$") or find(cell, "^%d+%.%d+%.%d+$")) ~= nil
end

return cells
