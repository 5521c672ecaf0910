-- The public API, as `craze doc all` describes it.
local shell = require "cli.shell"

-- `calls`, keyed as in "craze.maze" or "shape.offset", have a list of `arguments` and the type of
-- each of their `options`. `kinds` have the type of each property.
local reference = { calls = {}, kinds = {} }

local topic
for line in shell.craze("doc all").out:gmatch "[^\n]+" do
  local call, arguments = line:match "^### `([%w_.:]+)%((.-)%)`"
  local kind, name, type = line:match "^## (%w+)", line:match "^%- `([%w_]+)%??` %(`(.-)`%)"
  if call then
    topic = { arguments = {}, options = {} }
    if call:find ":" then topic.arguments[1] = "self" end
    for argument in arguments:gmatch "[^?, ]+" do
      topic.arguments[#topic.arguments + 1] = argument
    end
    reference.calls[call:gsub(":", ".")] = topic
  elseif kind then
    topic = { arguments = {}, options = {} }
    reference.kinds[kind:lower()] = topic.options
  elseif name and type:find "^{ %a" and name == "options" then
    for option, its_type in type:gmatch "([%w_]+): ([^,}]+)" do
      topic.options[option] = its_type
    end
  elseif
    name and not (" " .. table.concat(topic.arguments, " ") .. " "):find(" " .. name .. " ")
  then
    topic.options[name] = type
  end
end

return reference
