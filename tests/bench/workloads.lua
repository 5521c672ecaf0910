-- The workloads, with their targets as bench.lua judges them.
return function(build, scratch, release)
  local function render(script, flags)
    return string.format(
      "%s/craze render tests/bench/%s.lua -o %s/ours.png %s",
      build,
      script,
      scratch,
      flags or ""
    )
  end
  local function run(script, settings)
    return string.format(
      "%s/craze info tests/bench/%s.lua%s",
      build,
      script,
      (settings or ""):gsub("%S+", " --set %0")
    )
  end
  local function tenfold(name, script, items, settings, memory)
    local function with(count) return run(script, "items=" .. count .. " " .. (settings or "")) end
    return {
      name = name,
      ours = with(items),
      peer = with(items // 10),
      against = "a tenth as many",
      costs = 13,
      memory = memory,
    }
  end
  local function bare_geos(name, operation)
    return {
      name = name,
      ours = run("set_operation", "operation=" .. operation),
      peer = build .. "/tests/bench/bare_geos " .. operation,
      against = "bare GEOS",
      costs = 1.5,
    }
  end
  local function plain_cairo(poster)
    return string.format("%s/tests/bench/plain_cairo %s %s/peer.png", build, poster, scratch)
  end

  local function with_shards(model)
    local settings = "items=200000 model=" .. model
    return {
      name = "200,000 cracks and shards, " .. model,
      ours = run("cracks", settings),
      setup = run("cracks", settings .. " list=true") .. " >" .. scratch .. "/lines",
      peer = build .. "/tests/bench/geos_shards " .. scratch .. "/lines",
      against = "GEOS",
      faster = 10,
    }
  end

  local all = {
    {
      name = "maze poster",
      ours = render "maze_poster",
      peer = plain_cairo "maze",
      against = "plain cairo",
      faster = 10,
      memory = 80,
    },
    {
      name = "stroke poster",
      ours = render "stroke_poster",
      peer = plain_cairo "strokes",
      against = "plain cairo",
      faster = 5,
      memory = 80,
    },
    {
      name = "Mandelbrot",
      ours = render("mandelbrot", "--samples 1"),
      peer = "fractalnow -q -j $(nproc) -l double -a none -i 1 -x 2000 -y 2000 -c tests/bench/mandelbrot.config -o "
        .. scratch
        .. "/peer.ppm",
      against = "fractalnow",
      faster = 8,
    },
    {
      name = "backtracker, 4000 x 4000",
      ours = render("carve", "--pixels 100"),
      peer = "lua5.4 tests/bench/plain_backtracker.lua 4000",
      against = "plain Lua",
      faster = 12,
      memory = 100,
    },
    {
      name = "maze poster at 900 dpi",
      ours = render("maze_poster", "--dpi 900"),
      peer = render "maze_poster",
      against = "300 dpi",
      costs = 10,
      memory = 200,
    },
    {
      name = "typed z^2 + c",
      ours = render("mandelbrot", "--samples 1 --set typed=true"),
      peer = render("mandelbrot", "--samples 1"),
      against = "the built-in",
      costs = 2,
    },
    {
      name = "flame",
      ours = render "flame",
      peer = "env verbose=0 in=tests/bench/three.flame out=" .. scratch .. "/peer.png flam3-render",
      against = "flam3-render",
      faster = 2,
    },
    -- The peer works out one pixel in 2,500, on one core, so its time is scaled to all of both.
    {
      name = "deep zoom, 1e-50",
      ours = render("deep", "--samples 1"),
      peer = build
        .. "/tests/bench/plain_mpfr $(sed -n 's/.*\"\\(-*0[.][0-9]*\\)\".*/\\1/p' tests/bench/deep.lua)",
      against = "per-pixel MPFR",
      faster = 100,
      scale = 2500 / io.popen("nproc"):read "n",
    },
    bare_geos("offset of 40,000 items", "offset"),
    bare_geos("intersection of 10,000 items", "intersect"),
    {
      name = "a million coloured items",
      ours = run "colored_items",
      peer = run("colored_items", "singly=true"),
      against = "a call each",
      faster = 10,
    },
    tenfold("a million coloured items", "colored_items", 1000000),
    tenfold("offset of 200,000 items", "set_operation", 200000),
    tenfold("Voronoi of 300,000 items", "voronoi", 300000),
    with_shards "walk",
    with_shards "substrate",
    tenfold("a million cracks, mud", "cracks", 1000000, "model=mud", 300),
    tenfold("a million cracks, substrate", "cracks", 1000000, "model=substrate", 300),
    tenfold("a million cracks, walk", "cracks", 1000000, "model=walk", 300),
  }
  for _, query in ipairs {
    { "max", 300000 },
    { "pick", 300000 },
    { "contains", 200000 },
    { "along", 20000 },
    { "offset", 36200 },
    { "merge", 14140 },
  } do
    all[#all + 1] =
      tenfold("one large value, " .. query[1], "queries", query[2], "kind=" .. query[1])
    all[#all].costs = 15
  end
  all[#all + 1] = {
    name = "one large value, scribbles",
    ours = render("queries", "--pixels 200 --set kind=scribbles --set items=300"),
    peer = render("queries", "--pixels 200 --set kind=scribbles --set items=30"),
    against = "a tenth as many",
    costs = 15,
  }
  all[#all + 1] = {
    name = "one large value, mentioned ten times",
    ours = render("queries", "--dpi 100 --set kind=mentions --set items=10"),
    peer = render("queries", "--dpi 100 --set kind=mentions --set items=1"),
    against = "once",
    costs = 1.3,
  }
  local CMYK = " --profile /usr/share/color/icc/ghostscript/default_cmyk.icc"
  for _, kind in ipairs { { "PNG", "png" }, { "CMYK TIFF", "tif" .. CMYK } } do
    local command = "%s/craze render tests/bench/a0.lua --dpi %d -o %s/a0.%s"
    all[#all + 1] = {
      name = "A0 at 600 dpi, " .. kind[1],
      ours = command:format(build, 600, scratch, kind[2]),
      peer = command:format(build, 300, scratch, kind[2]),
      against = "300 dpi",
      costs = 5,
      memory = 300,
    }
  end
  all[#all + 1] = {
    name = "20,000 faint strokes",
    ours = render "faint",
    peer = render("faint"):gsub("^%S+", release),
    against = "the release",
    costs = 1,
  }
  for format in ("svg pdf"):gmatch "%S+" do
    local command =
      "%s/craze render tests/bench/faint.lua --set kind=dots -o %s/a.%s --set items=%d"
    all[#all + 1] = {
      name = "300,000 coloured dots, " .. format,
      ours = command:format(build, scratch, format, 300000),
      peer = command:format(build, scratch, format, 30000),
      against = "a tenth as many",
      costs = 13,
      memory_too = true,
    }
  end
  local fractal = "%s/craze render tests/bench/a0.lua --set fractal=true -o %s/a0.%s"
  all[#all + 1] = {
    name = "A0 fractal, PDF",
    ours = fractal:format(build, scratch, "pdf --memory 1024"),
    peer = fractal:format(build, scratch, "png"),
    against = "PNG",
    costs = 20,
    memory = 1024,
  }
  for kind in ("maze strokes"):gmatch "%S+" do
    local command =
      "%s/craze render tests/bench/plot.lua --plot -o %s/plot.svg --set kind=%s --set items=%d 2>/dev/null"
    all[#all + 1] = {
      name = "plot of 500,000 segments, " .. kind,
      ours = command:format(build, scratch, kind, 500000),
      peer = command:format(build, scratch, kind, 50000),
      against = "a tenth as many",
      costs = 13,
    }
  end
  for grid in ("hex triangle polar"):gmatch "%S+" do
    all[#all + 1] = {
      name = "maze of 4 million, " .. grid,
      ours = run("mazes", "items=4000000 grid=" .. grid),
      peer = "lua5.4 tests/bench/plain_backtracker.lua 2000",
      against = "plain Lua",
      faster = 4,
    }
  end
  for algorithm in
    ("backtracker kruskal prim hunt_and_kill growing_tree eller sidewinder binary_tree division fractal"):gmatch "%S+"
  do
    all[#all + 1] =
      tenfold("maze of 4 million, " .. algorithm, "mazes", 4000000, "algorithm=" .. algorithm)
    all[#all].costs = 15
  end
  for kind in ("flow route length"):gmatch "%S+" do
    all[#all + 1] = tenfold("planned maze of 300,000, " .. kind, "routes", 300000, "kind=" .. kind)
    all[#all].memory_too = true
  end
  local book = "%s/craze render tests/bench/book.lua -o %s/book.pdf --set items=%d"
  all[#all + 1] = {
    name = "planned book of 300 pages",
    ours = book:format(build, scratch, 300),
    peer = book:format(build, scratch, 30),
    against = "a tenth as many",
    costs = 12,
  }
  return all
end
