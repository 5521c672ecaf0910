-- Tells the user what the SVG reader left out of a file.
local native = require "craze.native"

local svg_notes = {}

---@param file string
---@param notes craze.SvgNotes
function svg_notes.warn(file, notes)
  for line in (notes.ignored or ""):gmatch "[^\n]+" do
    native.warn(file .. ":" .. line)
  end
  if notes.skipped then native.warn(string.format("%s: skipped %s", file, notes.skipped)) end
  if notes.is_blank then native.warn(file .. " has no visible shapes") end
end

return svg_notes
