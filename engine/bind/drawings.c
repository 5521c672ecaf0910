// SVG drawings, and XML for the readers that are written in Lua.
#include <glib.h>

#include "bind/bind.h"
#include "import/svg_flat.h"
#include "import/xml.h"
#include "scene/drawing.h"

// A placed drawing is read at a poster's size, so that its clips are as fine in any frame.
static const double PLACED_SIDE = 1000;

static void read_drawing(lua_State *lua, const char *path, SvgSpec *spec, SvgDrawing *drawing) {
  spec->text = bind_read_text(lua, path, &spec->size);
  Error error;
  if (svg_read(spec, drawing, &error)) return;
  svg_drawing_free(drawing);
  bind_raise(lua, "%s:%s", path, error.text);
}

// Pushes { skipped, ignored, is_blank }, and frees the drawing.
static void finish_drawing(lua_State *lua, SvgDrawing *drawing, bool is_blank) {
  lua_newtable(lua);
  lua_pushstring(lua, drawing->notes.skipped.at);
  lua_setfield(lua, -2, "skipped");
  lua_pushstring(lua, drawing->notes.ignored.at);
  lua_setfield(lua, -2, "ignored");
  lua_pushboolean(lua, is_blank);
  lua_setfield(lua, -2, "is_blank");
  svg_drawing_free(drawing);
}

// (path, box or nil, keeps lines): the notes, the shapes and their packed colours.
static int l_svg(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  Box frame = lua_istable(lua, 2) ? bind_box(lua, 2) : BOX_EMPTY;
  SvgSpec spec = {.frame = box_is_empty(frame) ? NULL : &frame,
                  .keeps_lines = lua_toboolean(lua, 3)};
  SvgDrawing drawing;
  read_drawing(lua, path, &spec, &drawing);
  SvgFlat flat = svg_flatten_drawing(&drawing, spec.frame);
  finish_drawing(lua, &drawing, !flat.colors.count);
  bind_push(lua, flat.shapes);
  bind_push(lua, column_take(&flat.colors));
  return 3;
}

// (layer, path, frame): the notes, and the left, top, width and height that it takes up. It changes
// the scene, but a call that reads a file is never reused.
static int l_place_svg(lua_State *lua) {
  size_t layer = bind_layer(lua, 1);
  const char *path = luaL_checkstring(lua, 2);
  Box frame = bind_box(lua, 3);
  Error place;
  bind_locate(lua, &place);
  SvgDrawing drawing;
  read_drawing(lua, path, &(SvgSpec){.side = PLACED_SIDE}, &drawing);
  bool fits = scene_add_drawing(bind_script(lua)->scene, layer, &drawing, &frame,
                                g_intern_string(place.text));
  finish_drawing(lua, &drawing, !drawing.root.children.count);
  if (!fits)
    bind_raise(lua,
               "the clips and translucent groups of %s would nest over %d layers deep here; "
               "ungroup some, or use craze.svg",
               path, SCENE_MAX_DEPTH);
  bind_push_xy(lua, (Vec){frame.left, frame.top});
  bind_push_xy(lua, (Vec){box_width(frame), box_height(frame)});
  return 5;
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

const luaL_Reg BIND_DRAWINGS[] = {
    {"xml", l_xml}, {"svg", l_svg}, {"place_svg", l_place_svg}, {NULL, NULL}};
