// libFuzzer's way in to the parsers. CRAZE_FUZZ names the target: one of TARGETS, or else a
// function of parsers.lua. scripts/dev/fuzz runs it, from the project's root.
#include <glib.h>
#include <signal.h>
#include <unistd.h>

#include "base/dice.h"
#include "base/threads.h"
#include "bind/bind.h"
#include "import/image_format.h"
#include "job/recall.h"
#include "paint/css.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

// The input is followed by a NUL, and then by the end of its block.
typedef void Target(const char *input, size_t size);

static _Noreturn void report(const char *fault) {
  fprintf(stderr, "fault: %s\n", fault);
  abort();
}

static void fuzz_colours(const char *input, size_t size) {
  (void)size;
  Color color;
  Error error;
  if (!css_parse_color(input, &color, &error)) return;
  const double channels[] = {color.r, color.g, color.b, color.a};
  for (size_t i = 0; i < COUNT_OF(channels); i++)
    if (!(channels[i] >= 0 && channels[i] <= 1)) report("a channel is not from 0 to 1");
}

static void fuzz_dice(const char *input, size_t size) {
  (void)size;
  Dice dice;
  Error error;
  Random random = random_from(1);
  if (dice_parse(input, &dice, &error)) dice_pass(&dice, &random);
}

static void fuzz_recipes(const char *input, size_t size) {
  int file = memfile_new();
  if (write(file, input, size) != (ssize_t)size) report("cannot write the picture");
  Text path = {0}, recipe = {0}, script = {0};
  text_print(&path, "/proc/self/fd/%d", file);
  const Format *format = format_of_file(path.at);
  if (format) {
    char *exact = memory_copy(input, size, 1); // ASan cannot see past the end of a mapped file.
    format->read_recipe(exact, size, &recipe);
    memory_free(exact);
  }
  Job job = {.script = path.at,
             .settings = json_pack("{s{} s{} s{}}", "reseeds", "set", "like"),
             .time = NAN};
  recall_artwork(&job, &script, &(Error){0});
  json_decref(job.settings);
  json_decref(job.seeds);
  json_decref(job.recalled);
  array_free(&script);
  array_free(&recipe);
  array_free(&path);
  close(file);
}

static const struct {
  const char *name;
  Target *run;
} TARGETS[] = {{"colours", fuzz_colours}, {"dice", fuzz_dice}, {"recipes", fuzz_recipes}};

// A few bytes of GIF or TIFF may rightly ask for gigabytes of pixels, which libFuzzer would call a
// fault. The linker's --wrap sends the decoders here first.
__attribute__((weak)) __typeof__(image_allocate) real_allocate __asm__("__real_image_allocate");
__typeof__(image_allocate) wrap_allocate __asm__("__wrap_image_allocate");

bool wrap_allocate(StoredImage *image, size_t width, size_t height, int bits, Error *error) {
  if ((double)width * (double)height > 1e5) return fail(error, "it is too large to fuzz");
  return real_allocate(image, width, height, bits, error);
}

// Each of these files holds the input.
static const char *const FILES[] = {
    "input.svg", "input.gpl", "input.hex", "input.map",   "input.ase", "input.txt",
    "input.ifs", "input.l",   "input.kfr", "input.flame", "input.pal", "input.aco",
    "input.ggr", "input.ugr", "input.csv", "input.json",  "input.png"};

static Target *target;
static Script *script;

// libFuzzer counts these as coverage: one for each step from a line of Lua to the next.
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t steps[1 << 14];

static void count_step(lua_State *lua, lua_Debug *frame) {
  (void)lua;
  static unsigned last;
  steps[(last * 331 + (unsigned)frame->currentline) % sizeof steps]++;
  last = (unsigned)frame->currentline;
}

static void fuzz_lua(const char *input, size_t size) {
  json_t *files = json_object_get(script->spec.sources, "files");
  json_t *encoded = bind_to_base64(&(Text){.at = (char *)input, .count = size});
  for (size_t i = 0; i < COUNT_OF(FILES); i++) json_object_set(files, FILES[i], encoded);
  json_decref(encoded);
  lua_pushvalue(script->lua, -1);
  lua_pushlstring(script->lua, input, size);
  lua_pushinteger(script->lua, g_str_hash(input));
  if (lua_pcall(script->lua, 2, 0, 0)) report(lua_tostring(script->lua, -1));
}

// Leaves the target's function on the stack of a script that lasts for the whole run.
static void start_lua(const char *name) {
  ScriptSpec spec = {.path = "clear",
                     .settings = json_pack("{si s{} s{} s{}}", "seed", 1, "reseeds", "set", "like"),
                     .sources = json_pack("{ss s{}}", "script", "", "files"),
                     .timeout = 60};
  Error error;
  if (script_run(&spec, &script, &error)) report(error.text);
  signal(SIGALRM, SIG_DFL); // Or libFuzzer would not set its own, which finds the hangs.
  Text source;
  if (!text_read_file("tests/fuzz/parsers.lua", TEXT_FILE_MAX_BYTES, &source, &error))
    report(error.text);
  lua_State *lua = script->lua;
  if (luaL_loadbuffer(lua, source.at, source.count, "=parsers.lua") || lua_pcall(lua, 0, 1, 0))
    report(lua_tostring(lua, -1));
  array_free(&source);
  if (lua_getfield(lua, -1, name) != LUA_TFUNCTION) report("CRAZE_FUZZ names no target");
  lua_sethook(lua, count_step, LUA_MASKLINE, 0);
  target = fuzz_lua;
}

// give_up asks for its place before it leaves by _exit, which libFuzzer would not notice.
static void on_give_up(Error *place) {
  (void)place;
  report("the engine gave up");
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  const char *name = getenv("CRAZE_FUZZ");
  if (!name) report("set CRAZE_FUZZ to a target");
  threads_set_count(1);
  for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
    if (!strcmp(name, TARGETS[i].name)) target = TARGETS[i].run;
  if (!target) start_lua(name);
  error_set_locator(on_give_up);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *input = NEW(char, size + 1);
  memcpy(input, data, size);
  target(input, size);
  memory_free(input);
  return 0;
}

static bool in_number(uint8_t byte) {
  return g_ascii_isdigit(byte) || byte == '.';
}

// Changes to single bytes seldom make an awkward number, so one change in three puts one in whole.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  static const double AWKWARD[] = {0,      1,      0.5,    3,       360,    1e-5,
                                   1e-9,   1e-320, 1e5,    1e9,     0x1p31, 0x1p32,
                                   9.9e11, 1e12,   0x1p63, 1.7e308, NAN,    INFINITY};
  Random random = random_from(seed);
  size_t from = random_below(&random, 3 * size + 1);
  while (from < size && !g_ascii_isdigit(data[from])) from++;
  if (from >= size) return LLVMFuzzerMutate(data, size, most);
  size_t to = from;
  while (from && in_number(data[from - 1])) from--;
  while (to < size && in_number(data[to])) to++;
  double number = AWKWARD[random_below(&random, COUNT_OF(AWKWARD))];
  if (random_below(&random, 4) == 0) number = -number;
  char word[400];
  int decimals = fabs(number) < 1 ? 330 : 0;
  size_t length =
      (size_t)(random_below(&random, 8) ? snprintf(word, sizeof word, "%.13g", number)
                                        : snprintf(word, sizeof word, "%.*f", decimals, number));
  if (size - (to - from) + length > most) return LLVMFuzzerMutate(data, size, most);
  memmove(data + from + length, data + to, size - to);
  memcpy(data + from, word, length);
  return size - (to - from) + length;
}
