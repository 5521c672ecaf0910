#include "bind/libraries.h"

#include <lauxlib.h>
#include <lualib.h>
#include <sleef.h>

#include "base/exact.h"
#include "geom/geos.h"
#include "import/libraries.h"

json_t *libraries_versions(void) {
  const char *geos_version = GEOSversion(), *lua_version = strpbrk(lua_ident, "0123456789");
  json_t *all = json_pack(
      "{ss% ss% so}", "GEOS", geos_version, strcspn(geos_version, "-"), "Lua", lua_version,
      strcspn(lua_version, " "), "SLEEF",
      json_sprintf("%d.%d.%d", SLEEF_VERSION_MAJOR, SLEEF_VERSION_MINOR, SLEEF_VERSION_PATCHLEVEL));
  json_object_update_new(all, import_libraries());
  return all;
}

static void ask_lua(double y) {
  lua_State *lua = luaL_newstate();
  if (!lua) memory_exhausted();
  luaL_requiref(lua, "math", luaopen_math, 0);
  lua_getfield(lua, -1, "atan");
  lua_pushnumber(lua, y);
  lua_call(lua, 1, 1);
  lua_close(lua);
}

// A round cap starts from its line's direction.
static void ask_geos(double y) {
  GEOSGeometry *line = geos_line((Vec[]){{0, 0}, {1, y}}, 2, false);
  geos_free(geos_checked(GEOSBuffer_r(geos(), line, 1, 1)));
  geos_free(line);
}

bool libraries_check_maths(Error *error) {
  const char *stray = !exact_is_used_by(ask_lua)    ? "Lua"
                      : !exact_is_used_by(ask_geos) ? "GEOS"
                                                    : NULL;
  return !stray ||
         fail(error,
              "%s uses this system's maths in place of craze's, so seeds would draw other "
              "artworks here; link Lua and GEOS statically, or use the bundle",
              stray);
}
