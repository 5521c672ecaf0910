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

-- The longest files start first, so that no core waits for them at the end.
local LONGEST = { ["tests/cli/starved_test.lua"] = true, ["tests/cli/install_test.lua"] = true }

local files, queue = {}, {}
for _, kind in ipairs(KINDS) do
  for _, file in ipairs((lines_of("ls " .. kind[1] .. " 2>/dev/null"))) do
    -- The install test makes a build of its own, which the sanitizers would not see.
    local is_left_out = os.getenv "CRAZE_SANITIZED" and file:find "install"
      or file:find "_full_test" and full == "false"
    if file:find(only, 1, true) and not is_left_out then
      files[#files + 1] = file
      local folder = scratch .. "/" .. #files
      table.insert(
        queue,
        LONGEST[file] and 1 or #queue + 1,
        string.format(
          'mkdir %s; CRAZE=%s SCRATCH=%s %s >%s.log 2>&1 </dev/null || echo "not ok - ended with status $?" >>%s.log\n',
          folder,
          craze,
          folder,
          kind[2](file),
          folder,
          folder
        )
      )
    end
  end
end
assert(io.open(scratch .. "/queue", "w")):write(table.concat(queue)):close()

-- One more file than cores, since the browser and the servers spend time waiting.
os.execute(
  "LSAN_OPTIONS=suppressions=$PWD/tests/leaks.supp:print_suppressions=0 "
    .. "ASAN_OPTIONS=allocator_may_return_null=1:exitcode=99 UBSAN_OPTIONS=exitcode=99 "
    .. "xargs -d '\\n' -n 1 -P $(($(nproc) + 1)) sh -c <"
    .. scratch
    .. "/queue"
)

local passed, failed = 0, 0
for number, file in ipairs(files) do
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
  print(string.format("%-4s %s (%d)", bad == 0 and "ok" or "FAIL", file, good + bad))
  if bad > 0 then print(table.concat(rest, "\n")) end
  passed, failed = passed + good, failed + bad
end
os.execute("rm -rf " .. scratch)

print(string.format("%d passed, %d failed", passed, failed))
os.exit(failed == 0 and passed > 0)
