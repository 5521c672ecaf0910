// A web is passed with a count of segments, which says how far it has grown.
#include "bind/bind.h"
#include "crack/strands.h"
#include "crack/walk.h"

static WebSpec web_spec(lua_State *lua) {
  const Column *starts = option_object(lua, 1, "starts", &COLUMN_TYPE);
  return (WebSpec){.within = option_object(lua, 1, "within", &SHAPES_TYPE),
                   .after = option_object(lua, 1, "after", &SHAPES_TYPE),
                   .starts = {(Vec *)starts->at, starts->count / 2, 0},
                   .width = option_number(lua, 1, "width", 1),
                   .budget = (size_t)option_number(lua, 1, "budget", 0),
                   .seed = option_seed(lua, 1)};
}

// The web, its count of segments, and whether the budget cut it short.
static int push_web(lua_State *lua, Web *web) {
  bind_push(lua, web);
  bind_push_number(lua, (double)(web->segments.count - web->wall_count));
  lua_pushboolean(lua, web->truncated);
  return 3;
}

static int l_walk(lua_State *lua) {
  WebSpec spec = web_spec(lua);
  WalkSpec walk = {.heading = option_number(lua, 1, "heading", NAN),
                   .count = (uint32_t)option_number(lua, 1, "count", 0),
                   .steps = (uint32_t)option_number(lua, 1, "steps", 0),
                   .turn = option_per_place(lua, 1, "turn"),
                   .shortest_step = option_per_place(lua, 1, "shortest_step"),
                   .longest_step = option_per_place(lua, 1, "longest_step"),
                   .fork = option_per_place(lua, 1, "fork"),
                   .chance = option_per_place(lua, 1, "chance"),
                   .avoid = option_flag(lua, 1, "avoid")};
  const char *test = option_text(lua, 1, "dice");
  Dice dice;
  Error error;
  if (test && !dice_parse(test, &dice, &error)) bind_raise(lua, "%s", error.text);
  if (test && !dice.is_test)
    bind_raise(lua, "the dice '%s' give a number, and `branch` needs a test such as '%s>5'", test,
               test);
  walk.dice = test ? &dice : NULL;
  return push_web(lua, walk_grow(&spec, &walk));
}

static Strands strands_at(lua_State *lua) {
  const Web *web = bind_object(lua, 1, &WEB_TYPE);
  return strands_new(web, web->wall_count + (size_t)luaL_checkinteger(lua, 2));
}

// The lines, and the columns generation, parent, thickness and kind.
static int l_lines(lua_State *lua) {
  Strands strands = strands_at(lua);
  const Web *web = strands.web;
  Column *columns[4];
  for (size_t i = 0; i < COUNT_OF(columns); i++) columns[i] = column_new(strands.crack_count);
  for (size_t i = 0; i < strands.crack_count; i++) {
    const Crack *crack = &web->cracks.at[i];
    columns[0]->at[i] = crack->generation;
    columns[1]->at[i] = crack->parent + 1; // NONE becomes 0.
    columns[2]->at[i] = crack->width;
    columns[3]->at[i] = crack->kind;
  }
  bind_push(lua, strands_lines(&strands));
  strands_free(&strands);
  for (size_t i = 0; i < COUNT_OF(columns); i++) bind_push(lua, columns[i]);
  return 1 + COUNT_OF(columns);
}

const luaL_Reg BIND_CRACKS[] = {{"crack_walk", l_walk}, {"crack_lines", l_lines}, {NULL, NULL}};
