-- Times commands as whole processes.
local bench = {}

bench.scratch = io.popen("mktemp -d"):read "l"

-- bash's clock has microseconds, and GNU time knows the peak memory of a whole process tree.
local SCRIPT = "set -e; start=$EPOCHREALTIME; /usr/bin/time -f %%M -o %s/peak %s >/dev/null 2>&1; "
  .. "echo $start $EPOCHREALTIME $(<%s/peak)"

---Its seconds and its peak megabytes, or nil if it fails.
local function measure(command)
  local script = assert(io.open(bench.scratch .. "/run.sh", "w"))
  script:write(SCRIPT:format(bench.scratch, command, bench.scratch)):close()
  local pipe = assert(io.popen("LC_ALL=C bash " .. bench.scratch .. "/run.sh"))
  local start, finish, kilobytes = pipe:read("n", "n", "n")
  if pipe:close() then return finish - start, kilobytes / 1024 end
end

---For each command by name, its best `seconds` and its `peak` in interleaved runs. One that fails
---is left out.
function bench.compare(commands, rounds)
  local found = {}
  for _ = 1, rounds do
    for name, command in pairs(commands) do
      local seconds, peak = measure(command)
      local best = found[name] or { seconds = seconds, peak = peak }
      found[name] = seconds
        and { seconds = math.min(best.seconds, seconds), peak = math.max(best.peak, peak) }
    end
  end
  return found
end

return bench
