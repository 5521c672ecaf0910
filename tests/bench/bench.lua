-- Measuring commands, and judging the figures against their targets.
local bench = {}

bench.ROUNDS = tonumber(os.getenv "ROUNDS") or 5
bench.scratch = io.popen("mktemp -d"):read "l"

local scratch, missed = bench.scratch, 0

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

-- The best seconds of each in interleaved runs, and the peak megabytes of each.
function bench.compare(command, peer, rounds)
  local found = { ours = math.huge, theirs = math.huge, peak = 0, their_peak = 0 }
  for _ = 1, rounds do
    local seconds, megabytes = measure(command)
    found.ours, found.peak = math.min(found.ours, seconds), math.max(found.peak, megabytes)
    seconds, megabytes = measure(peer)
    found.theirs, found.their_peak =
      math.min(found.theirs, seconds), math.max(found.their_peak, megabytes)
  end
  return found
end

print(
  ("%-42s %10s %7s %10s %8s  %s"):format("workload", "craze", "peak", "peer", "ratio", "target")
)

-- The work must be `faster` than its peer by a factor, or `costs` at most a multiple of it. With
-- `memory_too`, so must its peak. Being under `or_under` seconds excuses it from `faster`. A `unit` replaces seconds.
function bench.judge(work, found)
  local ours, theirs, unit = found.ours, found.theirs * (work.scale or 1), work.unit or "s"
  local ratio, targets = work.costs and ours / theirs or theirs / ours, {}
  local met = (ratio >= (work.faster or 0) or ours < (work.or_under or 0))
    and ratio <= (work.costs or math.huge)
    and found.peak < (work.memory or math.huge)
    and (not work.memory_too or found.peak <= work.costs * found.their_peak)
  targets[#targets + 1] = work.faster and work.faster .. "x faster than " .. work.against
  targets[#targets + 1] = work.or_under and "or under " .. work.or_under .. " s"
  targets[#targets + 1] = work.costs and ("at most %.3gx %s"):format(work.costs, work.against)
  targets[#targets + 1] = work.memory and "under " .. work.memory .. " MB"
  local target = table.concat(targets, ", ")
  print(
    ("%-42s %7.3f %-2s %4.0f MB %7.3f %-2s %7.2fx  %s%s"):format(
      work.name,
      ours,
      unit,
      found.peak,
      theirs,
      unit,
      ratio,
      target,
      met and "" or "  MISSED"
    )
  )
  io.stdout:flush()
  missed = missed + (met and 0 or 1)
end

function bench.finish()
  os.execute("rm -rf " .. scratch)
  os.exit(missed == 0)
end

return bench
