-- Runs every test and ends with "N passed, N failed".
-- Usage: lua5.4 tests/run.lua BUILD_FOLDER [PATTERN]
--
-- tests/unit/*.c are cmocka programs, tests/scripts/*_test.lua run inside craze,
-- tests/browser/*_test.js drive Chromium, and tests/cli/*_test.lua run under plain Lua, as do
-- tests/systems/*_test.lua when PATTERN starts with "systems/".
-- Files that end in _full_test run only under `make test-full`. All print "ok - name" or "not ok - name".
local build, only = arg[1], arg[2] or ""

local function lines_of(command)
  local pipe, lines = assert(io.popen(command)), {}
  for line in pipe:lines() do
    lines[#lines + 1] = line
  end
  return lines, pipe:close()
end

local scratch = lines_of("mktemp -d")[1]
local craze = lines_of("realpath " .. build .. "/craze")[1]
local full = os.getenv "CRAZE_FULL" and "true" or "false"

local KINDS = {
  { "tests/browser/*_test.js", function(file) return "node " .. file end },
  {
    only:find "^systems/" and "tests/systems/*_test.lua" or "tests/cli/*_test.lua",
    function(file) return "LUA_PATH='tests/?.lua;;' lua5.4 " .. file end,
  },
  {
    "tests/scripts/*_test.lua",
    function(file) return craze .. " info --timeout 1800 --set full=" .. full .. " " .. file end,
  },
  {
    "tests/unit/*.c",
    function(file) return "CMOCKA_MESSAGE_OUTPUT=tap " .. build .. "/" .. file:gsub("%.c$", "") end,
  },
}

-- These run only when a pattern, CRAZE_SLOW or CRAZE_FULL asks for them. They start first, so that
-- no core waits for them at the end.
local SLOW = {}
for name in
  ([[browser/editor browser/editor_files browser/films browser/reuse browser/simulation
    browser/studio browser/studio_curating browser/studio_faults browser/studio_print
    browser/studio_seeds cli/agreement cli/editions cli/examples cli/films cli/flame cli/flatten
    cli/frozen_posters cli/gallery cli/press cli/press_scenes cli/starved cli/svg_placing]]):gmatch "%S+"
do
  SLOW["tests/" .. name] = true
end

local function is_slow(file) return file:find "_full_test" or SLOW[file:match "^(.*)_test%."] end

local function is_wanted(file)
  if not file:find(only, 1, true) then return false end
  if file:find "_full_test" then return full == "true" end
  return not is_slow(file) or full == "true" or only ~= "" or os.getenv "CRAZE_SLOW"
end

-- Each job ends by printing its number and its seconds.
local JOB = "mkdir @; start=$(date +%%s); CRAZE=%s SCRATCH=@ %s >@.log 2>&1 </dev/null "
  .. '|| echo "not ok - ended with status $?" >>@.log; echo %d $(($(date +%%s) - start))\n'

local files, queue = {}, {}
for _, kind in ipairs(KINDS) do
  for _, file in ipairs((lines_of("ls " .. kind[1] .. " 2>/dev/null"))) do
    if is_wanted(file) then
      files[#files + 1] = file
      local job = JOB:gsub("@", scratch .. "/" .. #files):format(craze, kind[2](file), #files)
      table.insert(queue, is_slow(file) and 1 or #queue + 1, job)
    end
  end
end
assert(io.open(scratch .. "/queue", "w")):write(table.concat(queue)):close()

local function report(number, seconds)
  local good, bad, rest = 0, 0, {}
  for line in io.lines(scratch .. "/" .. number .. ".log") do
    if line:find "^ok " then
      good = good + 1
    else
      rest[#rest + 1] = "    " .. line
    end
    if line:find "^not ok " then bad = bad + 1 end
  end
  if good + bad == 0 then
    bad, rest[#rest + 1] = 1, "    it ran no test"
  end
  print(
    ("%-4s %4d s  %s (%d)"):format(bad == 0 and "ok" or "FAIL", seconds, files[number], good + bad)
  )
  if bad > 0 then print(table.concat(rest, "\n")) end
  io.stdout:flush()
  return good, bad
end

-- Two more files than cores, since the browser and the servers spend time waiting.
local jobs = assert(
  io.popen(
    "LSAN_OPTIONS=suppressions=$PWD/tests/leaks.supp:print_suppressions=0 "
      .. "ASAN_OPTIONS=allocator_may_return_null=1:exitcode=99 UBSAN_OPTIONS=exitcode=99 "
      .. "xargs -r -d '\\n' -n 1 -P $(($(nproc) + 2)) sh -c <"
      .. scratch
      .. "/queue"
  )
)
local passed, failed, unreported = 0, 0, #files
for number, seconds in jobs:lines("n", "n") do
  local good, bad = report(number, seconds)
  passed, failed, unreported = passed + good, failed + bad, unreported - 1
end
jobs:close()
os.execute("rm -rf " .. scratch)

print(string.format("%d passed, %d failed", passed, failed + unreported))
os.exit(failed + unreported == 0 and passed > 0)
