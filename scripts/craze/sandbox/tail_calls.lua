-- Lua keeps no trace of a function that ends in `return f(...)`, so an error in `f` is blamed on the
-- line that called that function. This finds such returns in the user's text.
local tail_calls = {}

---The text of each file that has been compiled, by its path.
---@type table<string, string>
tail_calls.sources = {}

---@param source string
---@return string[]
local function lines_of(source)
  local lines = {}
  for line in string.gmatch(source .. "\n", "([^\n]*)\n") do
    lines[#lines + 1] = line
  end
  return lines
end

---The places of the returned calls in the functions that a line names.
---@param path string
---@param number integer
---@return string[]
function tail_calls.behind(path, number)
  local calling, places, paths = lines_of(tail_calls.sources[path] or "")[number] or "", {}, {}
  for name in next, tail_calls.sources do
    paths[#paths + 1] = name
  end
  table.sort(paths)
  for _, file in ipairs(paths) do
    local is_named = false
    for at, line in ipairs(lines_of(tail_calls.sources[file])) do
      line = string.sub(line, 1, 300)
      local name = string.match(line, "function%s+[%w_.:]-([%w_]+)%s*%(")
        or string.match(line, "([%w_]+)%s*=%s*function")
      if name then is_named = string.find(calling, "%f[%w_]" .. name .. "%f[^%w_]") ~= nil end
      local is_other = file ~= path or at ~= number
      if is_named and is_other and string.find(line, "%f[%w_]return%s+[%a_][%w_.:]*%s*[({\"']") then
        places[#places + 1] = file .. ":" .. at
      end
    end
  end
  return places
end

return tail_calls
