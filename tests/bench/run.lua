-- Times each workload beside its peer, as whole processes, best of several interleaved runs.
-- Usage: lua5.4 tests/bench/run.lua BUILD_FOLDER [PATTERN]
local build, only = arg[1], arg[2] or ""
local ROUNDS = tonumber(os.getenv "ROUNDS") or 5
local scratch = io.popen("mktemp -d"):read "l"

local workloads = dofile "tests/bench/workloads.lua"(build, scratch)

-- bash's clock has microseconds, and GNU time knows the peak memory of a whole process tree.
local function measure(command)
  local script = assert(io.open(scratch .. "/run.sh", "w"))
  script:write(
    string.format(
      "set -e; start=$EPOCHREALTIME; /usr/bin/time -f %%M -o %s/peak %s >/dev/null; echo $start $EPOCHREALTIME $(<%s/peak)",
      scratch,
      command,
      scratch
    )
  )
  script:close()
  local pipe = assert(io.popen("LC_ALL=C bash " .. scratch .. "/run.sh"))
  local start, finish, kilobytes = pipe:read("n", "n", "n")
  assert(pipe:close(), "failed: " .. command)
  return finish - start, kilobytes / 1024
end

local missed = 0
print(
  string.format("%-34s %8s %7s %8s %8s  %s", "workload", "craze", "peak", "peer", "ratio", "target")
)
for _, work in ipairs(workloads) do
  if work.name:find(only, 1, true) then
    assert(os.execute(work.setup or "true"))
    local ours, theirs, peak = math.huge, math.huge, 0
    for _ = 1, ROUNDS do
      local seconds, megabytes = measure(work.ours)
      ours, peak = math.min(ours, seconds), math.max(peak, megabytes)
      theirs = math.min(theirs, measure(work.peer) * (work.scale or 1))
    end
    local ratio = work.faster and theirs / ours or ours / theirs
    local met = (work.faster and ratio >= work.faster or work.costs and ratio <= work.costs)
      and peak < (work.memory or math.huge)
    local target = work.faster and work.faster .. "x faster than "
      or "at most " .. work.costs .. "x "
    target = target .. work.against .. (work.memory and ", under " .. work.memory .. " MB" or "")
    print(
      string.format(
        "%-34s %6.3f s %4.0f MB %6.3f s %7.2fx  %s%s",
        work.name,
        ours,
        peak,
        theirs,
        ratio,
        target,
        met and "" or "  MISSED"
      )
    )
    missed = missed + (met and 0 or 1)
  end
end
os.execute("rm -rf " .. scratch)
os.exit(missed == 0)
