// Linked into craze-starved, where it refuses chosen allocations of craze's own. The file that
// STARVE names holds a Plan, which all the processes of a run share.
#include <fcntl.h>
#include <lua.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  atomic_llong count;
  long long first, last; // Of those to refuse, from 1.
} Tally;

typedef struct {
  Tally engine, lua;
} Plan;

static Plan *plan;
static lua_Alloc allocate;
static _Thread_local bool is_for_lua;

__attribute__((constructor)) static void open_plan(void) {
  const char *path = getenv("STARVE");
  int file = path ? open(path, O_RDWR) : -1;
  plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (plan == MAP_FAILED) abort();
  close(file);
}

static bool refuses(void) {
  Tally *tally = is_for_lua ? &plan->lua : &plan->engine;
  long long number = ++tally->count;
  return number >= tally->first && number <= tally->last;
}

static void *allocate_for_lua(void *context, void *block, size_t old_size, size_t size) {
  is_for_lua = true;
  void *made = allocate(context, block, old_size, size);
  is_for_lua = false;
  return made;
}

// The names that the linker's --wrap gives.
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *wrap_realloc(void *block, size_t size) __asm__("__wrap_realloc");
lua_State *real_newstate(lua_Alloc given, void *context) __asm__("__real_lua_newstate");
lua_State *wrap_newstate(lua_Alloc given, void *context) __asm__("__wrap_lua_newstate");

void *wrap_calloc(size_t count, size_t size) {
  return refuses() ? NULL : real_calloc(count, size);
}

void *wrap_realloc(void *block, size_t size) {
  return refuses() ? NULL : real_realloc(block, size);
}

lua_State *wrap_newstate(lua_Alloc given, void *context) {
  allocate = given;
  return real_newstate(allocate_for_lua, context);
}
