#include "job/seeds.h"

#include <glib.h>
#include <string.h>

enum { MAX_SEEDS = 1000000 };

static bool parse_whole(const char *text, gint64 *number) {
  return g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, number, NULL);
}

json_t *seed_parse(const char *text, Error *error) {
  gint64 number = 0;
  if (parse_whole(text, &number)) return json_integer(number);
  if (!strcmp(text, "random")) return json_integer(g_random_int_range(1, 1000000000));
  json_t *word = *text && !strstr(text, "..") && !strchr(text, ',') ? json_string(text) : NULL;
  if (!word)
    fail(error, "cannot read the seed '%s'; give a number, a word, random, 1..100 or 3,8,21", text);
  return word;
}

static bool add_seeds(json_t *seeds, char *text, Error *error) {
  char *dots = strstr(text, "..");
  gint64 first = 0, last = 0;
  if (dots) *dots = '\0';
  bool is_range = dots && parse_whole(text, &first) && parse_whole(dots + 2, &last);
  if (dots) *dots = '.';
  if (!is_range) return json_array_append_new(seeds, seed_parse(text, error)) == 0;
  if (last < first) return fail(error, "the seeds %s run backward; put the lower one first", text);
  guint64 more = (guint64)last - (guint64)first;
  if (more >= MAX_SEEDS - json_array_size(seeds))
    return fail(error, "that is over a million seeds; render fewer at a time");
  for (guint64 i = 0; i <= more; i++) json_array_append_new(seeds, json_integer(first + (gint64)i));
  return true;
}

json_t *seeds_parse(const char *text, Error *error) {
  json_t *seeds = json_array();
  char *copy = g_strdup(text);
  bool ok = true;
  for (char *rest = copy; ok && rest;) ok = add_seeds(seeds, g_strstrip(strsep(&rest, ",")), error);
  g_free(copy);
  if (ok) return seeds;
  json_decref(seeds);
  return NULL;
}

static bool follows(const json_t *seed, const json_t *next) {
  return json_is_integer(seed) && json_is_integer(next) && json_integer_value(seed) < G_MAXINT64 &&
         json_integer_value(seed) + 1 == json_integer_value(next);
}

void seeds_print(const json_t *seeds, Text *out) {
  for (size_t i = 0; i < json_array_size(seeds); i++) {
    const json_t *seed = json_array_get(seeds, i);
    text_print(out, "%s", i ? "," : "");
    if (json_is_string(seed))
      text_print(out, "%s", json_string_value(seed));
    else
      text_print(out, "%lld", json_integer_value(seed));
    size_t last = i;
    while (follows(json_array_get(seeds, last), json_array_get(seeds, last + 1))) last++;
    if (last > i + 1)
      text_print(out, "..%lld", json_integer_value(json_array_get(seeds, i = last)));
  }
}
