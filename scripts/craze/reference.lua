-- The reference, as Markdown, read from the annotations in these modules' own source.
local check = require "craze.check"
local native = require "craze.native"

local reference = {}

local INTERNAL = {
  Check = true,
  CsvRecord = true,
  Topic = true,
  LazyColumn = true,
  Native = true,
  Class = true,
  ClassSpec = true,
  Entry = true,
  GeometryState = true,
  GradientStop = true,
  Handle = true,
  NumericKind = true,
}

---@class craze.Topic
---@field name string
---@field text string[]
---@field rows string[][] Its parameters or fields: a name, a type and a remark.
---@field signature? string
---@field returns? string
---@field options? string For a value that can be called: the class of its options.
---@field parents? string[]
---@field methods? craze.Topic[]

---Splits "type remark". A type may hold spaces inside brackets, and after a comma or a colon.
---@param text string
---@return string, string
local function split_type(text)
  local depth = 0
  for at = 1, #text do
    local mark = string.sub(text, at, at)
    depth = depth + (string.find(mark, "[({<]") and 1 or string.find(mark, "[)}>]") and -1 or 0)
    if mark == " " and depth == 0 and not string.find(string.sub(text, at - 1, at - 1), "[,:]") then
      return string.sub(text, 1, at - 1), string.sub(text, at + 1)
    end
  end
  return text, ""
end

