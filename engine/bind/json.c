#include <errno.h>
#include <glib.h>

#include "bind/bind.h"

// Lua cannot tell the length of a list that holds nil. If `lengths` is not 0, the table at that
// index gets the length of each such list, with the list as its key.
static void push_json(lua_State *lua, const json_t *value, int lengths) {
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
    push_json(lua, json_array_get(value, i), lengths);
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
    if (lengths && json_is_null(json_array_get(value, i))) {
      lua_pushvalue(lua, -1);
      lua_pushinteger(lua, (lua_Integer)json_array_size(value));
      lua_rawset(lua, lengths);
    }
  }
  const char *key = NULL;
  json_t *member = NULL;
  json_object_foreach((json_t *)value, key, member) {
    push_json(lua, member, lengths);
    lua_setfield(lua, -2, key);
  }
}

void bind_push_json(lua_State *lua, const json_t *value) {
  push_json(lua, value, 0);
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

static bool overflows(const char *number, size_t size) {
  char *copy = g_strndup(number, size);
  errno = 0;
  (void)g_ascii_strtoll(copy, NULL, 10);
  bool is_too_big = errno == ERANGE && strpbrk(copy, ".eE") == NULL;
  g_free(copy);
  return is_too_big;
}

// A copy with ".0" after each integer that 64 bits cannot hold. jansson either refuses those or
// reads every integer as a float, which would round the large ones that do fit.
static GString *with_big_integers_as_floats(const char *text, size_t size) {
  GString *copy = g_string_sized_new(size);
  bool in_string = false;
  for (size_t at = 0, end = 1; at < size; at = end++) {
    bool is_number = !in_string && (text[at] == '-' || g_ascii_isdigit(text[at]));
    while (is_number && end < size && text[end] && strchr("0123456789+-.eE", text[end])) end++;
    if (text[at] == '\\' && end < size) end++;
    if (text[at] == '"') in_string = !in_string;
    g_string_append_len(copy, text + at, (gssize)(end - at));
    if (is_number && overflows(text + at, end - at)) g_string_append(copy, ".0");
  }
  return copy;
}

static json_t *parse(const char *text, size_t size, json_error_t *fault) {
  size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
  json_t *value = json_loadb(text, size, flags, fault);
  if (value || json_error_code(fault) != json_error_numeric_overflow) return value;
  GString *copy = with_big_integers_as_floats(text, size);
  value = json_loadb(copy->str, copy->len, flags, fault);
  g_string_free(copy, true);
  return value;
}

// (path): its value, and the length of each list in it that holds a null.
static int l_json(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  size_t size = 0;
  const char *text = bind_read_text(lua, path, &size);
  json_error_t fault;
  json_t *value = parse(text, size, &fault);
  if (!value)
    bind_raise(lua, "%s:%d: cannot read this as JSON: %s; mend it there", path, fault.line,
               fault.text);
  lua_newtable(lua);
  push_json(lua, value, lua_gettop(lua));
  json_decref(value);
  lua_insert(lua, -2);
  return 2;
}

const luaL_Reg BIND_JSON[] = {{"json", l_json}, {NULL, NULL}};
