// Fields that evolve on a grid, and lines that grow.
#include "bind/bind.h"
#include "field/evolve.h"
#include "field/growth.h"

static int l_state_field(lua_State *lua) {
  return bind_push(lua, field_of_state(bind_position(lua, 1, EVOLVE_MOST_VALUES)));
}

// (field, across, down), or (field) for the Laplacian.
static int l_near(lua_State *lua) {
  const Field *field = bind_object(lua, 1, &FIELD_TYPE);
  return bind_push_field(
      lua, lua_isnoneornil(lua, 2)
               ? field_laplacian(field)
               : field_near(field, (int)luaL_checkinteger(lua, 2), (int)luaL_checkinteger(lua, 3)));
}

// (within, cell, list of starts, list of rules)
static int l_evolve(lua_State *lua) {
  EvolveSpec spec = {bind_shapes(lua, 1), luaL_checknumber(lua, 2), .count = lua_rawlen(lua, 3)};
  for (size_t i = 0; i < spec.count; i++, lua_pop(lua, 2)) {
    lua_rawgeti(lua, 3, (lua_Integer)i + 1);
    lua_rawgeti(lua, 4, (lua_Integer)i + 1);
    spec.starts[i] = bind_object(lua, -2, &FIELD_TYPE);
    spec.rules[i] = bind_object(lua, -1, &FIELD_TYPE);
  }
  Error error;
  Evolved *state = evolve_start(&spec, &error);
  if (!state) bind_raise(lua, "%s", error.text);
  return bind_push(lua, state);
}

// (state, steps): the later state, or else nil, the position of the value that blew up and the
// step.
static int l_after(lua_State *lua) {
  BlowUp blow_up;
  bind_push(lua, evolve_after(bind_object(lua, 1, &EVOLVED_TYPE), (long)luaL_checkinteger(lua, 2),
                              &blow_up));
  lua_pushinteger(lua, (lua_Integer)blow_up.value + 1);
  lua_pushinteger(lua, blow_up.step);
  return 3;
}

static int l_evolved_field(lua_State *lua) {
  return bind_push(lua, evolved_field(bind_object(lua, 1, &EVOLVED_TYPE),
                                      bind_position(lua, 2, EVOLVE_MOST_VALUES)));
}

// (options): the growth, and how many steps it took.
static int l_growth(lua_State *lua) {
  GrowthSpec spec = {option_object(lua, 1, "from", &SHAPES_TYPE),
                     option_object(lua, 1, "within", &SHAPES_TYPE),
                     option_per_place(lua, 1, "spacing"), (long)option_number(lua, 1, "steps", -1),
                     option_seed(lua, 1)};
  Error error;
  Growth *growth = growth_run(&spec, &error);
  if (!growth) bind_raise(lua, "%s", error.text);
  bind_push(lua, growth);
  return 1 + bind_push_number(lua, (double)growth_steps(growth));
}

// (growth, step)
static int l_growth_lines(lua_State *lua) {
  return bind_push(
      lua, growth_lines(bind_object(lua, 1, &GROWTH_TYPE), (long)luaL_checkinteger(lua, 2)));
}

// (within, radius)
static int l_growth_rings(lua_State *lua) {
  return bind_push(lua, growth_rings(bind_shapes(lua, 1), luaL_checknumber(lua, 2)));
}

const luaL_Reg BIND_GROWING[] = {{"state_field", l_state_field},
                                 {"field_near", l_near},
                                 {"evolve", l_evolve},
                                 {"evolve_after", l_after},
                                 {"evolved_field", l_evolved_field},
                                 {"growth", l_growth},
                                 {"growth_lines", l_growth_lines},
                                 {"growth_rings", l_growth_rings},
                                 {NULL, NULL}};
