#include "job/recall.h"

#include <glib.h>

#include "job/census.h"
#include "job/recipe.h"
#include "job/render.h"

static bool is_seed(const json_t *value) {
  return json_is_integer(value) || json_is_string(value);
}

static bool has_checksum(const void *bytes, size_t size, const char *wanted) {
  char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, size);
  bool same = !g_strcmp0(hash, wanted);
  g_free(hash);
  return same;
}

static bool decodes_to(const json_t *encoded, const json_t *hash) {
  gsize size = 0;
  guchar *bytes = g_base64_decode(json_is_string(encoded) ? json_string_value(encoded) : "", &size);
  bool same = has_checksum(bytes, size, json_string_value(hash));
  g_free(bytes);
  return same;
}

static bool is_whole(json_t *recipe) {
  const json_t *script = json_object_get(recipe, "script"),
               *embedded = json_object_get(recipe, "embedded");
  bool whole = is_seed(json_object_get(recipe, "seed")) &&
               json_is_string(json_object_get(script, "name")) &&
               json_is_string(json_object_get(script, "sha256")) &&
               (!embedded ||
                decodes_to(json_object_get(embedded, "script"), json_object_get(script, "sha256")));
  const char *name = NULL;
  json_t *seed = NULL, *file = NULL;
  json_object_foreach(json_object_get(embedded, "files"), name, file) whole &=
      decodes_to(file, json_object_get(json_object_get(recipe, "files"), name));
  json_object_foreach(json_object_get(recipe, "reseeds"), name, seed) whole &= is_seed(seed);
  for (size_t i = 0; (seed = json_array_get(json_object_get(recipe, "seeds"), i)); i++)
    whole &= is_seed(seed);
  return whole;
}

static json_t *take_settings(Job *job, const char *picture, Error *error) {
  json_t *recipe = recipe_read(picture, error);
  if (recipe && !is_whole(recipe)) {
    fail(error,
         json_object_get(recipe, "sheet")
             ? "%s is a contact sheet, which is no one artwork; render its script with a --seed"
             : "the recipe in %s is damaged; use another copy of the picture",
         picture);
    json_decref(recipe);
    recipe = NULL;
  }
  if (!recipe) return NULL;
  const char *name = NULL;
  json_t *value = NULL;
  // What the picture's seed drew, and its number, do not go with another seed.
  if (!job->seeds) {
    json_t *traits = json_object(), *edition = json_object_get(recipe, "edition");
    json_object_foreach(json_object_get(recipe, "traits"), name, value)
        json_object_set_new(traits, name, trait_text(value));
    json_object_set_new(job->settings, "traits", traits);
    if (json_is_object(edition) && !json_object_get(job->settings, "edition"))
      json_object_set(job->settings, "edition", edition);
  }
  if (!job->seeds && json_array_size(json_object_get(recipe, "seeds")))
    job->seeds = json_incref(json_object_get(recipe, "seeds"));
  if (!job->seeds) job->seeds = json_pack("[O]", json_object_get(recipe, "seed"));
  json_object_set(job->settings, "files", json_object_get(recipe, "files"));
  json_object_update_missing(json_object_get(job->settings, "reseeds"),
                             json_object_get(recipe, "reseeds"));
  json_object_foreach(json_object_get(recipe, "params"), name, value)
      json_object_set_new(json_object_get(job->settings, "like"), name, trait_text(value));
  return recipe;
}

bool recall_settings(Job *job, const char *picture, Error *error) {
  json_t *recipe = take_settings(job, picture, error);
  json_decref(recipe);
  return recipe != NULL;
}

static bool has_hash(const char *folder, const char *name, const char *wanted, Text *path) {
  path->count = 0;
  text_print(path, "%s/%s", folder, name);
  Text bytes;
  if (!text_read_file(path->at, TEXT_FILE_MAX_BYTES, &bytes, &(Error){0})) return false;
  bool same = has_checksum(bytes.at, bytes.count, wanted);
  array_free(&bytes);
  return same;
}

// The script may have been renamed.
static bool find_in(const char *folder, const char *name, const char *hash, Text *path) {
  bool found = has_hash(folder, name, hash, path);
  GDir *listing = g_dir_open(folder, 0, NULL);
  for (const char *other; listing && !found && (other = g_dir_read_name(listing));)
    found = g_str_has_suffix(other, ".lua") && has_hash(folder, other, hash, path);
  if (listing) g_dir_close(listing);
  return found;
}

// Prints often lie in a folder of their own, so the current folder is searched too.
static bool find_script(const char *picture, const char *name, const char *hash, Text *path,
                        Error *error) {
  char *folder = g_path_get_dirname(picture), *beside = g_build_filename(folder, name, NULL);
  bool found =
      find_in(folder, name, hash, path) || find_in(".", name, hash, path) ||
      fail(error,
           "%s was made by %s, and no script beside it or in this folder has that hash; put the "
           "original there, or use today's with: craze render %s --like %s",
           picture, name, g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : name, picture);
  g_free(folder);
  g_free(beside);
  return found;
}

bool recall_artwork(Job *job, Text *script, Error *error) {
  const char *picture = job->script;
  bool is_altered = job->seeds || json_object_get(job->settings, "edition") ||
                    json_object_size(json_object_get(job->settings, "set")) ||
                    json_object_size(json_object_get(job->settings, "reseeds")) ||
                    json_object_size(json_object_get(job->settings, "like"));
  json_t *recipe = job->recalled = take_settings(job, picture, error);
  if (!recipe) return false;
  const json_t *moment = json_object_get(recipe, "moment"),
               *source = json_object_get(recipe, "script");
  if (!job->printing.paper)
    job->printing.paper = json_string_value(json_object_get(recipe, "paper"));
  bool chooses_moment = job->first_frame || !isnan(job->time) || job_wants_every_frame(job);
  if (moment && !chooses_moment) {
    job->first_frame = job->last_frame =
        (long)clamp(json_number_value(json_object_get(moment, "frame")), 1, 1e9);
    if (json_object_get(moment, "page"))
      job->last_frame = (long)clamp(json_number_value(json_object_get(recipe, "last_frame")),
                                    (double)job->first_frame, 1e9);
    else
      job->time = clamp(json_number_value(json_object_get(moment, "time")), 0, 1);
  }
  if (is_altered || (moment && chooses_moment)) json_object_del(recipe, "digest");
  const char *name = path_name(json_string_value(json_object_get(source, "name")));
  if (json_object_get(recipe, "embedded")) {
    job->embeds = true;
    text_print(script, "%s", name);
  } else if (!find_script(picture, name, json_string_value(json_object_get(source, "sha256")),
                          script, error)) {
    return false;
  }
  job->script = script->at;
  return true;
}
