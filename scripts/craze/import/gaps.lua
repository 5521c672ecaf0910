-- Lists that keep their length although some entries are nil.
local gaps = {}

---Makes `#list` count the gaps, where Lua may stop at any of them. The length still follows
---`table.insert` and `table.remove`.
---@param list any[]
---@param length integer
function gaps.keep_length(list, length)
  local had_last = list[length] ~= nil
  setmetatable(list, {
    __len = function()
      -- Lua calls no metamethod when an entry is cleared, so a removal shows only here.
      if had_last and list[length] == nil then length = length - 1 end
      had_last = list[length] ~= nil
      return length
    end,
    __newindex = function(_, key, entry)
      rawset(list, key, entry)
      if entry ~= nil and math.type(key) == "integer" and key >= length then
        length, had_last = key, true
      elseif entry == nil and key == length and length > 0 then
        length, had_last = length - 1, list[length - 1] ~= nil
      end
    end,
  })
end

return gaps
