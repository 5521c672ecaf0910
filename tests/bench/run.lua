-- Times each workload beside its peer, and fails if one is clearly slower than in the last release.
-- Usage: lua5.4 tests/bench/run.lua BUILD_FOLDER LAST_RELEASE [PATTERN]
local build, release, only = arg[1], arg[2], arg[3] or ""
local bench = dofile "tests/bench/bench.lua"
local ROUNDS = tonumber(os.getenv "ROUNDS") or 3

-- Timings on a shared machine drift by a third, so less than this is no regression.
local function is_slower(found)
  return found.release and found.ours.seconds > 1.5 * found.release.seconds + 0.1
end

local function expand(command, program)
  local words = { CRAZE = program, BUILD = build .. "/tests/bench", OUT = bench.scratch }
  return command and (command:gsub("%$(%u+)", words))
end

local peers, regressions = {}, 0 -- Several workloads share a peer, which is timed once.
print(("%-36s %8s %8s %8s  %s"):format("workload", "craze", "peak", "release", "peer"))
for _, work in ipairs(dofile "tests/bench/workloads.lua") do
  if work.name:find(only, 1, true) then
    assert(os.execute(expand(work.setup or "true", build .. "/craze")))
    -- The release cannot run a workload that uses newer calls, and is then left out.
    local commands = {
      ours = expand(work.command, build .. "/craze"),
      release = not work.is_new and expand(work.command, release) or nil,
      peer = not peers[work.peer] and expand(work.peer, build .. "/craze") or nil,
    }
    local found = bench.compare(commands, ROUNDS)
    if is_slower(found) then found = bench.compare(commands, ROUNDS + 2) end
    peers[work.peer] = peers[work.peer] or found.peer
    local ours, peer = assert(found.ours, commands.ours), assert(peers[work.peer], commands.peer)
    print(
      ("%-36s %6.2f s %5.0f MB %8s  %.3gx the time of %s%s"):format(
        work.name,
        ours.seconds,
        ours.peak,
        found.release and ("%6.2f s"):format(found.release.seconds) or "",
        ours.seconds / (peer.seconds * (work.scale or 1)),
        work.against,
        is_slower(found) and "  SLOWER" or ""
      )
    )
    io.stdout:flush()
    regressions = regressions + (is_slower(found) and 1 or 0)
  end
end
os.execute("rm -rf " .. bench.scratch)
os.exit(regressions == 0)
