-- Times each workload beside its peer, as whole processes, best of several interleaved runs.
-- Usage: lua5.4 tests/bench/run.lua BUILD_FOLDER LAST_RELEASE [PATTERN]
local build, release, only = arg[1], arg[2], arg[3] or ""
local bench = dofile "tests/bench/bench.lua"
bench.build, bench.release = build, release

for _, group in ipairs { "gallery", "frozen", "vector", "posters" } do
  if group:find(only, 1, true) then dofile("tests/bench/" .. group .. ".lua")(bench) end
end
for _, list in ipairs { "workloads", "light", "editions", "everyday", "time" } do
  for _, work in ipairs(dofile("tests/bench/" .. list .. ".lua")(build, bench.scratch, release)) do
    if list == only or work.name:find(only, 1, true) then
      assert(os.execute(work.setup or "true"))
      bench.judge(work, bench.compare(work.ours, work.peer, bench.ROUNDS))
    end
  end
end
bench.finish()
