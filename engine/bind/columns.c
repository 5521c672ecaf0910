#include "base/sort.h"
#include "bind/bind.h"

static const Column *column_at(lua_State *lua, int index) {
  return bind_object(lua, index, &COLUMN_TYPE);
}

// (list, count). What is not a number is missing.
static int l_new(lua_State *lua) {
  Column *column = column_new((size_t)luaL_checkinteger(lua, 2));
  for (size_t i = 0; i < column->count; i++, lua_pop(lua, 1))
    column->at[i] =
        lua_rawgeti(lua, 1, (lua_Integer)i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
  return bind_push(lua, column);
}

// (first, count, step)
static int l_range(lua_State *lua) {
  double first = luaL_checknumber(lua, 1), step = luaL_optnumber(lua, 3, 1);
  Column *column = column_new((size_t)luaL_checkinteger(lua, 2));
  for (size_t i = 0; i < column->count; i++) column->at[i] = first + (double)i * step;
  return bind_push(lua, column);
}

static int l_count(lua_State *lua) {
  return bind_push_number(lua, (double)column_at(lua, 1)->count);
}

static int l_get(lua_State *lua) {
  const Column *column = column_at(lua, 1);
  return bind_push_number(lua, column->at[bind_position(lua, 2, column->count)]);
}

// (operator, left, right, count), where either side may be a number.
static int l_operate(lua_State *lua) {
  Operator operation = (Operator)luaL_checkoption(lua, 1, NULL, OPERATOR_NAMES);
  PerItem left = bind_per_item(lua, 2), right = bind_per_item(lua, 3);
  return bind_push(lua, column_operate(operation, left, right, (size_t)luaL_checkinteger(lua, 4)));
}

// Returns the least, the greatest, and how many entries are not missing.
static int l_summarise(lua_State *lua) {
  const ColumnSummary *summary = column_summary(column_at(lua, 1));
  bind_push_xy(lua, summary->present ? (Vec){summary->low, summary->high} : (Vec){NAN, NAN});
  return 2 + bind_push_number(lua, (double)summary->present);
}

static int l_sum(lua_State *lua) {
  return bind_push_number(lua, column_sum(column_at(lua, 1)));
}

// (weights, share): a position, or nil when no weight is above 0.
static int l_pick(lua_State *lua) {
  size_t index = column_pick(column_at(lua, 1), luaL_checknumber(lua, 2));
  return bind_push_number(lua, index == SIZE_MAX ? NAN : (double)index + 1);
}

// (column, positions)
static int l_select(lua_State *lua) {
  const Column *column = column_at(lua, 1);
  size_t count = 0;
  const uint32_t *indices = bind_positions(lua, 2, column->count, &count);
  Column *chosen = column_new(count);
  for (size_t i = 0; i < count; i++) chosen->at[i] = column->at[indices[i]];
  return bind_push(lua, chosen);
}

// An entry of each of two columns in turn.
static int l_interleave(lua_State *lua) {
  const Column *first = column_at(lua, 1), *second = column_at(lua, 2);
  Column *both = column_new_unset(2 * first->count);
  for (size_t i = 0; i < first->count; i++) {
    both->at[2 * i] = first->at[i];
    both->at[2 * i + 1] = second->at[i];
  }
  return bind_push(lua, both);
}

// The positions that would sort the column.
static int l_order(lua_State *lua) {
  const Column *column = column_at(lua, 1);
  uint64_t *keys = NEW(uint64_t, column->count);
  for (size_t i = 0; i < column->count; i++) keys[i] = sort_key(column->at[i]);
  uint32_t *order = sort_order(keys, column->count);
  Column *positions = column_of_indices(order, column->count, 1);
  memory_free(order);
  memory_free(keys);
  return bind_push(lua, positions);
}

// The positions whose entries are not missing.
static int l_present(lua_State *lua) {
  const Column *column = column_at(lua, 1);
  Numbers positions = {0};
  for (size_t i = 0; i < column->count; i++)
    if (!isnan(column->at[i])) array_push(&positions, (double)i + 1);
  return bind_push(lua, column_take(&positions));
}

// (column, value): how many entries equal it, and how many are greater.
static int l_tally(lua_State *lua) {
  const Column *column = column_at(lua, 1);
  double value = luaL_checknumber(lua, 2);
  Vec counts = {0, 0};
  for (size_t i = 0; i < column->count; i++)
    counts = vec_add(counts, (Vec){column->at[i] == value, column->at[i] > value});
  return bind_push_xy(lua, counts);
}

const luaL_Reg BIND_COLUMNS[] = {{"column", l_new},
                                 {"column_range", l_range},
                                 {"column_count", l_count},
                                 {"column_get", l_get},
                                 {"column_operate", l_operate},
                                 {"column_summarise", l_summarise},
                                 {"column_sum", l_sum},
                                 {"column_select", l_select},
                                 {"column_pick", l_pick},
                                 {"column_order", l_order},
                                 {"column_present", l_present},
                                 {"column_tally", l_tally},
                                 {"column_interleave", l_interleave},
                                 {NULL, NULL}};
