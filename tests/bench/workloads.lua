-- Each workload must be `faster` than its peer by a factor, or `costs` at most a multiple of it.
return function(build, scratch)
  local function render(script, flags)
    return string.format(
      "%s/craze render tests/bench/%s.lua -o %s/ours.png %s",
      build,
      script,
      scratch,
      flags or ""
    )
  end
  local function plain_cairo(poster)
    return string.format("%s/tests/bench/plain_cairo %s %s/peer.png", build, poster, scratch)
  end

  return {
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
  }
end
