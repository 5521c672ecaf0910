-- The fourteen frozen posters at 300 dpi, against the last release.
return function(bench)
  local function both(words)
    local function line(program, name)
      return program .. " " .. words:gsub("@", bench.scratch .. "/" .. name)
    end
    return line(bench.build .. "/craze", "ours"), line(bench.release, "peer")
  end
  local function megabytes(name)
    local file <close> = assert(io.open(bench.scratch .. "/" .. name))
    return file:seek "end" / 1e6
  end
  local function add(total, found)
    total.ours, total.theirs = total.ours + found.ours, total.theirs + found.theirs
    total.peak = math.max(total.peak, found.peak)
  end

  -- The release takes minutes over them, and the sum of fourteen is steadier than any one.
  local rounds = math.max(1, bench.ROUNDS // 2)
  for _, kind in ipairs {
    { name = "script", faster = 1 },
    { name = "png", faster = 1, each = {} },
    { name = "pdf", faster = 1, size = 1 },
    { name = "svg", faster = 1, size = 1 },
  } do
    local time, size = { ours = 0, theirs = 0, peak = 0 }, { ours = 0, theirs = 0, peak = 0 }
    for line in io.lines "tests/frozen/posters.txt" do
      local name = line:match "%S+"
      local script = "tests/frozen/posters/" .. name .. ".lua"
      local ours, peer = both(
        kind.name == "script" and "info " .. script or "render " .. script .. " -o @." .. kind.name
      )
      local found = bench.compare(ours, peer, kind.name == "svg" and 1 or rounds)
      local work = {
        name = name .. ", " .. kind.name,
        against = "the release",
        memory = name == "ember" and 400 or 200,
      }
      work.faster = kind.each and (kind.each[name] or 1)
      bench.judge(work, found)
      add(time, found)
      if kind.size and name ~= "ember" then
        add(size, {
          ours = megabytes("ours." .. kind.name),
          theirs = megabytes("peer." .. kind.name),
          peak = 0,
        })
      end
    end
    bench.judge(
      { name = "all fourteen, " .. kind.name, against = "the release", faster = kind.faster },
      time
    )
    if kind.size then
      bench.judge({
        name = "all but ember, size of " .. kind.name,
        against = "the release",
        costs = kind.size,
        unit = "MB",
      }, size)
    end
  end
end
