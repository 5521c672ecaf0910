-- The gallery's series on A2, at the seeds of their pictures, against plain cairo's stroke poster.
return function(bench)
  local craze = bench.build .. "/craze"
  local peer = ("%s/tests/bench/plain_cairo strokes %s/peer.png"):format(bench.build, bench.scratch)
  for name in io.popen("basename -s .lua gallery/*.lua"):lines() do
    local function render(flags)
      local command =
        "%s render gallery/%s.lua --like gallery/pictures/%s.jpg --set paper=A2 %s -o %s/ours.png"
      return command:format(craze, name, name, flags, bench.scratch)
    end
    for _, size in ipairs { { "300 dpi", "--dpi 300", 2 }, { "900 px", "--pixels 900", 1 / 4 } } do
      bench.judge(
        { name = name .. ", " .. size[1], against = "plain cairo's strokes", costs = size[3] },
        bench.compare(render(size[2]), peer, bench.ROUNDS)
      )
    end
  end
end
