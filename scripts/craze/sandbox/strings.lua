-- `tostring`, `print` and `string.format` that show no address and one spelling of NaN.
local check = require "craze.check"
local native = require "craze.native"

local strings = {}

local labels, count = setmetatable({}, { __mode = "k" }), 0
local REFERENCES = { table = true, ["function"] = true, thread = true }
local format = string.format

---@param shown any
---@return string
function strings.tostring(shown)
  if not REFERENCES[type(shown)] then return shown ~= shown and "nan" or tostring(shown) end
  local meta = debug.getmetatable(shown)
  if meta and rawget(meta, "__tostring") then return tostring(shown) end
  if not labels[shown] then
    local name = meta and rawget(meta, "__name")
    count = count + 1
    labels[shown] = format("%s: #%d", type(name) == "string" and name or type(shown), count)
  end
  return labels[shown]
end

---@param ... any
function strings.print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do
    parts[i] = strings.tostring(parts[i])
  end
  native.print(table.concat(parts, "\t", 1, parts.n) .. "\n")
end

---@param pattern any
---@param ... any
---@return string
function strings.format(pattern, ...)
  if type(pattern) == "string" and string.find(string.gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    check.fail "string.format has no %%p here, because addresses change from run to run"
  end
  local parts = table.pack(...)
  for i = 1, parts.n do
    local part = parts[i]
    if REFERENCES[type(part)] then
      parts[i] = strings.tostring(part)
    elseif part ~= part then
      parts[i] = math.abs(part)
    end
  end
  return format(pattern, table.unpack(parts, 1, parts.n))
end

return strings
