-- Lindenmayer systems.
local canvas = require "craze.canvas"
local check = require "craze.check"
local geometry = require "craze.geometry"
local native = require "craze.native"
local plane = require "craze.fractal.plane"
local random = require "craze.random"

local lsystem = {}

---@class craze.LSystemOptions: craze.Seeded
---@field frame? craze.Shape It is fitted to these bounds. By default the canvas inside its margin.
---@field preset? "koch"|"snowflake"|"dragon"|"hilbert"|"gosper"|"sierpinski"|"penrose"|"plant"|"bush"|"weed" A well-known one, whose settings the other options change.
---@field axiom? string The symbols that it starts from.
---@field rules? table<string, string|table> What replaces each symbol: a word, or a list of words or of `{ word, weight }` to draw from.
---@field angle? number Of one turn. Default 90.
---@field iterations? integer Default 4.
---@field heading? number At the start. Default 0, to the right.
---@field draw? string The symbols that draw a step. Default "FG".
---@field move? string The symbols that step without drawing. Default "f".
---@field width? number The `thickness` at depth 0.
---@field thinning? number Each depth's thickness as a share of the last one's. Default 0.72.
---@field dialect? "fractint" Reads the symbols as Fractint's .l files mean them.

---A symbol's alternatives, as a list of { word, weight }.
---@param given any
---@param name string
---@return table[]
local function check_rule(given, name)
  if type(given) ~= "table" or getmetatable(given) then
    return { { check.string(given, name), 1 } }
  end
  local choices, total = {}, 0
  for i, choice in ipairs(given) do
    local word, weight = choice, 1
    if type(choice) == "table" then
      word, weight = choice[1], choice[2] or 1
    end
    if type(word) == "number" then
      word, weight = weight, word
    end
    choices[i] = { word, weight }
  end
  for _, word in ipairs(check.names(given)) do
    choices[#choices + 1] = { word, given[word] }
  end
  for _, choice in ipairs(choices) do
    check.string(choice[1], name)
    total = total + check.length(choice[2], name .. "'s weight")
  end
  if total == 0 then check.fail("'%s' needs a word with a weight above 0", name) end
  return choices
end

local OPTIONS = check.merge(random.OPTIONS, {
  frame = check.later,
  axiom = check.string,
  rules = function(given, name)
    if type(given) ~= "table" or getmetatable(given) or given[1] then
      check.expected(name, 'a table such as { F = "F+F" }', given)
    end
    local rules = {}
    for _, symbol in ipairs(check.names(given)) do
      if utf8.len(symbol) ~= 1 then
        check.fail("a rule replaces one symbol, not %s", check.describe(symbol))
      end
      rules[symbol] = check_rule(given[symbol], name .. "." .. symbol)
    end
    return rules
  end,
  angle = check.number,
  iterations = check.whole(0, 100000),
  heading = check.number,
  draw = check.string,
  move = check.string,
  width = check.positive,
  thinning = check.between(0, 10),
  dialect = check.choice { "fractint" },
})

local PRESETS = {
  koch = { axiom = "F", rules = { F = "F+F--F+F" }, angle = 60, iterations = 5 },
  snowflake = { axiom = "F--F--F", rules = { F = "F+F--F+F" }, angle = 60, iterations = 4 },
  dragon = { axiom = "F", rules = { F = "F+G", G = "F-G" }, iterations = 12 },
  hilbert = { axiom = "A", rules = { A = "+BF-AFA-FB+", B = "-AF+BFB+FA-" }, iterations = 5 },
  gosper = {
    axiom = "F",
    rules = { F = "F-G--G+F++FF+G-", G = "+F-GG--G-F++F+G" },
    angle = 60,
    iterations = 4,
  },
  sierpinski = { axiom = "F", rules = { F = "G-F-G", G = "F+G+F" }, angle = -60, iterations = 6 },
  penrose = {
    axiom = "[X]++[X]++[X]++[X]++[X]",
    angle = 36,
    iterations = 5,
    rules = {
      W = "YF++ZF----XF[-YF----WF]++",
      X = "+YF--ZF[---WF--XF]+",
      Y = "-WF++XF[+++YF++ZF]-",
      Z = "--YF++++WF[+ZF++++XF]--XF",
      F = "",
    },
  },
  plant = {
    axiom = "X",
    rules = { X = "F+[[X]-X]-F[-FX]+X", F = "FF" },
    angle = 24,
    iterations = 6,
    heading = -80,
  },
  bush = {
    axiom = "F",
    rules = { F = "FF-[-F+F+F]+[+F-F-F]" },
    angle = 22.5,
    iterations = 4,
    heading = -90,
  },
  weed = {
    axiom = "F",
    rules = { F = { "F[+F]F[-F]F", "F[+F]F", "F[-F]F" } },
    angle = 26,
    iterations = 5,
    heading = -90,
  },
}

local MARKS = { ["!"] = "swap", ["["] = "push", ["]"] = "pop", ["{"] = "begin", ["}"] = "end" }
local FRACTINT = { F = { "draw", 0 }, G = { "move", 0 }, D = { "draw", 1 }, M = { "move", 1 } }

---What a symbol, with any number after it, makes the turtle do.
---@param spec table
---@param token string
---@return table
local function command_of(spec, token)
  local mark, angle, is_fractint =
    string.sub(token, 1, 1), spec.angle or 90, spec.dialect == "fractint"
  local amount = tonumber(string.match(token, "[%d.]+$") or "")
  if amount == math.huge then
    check.fail("the number in %s is too large; make it smaller", check.describe(token))
  end
  if mark == "@" and amount then
    amount = string.find(token, "Q") and math.sqrt(amount) or amount
    return { action = "scale", amount = string.find(token, "I") and 1 / amount or amount }
  end
  if mark == "+" or mark == "-" then
    return { action = "turn", amount = mark == "+" and -angle or angle }
  end
  if mark == "|" then
    return {
      action = "turn",
      amount = is_fractint and angle ~= 0 and -angle * math.floor(180 / angle + 1e-9) or 180,
    }
  end
  if #token > 1 and amount then
    if mark == "/" or mark == "\\" then
      return { action = "turn", amount = mark == "/" and amount or -amount, compass = 1 }
    end
    return {
      action = mark == "C" and "color" or "recolor",
      amount = mark == ">" and -amount or amount,
    }
  end
  if is_fractint and FRACTINT[mark] then
    return { action = FRACTINT[mark][1], compass = FRACTINT[mark][2] }
  end
  if not is_fractint and string.find(spec.draw or "FG", token, 1, true) then
    return { action = "draw" }
  end
  if not is_fractint and string.find(spec.move or "f", token, 1, true) then
    return { action = "move" }
  end
  return { action = MARKS[mark] or "nothing" }
end

---Numbers the symbols, and puts the words and the rules in the engine's form.
---@param spec table
local function encode(spec)
  local numbers, tokens, is_fractint = {}, {}, spec.dialect == "fractint"
  local function pack(word)
    local packed, at = {}, 1
    word = is_fractint and string.upper(word) or word
    while at <= #word do
      local token = string.match(word, "^@[IQ]*[%d.]+", at)
        or is_fractint and string.match(word, "^[C<>/\\][%d.]+", at)
        or string.match(word, "^.[\128-\191]*", at)
      if not numbers[token] then
        numbers[token], tokens[#tokens + 1] = #tokens, token
      end
      if #tokens > 60000 then check.fail "an L-system takes at most 60,000 different symbols" end
      packed[#packed + 1], at = string.pack("=I2", numbers[token]), at + #token
    end
    return table.concat(packed)
  end
  local rules = {}
  for symbol, choices in next, spec.rules or {} do
    rules[is_fractint and string.upper(symbol) or symbol] = choices
  end
  spec.axiom, spec.commands, spec.words, spec.weights = pack(spec.axiom), {}, {}, {}
  for i, token in ipairs(tokens) do -- The list grows as rules bring in new symbols.
    spec.commands[i] = command_of(spec, token)
    spec.commands[i].rules = #(rules[token] or {})
    for _, choice in ipairs(rules[token] or {}) do
      spec.words[#spec.words + 1], spec.weights[#spec.weights + 1] = pack(choice[1]), choice[2]
    end
  end
end

---A set of lines, one for each run without a fork. Columns: `depth` (of branching), `birth`,
---`thickness`, `filled` (1 for a polygon) and `color` (from a Fractint file).
---@param options? craze.LSystemOptions
---@return craze.Set
function lsystem.lsystem(options)
  local spec = plane.with_preset(options, OPTIONS, PRESETS, "axiom", "plant")
  local frame = canvas.area(spec.frame, "frame")
  local width = spec.width or geometry.size(geometry.check(frame, "frame")) / 200
  spec.iterations, spec.seed = spec.iterations or 4, random.seed_for(spec, "fractal")
  encode(spec)
  local shapes, depth, colors, filled = native.lsystem(spec)
  local lines = geometry.set(shapes, {
    depth = depth,
    color = colors,
    filled = filled,
    birth = native.column_range(1, native.count(shapes)),
  })
  if #lines == 0 then
    native.warn "the L-system draws nothing; its word needs a symbol that draws, such as F"
  end
  return lines:fit(frame):with("thickness", width * (spec.thinning or 0.72) ^ lines.depth)
end

return lsystem
