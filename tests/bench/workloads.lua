-- Each workload has a command and a peer's command. In those, $CRAZE is the program, $BUILD the
-- folder of the compiled peers, and $OUT a scratch folder.
local all = {}

local function add(name, command, against, peer, more)
  local work = more or {}
  work.name, work.command, work.against, work.peer = name, command, against, peer
  all[#all + 1] = work
end

local function render(script, flags)
  return ("$CRAZE render tests/bench/%s.lua -o $OUT/a.png %s"):format(script, flags or "")
end

local function run(script, settings)
  return ("$CRAZE info tests/bench/%s.lua %s"):format(
    script,
    (settings or ""):gsub("%S+", "--set %0")
  )
end

---`command` has a # where its size goes.
local function tenfold(name, command, size)
  add(name, command:gsub("#", size), "a tenth as many", (command:gsub("#", size // 10)))
end

local STROKES = "$BUILD/plain_cairo strokes $OUT/peer.png"

-- The gallery changes with each version, so the frozen series are what guard the painter.
for name in io.popen("basename -s .lua gallery/*.lua"):lines() do
  local command = ("$CRAZE render gallery/@.lua --like gallery/pictures/@.jpg -o $OUT/a.png"):gsub(
    "@",
    name
  )
  add("gallery: " .. name, command, "plain cairo's strokes", STROKES, { is_new = true })
end
for name in ("drift heartwood shatter"):gmatch "%S+" do
  local command = "$CRAZE render tests/frozen/series/" .. name .. ".lua --seed 101 -o $OUT/a."
  add("frozen: " .. name .. ", PDF", command .. "pdf", "its PNG", command .. "png")
end

add("maze poster", render "maze_poster", "plain cairo", "$BUILD/plain_cairo maze $OUT/peer.png")
add("stroke poster", render "stroke_poster", "plain cairo", STROKES)
add(
  "Mandelbrot",
  render("mandelbrot", "--samples 1"),
  "fractalnow",
  "fractalnow -q -j $(nproc) -l double -a none -i 1 -x 2000 -y 2000 -c tests/bench/mandelbrot.config -o $OUT/peer.ppm"
)
add(
  "backtracker, 4000 x 4000",
  render("carve", "--pixels 100"),
  "plain Lua",
  "lua5.4 tests/bench/plain_backtracker.lua 4000"
)
add(
  "flame",
  render "flame",
  "flam3-render",
  "env verbose=0 in=tests/bench/three.flame out=$OUT/peer.png flam3-render"
)
-- The peer works out one pixel in 2,500, on one core, so its time is scaled to all of both.
add(
  "deep zoom, 1e-50",
  render("deep", "--samples 1"),
  "per-pixel MPFR",
  [[$BUILD/plain_mpfr $(sed -n 's/.*"\(-*0[.][0-9]*\)".*/\1/p' tests/bench/deep.lua)]],
  { scale = 2500 / io.popen("nproc"):read "n" }
)
add(
  "200,000 cracks and shards",
  run("cracks", "items=200000 model=walk"),
  "GEOS",
  "$BUILD/geos_shards $OUT/lines",
  {
    setup = run("cracks", "items=200000 model=walk list=true") .. " >$OUT/lines",
  }
)
add("Gray-Scott, 1000 x 1000", run "gray_scott", "plain C", "$BUILD/plain_gray_scott 1000 500")
add("A0 maze at 600 dpi", render("a0", "--dpi 600"), "300 dpi", render "a0")

tenfold("flow maze of 100,000 cells", run("routes", "items=# kind=flow"), 100000)
tenfold("route through 300,000 cells", run("routes", "items=# kind=route"), 300000)
tenfold("length in 300,000 cells", run("routes", "items=# kind=length"), 300000)
tenfold("book of 200 pages", "$CRAZE render tests/bench/book.lua -o $OUT/a.pdf --set items=#", 200)
tenfold("a million mud cracks", run("cracks", "items=# model=mud"), 1000000)
tenfold("Voronoi of 300,000 points", run("voronoi", "items=#"), 300000)
tenfold("offset of 100,000 items", run("set_operation", "items=#"), 100000)
tenfold(
  "plot of 500,000 segments",
  "$CRAZE render tests/bench/plot.lua --plot -o $OUT/a.svg --set items=#",
  500000
)
tenfold(
  "film of 900 frames of trails",
  "$CRAZE render tests/bench/trails.lua -o $OUT/a.apng --set frames=#",
  900
)
tenfold("growth of 200 rings", run("growing", "rings=#"), 200)
tenfold("traits of 1,000 seeds", "$CRAZE traits tests/bench/series.lua --seed 1..#", 1000)

return all
