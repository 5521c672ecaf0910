-- Makes calls inside craze, many to a process, and renders what they draw.
local shell = require "cli.shell"

local runner = { count = 0, properties = "{}" }

local BATCH = 400
-- Of processor time. It is far beyond what a batch needs, so that only a call that runs away meets it.
local SECONDS = shell.sanitized and 300 or 60
local RENDERS = { "--pixels 24 -o a/a.png -o a/a.svg -o a/a.pdf", "--plot --hatch 5 -o a/plot.svg" }
local UNPLOTTED = { field = true, paint = true, column = true }

local RAW = {
  "attempt to",
  "bad argument",
  "integer representation",
  "%[craze[%w.]*%]:%d",
  "stack overflow",
  "invalid %a+ [%('t]",
  "'for' ",
  "table index is",
  "too many results",
  "Exception",
  ": expected a? ?%a+$",
  "the result is NaN",
  "the script was stopped",
  "ended by a signal",
  "Sanitizer",
  "runtime error",
  "CRITICAL",
  "WARNING",
}

local function is_raw(message)
  for _, pattern in ipairs(RAW) do
    if message:find(pattern) then return true end
  end
  return false
end

-- Lua itself refuses an operator that a value does not have, in the script's own line.
local function is_clear(message)
  if message:find "^call:1: attempt to" then return true end
  -- A script that the trial places has its faults in its own lines.
  return (message:find "^trial%.lua:%d+: " or message:find "^a%.lua:1: ") and not is_raw(message)
end

shell.run(("cp %s/tests/cli/misuse/*.lua ."):format(shell.quote(shell.root)))
shell.run "pgmramp -lr 4 3 | pnmtopng >a.png"
shell.script("a.lua", 'craze.canvas { size = { 9, craze.param("high", 9) }, background = "red" }')
shell.write("a.csv", "a;b\n1,5;x\n")
shell.write("a.ugr", "b {\ngradient:\nindex=0 color=255\n}\n")
shell.write("a.l", "Bend {\nAngle 6\nAxiom F\nF=F+F\n}\n")
shell.write(
  "a.svg",
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1H8V8Z" stroke="red"/></svg>'
)

local function launch(codes, flags)
  local text = { "return { properties = " .. runner.properties }
  for _, code in ipairs(codes) do
    text[#text + 1] = ("%q"):format(code)
  end
  if codes[1]:find "^craze%.canvas%(" then text[#text + 1] = "makes_canvas = true" end
  if codes[1]:find "^craze%.canvas%(" or codes[1]:find "^canvas%." then
    text[#text + 1] = "stops_at_result = true"
  end
  if codes[1]:find "^canvas%." then flags = flags .. " --frames 1" end -- A book has several.
  shell.write("batch.lua", table.concat(text, ",\n") .. "}")
  local command = "ulimit -c 0; ulimit -S -t %d; timeout -k 5 900 %s render trial.lua %s %s"
  return shell.try(command:format(SECONDS, shell.binary, "--timeout 600 --memory 128", flags))
end

local function part(list, first, last) return table.move(list, first, last or #list, 1, {}) end

-- Gives the calls that had a result, those of them that a pen can draw, and the number of the last that was begun.
local function read_output(out, codes, outcome)
  local valid, drawn, last = {}, {}, 0
  for word, rest in out:gmatch "(%a+) ?([^\n]*)\n" do
    if word == "call" then last = tonumber(rest) end
    if word == "result" then valid[#valid + 1] = codes[last] end
    if word == "result" and not UNPLOTTED[rest] then drawn[#drawn + 1] = codes[last] end
    if word == "error" then
      outcome.errors[codes[last]] = rest
      if not is_clear(rest) then outcome.faults[codes[last]] = rest end
    end
  end
  return valid, drawn, last
end

local function judge(run)
  local said =
    run.err:gsub("craze: [^\n]*warning: [^\n]*\n", ""):gsub("craze: a/plot[^\n]*lifts?\n", "")
  local is_fine = run.status == 0 and said == ""
    or run.status == 1 and said:find "^craze: " and not is_raw(said)
  return not is_fine and ("status %d: %s"):format(run.status, said:sub(1, 900)) or nil
end

-- A run that fails is taken apart until the call to blame stands alone.
local function try(codes, outcome, stage)
  if #codes == 0 then return end
  local run = launch(codes, RENDERS[stage])
  local valid, drawn, last = read_output(run.out, codes, outcome)
  local fault, is_done = judge(run), run.out:find "done\n$"
  if run.status == 0 and not fault then
    if RENDERS[stage + 1] then try(drawn, outcome, stage + 1) end
  elseif last <= 1 and (#codes == 1 or not is_done) or is_done and #valid == 1 then
    local code = valid[1] or codes[1]
    outcome.errors[code], outcome.faults[code] = run.err, outcome.faults[code] or fault
    last = math.max(last, 1)
  else
    local known = outcome.faults[codes[last]]
    local suspects = #valid > 0 and is_done and valid or part(codes, 1, last)
    local size = is_done and math.ceil(#suspects / 8) or last - 1
    for first = 1, #suspects, size do
      try(part(suspects, first, math.min(#suspects, first + size - 1)), outcome, stage)
    end
    for _, code in ipairs(suspects) do
      known = known or outcome.faults[code]
    end
    local is_sum = run.err:find "CPU time"
    if fault and not known and not is_sum then
      outcome.faults[codes[last]] = "with the calls before it, " .. fault
    end
  end
  return try(part(codes, last + 1), outcome, stage)
end

-- Gives the `errors` and, among them, the `faults`, by the source of each call.
function runner.run(codes)
  local outcome = { errors = {}, faults = {} }
  for first = 1, #codes, BATCH do
    try(part(codes, first, math.min(#codes, first + BATCH - 1)), outcome, 1)
  end
  runner.count = runner.count + #codes
  return outcome
end

return runner
