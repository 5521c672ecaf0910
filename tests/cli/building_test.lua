-- What the build does on systems that differ from Debian.
local expect = require "scripts.expect"
local shell = require "cli.shell"

-- A copy of pkg-config's files that `change` alters, as the only one that the build sees.
local function look_for_libraries(change)
  shell.run [[rm -rf pc found && mkdir pc &&
    for folder in $(pkg-config --variable pc_path pkg-config | tr : ' '); do cp -nL $folder/*.pc pc || true; done]]
  shell.run("cd pc && " .. change)
  return shell.try(
    ("HERSHEY=${HERSHEY:-/usr/share/hershey-fonts/futural.jhf} CODEMIRROR=${CODEMIRROR:-/usr/share/javascript/codemirror} PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$PWD/pc %s/scripts/dev/libraries found cc"):format(
      shell.quote(shell.root)
    )
  )
end

expect.test("Lua is found under its other names, and stb without pkg-config", function()
  for _, name in ipairs { "lua", "lua54", "lua-5.4" } do
    local result = look_for_libraries(
      "mv lua5.4.pc ../lua && rm -f lua*.pc stb.pc && mv ../lua " .. name .. ".pc"
    )
    expect.equal(result.err, "")
    expect.holds(shell.read "found/libs", "-llua5.4")
  end
end)

expect.test("all that is missing is named at once, and another Lua does not count", function()
  local result =
    look_for_libraries "sed 's/^Version:.*/Version: 5.3.6/' lua5.4.pc >../lua && rm lua*.pc geos.pc mpfr.pc && mv ../lua lua.pc"
  expect.equal(result.status, 1)
  expect.equal(result.err:gsub("\n  (%S+)[^\n]*", " %1"):match ":(.*)\n", " lua5.4 geos mpfr")
  assert(not shell.exists "found/cflags")
end)

expect.test("a SLEEF without the cinz functions is refused", function()
  shell.write("newer/sleef.h", "double Sleef_sin_u10(double);\n")
  local result = look_for_libraries 'sed -i "s|^Cflags:.*|Cflags: -I$SCRATCH/newer|" sleef.pc'
  expect.equal(result.status, 1)
  expect.holds(result.err, "cinz")
end)

-- A library that answers Lua's or GEOS's call itself stands for one that is bound to its own libm.
for name, source in pairs {
  Lua = "int lua_createtable(), lua_pushcclosure(), lua_setfield(); static int zero(void) { return 0; }\n"
    .. 'int luaopen_math(void *lua) { lua_createtable(lua, 0, 0); lua_pushcclosure(lua, zero, 0); lua_setfield(lua, -2, "atan"); return 1; }',
  GEOS = "void *GEOSGeom_clone_r(); void *GEOSBuffer_r(void *context, void *line) { return GEOSGeom_clone_r(context, line); }",
} do
  expect.test("craze stops when " .. name .. " does not use its maths", function()
    shell.write("stray.c", source)
    shell.script("art.lua", "craze.canvas {}")
    shell.run "cc -shared -fPIC stray.c -o stray.so"
    local result = shell.try(
      "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$PWD/stray.so "
        .. shell.binary
        .. " render art.lua -o art.png"
    )
    expect.equal(result.status, 1)
    expect.holds(result.err, name .. " uses this system's maths")
    assert(not shell.exists "art.png")
  end)
end
