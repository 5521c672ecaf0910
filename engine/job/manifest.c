#include "job/manifest.h"

#include <sys/stat.h>

#include "job/recipe.h"
#include "os/outfile.h"

// A note is a name, an owner and a recipe, each ending in a NUL. An input has no owner.
static void add_note(Text *notes, const char *name, const char *owner, const json_t *recipe) {
  text_add(notes, name, strlen(name) + 1);
  text_add(notes, owner, strlen(owner) + 1);
  if (recipe) recipe_print(recipe, false, notes);
  text_add(notes, "", 1);
}

void manifest_note_input(Text *notes, const char *path) {
  add_note(notes, path, "", NULL);
}

void manifest_note_inputs(Text *notes, const json_t *inputs) {
  const char *path = NULL;
  json_t *unused = NULL;
  json_object_foreach((json_t *)inputs, path, unused) manifest_note_input(notes, path);
}

void manifest_note_output(Text *notes, const char *name, const char *owner, const json_t *recipe) {
  add_note(notes, name, owner, recipe);
}

size_t manifest_notes_size(const Text *bytes) {
  size_t at = 0;
  while (at < bytes->count && bytes->at[at])
    for (int part = 0; part < 3 && at < bytes->count; part++) at += strlen(bytes->at + at) + 1;
  return at < bytes->count ? at : bytes->count;
}

static GHashTable *table_of_strings(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

Manifest manifest_new(void) {
  return (Manifest){table_of_strings(), table_of_strings(), table_of_strings(), table_of_strings()};
}

// Every name of one file gives the same text, hard links too. NULL unless it is a regular file.
static char *file_identity(const char *path) {
  struct stat status;
  return stat(path, &status) || !S_ISREG(status.st_mode)
             ? NULL
             : g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static bool add_existing(Manifest *manifest, const char *name, const char *path, bool is_input,
                         Error *error) {
  char *identity = file_identity(path);
  if (!identity) return true;
  g_hash_table_replace(is_input ? manifest->inputs : manifest->replaced, identity, g_strdup(name));
  const char *input = g_hash_table_lookup(manifest->inputs, identity),
             *output = g_hash_table_lookup(manifest->replaced, identity);
  return !input || !output ||
         fail(error, "%s would overwrite %s, which this run reads; give -o another name", output,
              input);
}

static bool check_recipe(Manifest *manifest, const char *name, const char *path, const char *wanted,
                         Error *error) {
  if (!*wanted || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return true;
  json_t *old = recipe_read(path, error), *new = json_loads(wanted, 0, NULL);
  Text differences = {0};
  if (old)
    recipe_compare_jobs(old, new, &differences);
  else
    text_print(&differences, "%s", error->text);
  bool is_same = !differences.count;
  if (is_same)
    g_hash_table_insert(manifest->finished, g_strdup(name), NULL);
  else
    fail(error,
         "--resume: %s is not this job's picture: %s. Nothing was replaced; repeat the earlier "
         "command, give -o another folder, or leave out --resume to replace the files",
         name, differences.at);
  array_free(&differences);
  json_decref(old);
  json_decref(new);
  return is_same;
}

static bool add_output(Manifest *manifest, const char *name, const char *owner, const char *recipe,
                       Error *error) {
  char *path = outfile_resolve(name);
  const char *earlier = g_hash_table_lookup(manifest->owners, path);
  if (earlier) {
    g_free(path);
    return !strcmp(earlier, owner) ||
           fail(error,
                "%s is named twice, so one picture would overwrite the other; check -o and --seed",
                name);
  }
  g_hash_table_insert(manifest->owners, path, g_strdup(owner));
  return add_existing(manifest, name, path, false, error) &&
         check_recipe(manifest, name, path, recipe, error);
}

bool manifest_add(Manifest *manifest, const Text *notes, Error *error) {
  bool ok = true;
  for (size_t at = 0; ok && at < notes->count;) {
    const char *name = notes->at + at, *owner = name + strlen(name) + 1,
               *recipe = owner + strlen(owner) + 1;
    at = (size_t)(recipe - notes->at) + strlen(recipe) + 1;
    ok = *owner ? add_output(manifest, name, owner, recipe, error)
                : add_existing(manifest, name, name, true, error);
  }
  return ok;
}

void manifest_free(Manifest *manifest) {
  g_hash_table_unref(manifest->owners);
  g_hash_table_unref(manifest->inputs);
  g_hash_table_unref(manifest->replaced);
  g_hash_table_unref(manifest->finished);
}
