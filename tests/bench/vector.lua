-- The eight frozen series as PDF and SVG, against their own PNGs and the last release's PDFs.
return function(bench)
  local function file(name) return bench.scratch .. "/" .. name end
  local function megabytes(name)
    local opened <close> = assert(io.open(file(name)))
    return opened:seek "end" / 1e6
  end
  local totals = {}
  local function add(kind, ours, theirs)
    local total = totals[kind] or { ours = 0, theirs = 0, peak = 0 }
    totals[kind] = { ours = total.ours + ours, theirs = total.theirs + theirs, peak = 0 }
  end

  for name in io.popen("basename -s .lua tests/frozen/series/*.lua"):lines() do
    local function render(output, flags, program)
      local line = "%s render tests/frozen/series/%s.lua --seed 101 %s -o %s"
      return line:format(program or bench.build .. "/craze", name, flags or "", file(output))
    end
    bench.judge(
      { name = name .. ", PDF", against = "its PNG", costs = 1.25, memory = 300 },
      bench.compare(render "a.pdf", render "a.png", math.max(1, bench.ROUNDS // 2))
    )
    assert(os.execute(render "a.svg" .. " && " .. render("jpeg.pdf", "--quality 95")))
    local png = megabytes "a.png"
    bench.judge(
      { name = name .. ", size of PDF", against = "its PNG", costs = 1.7, unit = "MB" },
      { ours = megabytes "a.pdf", theirs = png, peak = 0 }
    )
    for _, output in ipairs { "a.pdf", "a.svg", "jpeg.pdf" } do
      add(output, megabytes(output), png)
    end
    assert(os.execute(render("release.pdf", "", bench.release)))
    local view = "mutool draw -q -F ppm -o /dev/null "
    local found = bench.compare(view .. file "a.pdf", view .. file "release.pdf", 1)
    add("viewing", found.ours, found.theirs)
  end
  for _, size in ipairs {
    { "a.pdf", "PDF", 1.2 },
    { "a.svg", "SVG", 1.7 },
    { "jpeg.pdf", "PDF at quality 95", 0.4 },
  } do
    bench.judge(
      { name = "all eight, " .. size[2], against = "the PNGs", costs = size[3], unit = "MB" },
      totals[size[1]]
    )
  end
  bench.judge(
    { name = "all eight, in MuPDF", against = "the release's", faster = 2 },
    totals.viewing
  )
end
