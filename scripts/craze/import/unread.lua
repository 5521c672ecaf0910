-- The rule for readers of settings: what craze does not know may change the picture, so it is named.
local check = require "craze.check"
local native = require "craze.native"

local unread = {}

---Makes a table from words. "name" is harmless whatever its value, "name=1" only at that value, and
---"name*" stands for every name that begins so.
---@param words string
---@return table<string, string|true>
function unread.known(words)
  local known = {}
  for name, value in string.gmatch(string.lower(words), "([^%s=]+)=?(%S*)") do
    known[name] = value == "" or value
  end
  return known
end

---@param known table<string, string|true>
---@param name string
---@param value string
---@return boolean
function unread.is_harmless(known, name, value)
  name = string.lower(name)
  local neutral = known[name]
  for last = 1, neutral and 0 or #name do
    neutral = neutral or known[string.sub(name, 1, last) .. "*"]
  end
  if neutral == true or value == "" then return true end
  return tonumber(value) == tonumber(neutral or 0) and tonumber(value) ~= nil or value == neutral
end

---Warns of the settings that are neither known nor 0.
---@param file string
---@param line integer
---@param settings table<string, string>
---@param known table<string, string|true>
function unread.warn(file, line, settings, known)
  local names = {}
  for _, name in ipairs(check.names(settings)) do
    if not unread.is_harmless(known, name, settings[name]) then names[#names + 1] = name end
  end
  if #names == 0 then return end
  local message = "%s:%d: craze ignores %s, so the picture may differ from the original"
  native.warn(
    string.format(message, file, line, table.concat(names, ", ", 1, math.min(#names, 12)))
  )
end

return unread
