-- Fractint's .ifs and .l files: entries of the form `name { ... }`, with remarks after a semicolon.
local check = require "craze.check"
local native = require "craze.native"

local fractint = {}

---Each entry has `name`, `note` (what follows its name), `line`, and lines as { text, number }.
---@param text string
---@return table[] entries, table loose The lines outside any entry.
local function split(text)
  local entries, loose, open, number, heading = {}, { line = 1 }, nil, 0, ""
  for raw in
    string.gmatch(string.gsub(string.gsub(text, "\26.*", ""), "\u{a0}", " ") .. "\n", "([^\n]*)\n")
  do
    local line = string.match(raw, "^[^;]*")
    number = number + 1
    local before, after = string.match(line, "^(.-){(.*)$")
    if before then
      local name, note =
        string.match(string.find(before, "%S") and before or heading, "^%s*([^%s(]*)(.*)$")
      open, line = { name = name, note = note, line = number }, after
      entries[#entries + 1] = name ~= "" and string.lower(name) ~= "comment" and open or nil
    end
    local inside = string.match(line, "^(.-)}")
    if string.find(inside or line, "%S") then
      table.insert(open or loose, { inside or line, number })
    end
    heading = not open and line or ""
    if open and inside then
      open.is_closed, open = true, nil
    end
  end
  return entries, loose
end

---@param entry table
---@param file string
---@return table
local function read_system(entry, file)
  if string.find(string.lower(entry.note), "3d") then
    check.fail(
      "%s:%d: '%s' is a 3D IFS, which craze cannot draw; choose another entry",
      file,
      entry.line,
      entry.name
    )
  end
  local maps, map, last = {}, {}, entry.line
  for _, line in ipairs(entry) do
    last = line[2]
    for word in string.gmatch(line[1], "[^%s,]+") do
      map[#map + 1] = tonumber(word)
        or check.fail(
          "%s:%d: %s is not a number; each map is a b c d e f p",
          file,
          last,
          check.describe(word)
        )
      if #map == 7 then
        if map[7] < 0 then
          native.warn(string.format("%s:%d: a negative probability counts as 0", file, last))
        end
        map[7] = math.max(0, map[7])
        maps[#maps + 1], map = map, {}
      end
    end
  end
  if #map > 0 or #maps == 0 then
    check.fail(
      "%s:%d: '%s' needs seven numbers for each map: a b c d e f p",
      file,
      last,
      entry.name
    )
  end
  return { maps = maps }
end

---@param entries table[]
---@param file string
---@param read fun(entry: table, file: string): table
---@return craze.Entry[]
local function with_reader(entries, file, read)
  for _, entry in ipairs(entries) do
    entry.read = function()
      if not entry.is_closed then
        check.fail("%s:%d: '%s' has no closing }; add one", file, entry.line, entry.name)
      end
      return read(entry, file)
    end
  end
  return entries
end

---@param text string
---@param file string
---@return craze.Entry[]
function fractint.systems(text, file)
  local entries, loose = split(text)
  while #entries == 0 and loose[1] and not string.find(loose[1][1], "^%s*[-+.%d]+[%s,]") do
    table.remove(loose, 1)
  end
  if #entries == 0 and #loose > 0 then
    loose.name, loose.note, loose.is_closed, entries[1] =
      string.match(file, "([^/]*)%.%w+$"), "", true, loose
  end
  return with_reader(entries, file, read_system)
end

---As many iterations as give a picture of some detail. The files leave that to the viewer.
---@param axiom string
---@param rules table<string, string>
---@return integer
local function usual_iterations(axiom, rules)
  local lengths = {}
  local function length_of(word)
    local total = 0.0
    for symbol in string.gmatch(word, ".") do
      total = total + (lengths[symbol] or 1)
    end
    return total
  end
  for done = 0, 13 do
    local grown = {}
    for symbol, word in next, rules do
      grown[symbol] = length_of(word)
    end
    lengths = grown
    if length_of(axiom) > 60000 then return math.max(1, done) end
  end
  return 14
end

---@param entry table
---@param file string
---@return table
local function read_lsystem(entry, file)
  local spec = { dialect = "fractint", rules = {} }
  for _, line in ipairs(entry) do
    local text = string.upper(line[1])
    local keyword, rest = string.match(text, "^%s*(A[NX][GI][LO][EM])[%s=]*(%S*)")
    local symbol, word = string.match(text, "^%s*([!-~])%s*=%s*(.*)$")
    if keyword == "ANGLE" then
      local parts = tonumber(string.match(rest, "^[%d.]+") or "") or 0
      if parts <= 0 then
        check.fail(
          "%s:%d: the angle must be the number of turns in a circle, such as 6",
          file,
          line[2]
        )
      end
      spec.angle = 360 / parts
    elseif keyword == "AXIOM" then
      spec.axiom = rest
    elseif symbol then
      spec.rules[symbol] = (spec.rules[symbol] or "") .. string.gsub(word, "%s", "")
    else
      check.fail(
        "%s:%d: cannot read %s; expected Angle, Axiom or a rule such as F=F+F",
        file,
        line[2],
        check.describe(string.match(line[1], "%S.*"))
      )
    end
  end
  if not spec.axiom then
    check.fail("%s:%d: '%s' has no axiom; add a line such as Axiom F", file, entry.line, entry.name)
  end
  spec.iterations = usual_iterations(spec.axiom, spec.rules)
  return spec
end

---@param text string
---@param file string
---@return craze.Entry[]
function fractint.lsystems(text, file) return with_reader((split(text)), file, read_lsystem) end

return fractint
