// What is made from grown cracks. A graph is passed with a count of segments, which says how far it
// has grown.
#include "bind/bind.h"
#include "crack/faces.h"
#include "crack/gaps.h"
#include "crack/glints.h"
#include "crack/wash.h"

static Strands strands_at(lua_State *lua) {
  const CrackGraph *graph = bind_object(lua, 1, &CRACK_GRAPH_TYPE);
  return strands_new(graph, graph->wall_count + (size_t)luaL_checkinteger(lua, 2));
}

static int push_made(lua_State *lua, Shapes *(*make)(const Strands *)) {
  Strands strands = strands_at(lua);
  Shapes *shapes = make(&strands);
  strands_free(&strands);
  return bind_push(lua, shapes);
}

// The lines, and the columns generation, parent, thickness and kind.
static int l_lines(lua_State *lua) {
  push_made(lua, strands_lines);
  const CrackGraph *graph = bind_object(lua, 1, &CRACK_GRAPH_TYPE);
  size_t count = shapes_count(bind_shapes(lua, -1));
  Column *columns[4];
  for (size_t i = 0; i < COUNT_OF(columns); i++) bind_push(lua, columns[i] = column_new(count));
  for (size_t i = 0; i < count; i++) {
    const Crack *crack = &graph->cracks.at[i];
    columns[0]->at[i] = crack->generation;
    columns[1]->at[i] = crack->parent + 1; // NONE becomes 0.
    columns[2]->at[i] = crack->width;
    columns[3]->at[i] = crack->kind;
  }
  return 1 + COUNT_OF(columns);
}

static int l_gaps(lua_State *lua) {
  return push_made(lua, strands_gaps);
}

static int l_shards(lua_State *lua) {
  return push_made(lua, strands_faces);
}

// The slivers and their brightness.
static int l_glints(lua_State *lua) {
  const Column *centers = option_object(lua, 3, "centers", &COLUMN_TYPE);
  GlintSpec spec = {.centers = {(Vec *)centers->at, centers->count / 2, 0},
                    .size = option_number(lua, 3, "size", 1),
                    .light = option_number(lua, 3, "light", 0),
                    .seed = option_seed(lua, 3)};
  Strands strands = strands_at(lua);
  Numbers brightness = {0};
  Shapes *glints = strands_glints(&strands, &spec, &brightness);
  strands_free(&strands);
  bind_push(lua, glints);
  return 1 + bind_push(lua, column_take(&brightness));
}

static int l_wash(lua_State *lua) {
  WashSpec spec = {.blockers = option_object(lua, 3, "blockers", &SHAPES_TYPE),
                   .colors = option_object(lua, 3, "colors", &COLUMN_TYPE),
                   .width = option_number(lua, 3, "width", 1),
                   .opacity = option_number(lua, 3, "opacity", 1),
                   .seed = option_seed(lua, 3)};
  Strands strands = strands_at(lua);
  Paint *wash = strands_wash(&strands, &spec);
  strands_free(&strands);
  return bind_push(lua, wash);
}

const luaL_Reg BIND_CRACK_RESULTS[] = {{"crack_lines", l_lines},   {"crack_gaps", l_gaps},
                                       {"crack_shards", l_shards}, {"crack_glints", l_glints},
                                       {"crack_wash", l_wash},     {NULL, NULL}};