---@param block string[]
---@return craze.Topic
local function read_block(block)
  local topic = { text = {}, rows = {} }
  for _, line in ipairs(block) do
    local tag, rest = string.match(line, "^@(%a+) (.*)$")
    local name, after = string.match(rest or "", "^(%S+) (.*)$")
    if not tag then topic.text[#topic.text + 1] = line end
    if (tag == "param" or tag == "field") and name ~= "self" and after ~= "nil" then
      topic.rows[#topic.rows + 1] = { name, split_type(after) }
    end
    if tag == "overload" then topic.options = string.match(rest, "craze%.(%w+Options)") end
    if tag == "return" then topic.returns = split_type(rest) end
    if tag == "class" or tag == "alias" then
      topic.name, topic.parents, topic.methods = string.match(rest, "^craze%.(%w+)"), {}, {}
      for parent in string.gmatch(tag == "class" and rest or "", "[:,] craze%.(%w+)") do
        topic.parents[#topic.parents + 1] = parent
      end
      if tag == "alias" then
        local meaning, remark = split_type(after)
        topic.text[#topic.text + 1] = "`" .. meaning .. "` " .. remark
      end
    end
  end
  return topic
end

---The classes by name, and the functions by "module:line".
---@return table<string, craze.Topic>, table<string, craze.Topic>
local function read_sources()
  local classes, functions, methods, sources = {}, {}, {}, native.sources()
  sources["scripts/craze/native.lua"] = nil -- The bindings are not public.
  for _, path in ipairs(check.names(sources)) do
    local module, block, number =
      string.gsub(string.gsub(string.match(path, "^scripts/(.*)%.lua$"), "/init$", ""), "/", "."),
      {},
      0
    for line in string.gmatch(sources[path], "([^\n]*)\n") do
      local remark = string.match(line, "^%-%-%-(.*)$")
      number = number + 1
      if #block > 0 and (not remark or string.find(block[#block], "^@alias")) then
        local topic, owner, name =
          read_block(block), string.match(line, "^function (%w+)[.:]([%w_]+)")
        if
          topic.name
          and not INTERNAL[topic.name]
          and (#topic.text + #topic.rows > 0 or not classes[topic.name])
        then
          classes[topic.name] = topic
        end
        if owner then
          topic.name, functions["=[" .. module .. "]:" .. number] = name, topic
        end
        if owner and string.find(owner, "^%u") then methods[#methods + 1] = { owner, topic } end
        block = {}
      end
      block[#block + 1] = remark
    end
  end
  for _, method in ipairs(methods) do
    local owner, topic = method[1], method[2]
    topic.signature = string.lower(owner) .. ":" .. topic.name
    if classes[owner] then table.insert(classes[owner].methods, topic) end
  end
  return classes, functions
end

local classes, annotated = read_sources()

---The public functions, found by walking the module itself.
---@param namespace table
---@param prefix string
---@param found craze.Topic[]
---@return craze.Topic[]
local function list_functions(namespace, prefix, found)
  for _, name in ipairs(check.names(namespace)) do
    local member = namespace[name]
    if type(member) == "table" then list_functions(member, prefix .. name .. ".", found) end
    if type(member) == "function" then
      local place = debug.getinfo(member, "S")
      found[#found + 1] = check.merge(
        annotated[place.source .. ":" .. place.linedefined],
        { name = prefix .. name, signature = "craze." .. prefix .. name }
      )
    end
  end
  return found
end

---@param text string
---@return string
local function plain(text) return (string.gsub(text, "craze%.(%u)", "%1")) end

---A class of options and its parents give their fields to the function that takes them.
---@param rows string[][]
---@param name string?
---@return boolean
local function add_options(rows, name)
  local class = name
    and (string.find(name, "Options$") or string.find(name, "Look$") or name == "Seeded")
    and classes[name]
  if not class then return false end
  table.move(class.rows, 1, #class.rows, #rows + 1, rows)
  for _, parent in ipairs(class.parents) do
    add_options(rows, parent)
  end
  return true
end

---@param out string[]
---@param topic craze.Topic
local function describe(out, topic)
  local names, rows, seen = {}, {}, {}
  for i, row in ipairs(topic.rows) do
    names[i] = row[1]
    if not (topic.signature and add_options(rows, string.match(row[2], "^craze%.(%w+)$"))) then
      rows[#rows + 1] = row
    end
  end
  add_options(rows, topic.options)
  local returns = topic.returns
      and topic.returns ~= "T"
      and topic.returns ~= "any"
      and " → " .. plain(topic.returns)
    or ""
  local parents = topic.parents
      and topic.parents[1]
      and ", a kind of " .. table.concat(topic.parents, " and ")
    or ""
  out[#out + 1] = topic.signature
      and string.format("### `%s(%s)`%s", topic.signature, table.concat(names, ", "), returns)
    or "## " .. topic.name .. parents
  out[#out + 1] = topic.text[1] and plain(table.concat(topic.text, " "))
  local lines = {}
  for _, row in ipairs(rows) do
    if not seen[row[1]] then
      lines[#lines + 1] = string.format(
        "- `%s` (`%s`)%s",
        row[1],
        plain(row[2]),
        row[3] ~= "" and ": " .. row[3] or ""
      )
    end
    seen[row[1]] = true
  end
  out[#out + 1] = lines[1] and table.concat(lines, "\n")
  for _, method in ipairs(topic.methods or {}) do
    describe(out, method)
  end
end

---The classes of options that the reference must define, because it shows their names: those inside
---other options, and those that are one of several things that an argument may be.
---@param functions craze.Topic[]
---@return table<string, boolean>
local function options_by_name(functions)
  local named = {}
  ---@param topic table
  local function note(topic)
    for _, row in ipairs(topic.rows) do
      local is_spelt_out = topic.signature and string.find(row[2], "^craze%.%w+$")
      for name in string.gmatch(is_spelt_out and "" or row[2], "craze%.(%w+Options)") do
        named[name] = true
      end
    end
  end
  for _, topic in ipairs(functions) do
    note(topic)
  end
  for _, name in ipairs(check.names(classes)) do
    note(classes[name])
  end
  return named
end

---@return craze.Topic[] functions, craze.Topic[] kinds
local function all_topics()
  local functions, kinds = list_functions(require "craze", "", {}), {}
  local named = options_by_name(functions)
  for _, name in ipairs(check.names(classes)) do
    if
      (named[name] or not add_options({}, name))
      and not INTERNAL[name]
      and (classes[name].text[1] or classes[name].rows[1])
    then
      kinds[#kinds + 1] = classes[name]
    end
  end
  return functions, kinds
end

---@param topics craze.Topic[]
---@return string[]
local function names_of(topics)
  local names = {}
  for i, topic in ipairs(topics) do
    names[i] = topic.name
  end
  return names
end

---@param wanted string
---@param functions craze.Topic[]
---@param kinds craze.Topic[]
---@return string[]
local function look_up(wanted, functions, kinds)
  local out, shown = {}, {}
  for _, topic in ipairs(functions) do
    if wanted == "all" or string.find("." .. topic.name .. ".", "." .. wanted .. ".", 1, true) then
      describe(out, topic)
      shown[string.match(topic.returns or "", "^craze%.(%w+)$") or ""] = topic.name == wanted
        or string.find(topic.name, "^crack%.") ~= nil
    end
  end
  shown.Shape, shown.Set, shown.Field = nil, nil, nil -- Each is long, and has a topic of its own.
  for _, kind in ipairs(kinds) do
    if wanted == "all" or string.lower(kind.name) == wanted or shown[kind.name] then
      describe(out, kind)
    else
      for _, method in ipairs(kind.methods) do
        if method.name == wanted or method.signature == string.gsub(wanted, "%.", ":") then
          describe(out, method)
        end
      end
    end
  end
  return out
end

---The reference for a name, all of it for "all", or with no name the list of names.
---@param name? string
---@return string
function reference.page(name)
  local functions, kinds = all_topics()
  if not name then
    return string.format(
      "Functions: %s\n\nKinds of value: %s\n\nSee one with: craze doc NAME\n",
      table.concat(names_of(functions), ", "),
      table.concat(names_of(kinds), ", ")
    )
  end
  local wanted = string.gsub(string.lower(name), "^craze%.", "")
  local out = look_up(wanted, functions, kinds)
  if wanted == "all" then
    table.insert(
      out,
      1,
      "# Reference\n\nGenerated from the annotations. `craze doc NAME` prints one part. A `?` marks what may be left out. `craze.seed` is the artwork's seed, a number or a word.\n\n## Functions"
    )
  end
  if #out > 0 then return table.concat(out, "\n\n") .. "\n" end
  local nearest = native.nearest(wanted, names_of(functions))
    or native.nearest(name, names_of(kinds))
  return check.fail(
    "there is no '%s'; %s",
    name,
    nearest and "did you mean '" .. nearest .. "'?" or "`craze doc` lists the names"
  ) --[[@as string]]
end

---All the topics as data, for an editor's completion: the functions, and the classes by name.
---@return { functions: craze.Topic[], classes: table<string, craze.Topic> }
function reference.glossary()
  local functions = all_topics()
  table.insert(functions, { name = "seed" })
  table.insert(functions, { name = "edition" })
  return { functions = functions, classes = classes }
end

return reference
