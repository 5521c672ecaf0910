// Images and SVG drawings.
#include "bind/bind.h"
#include "import/image.h"
#include "import/svg.h"
#include "import/xml.h"

// The bitmap, its width and its height.
static int l_image(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  size_t size = 0;
  const char *bytes = bind_read_bytes(lua, path, (size_t)2 << 30, &size);
  Error error = {0};
  Bitmap *bitmap = image_decode((const uint8_t *)bytes, size, &error);
  if (!bitmap) bind_raise(lua, "cannot read %s: %s", path, error.text);
  if (error.text[0]) {
    fail(&error, "%s: %s", path, error.text);
    bind_warn(lua, error.text);
  }
  bind_push(lua, bitmap);
  return 1 + bind_push_xy(lua, (Vec){(double)bitmap->width, (double)bitmap->height});
}

// (bitmap, box): its paint, lightness and alpha.
static int l_image_placed(lua_State *lua) {
  const Bitmap *bitmap = bind_object(lua, 1, &BITMAP_TYPE);
  Box box = bind_box(lua, 2);
  bind_push(lua, bitmap_paint(bitmap, box));
  bind_push(lua, bitmap_lightness(bitmap, box));
  return 2 + bind_push(lua, bitmap_alpha(bitmap, box));
}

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

const luaL_Reg BIND_IMPORTS[] = {{"json", l_json},   {"xml", l_xml},
                                 {"image", l_image}, {"image_placed", l_image_placed},
                                 {"svg", l_svg},     {NULL, NULL}};
