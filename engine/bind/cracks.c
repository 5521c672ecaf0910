// Growing cracks. Each model takes a table of checked options.
#include "bind/bind.h"
#include "crack/impact.h"
#include "crack/lightning.h"
#include "crack/mud.h"
#include "crack/substrate.h"
#include "crack/walk.h"

static CrackSpec crack_spec(lua_State *lua) {
  const Column *starts = option_object(lua, 1, "starts", &COLUMN_TYPE);
  return (CrackSpec){.within = option_object(lua, 1, "within", &SHAPES_TYPE),
                     .after = option_object(lua, 1, "after", &SHAPES_TYPE),
                     .starts = {(Vec *)starts->at, starts->count / 2, 0},
                     .width = option_number(lua, 1, "width", 1),
                     .budget = (size_t)option_number(lua, 1, "budget", 0),
                     .seed = option_seed(lua, 1)};
}

// The graph, its count of segments, and whether the budget cut it short.
static int push_graph(lua_State *lua, CrackGraph *graph) {
  bind_push(lua, graph);
  bind_push_number(lua, (double)(graph->segments.count - graph->wall_count));
  lua_pushboolean(lua, graph->truncated);
  return 3;
}

typedef struct {
  lua_State *lua;
  int function;
  bool failed; // The error is on top of the stack.
} Decider;

// The function takes x, y, heading, generation, steps and length, and gives turn, branch, fork,
// stop.
static bool ask_script(void *context, const WalkerView *view, Decision *decision) {
  Decider *decider = context;
  lua_State *lua = decider->lua;
  lua_pushvalue(lua, decider->function);
  double facts[] = {view->at.x,       view->at.y,  view->heading,
                    view->generation, view->steps, view->length};
  for (size_t i = 0; i < COUNT_OF(facts); i++) bind_push_number(lua, facts[i]);
  decider->failed = lua_pcall(lua, COUNT_OF(facts), 4, 0) != LUA_OK;
  if (decider->failed) return false;
  if (lua_isnumber(lua, -4)) decision->turn = lua_tonumber(lua, -4);
  if (lua_isboolean(lua, -3)) decision->chance = lua_toboolean(lua, -3);
  if (lua_isnumber(lua, -2)) decision->fork = lua_tonumber(lua, -2);
  decision->stops = lua_toboolean(lua, -1);
  lua_pop(lua, 4);
  return true;
}

static int l_walk(lua_State *lua) {
  CrackSpec spec = crack_spec(lua);
  Decider decider = {lua, option(lua, 1, "decide"), false};
  WalkSpec walk = {.heading = option_number(lua, 1, "heading", NAN),
                   .spread = option_number(lua, 1, "spread", NAN),
                   .count = (uint32_t)option_number(lua, 1, "count", 0),
                   .steps = (uint32_t)option_number(lua, 1, "steps", 0),
                   .turn = option_per_place(lua, 1, "turn"),
                   .shortest_step = option_per_place(lua, 1, "shortest_step"),
                   .longest_step = option_per_place(lua, 1, "longest_step"),
                   .fork = option_per_place(lua, 1, "fork"),
                   .chance = option_per_place(lua, 1, "chance"),
                   .rate = option_per_place(lua, 1, "rate"),
                   .steer = option_object(lua, 1, "steer", &FIELD_TYPE),
                   .pull = option_per_place(lua, 1, "pull"),
                   .decide = lua_isfunction(lua, decider.function) ? ask_script : NULL,
                   .context = &decider,
                   .avoid = option_flag(lua, 1, "avoid")};
  const char *test = option_text(lua, 1, "dice");
  Dice dice;
  Error error;
  if (test && !dice_parse(test, &dice, &error)) bind_raise(lua, "%s", error.text);
  if (test && !dice.is_test)
    bind_raise(lua, "the dice '%s' give a number, and `branch` needs a test such as '%s>5'", test,
               test);
  walk.dice = test ? &dice : NULL;
  CrackGraph *graph = walk_grow(&spec, &walk);
  if (!decider.failed) return push_graph(lua, graph);
  object_drop(graph);
  return lua_error(lua);
}

static int l_impact(lua_State *lua) {
  CrackSpec spec = crack_spec(lua);
  ImpactSpec impact = {.energy = option_number(lua, 1, "energy", 0),
                       .size = option_number(lua, 1, "size", 1),
                       .rays = (uint32_t)option_number(lua, 1, "rays", 0),
                       .rings = (uint32_t)option_number(lua, 1, "rings", 0)};
  return push_graph(lua, impact_grow(&spec, &impact));
}

static int l_mud(lua_State *lua) {
  CrackSpec spec = crack_spec(lua);
  MudSpec mud = {.size = option_per_place(lua, 1, "size"),
                 .largest = option_number(lua, 1, "largest", 1),
                 .roughness = option_per_place(lua, 1, "roughness"),
                 .grain = option_per_place(lua, 1, "grain"),
                 .stretch = option_number(lua, 1, "stretch", 1)};
  return push_graph(lua, mud_grow(&spec, &mud));
}

static int l_substrate(lua_State *lua) {
  CrackSpec spec = crack_spec(lua);
  SubstrateSpec substrate = {.size = option_per_place(lua, 1, "size"),
                             .curve = option_per_place(lua, 1, "curve")};
  return push_graph(lua, substrate_grow(&spec, &substrate));
}

static int l_lightning(lua_State *lua) {
  CrackSpec spec = crack_spec(lua);
  const Shapes *toward = option_object(lua, 1, "toward", &SHAPES_TYPE);
  LightningSpec lightning = {.eta = option_number(lua, 1, "eta", 1),
                             .link = option_number(lua, 1, "link", 1),
                             .toward = toward ? shapes_region(toward) : NULL,
                             .along = option_object(lua, 1, "along", &SHAPES_TYPE)};
  return push_graph(lua, lightning_grow(&spec, &lightning));
}

const luaL_Reg BIND_CRACKS[] = {
    {"crack_walk", l_walk},           {"crack_impact", l_impact},       {"crack_mud", l_mud},
    {"crack_substrate", l_substrate}, {"crack_lightning", l_lightning}, {NULL, NULL}};
