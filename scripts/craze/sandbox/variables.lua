-- Finds out whether a call of a script's function has changed the variables outside it.
local variables = {}

-- Beyond so many entries the search stops, so that a large table does not slow every frame.
local MOST_ENTRIES = 20000

---@param value any
---@return boolean
local function is_scripts_own(value)
  if type(value) == "function" then
    return string.sub(debug.getinfo(value, "S").source, 1, 1) == "@"
  end
  return type(value) == "table" and type(getmetatable(value)) ~= "string"
end

---A function's upvalues by their names, or else a table's entries.
---@param holder function|table
---@return table?
local function entries_of(holder)
  local entries, count = {}, 0
  if type(holder) == "function" then
    for i = 1, debug.getinfo(holder, "u").nups do
      local name, value = debug.getupvalue(holder, i)
      entries[name] = value
    end
    return entries
  end
  for key, value in next, holder do
    entries[key], count = value, count + 1
    if count > MOST_ENTRIES then return nil end
  end
  return entries
end

---Copies what a function can reach through its upvalues and the globals.
---@param callback function
---@return table[]
function variables.note(callback)
  local notes, seen, count = { { holder = callback } }, { [callback] = true }, 0
  for _, note in ipairs(notes) do
    note.entries = count < MOST_ENTRIES and entries_of(note.holder) or nil
    for key, value in next, note.entries or {} do
      count = count + 1
      if is_scripts_own(value) and not seen[value] then
        -- A table's entries go by the name of the variable that holds it.
        local name = type(value) == "table" and key ~= "_ENV" and (note.name or key) or nil
        seen[value], notes[#notes + 1] = true, { holder = value, name = name }
      end
    end
  end
  return notes
end

---The name that comes first in the alphabet, among the variables that have changed since. One that
---had no value does not count, since it may only have been the frame's scratch.
---@param notes table[]
---@return string?
function variables.first_changed(notes)
  local first
  for _, note in ipairs(notes) do
    local now = note.entries and entries_of(note.holder) or {}
    for _, keys in ipairs { note.entries, note.name and now or nil } do
      for key in next, keys do
        local old, new, name = note.entries[key], now[key], tostring(note.name or key)
        local differs = not rawequal(old, new) and (old == old or new == new)
        if differs and (not first or name < first) then first = name end
      end
    end
  end
  return first
end

return variables
