#include "studio/variation.h"

#include "job/census.h"
#include "job/seeds.h"
#include "studio/keeps.h"
#include "studio/studio.h"

static const char *text_of(const json_t *value) {
  return json_is_string(value) ? json_string_value(value) : "";
}

static json_t *texts_in(json_t *variation, const char *table) {
  json_t *texts = json_object(), *value = NULL;
  const char *name = NULL;
  json_object_foreach(json_object_get(variation, table), name, value)
      json_object_set_new(texts, name, json_string(text_of(value)));
  return texts;
}

json_t *variation_settings(const Studio *studio, json_t *variation, Error *error) {
  json_t *reseeds = json_object(), *where = json_array(), *value = NULL;
  json_t *settings = json_pack("{so so so so sb}", "reseeds", reseeds, "where", where, "like",
                               texts_in(variation, "set"), "traits", texts_in(variation, "traits"),
                               "is_preview", true);
  const char *name = NULL;
  bool ok = !json_object_set_new(settings, "seed",
                                 seed_parse(text_of(json_object_get(variation, "seed")), error));
  json_object_foreach(json_object_get(variation, "reseeds"), name, value) {
    ok &= !json_object_set_new(reseeds, name, seed_parse(text_of(value), error));
  }
  for (size_t i = 0; (value = json_array_get(json_object_get(variation, "where"), i)); i++)
    ok &= !json_array_append_new(where, where_parse(text_of(value), error));
  if (!json_array_size(where)) json_object_del(settings, "where");
  char *kept = keep_path(studio, json_object_get(variation, "kept"));
  if (kept) json_object_set_new(settings, "kept", json_string(kept));
  g_free(kept);
  if (!ok) json_decref(settings);
  return ok ? settings : NULL;
}
