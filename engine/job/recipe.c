#include "job/recipe.h"

#include <glib.h>

#include "base/version.h"
#include "bind/libraries.h"
#include "bind/outside.h"
#include "render/formats/format.h"

json_t *recipe_describe(Script *script, const json_t *settings) {
  json_t *all = script_describe(script);
  json_object_set_new(all, "format", json_integer(RECIPE_FORMAT));
  json_object_set_new(all, "version", json_string(CRAZE_VERSION));
  json_object_set_new(all, "libraries", libraries_versions());
  json_object_set(all, "seed", json_object_get(settings, "seed"));
  json_object_set(all, "reseeds", json_object_get(settings, "reseeds"));
  const Scene *scene = script_scene(script);
  if (!scene) return all;
  char digest[HASH_TEXT_SIZE];
  hash_print(scene_digest(scene), digest);
  json_object_set_new(all, "digest", json_string(digest));
  return all;
}

json_t *recipe_of(Script *script, const json_t *settings) {
  json_t *recipe = recipe_describe(script, settings);
  script_hide_folders(script, recipe);
  json_object_del(recipe, "controls");
  json_object_del(recipe, "streams");
  json_object_del(recipe, "animation");
  json_object_del(recipe, "inner");
  json_t *sources = script_sources(script);
  if (sources) json_object_set(recipe, "embedded", sources);
  return recipe;
}

void recipe_set_last_frame(json_t *recipe, long last) {
  if (last) json_object_set_new(recipe, "last_frame", json_integer(last));
}

static void add_difference(Text *list, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_difference(Text *list, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *words = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  text_print(list, "%s%s", list->count ? ", " : "", words);
  g_free(words);
}

// A file that is the same under another name is no difference.
static bool has_hash(json_t *files, const json_t *wanted) {
  const char *name = NULL;
  json_t *hash = NULL;
  json_object_foreach(files, name, hash) {
    if (json_equal(hash, wanted)) return true;
  }
  return false;
}

static void compare_hashes(json_t *old, json_t *new, const char *kind, Text *list) {
  const char *name = NULL;
  json_t *hash = NULL;
  json_object_foreach(old, name, hash) {
    const json_t *now = json_object_get(new, name);
    if (now ? !json_equal(hash, now) : !has_hash(new, hash))
      add_difference(list, "the %s %s %s", kind, name, now ? "has changed" : "is no longer used");
  }
  json_object_foreach(new, name, hash) {
    if (!json_object_get(old, name) && !has_hash(old, hash))
      add_difference(list, "the %s %s is new", kind, name);
  }
}

static void compare_version(const char *name, const json_t *old, const json_t *new, Text *list) {
  if (json_is_string(old) && !json_equal(old, new))
    add_difference(list, "%s is %s and was %s", name, json_string_value(new),
                   json_string_value(old));
}

static void compare_sources(const json_t *old, const json_t *new, Text *list) {
  if (!json_equal(json_object_get(json_object_get(old, "script"), "sha256"),
                  json_object_get(json_object_get(new, "script"), "sha256")))
    add_difference(list, "the script has changed");
  compare_hashes(json_object_get(old, "files"), json_object_get(new, "files"), "file", list);
  compare_hashes(json_object_get(old, "fonts"), json_object_get(new, "fonts"), "font", list);
}

void recipe_compare(const json_t *old, const json_t *new, Text *list) {
  compare_sources(old, new, list);
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(old, "params"), name, value) {
    if (json_is_string(value) && strstr(json_string_value(value), OUTSIDE))
      add_difference(list, "the parameter %s was recorded without its folder; --set it in full",
                     name);
  }
  if (list->count) return; // Libraries often differ, and seldom matter.
  json_t *version = NULL, *libraries = json_object_get(new, "libraries"),
         *recorded = json_object_get(old, "libraries");
  json_object_foreach(libraries, name, version)
      compare_version(name, json_object_get(recorded, name), version, list);
  if (!recorded)
    add_difference(list,
                   "it does not record its libraries, of which GEOS matters most and is %s here",
                   json_string_value(json_object_get(libraries, "GEOS")));
  const json_t *made_by = json_object_get(old, "version");
  if (json_is_string(made_by) && !json_equal(made_by, json_object_get(new, "version")))
    add_difference(list,
                   "%scraze is %s and was %s; docs/changelog.md says what gives another result now",
                   list->count ? "" : "only the version has changed: ", CRAZE_VERSION,
                   json_string_value(made_by));
  if (!list->count)
    add_difference(list, "nothing that it records has changed, which is a fault in craze");
}

