-- What the tests of tables share: reading many files in one run.
local shell = require "cli.shell"

local tables = {}

-- A value as one line. It also runs inside craze, so it is kept as source.
local SHOW = [[
local function show(value)
  if type(value) == "string" then return "'" .. value:gsub("\n", "|") .. "'" end
  if type(value) == "number" then return ("%.15g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts, named = {}, {}
  for i = 1, #value do parts[i] = show(value[i]) end
  for key, entry in pairs(value) do
    if type(key) == "string" or key > #value then named[#named + 1] = key .. "=" .. show(entry) end
  end
  table.sort(named)
  return "{" .. table.concat(table.move(named, 1, #named, #parts + 1, parts), " ") .. "}"
end
]]

tables.show = load(SHOW .. "return show")()

-- Each case has `text`, and may have `extension` and the source of its `options`. It gains `got`,
-- unless it was refused, and `message` if there was an error or a warning.
function tables.read(cases)
  local lines = { SHOW }
  for i, case in ipairs(cases) do
    local name = shell.write(("t%d.%s"):format(i, case.extension or "csv"), case.text)
    lines[#lines + 1] = ("do local ok, got = pcall(craze.data, %q, %s) print(%d, ok, ok and show(got) or got) end"):format(
      name,
      case.options or "nil",
      i
    )
  end
  local said = shell.craze("info " .. shell.script("read.lua", table.concat(lines, "\n")))
  for i, ok, text in said.out:gmatch "(%d+)\t(%a+)\t([^\n]*)" do
    cases[tonumber(i)][ok == "true" and "got" or "message"] = text
  end
  for text, i in said.err:gmatch "(t(%d+)%.%a+:[^\n]*)" do
    local case = cases[tonumber(i)]
    case.message = (case.message or "") .. text
  end
  return cases
end

return tables
