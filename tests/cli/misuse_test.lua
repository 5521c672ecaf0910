-- Spoils one or two things in a valid call of everything in the API. Each call must end in a result
-- that can be measured and rendered, or in a clear error. An argument picks tests by a pattern.
local calls = require "cli.misuse.calls"
local expect = require "scripts.expect"
local reference = require "cli.misuse.reference"
local runner = require "cli.misuse.runner"
local shell = require "cli.shell"
local values = require "cli.misuse.values"

local SHARE = expect.seeds(0.02, 1) -- Of the calls that are spoilt in one place.
local PAIRS = expect.seeds(0.2, 10) -- For each place in a call, those that are spoilt in two.

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local function pick(list) return list[math.random(#list)] end

local function source_of(node, changes)
  if changes[node] or not node.entries then return changes[node] or node.text end
  local parts = {}
  for i, entry in ipairs(node.entries) do
    parts[i] = (entry.key == i and "" or entry.key .. " = ") .. source_of(entry.node, changes)
  end
  local list = table.concat(parts, ", ")
  return node.text and node.text .. "(" .. list .. ")" or "{ " .. list .. " }"
end

-- Every argument, option and entry of a list, however deep.
local function places_in(node, places)
  for _, entry in ipairs(node.entries or {}) do
    places[#places + 1] = entry
    places_in(entry.node, places)
  end
  return places
end

-- The words that the reference offers for an option.
local function choices_for(call, place)
  local topic, choices = reference.calls[call.text], {}
  for choice in (topic and topic.options[place.key] or ""):gmatch '"[%w_]+"' do
    choices[#choices + 1] = choice
  end
  return choices
end

local function likely_for(call, place)
  local choices, text = choices_for(call, place), place.node.text
  if #choices > 0 then return pick(choices) end
  local family = not text and "table"
    or tonumber(text) and (math.random(4) == 1 and "numeric" or "number")
    or text:find '^"' and "string"
    or values.family_of[text]
  return pick(values.FAMILIES[family or "other"])
end

-- These only ask for a long render, in so many words.
local PATIENT = { iterations = true, samples = true }
local LONG = { ["1e9"] = true, ["1 << 31"] = true, ["nil"] = true }

local function spoil(call, codes)
  local places = places_in(call, {})
  local function add(changes)
    for _, place in ipairs(places) do
      if PATIENT[place.key] and LONG[changes[place.node]] then return end
    end
    codes[#codes + 1] = source_of(call, changes)
  end
  for _, place in ipairs(places) do
    for _, list in ipairs { values.BAD, choices_for(call, place) } do
      for _, bad in ipairs(list) do
        if math.random() < SHARE then add { [place.node] = bad } end
      end
    end
  end
  for _ = 1, #places > 1 and math.ceil(PAIRS * #places) or 0 do
    local one, other = pick(places), pick(places)
    add { [one.node] = likely_for(call, one), [other.node] = likely_for(call, other) }
  end
end

local function insist_on_none(problems)
  local lines = {}
  for i, code in ipairs(sorted_keys(problems)) do
    lines[i] = code .. "\n#   " .. problems[code]
  end
  if #lines > 0 then error(table.concat(lines, "\n# "), 0) end
end

-- What `getmetatable` calls each kind, and the functions in the module itself.
local classes, functions = {}, {}
do
  local script = [[
    local function walk(module, path)
      for name, member in pairs(module) do
        if type(member) == "function" then print(path .. name) end
        if type(member) == "table" then walk(member, path .. name .. ".") end
      end
    end
    walk(craze, "craze.")
    local scope = { craze = craze, canvas = craze.canvas() }
    local good = require "values".GOOD
    local function make(_, name) return load("return " .. good[name], name, "t", scope)() end
    setmetatable(scope, { __index = make })
    for name in pairs(good) do print(name .. "=" .. tostring(getmetatable(scope[name]))) end]]
  local out = shell.craze("info " .. shell.script("walk.lua", script)).out
  for name in out:gmatch "%f[^\n%z](craze%.[%w_.]+)\n" do
    functions[#functions + 1] = name
  end
  for kind, class in out:gmatch "(%a+)=([%a ]+)\n" do
    classes[kind] = reference.kinds[kind] and class
  end
  classes.canvas = "canvas"
end

local IS_CALLED = { ramp = true } -- What the reference lists under it are options.

local properties = {}
for _, kind in ipairs(sorted_keys(reference.kinds)) do
  local names = sorted_keys(reference.kinds[kind])
  if classes[kind] and #names > 0 and not IS_CALLED[kind] then
    properties[#properties + 1] = ('[%q] = { "%s" }'):format(
      classes[kind],
      table.concat(names, '", "')
    )
  end
end
runner.properties = "{ " .. table.concat(properties, ", ") .. " }"

-- A rejection ends the run that the other calls share, and an edition is a plain table.
local called, given = { ["craze.reject"] = true }, { ["craze.reject #1"] = true, number = true }
-- These two work only inside a rule, where tests/scripts/evolve_test.lua misuses them.
given["field.near #3"], given["field.laplacian #1"] = true, true
for _, call in ipairs(calls) do
  called[call.text] = true
  for _, place in ipairs(places_in(call, {})) do
    given[call.text .. " " .. place.key], given[place.key] = true, true
  end
  given[call.text .. " #" .. #call.entries] = true
end

expect.test("the valid calls leave out nothing that the module or the reference has", function()
  local missing = {}
  local function need(has, name) missing[name] = not has and "is in no call" or nil end
  assert(#functions > 40, "the module was not walked")
  for _, name in ipairs(functions) do
    need(reference.calls[name] and called[name], name)
  end
  for name, topic in pairs(reference.calls) do
    local count = topic.arguments[1] == "..." and 2 or #topic.arguments
    need(given[name .. " #" .. count], name .. " with all its arguments")
    for option in pairs(topic.options) do
      need(given[name .. " " .. option], name .. " " .. option)
    end
  end
  for kind, its in pairs(reference.kinds) do
    local is_plain = classes[kind] and not IS_CALLED[kind] or kind == "tip"
    for name, type in pairs(its) do
      need(is_plain or given[name], kind .. "." .. name)
      if type:find "^fun" then need(called[kind .. "." .. name], kind .. ":" .. name) end
    end
  end
  insist_on_none(missing)
end)

local function test(name, list_codes)
  if not name:find(arg[1] or "") then return end
  expect.test(name .. " gives a result or a clear error", function()
    math.randomseed(1)
    local valid, codes = list_codes()
    local outcome = runner.run(table.move(valid, 1, #valid, #codes + 1, codes))
    for _, code in ipairs(valid) do
      local problem = outcome.errors[code]
      if problem then outcome.faults[code] = "is valid, but: " .. problem end
    end
    insist_on_none(outcome.faults)
  end)
end

-- Calls share processes by their module or kind, apart from those that a script makes only once.
local groups = {}
for _, call in ipairs(calls) do
  local name = call.text ~= "craze.canvas" and call.text:match "^(.*)%." or call.text
  groups[name] = groups[name] or {}
  table.insert(groups[name], call)
end

for _, name in ipairs(sorted_keys(groups)) do
  test("a call of " .. name, function()
    local valid, codes = {}, {}
    for i, call in ipairs(groups[name]) do
      valid[i] = source_of(call, {})
      spoil(call, codes)
    end
    return valid, codes
  end)
end

-- The reference does not list operators, so every one of Lua's is tried on every kind.
local OPERATORS = "+ - * / // % ^ .. == < <= & <<"
local FORMS = { "-A", "#A", "~A", "A[B]", "A(B)", "tostring(A)", "assign(A, B)", "walk_over(A)" }
for operator in OPERATORS:gmatch "%S+" do
  table.move({ "A " .. operator .. " B", "B " .. operator .. " A" }, 1, 2, #FORMS + 1, FORMS)
end

test("an operator", function()
  local codes = {}
  for _, kind in ipairs(sorted_keys(classes)) do
    for _, form in ipairs(FORMS) do
      for _, bad in ipairs(form:find "B" and values.BAD or { "nil" }) do
        local code = form:gsub("[AB]", { A = kind, B = "(" .. bad .. ")" })
        if math.random() < SHARE then codes[#codes + 1] = code end
      end
    end
  end
  return {}, codes
end)

test("a property of a degenerate value", function()
  local codes = {}
  for _, family in ipairs(sorted_keys(values.FAMILIES)) do
    for _, bad in ipairs(reference.kinds[family] and values.FAMILIES[family] or {}) do
      codes[#codes + 1] = bad
    end
  end
  return {}, codes
end)

print(("# %d calls"):format(runner.count))
