local expect = require "scripts.expect"
local shell = require "cli.shell"

local here = shell.quote(shell.scratch)

-- The work tree as it is, committed or not. Without optimising, the build is short.
shell.run(([[
  mkdir origin && tar -C %s --exclude=./build --exclude=./tests/node_modules --exclude=./.git -c . | tar -C origin -x &&
  cd origin && git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm all &&
  cd .. && git clone -q "file://$PWD/origin" checkout && cd checkout && unset MAKEFLAGS MAKELEVEL BUILD &&
  make install CFLAGS=-O0 PREFIX=%s/prefix && make install PREFIX=/opt/art DESTDIR=%s/stage &&
  make install PREFIX=%s/gone && make uninstall PREFIX=%s/gone
]]):format(shell.quote(shell.root), here, here, here, here))

-- A package can depend only on Debian's own libraries.
local has_package = not os.getenv "PKG_CONFIG_PATH"
if has_package then
  shell.run [[
    (cd checkout && unset MAKEFLAGS MAKELEVEL BUILD && make deb) && mv checkout/build/craze_*.deb craze.deb &&
    mkdir -p system/var/lib/dpkg/updates && touch system/var/lib/dpkg/status && PATH=$PATH:/usr/sbin:/sbin &&
    dpkg --root=system --log=/dev/null --force-not-root --force-depends -i craze.deb]]
end
shell.run "rm -rf checkout origin"
shell.craze(
  "render --pixels 200 -o built.png " .. shell.quote(shell.root .. "/gallery/kintsugi.lua")
)

for _, prefix in ipairs { "prefix", "stage/opt/art", has_package and "system/usr" or nil } do
  expect.test(prefix .. " renders the poster from another folder, without the checkout", function()
    shell.run(
      (
        ("mkdir -p elsewhere && cd elsewhere && ../@/bin/craze render ../@/share/craze/gallery/kintsugi.lua --pixels 200 -o poster.png"):gsub(
          "@",
          prefix
        )
      )
    )
    assert(
      shell.picture("elsewhere/poster.png").data == shell.picture("built.png").data,
      "other pixels"
    )
    for file in
      ("craze/lua/craze/init.lua craze/examples/data/moth.svg craze/docs/tutorial.md fish/vendor_completions.d/craze.fish"):gmatch "%S+"
    do
      assert(shell.exists(prefix .. "/share/" .. file), file)
    end
    expect.holds(shell.run("find " .. prefix .. "/share/zsh"), "/_craze")
  end)
end

expect.test(
  "uninstall leaves no file",
  function() expect.equal(shell.run "find gone -type f", "") end
)

expect.test(
  "groff reads the man page without a warning, and it has each command's flags",
  function()
    local page = shell.try "groff -man -ww -Tascii -P-cbou prefix/share/man/man1/craze.1"
    expect.equal(page.err, "")
    for _, part in ipairs {
      "craze render SCRIPT",
      "craze live",
      "craze doc",
      "--plot",
      "--no-open",
      "--sweep NAME=A..B",
    } do
      expect.holds(page.out, part)
    end
  end
)

expect.test("bash completes commands and flags", function()
  local function complete(words, position)
    local script =
      '. prefix/share/bash-completion/completions/craze; COMP_WORDS=(%s); COMP_CWORD=%d; _craze prefix/bin/craze; echo "${COMPREPLY[@]}"'
    return shell.run("bash -c " .. shell.quote(script:format(words, position)))
  end
  expect.equal(complete("craze re", 1), "render\n")
  expect.equal(complete("craze render art.lua --pl", 3), "--plates --plot\n")
end)

if not has_package then return end

expect.test(
  "the package depends on the font, and on every library that the program names",
  function()
    local depends = " " .. shell.run("dpkg-deb -f craze.deb Depends"):gsub("[,\n]", " ")
    expect.holds(depends, " fonts-inter ")
    local libraries = shell.lines "objdump -p system/usr/bin/craze | awk '/NEEDED/ { print $2 }'"
    assert(#libraries > 10)
    for _, library in ipairs(libraries) do
      local owner = shell.run("dpkg -S '*/lib/*-linux-gnu/" .. library .. "'"):match "^[^:]+"
      expect.holds(depends, " " .. owner .. " ", library)
    end
  end
)
