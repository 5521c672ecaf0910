// What the bindings share. They fill the `native` table, which only scripts/craze/ can reach and
// whose arguments that Lua has already checked.
//
// Raising an error jumps over C frames, so a binding reads its arguments before it allocates.
#pragma once

#include <lauxlib.h>

#include "bind/script.h"
#include "field/field.h"

enum { SHARED_WARNINGS = 512 };

struct Script {
  lua_State *lua;
  ScriptSpec spec;
  char *folder;   // With symbolic links resolved.
  Script *parent; // That placed it, or NULL.
  char *prefix;   // Of a placed script: the way to its folder from the outermost script's.
  int ending;     // The status that it was told to end with, or 0.
  Error reason;   // For STATUS_REJECTED.
  bool reads_edition;
  size_t side_effects; // Rises with each file read and each warning. See reuse.h.
  Scene *scene;
  long frame_count;
  bool has_pages, is_simulation;
  _Atomic uint64_t *shared_warnings; // See script_share_warnings. NULL until then.
  json_t *source, *files, *fonts;
  json_t *inputs;  // See script_inputs.
  json_t *outside; // For each path outside its folder that it has read, the name in its recipe.
  json_t *kept;    // See script_sources.
  size_t printed;
  json_t *warned;          // The warnings that have been given, as keys.
  size_t lua_bytes;        // Allocated by Lua.
  size_t paced_bytes;      // What the engine had allocated when Lua's collector last heard of it.
  bool refused;            // The last allocation was refused.
  const void *handle_meta; // The metatable of every object's handle.
  uint64_t serial;         // Of the last allocation.
};

static inline Script *bind_script(lua_State *lua) {
  return *(Script **)lua_getextraspace(lua);
}

// It reads the files, and keeps the records, of the scripts that it places.
static inline Script *bind_outermost(lua_State *lua) {
  Script *script = bind_script(lua);
  while (script->parent) script = script->parent;
  return script;
}

// Runs a script within `parent`, as script_run and script_finish do.
int script_run_placed(Script *parent, const ScriptSpec *spec, const char *prefix,
                      const char *source, size_t size, Script **made, Error *error);

// A new object with `number` and `size`.
json_t *bind_edition(const Script *script);

// Ends the run with that status as soon as the binding returns. No pcall can hold it up.
int bind_end(lua_State *lua, int status);

extern const luaL_Reg BIND_RUNTIME[], BIND_FILES[], BIND_RANDOM[], BIND_COLUMNS[], BIND_SHAPES[],
    BIND_FIELDS[], BIND_PAINTS[], BIND_SCENE[], BIND_TYPE[], BIND_MAZES[], BIND_CRACKS[],
    BIND_CRACK_RESULTS[], BIND_TILES[], BIND_FORMULAS[], BIND_DENSITIES[], BIND_LSYSTEMS[],
    BIND_RESHAPE[], BIND_DRAWINGS[], BIND_IMAGES[], BIND_JSON[], BIND_POINTS[], BIND_MATERIALS[],
    BIND_SERIES[], BIND_PENS[], BIND_ARRANGING[], BIND_INDEX[], BIND_GROWING[];

// "file:line: " of the innermost call in a user's file, or "file: ".
void bind_locate(lua_State *lua, Error *place);
PRINTF_LIKE(2) _Noreturn void bind_raise(lua_State *lua, const char *format, ...);

// Warns unless this very warning has been given.
void bind_warn(lua_State *lua, const char *message);

static inline bool bind_has_meta(lua_State *lua, int index, const void *meta) {
  if (!lua_getmetatable(lua, index)) return meta == NULL;
  bool has = lua_topointer(lua, -1) == meta;
  lua_pop(lua, 1);
  return has;
}

// Adds bindings to the table on top of the stack. They must change nothing, unless they count it in
// `side_effects`.
void bind_add_reusable(lua_State *lua, const luaL_Reg *bindings);

// What Lua holds of an object.
typedef struct {
  Object *object;
  Hash key; // For reuse, or 0 while it has none.
} Handle;

// Objects. bind_push takes over a reference, pushes nil for NULL, and returns 1.
void bind_open_objects(lua_State *lua);
int bind_push(lua_State *lua, const void *object);
void *bind_object(lua_State *lua, int index, const ObjectType *type);
void *bind_optional(lua_State *lua, int index, const ObjectType *type);

static inline const Shapes *bind_shapes(lua_State *lua, int index) {
  return bind_object(lua, index, &SHAPES_TYPE);
}

// As bind_push, but raises when they have grown past the limit on coordinates.
int bind_push_shapes(lua_State *lua, Shapes *shapes);

// As bind_push, but raises when it is made of too many other fields.
int bind_push_field(lua_State *lua, Field *field);

// An integer when it is whole, and nil for NaN. Returns 1.
int bind_push_number(lua_State *lua, double number);

// Pushes x and y, and returns 2.
int bind_push_xy(lua_State *lua, Vec point);

// The index in the scene at which to draw on the layer with that id. An id of -1 is the canvas, for
// one frame only.
size_t bind_layer(lua_State *lua, int index);

Vec bind_vec(lua_State *lua, int index);
Box bind_box(lua_State *lua, int index);
// Reads at most `most` numbers from a list, or none from nil, and returns their count.
int bind_numbers(lua_State *lua, int list, double *numbers, int most);
Color bind_color(lua_State *lua, int index);
// From a table of `about`, `scale`, `rotate` and `translate`.
Matrix bind_placing(lua_State *lua, int options);
// From { a, b, c, d, e, f }, where x' = ax + by + e and y' = cx + dy + f.
Matrix bind_matrix(lua_State *lua, int index);
PerItem bind_per_item(lua_State *lua, int index);
// From a table of a pen's options.
Stroke bind_stroke(lua_State *lua, int options);

// A position from 1 as an index from 0.
uint32_t bind_position(lua_State *lua, int index, size_t count);

// A position or a column of them, as indices from 0. They last as long as the binding's call.
const uint32_t *bind_positions(lua_State *lua, int index, size_t count, size_t *found);

// Scratch memory that Lua's collector frees.
void *bind_scratch(lua_State *lua, size_t count, size_t size);

// Entries of the table of options at `table`. `option` leaves one on the stack and returns its
// index.
int option(lua_State *lua, int table, const char *name);
double option_number(lua_State *lua, int table, const char *name, double otherwise);
bool option_flag(lua_State *lua, int table, const char *name);
const char *option_text(lua_State *lua, int table, const char *name);
int option_choice(lua_State *lua, int table, const char *name, const char *const *choices);
void *option_object(lua_State *lua, int table, const char *name, const ObjectType *type);
uint64_t option_seed(lua_State *lua, int table);

// A number, or {field, typical value}.
PerPlace option_per_place(lua_State *lua, int table, const char *name);

// Reading users' files: see files.c. The path is relative to the script's folder. These raise.
// The second is for a library that must open the file itself, after it has been read.
const char *bind_outermost_path(lua_State *lua, const char *path); // As that script would name it.
const char *bind_recorded_name(lua_State *lua, const char *path);  // Its key in `files`.
const char *bind_openable_path(lua_State *lua, const char *path);
const char *bind_read_bytes(lua_State *lua, const char *path, size_t limit, size_t *size);
const char *bind_read_text(lua_State *lua, const char *path, size_t *size);
json_t *bind_sha256(const Text *bytes);

// A Lua table with a metatable or a first element is a JSON array.
void bind_push_json(lua_State *lua, const json_t *value);
json_t *bind_to_json(lua_State *lua, int index);
