-- The bundle, as an ordinary user in a root that holds only glibc and BusyBox.
local expect = require "scripts.expect"
local shell = require "cli.shell"

local frozen = shell.root .. "/tests/frozen"

shell.run([[
  mkdir -p root/bin root/proc root/dev root/tmp root/home home && cp /bin/busybox root/bin &&
  for command in sh tar wget id sleep; do ln -s busybox root/bin/$command; done &&
  for file in $(dpkg -L libc6); do [ ! -f $file ] || cp -L --parents $file root; done &&
  cp "$(dirname ]] .. shell.binary .. [[)"/craze-*-linux-*.tar.gz home/bundle.tar.gz &&
  cp -R ]] .. shell.quote(frozen) .. " home")

local function bare(command)
  return shell.try(
    "bwrap --unshare-all --uid 1000 --gid 1000 --die-with-parent --clearenv --setenv HOME /home "
      .. "--setenv PATH '/bin:/home/my art/bin' --ro-bind root / --bind home /home --chdir /home "
      .. "--proc /proc --dev /dev --tmpfs /tmp sh -ec "
      .. shell.quote(command)
  )
end

local function quietly(command)
  local result = bare(command)
  expect.equal(result.err, "")
  expect.equal(result.status, 0)
  return result.out
end

quietly "tar -xzf bundle.tar.gz"
shell.run "mv home/craze-* 'home/my art'"

expect.test("the root is bare, and the user ordinary", function()
  expect.equal(quietly "id -u", "1000\n")
  expect.equal(shell.run "find root -iname '*font*' -o -name '*cairo*' -o -name 'libstdc*'", "")
end)

expect.test("a poster with text renders in each format, as it does here", function()
  local flags = " --pixels 400 " .. shell.outputs "poster" .. " -o poster.tif"
  quietly("craze render 'my art/share/craze/gallery/kintsugi.lua'" .. flags)
  shell.craze("render " .. shell.quote(shell.root .. "/gallery/kintsugi.lua") .. flags)
  shell.validate "home/poster"
  assert(next(shell.info("home/poster.png").fonts), "the poster has no text")
  for _, format in ipairs { "png", "jpg", "svg", "tif" } do
    assert(shell.same("home/poster." .. format, "poster." .. format), format)
  end
  assert(
    shell.picture("home/poster.pdf", 200, 283).data == shell.picture("poster.pdf", 200, 283).data
  )
end)

expect.test("another Inter on the system does not replace the bundle's", function()
  shell.run "mkdir -p home/.fonts && cp /usr/share/fonts/opentype/inter/Inter-Regular.otf home/.fonts/Inter-Other.otf"
  shell.run "cp /usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf home/.fonts"
  shell.script(
    "home/type.lua",
    'local c = craze.canvas {}; c:fill(craze.text "a", "red"); c:fill(craze.text("a", { font = "DejaVu Serif" }), "red")'
  )
  quietly "craze render type.lua -o type.svg"
  local fonts = shell.info("home/type.svg").fonts
  assert(fonts["Inter-Regular.otf"] and fonts["DejaVuSerif.ttf"] and not fonts["Inter-Other.otf"])
  shell.run "rm -r home/.fonts"
end)

expect.test("the pinned digests hold", function()
  local function digest(arguments) return quietly("craze info " .. arguments):match "digest%s+(%x+)" end
  for line in io.lines(frozen .. "/digests.txt") do
    local name, pinned = line:match "(%S+) (%S+)"
    expect.equal(digest("frozen/catalogue.lua --seed 7 --set case=" .. name), pinned, name)
  end
  for line in io.lines(frozen .. "/posters.txt") do
    local name, pinned = line:match "(%S+) (%S+)"
    expect.equal(digest("frozen/posters/" .. name .. ".lua"), pinned, name)
  end
end)

expect.test("the studio serves its page and a preview", function()
  local out = quietly [[
    craze new art >log; craze live art.lua --no-open >log 2>&1 &
    for _ in $(busybox seq 300); do busybox grep -q http: log && break; sleep 0.1; done
    url=$(busybox grep -o 'http://[^ ]*' log); wget -qO page.html "$url"
    server=$!; wget -qO preview "${url}events" 2>/dev/null &
    wget -qO asked --post-data '{"page": "a", "wants": [{"slot": "a", "key": "a", "variation": {"seed": "1"}, "view": {"fit": [100, 100]}}]}' "${url}want"
    for _ in $(busybox seq 300); do busybox grep -q '"png"' preview && break; sleep 0.1; done; kill $server]]
  expect.equal(out, "")
  expect.holds(shell.read "home/page.html", "<html")
  expect.holds(shell.read "home/preview", '"png":"iVBOR')
end)

expect.test("the manual, the examples and every library's licence are in it", function()
  local share = "home/my art/share/craze/"
  assert(
    shell.exists(share .. "docs/tutorial.md") and shell.exists(share .. "examples/starter.lua")
  )
  for _, library in ipairs(shell.lines "ls 'home/my art/lib' | grep -v nojbig") do
    local package = shell.run("dpkg -S '*/lib/x86_64-linux-gnu/" .. library .. "'"):match "^[^:]+"
    assert(shell.exists(share .. "licenses/" .. package), library)
  end
  expect.holds(quietly "craze --version", "GEOS 3.11.")
end)

expect.test(
  "it has no libjbig, still reads TIFFs, and would refuse a library under the GPL",
  function()
    expect.equal(shell.run "find home -name 'libjbig*'", "")
    shell.run "pbmmake -gray 40 40 | pamtotiff -lzw -rowsperstrip=40 >home/a.tif 2>/dev/null && tiffcp -c jbig -r 40 home/a.tif home/fax.tif"
    shell.script("home/read.lua", 'craze.image(craze.param("file", "a.tif"))')
    quietly "craze info read.lua"
    expect.holds(bare("craze info read.lua --set file=fax.tif").err, "cannot read JBIG")
    for _, package in ipairs { "libjbig0", "libreadline8" } do
      expect.equal(
        shell.try(shell.quote(shell.root .. "/scripts/packaging/licences") .. " " .. package).status,
        1
      )
    end
  end
)