static void compare_setting(const char *name, json_t *old, json_t *new, Text *list) {
  if (old == new || json_equal(old, new)) return;
  if (json_is_object(old) || json_is_object(new)) {
    json_t *both = json_object(), *unused = NULL;
    const char *key = NULL;
    json_object_update(both, old);
    json_object_update(both, new);
    json_object_foreach(both, key, unused) {
      char *inner = g_strconcat(name, *name ? " " : "", key, NULL);
      compare_setting(inner, json_object_get(old, key), json_object_get(new, key), list);
      g_free(inner);
    }
    json_decref(both);
    return;
  }
  Text was = {0}, is = {0};
  if (old) recipe_print(old, false, &was);
  if (new) recipe_print(new, false, &is);
  add_difference(list, "%s was %.100s and is %.100s", name, old ? was.at : "not set",
                 new ? is.at : "not set");
  array_free(&was);
  array_free(&is);
}

void recipe_compare_jobs(const json_t *old, const json_t *new, Text *list) {
  static const char *const SETTINGS[][2] = {
      {"seed", "the seed"},        {"seeds", "the list of seeds"},  {"reseeds", "the stream"},
      {"params", "the parameter"}, {"edition", "the edition's"},    {"paper", "--paper"},
      {"moment", "the"},           {"last_frame", "the last frame"}};
  compare_sources(old, new, list);
  for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
    compare_setting(SETTINGS[i][1], json_object_get(old, SETTINGS[i][0]),
                    json_object_get(new, SETTINGS[i][0]), list);
  if (json_object_get(old, "flags"))
    compare_setting("", json_object_get(old, "flags"), json_object_get(new, "flags"), list);
  if (list->count || !json_object_get(new, "digest") ||
      json_equal(json_object_get(old, "digest"), json_object_get(new, "digest")))
    return;
  recipe_compare(old, new, list);
}

json_t *recipe_ordered_traits(const json_t *description) {
  json_t *traits = json_object(), *controls = json_object_get(description, "controls");
  for (size_t i = 0; i < json_array_size(controls); i++) {
    const json_t *control = json_array_get(controls, i);
    if (json_object_get(control, "trait"))
      json_object_set(traits, json_string_value(json_object_get(control, "name")),
                      json_object_get(control, "value"));
  }
  return traits;
}

// The fewest digits that keep every number, so that 0.1 is not written as 0.10000000000000001.
static char *dump_shortest(const json_t *value, size_t flags) {
  for (size_t digits = 15;; digits++) {
    char *text = json_dumps(value, flags | JSON_REAL_PRECISION(digits));
    if (!text) memory_exhausted();
    json_t *read_back = json_loads(text, JSON_DECODE_ANY, NULL);
    bool same = json_equal(read_back, value);
    json_decref(read_back);
    if (same || digits == 17) return text;
    free(text);
  }
}

void recipe_print(const json_t *recipe, bool indented, Text *out) {
  char *text = dump_shortest(recipe, JSON_ENSURE_ASCII | JSON_SORT_KEYS | JSON_ENCODE_ANY |
                                         (indented ? JSON_INDENT(2) : 0));
  for (const char *at = text; *at; at++)
    if (strchr("<>&\x7f", *at))
      text_print(out, "\\u%04X", *at);
    else
      text_add(out, at, 1);
  free(text);
}

static json_t *seed_as_text(json_t *seed) {
  return json_is_string(seed) ? json_incref(seed) : json_sprintf("%lld", json_integer_value(seed));
}

json_t *seeds_as_text(const json_t *recipe) {
  json_t *reseeds = json_object(), *seed = NULL;
  const char *name = NULL;
  json_object_foreach(json_object_get(recipe, "reseeds"), name, seed)
      json_object_set_new(reseeds, name, seed_as_text(seed));
  return json_pack("{so so}", "seed", seed_as_text(json_object_get(recipe, "seed")), "reseeds",
                   reseeds);
}

json_t *recipe_read(const char *path, Error *error) {
  Text text = {0};
  const Format *kind = format_of_file(path);
  bool found = kind
                   ? format_read_recipe(kind, path, &text, error)
                   : fail(error, "cannot read %s as one of craze's pictures; check its name", path);
  json_t *recipe = found ? json_loadb(text.at, text.count, 0, NULL) : NULL;
  array_free(&text);
  if (!found) return NULL;
  json_int_t format = json_integer_value(json_object_get(recipe, "format"));
  if (format >= 1 && format <= RECIPE_FORMAT) return recipe;
  if (format > RECIPE_FORMAT)
    fail(error, "%s was made by a newer craze (recipe format %lld); upgrade to open it", path,
         format);
  else
    fail(error, "the recipe in %s is damaged; use another copy of the picture", path);
  json_decref(recipe);
  return NULL;
}
