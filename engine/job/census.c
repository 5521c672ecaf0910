#include "job/census.h"

#include <glib.h>

#include "job/recipe.h"
#include "job/render.h"

enum { MOST_VALUES_SEEN = 12 };

json_t *where_parse(const char *text, Error *error) {
  size_t name = strcspn(text, "<>!="),
         test = text[name] ? 1 + (text[name] != '=' && text[name + 1] == '=') : 0;
  const char *value = text + name + test;
  char *end = NULL;
  bool is_ordered = text[name] == '<' || text[name] == '>';
  bool is_sound = name && test && (text[name] != '!' || test == 2) &&
                  g_utf8_validate(text, -1, NULL) &&
                  (!is_ordered || (isfinite(strtod(value, &end)) && end > value && !*end));
  if (!is_sound) {
    fail(error,
         "--where takes NAME=VALUE, 'NAME!=VALUE', 'NAME>N' or 'NAME<N', in quotes, not '%s'",
         text);
    return NULL;
  }
  size_t spaced = name;
  while (name > 1 && text[name - 1] == ' ') name--;
  return json_pack("{ss% ss% ss}", "name", text, name, "test", text + spaced, test, "value",
                   value + (name < spaced ? strspn(value, " ") : 0));
}

json_t *trait_text(const json_t *value) {
  if (json_is_string(value)) return json_incref((json_t *)value);
  Text text = {0};
  recipe_print(value, false, &text);
  json_t *made = json_string(text.at);
  array_free(&text);
  return made;
}

static void send_row(const Job *job, Script *script, const char *reason) {
  json_t *description = script_describe(script);
  json_t *row = json_pack("{sO so so sb}", "seed", json_object_get(job->settings, "seed"), "traits",
                          recipe_ordered_traits(description), "rejected",
                          reason ? json_string(reason) : json_false(), "owns_number",
                          json_object_get(json_object_get(description, "params"), "number") ||
                              json_object_get(json_object_get(description, "traits"), "number"));
  json_dumpfd(row, job->memfile, JSON_COMPACT);
  json_decref(row);
  json_decref(description);
}

// The row is followed by the picture's signature, if that is wanted.
static int examine(const Job *job, Script *script, Error *error) {
  int status = job->is_distinct ? job_finish_still(job, script, error)
                                : script_finish(script, job->last_frame, job->time, error);
  if (status != STATUS_OK) return status;
  send_row(job, script, NULL);
  if (!job->is_distinct) return status;
  Signature signature;
  if (!signature_of(script_scene(script), &signature, error)) return STATUS_FAILED;
  outfile_write(&(OutFile){.descriptor = job->memfile}, &signature, sizeof signature);
  return status;
}

typedef struct {
  const Job *job;
  Census *census;
} Taking;

static void note_values(json_t *seen, json_t *traits) {
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(traits, name, value) {
    if (!json_object_get(seen, name)) json_object_set_new(seen, name, json_object());
    json_t *values = json_object_get(seen, name), *text = trait_text(value);
    if (json_object_size(values) < MOST_VALUES_SEEN)
      json_object_set(values, json_string_value(text), json_true());
    json_decref(text);
  }
}

// The first trait of a --where that is not among these, or NULL.
static const char *lacking(const Job *job, const json_t *traits) {
  const json_t *all = json_object_get(job->settings, "where");
  for (size_t i = 0; i < json_array_size(all); i++) {
    const char *name = json_string_value(json_object_get(json_array_get(all, i), "name"));
    if (!json_object_get(traits, name)) return name;
  }
  return NULL;
}

static bool gather_row(void *context, int status, const Text *memfile) {
  const Job *job = ((Taking *)context)->job;
  Census *census = ((Taking *)context)->census;
  json_t *row = json_loadb(memfile->at, memfile->count, JSON_DISABLE_EOF_CHECK, NULL),
         *traits = json_object_get(row, "traits");
  census->tried++;
  census->owns_number |= json_is_true(json_object_get(row, "owns_number"));
  json_object_del(row, "owns_number");
  note_values(census->seen, traits);
  if (row && (status == STATUS_OK || status == STATUS_REJECTED) && !lacking(job, traits)) {
    json_array_append(census->rows, row);
    census->accepted += status == STATUS_OK;
    if (status == STATUS_OK && job->is_distinct) {
      array_push(&census->signatures, (Signature){0});
      memcpy(&array_last(&census->signatures), memfile->at + memfile->count - sizeof(Signature),
             sizeof(Signature));
    }
  }
  census->rejected += status == STATUS_REJECTED;
  json_decref(row);
  return !job->take || job->is_distinct || census->accepted < job->take;
}

static int refuse_unknown(const Census *census, const char *name) {
  Text known = {0};
  const char *other = NULL;
  json_t *values = NULL;
  json_object_foreach(census->seen, other, values)
      text_print(&known, "%s%s", known.count ? ", " : "its traits are ", other);
  Error error;
  fail(&error, "--where: no seed has a trait '%s'; %s", name,
       known.count ? known.at : "the script has none, so see craze.trait");
  array_free(&known);
  return complain(&error, STATUS_USAGE);
}

int census_take(const Job *job, Census *census) {
  *census = (Census){.rows = json_array(), .seen = json_object()};
  int status = job_run(job, &(Batching){.action = examine,
                                        .passed_over = send_row,
                                        .gather = gather_row,
                                        .context = &(Taking){job, census}});
  const char *unknown = lacking(job, census->seen);
  return unknown && status == STATUS_OK ? refuse_unknown(census, unknown) : status;
}

void census_free(Census *census) {
  json_decref(census->rows);
  json_decref(census->seen);
  array_free(&census->signatures);
}
