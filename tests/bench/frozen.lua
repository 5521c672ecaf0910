-- The eight frozen series at seed 101, and the two plain posters, against the last release.
return function(bench)
  local function compare(words, rounds)
    local function line(program)
      return program .. " " .. words:gsub("@", bench.scratch .. "/out.png")
    end
    return bench.compare(line(bench.build .. "/craze"), line(bench.release), rounds)
  end
  local function judge(name, faster, found)
    bench.judge({
      name = name,
      against = "the release",
      faster = faster,
      memory = math.ceil(found.their_peak),
    }, found)
  end

  local names = {}
  for name in io.popen("basename -s .lua tests/frozen/series/*.lua"):lines() do
    names[#names + 1] = name
  end
  local scripts = {}
  for _, kind in ipairs {
    { name = "script", faster = 2 },
    { name = "300 dpi", flags = "--dpi 300", faster = 3, each = 2 },
    { name = "drawing at 900 px", flags = "--pixels 900", faster = 3 },
    { name = "drawing at 225 px", flags = "--pixels 225 --samples 1", faster = 6 },
  } do
    local total = { ours = 0, theirs = 0, peak = 0, their_peak = 0 }
    for _, name in ipairs(names) do
      local script = "tests/frozen/series/" .. name .. ".lua --seed 101"
      local found = compare(
        kind.flags and ("render %s %s -o @"):format(script, kind.flags) or "info " .. script,
        kind.each and math.max(1, bench.ROUNDS // 2) or bench.ROUNDS
      )
      scripts[name] = scripts[name] or found
      if kind.each then judge(name .. ", " .. kind.name, kind.each, found) end
      for _, side in ipairs { "ours", "theirs" } do
        total[side] = total[side]
          + found[side]
          - (kind.name:find "drawing" and scripts[name][side] or 0)
      end
      total.peak = math.max(total.peak, found.peak)
      total.their_peak = math.max(total.their_peak, found.their_peak)
    end
    judge("all eight, " .. kind.name, kind.faster, total)
  end
  for _, name in ipairs { "maze_poster", "stroke_poster" } do
    judge(name, 1, compare("render tests/bench/" .. name .. ".lua -o @", bench.ROUNDS))
  end
end
