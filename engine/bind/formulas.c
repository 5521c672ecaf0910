// The fractals that iterate a formula.
#include "bind/bind.h"
#include "fractal/density/attractor.h"
#include "fractal/escape/deep.h"
#include "fractal/escape/quadratic.h"
#include "fractal/escape/typed.h"

static EscapeSpec escape_spec(lua_State *lua) {
  EscapeSpec spec = {.frame = bind_box(lua, option(lua, 1, "frame")),
                     .center = bind_vec(lua, option(lua, 1, "center")),
                     .span = option_number(lua, 1, "span", 1),
                     .angle = option_number(lua, 1, "angle", 0),
                     .flips = option_flag(lua, 1, "flip"),
                     .iterations = (uint32_t)option_number(lua, 1, "iterations", 1),
                     .bailout = option_number(lua, 1, "bailout", 2),
                     .measure = (Measure)option_choice(lua, 1, "measure", MEASURE_NAMES),
                     .trap = option_object(lua, 1, "trap", &FIELD_TYPE),
                     .traps_inside = option_flag(lua, 1, "inside"),
                     .stripes = (int)option_number(lua, 1, "stripes", 0),
                     .is_julia = option_flag(lua, 1, "c")};
  if (spec.is_julia) spec.c = bind_vec(lua, option(lua, 1, "c"));
  return spec;
}

static int l_quadratic(lua_State *lua) {
  EscapeSpec spec = escape_spec(lua);
  return bind_push(lua, quadratic_field(&spec));
}

// (options, re, im, span)
static int l_deep(lua_State *lua) {
  EscapeSpec spec = escape_spec(lua);
  return bind_push(lua, deep_field(&spec, luaL_checkstring(lua, 2), luaL_checkstring(lua, 3),
                                   luaL_checkstring(lua, 4)));
}

static int l_magnitude(lua_State *lua) {
  return bind_push_number(lua, deep_magnitude(luaL_checkstring(lua, 1)));
}

typedef struct {
  Formula formula;
  size_t count;
  Meaning meanings[];
} Scope;

// The option `constants` is a list of { re, im, name = }. They hide the variables.
static Scope *open_scope(lua_State *lua) {
  int list = option(lua, 1, "constants");
  size_t count = lua_rawlen(lua, list);
  Scope *scope = bind_scratch(lua, 1, sizeof(Scope) + (count + 4) * sizeof(Meaning));
  Formula *formula = &scope->formula;
  formula_begin(formula);
  for (scope->count = 0; scope->count < count; scope->count++, lua_pop(lua, 2)) {
    lua_rawgeti(lua, list, (lua_Integer)scope->count + 1);
    int term = formula_constant(formula, bind_vec(lua, -1));
    scope->meanings[scope->count] = (Meaning){option_text(lua, -1, "name"), term};
  }
  scope->meanings[scope->count++] = (Meaning){"z", INPUT_Z};
  scope->meanings[scope->count++] =
      (Meaning){"x", formula_term(formula, TERM_REAL, INPUT_Z, INPUT_Z)};
  scope->meanings[scope->count++] =
      (Meaning){"y", formula_term(formula, TERM_IMAGINARY, INPUT_Z, INPUT_Z)};
  return scope;
}

static int parse(lua_State *lua, Scope *scope, const char *name) {
  Error error;
  int term = formula_parse(&scope->formula, option_text(lua, 1, name), scope->meanings,
                           scope->count, &error);
  if (term < 0) bind_raise(lua, "%s", error.text);
  return term;
}

static int l_escape(lua_State *lua) {
  EscapeSpec spec = escape_spec(lua);
  Scope *scope = open_scope(lua);
  scope->meanings[scope->count++] = (Meaning){"c", INPUT_C};
  int term = parse(lua, scope, "formula");
  Error error;
  Typed *typed = typed_escape(&spec, &scope->formula, term,
                              spec.is_julia ? INPUT_Z : parse(lua, scope, "start"), &error);
  if (!typed) bind_raise(lua, "%s", error.text);
  return bind_push(lua, typed);
}

// The field, and a column of each root's two parts.
static int l_newton(lua_State *lua) {
  EscapeSpec spec = escape_spec(lua);
  spec.is_julia = true;
  Scope *scope = open_scope(lua);
  Error error;
  Typed *typed = typed_newton(&spec, &scope->formula, parse(lua, scope, "formula"), &error);
  if (!typed) bind_raise(lua, "%s", error.text);
  bind_push(lua, typed);
  Numbers parts = {0};
  array_append(&parts, (const double *)typed->roots, 2 * (size_t)typed->root_count);
  return 1 + bind_push(lua, column_take(&parts));
}

// `formula` gives the next z, or with `formula_y` the next x.
static int l_attractor(lua_State *lua) {
  Scope *scope = open_scope(lua);
  Formula *formula = &scope->formula;
  int next = parse(lua, scope, "formula");
  if (option_flag(lua, 1, "formula_y")) {
    int y = parse(lua, scope, "formula_y");
    y = formula_term(formula, TERM_REAL, y, y);
    y = formula_term(formula, TERM_MULTIPLY, y, formula_constant(formula, (Vec){0, 1}));
    next = formula_term(formula, TERM_ADD, formula_term(formula, TERM_REAL, next, next), y);
  }
  Program program;
  Error error;
  if (!program_compile(&program, formula, (int[]){next, INPUT_C, INPUT_ACROSS, INPUT_DOWN}, &error))
    bind_raise(lua, "%s", error.text);
  return bind_push(
      lua, attractor_new(&program, bind_vec(lua, option(lua, 1, "start")), option_seed(lua, 1)));
}

const luaL_Reg BIND_FORMULAS[] = {{"quadratic", l_quadratic},
                                  {"deep", l_deep},
                                  {"magnitude", l_magnitude},
                                  {"escape", l_escape},
                                  {"newton", l_newton},
                                  {"attractor", l_attractor},
                                  {NULL, NULL}};
