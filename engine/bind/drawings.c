// SVG drawings, and XML for the readers that are written in Lua.
#include "bind/bind.h"
#include "import/svg.h"
#include "import/xml.h"

// (path, box or nil, keeps lines): the shapes, their packed colours, and what was skipped.
static int l_svg(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  Box frame = lua_istable(lua, 2) ? bind_box(lua, 2) : BOX_EMPTY;
  SvgSpec spec = {.frame = box_is_empty(frame) ? NULL : &frame,
                  .keeps_lines = lua_toboolean(lua, 3)};
  spec.text = bind_read_text(lua, path, &spec.size);
  SvgDrawing drawing;
  Error error;
  bool ok = svg_read(&spec, &drawing, &error);
  bind_push(lua, drawing.shapes);
  bind_push(lua, column_take(&drawing.colors));
  lua_pushstring(lua, drawing.skipped.at);
  array_free(&drawing.skipped);
  if (!ok) bind_raise(lua, "%s:%s", path, error.text);
  return 3;
}

// { name, line, text, attributes }, with the children as its list.
static void push_element(lua_State *lua, const Element *element) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  lua_newtable(lua);
  lua_pushstring(lua, element->name);
  lua_setfield(lua, -2, "name");
  lua_pushinteger(lua, (lua_Integer)element->line);
  lua_setfield(lua, -2, "line");
  lua_pushlstring(lua, element->text.at, element->text.count);
  lua_setfield(lua, -2, "text");
  lua_newtable(lua);
  for (char **pair = element->attributes; *pair; pair += 2) {
    lua_pushstring(lua, pair[1]);
    lua_setfield(lua, -2, pair[0]);
  }
  lua_setfield(lua, -2, "attributes");
  for (size_t i = 0; i < element->children.count; i++) {
    push_element(lua, element->children.at[i]);
    lua_rawseti(lua, -2, (lua_Integer)i + 1);
  }
}

// The root element, or nil and the reason.
static int l_xml(lua_State *lua) {
  size_t size = 0;
  const char *text = luaL_checklstring(lua, 1, &size);
  Error error = {0};
  Element *tree = xml_parse(text, size, &error);
  if (tree)
    push_element(lua, tree->children.at[0]);
  else
    lua_pushnil(lua);
  xml_free(tree);
  lua_pushstring(lua, error.text);
  return 2;
}

const luaL_Reg BIND_DRAWINGS[] = {{"xml", l_xml}, {"svg", l_svg}, {NULL, NULL}};
