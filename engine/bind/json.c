#include <glib.h>

#include "bind/bind.h"

void bind_push_json(lua_State *lua, const json_t *value) {
  luaL_checkstack(lua, 4, NULL);
  if (json_is_string(value))
    lua_pushstring(lua, json_string_value(value));
  else if (json_is_integer(value))
    lua_pushinteger(lua, json_integer_value(value));
  else if (json_is_real(value))
    lua_pushnumber(lua, json_real_value(value));
  else if (json_is_boolean(value))
    lua_pushboolean(lua, json_is_true(value));
  else if (json_is_null(value))
    lua_pushnil(lua);
  else
    lua_newtable(lua);
  for (size_t i = 0; i < json_array_size(value); i++) {
    bind_push_json(lua, json_array_get(value, i));
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
  const char *key = NULL;
  json_t *member = NULL;
  json_object_foreach((json_t *)value, key, member) {
    bind_push_json(lua, member);
    lua_setfield(lua, -2, key);
  }
}

static json_t *table_to_json(lua_State *lua, int index) {
  bool is_list = lua_rawlen(lua, index) > 0;
  if (lua_getmetatable(lua, index)) {
    is_list = true;
    lua_pop(lua, 1);
  }
  json_t *made = is_list ? json_array() : json_object();
  for (lua_Unsigned i = 1; i <= lua_rawlen(lua, index); i++, lua_pop(lua, 1)) {
    lua_rawgeti(lua, index, (lua_Integer)i);
    json_array_append_new(made, bind_to_json(lua, -1));
  }
  if (is_list) return made;
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
    json_object_set_new(made, lua_tostring(lua, -2), bind_to_json(lua, -1));
  return made;
}

json_t *bind_to_json(lua_State *lua, int index) {
  luaL_checkstack(lua, 4, NULL);
  if (lua_istable(lua, index)) return table_to_json(lua, lua_absindex(lua, index));
  if (lua_isinteger(lua, index)) return json_integer(lua_tointeger(lua, index));
  if (lua_type(lua, index) == LUA_TNUMBER) return json_real(lua_tonumber(lua, index));
  if (lua_type(lua, index) != LUA_TSTRING) return json_boolean(lua_toboolean(lua, index));
  char *valid = g_utf8_make_valid(lua_tostring(lua, index), -1);
  json_t *text = json_string(valid);
  g_free(valid);
  return text;
}

// (path): its value.
static int l_json(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  size_t size = 0;
  const char *text = bind_read_text(lua, path, &size);
  json_error_t fault;
  json_t *value = json_loadb(text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
  if (!value)
    bind_raise(lua, "%s:%d: cannot read this as JSON: %s; mend it there", path, fault.line,
               fault.text);
  bind_push_json(lua, value);
  json_decref(value);
  return 1;
}

const luaL_Reg BIND_JSON[] = {{"json", l_json}, {NULL, NULL}};
