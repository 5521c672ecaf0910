// A word travels as a string of 16-bit symbols, numbered from 0.
#include "bind/bind.h"
#include "fractal/grammar/lsystem.h"
#include "geom/measure.h"

static Rule rule_of(lua_State *lua, int word, double weight) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(lua, word, &size);
  return (Rule){(const Symbol *)bytes, size / sizeof(Symbol), weight};
}

// `commands` is a list of { action, amount, compass, rules }, where `rules` is a count. They take
// theirs in turn from `words` and `weights`. Gives shapes in the unit square, and their columns.
static int l_lsystem(lua_State *lua) {
  int list = option(lua, 1, "commands"), words = option(lua, 1, "words"),
      weights = option(lua, 1, "weights");
  LSystem system = {.command_count = lua_rawlen(lua, list),
                    .axiom = rule_of(lua, option(lua, 1, "axiom"), 1),
                    .iterations = (uint32_t)option_number(lua, 1, "iterations", 0),
                    .seed = option_seed(lua, 1),
                    .heading = option_number(lua, 1, "heading", 0)};
  Command *commands = bind_scratch(lua, system.command_count, sizeof(Command));
  Rule *rules = bind_scratch(lua, lua_rawlen(lua, words), sizeof(Rule));
  system.commands = commands;
  system.rules = rules;
  int top = lua_gettop(lua);
  for (uint32_t i = 0, first = 0; i < system.command_count;
       first += commands[i++].rule_count, lua_settop(lua, top)) {
    lua_rawgeti(lua, list, i + 1);
    commands[i] = (Command){(Action)option_choice(lua, top + 1, "action", ACTION_NAMES),
                            option_number(lua, top + 1, "amount", 0),
                            (int)option_number(lua, top + 1, "compass", 0), first,
                            (uint32_t)option_number(lua, top + 1, "rules", 0)};
  }
  for (size_t i = 0; i < lua_rawlen(lua, words); i++, lua_settop(lua, top)) {
    lua_rawgeti(lua, words, (lua_Integer)i + 1);
    lua_rawgeti(lua, weights, (lua_Integer)i + 1);
    rules[i] = rule_of(lua, top + 1, lua_tonumber(lua, top + 2));
  }
  Word word = {0};
  Error error;
  if (!lsystem_expand(&system, &word, &error)) bind_raise(lua, "%s", error.text);
  Tracks tracks = turtle_draw(&system, &word);
  array_free(&word);
  Box box = shapes_bounds(tracks.shapes);
  double scale = box_size(box) > 0 ? 1 / box_size(box) : 1;
  for (size_t item = 0; item < shapes_count(tracks.shapes); item++)
    shapes_move_item(tracks.shapes, item,
                     &(Matrix){scale, 0, 0, scale, -box.left * scale, -box.top * scale});
  bind_push(lua, tracks.shapes);
  bind_push(lua, column_take(&tracks.depths));
  bind_push(lua, column_take(&tracks.colors));
  return 3 + bind_push(lua, column_take(&tracks.filled));
}

const luaL_Reg BIND_LSYSTEMS[] = {{"lsystem", l_lsystem}, {NULL, NULL}};
