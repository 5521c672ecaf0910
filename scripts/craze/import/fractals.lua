-- Other programs' fractal files. Each reader lists a file's entries, and reads one only when it is
-- asked for, so that an odd entry does not spoil the rest.
local check = require "craze.check"
local density = require "craze.fractal.density"
local escape = require "craze.fractal.escape"
local flame = require "craze.fractal.flame"
local flame_file = require "craze.import.flame"
local fractint = require "craze.import.fractint"
local kfr = require "craze.import.kfr"
local lsystem = require "craze.fractal.lsystem"
local native = require "craze.native"
local plane = require "craze.fractal.plane"

local fractals = {}

---@class craze.Entry
---@field name string
---@field read fun(given: table, aspect: number): table Its options. `aspect` is the frame's width over its height.

local KINDS = {
  ifs = { list = fractint.systems, make = density.ifs },
  l = { list = fractint.lsystems, make = lsystem.lsystem },
  flame = { list = flame_file.entries, make = flame.flame },
  flam3 = { list = flame_file.entries, make = flame.flame },
  kfr = { list = kfr.entries, make = escape.escape },
}

---@param file any
---@return craze.Entry[], function
local function entries_of(file)
  local kind = KINDS[string.lower(string.match(check.string(file, "file"), "%.(%w+)$") or "")]
  if not kind then
    check.fail("cannot read %s as a fractal; use a .ifs, .l, .flame or .kfr file", file)
  end
  local entries = kind.list(native.read_text(file), file)
  if #entries == 0 then
    check.fail("%s:1: there is no fractal in it; check that it is the right file", file)
  end
  return entries, kind.make
end

---The names of the entries in a .ifs, .l, .flame or .kfr file.
---@param file string
---@return string[]
function fractals.names(file)
  local names = {}
  for i, entry in ipairs((entries_of(file))) do
    names[i] = entry.name
  end
  return names
end

---@param entries craze.Entry[]
---@param name any
---@return craze.Entry?
local function find(entries, name)
  if type(name) ~= "string" then return entries[check.integer(name or 1, "name")] end
  for _, fold in ipairs { tostring, string.lower } do
    for _, entry in ipairs(entries) do
      if fold(entry.name) == fold(name) then return entry end
    end
  end
end

---Reads an IFS, an L-system, a flame or a Kalles Fraktaler location. `name` picks an entry by its
---name or its number, and further options override the file's.
---@param file string
---@param options? table
---@return any
function fractals.load(file, options)
  if options ~= nil and (type(options) ~= "table" or getmetatable(options)) then
    check.expected("options", "a table", options)
  end
  local given, entries, make = check.merge(options or {}), entries_of(file)
  local entry = find(entries, given.name)
    or check.fail(
      "%s has no entry %s; %s",
      file,
      check.describe(given.name),
      check.suggest(given.name, fractals.names(file))
    )
  local box = plane.frame(given.frame)
  given.name = nil
  local aspect = box and box[4] > box[2] and (box[3] - box[1]) / (box[4] - box[2]) or 1
  local ok, made =
    pcall(make, check.merge((entry --[[@as craze.Entry]]).read(given, aspect), given))
  if ok then return made end
  -- The fault may lie in a value that came from the file.
  local place = native.locate()
  local is_ours = type(made) == "string" and string.sub(made, 1, #place) == place
  error(is_ours and place .. "in " .. file .. ": " .. string.sub(made, #place + 1) or made, 0)
end

return fractals
