#include "job/names.h"

#include <ctype.h>

#include "job/recipe.h"

bool name_has(const char *pattern, const char *placeholder) {
  size_t size = strlen(placeholder);
  for (const char *at = pattern; (at = strchr(at, '{')); at += 1 + (at[1] == '{'))
    if (!strncmp(at + 1, placeholder, size) && at[size + 1] == '}') return true;
  return false;
}

// Other bytes become %XX, so that different values keep different names.
static void add_safely(Text *name, const char *value) {
  if (!*value) text_print(name, "%%");
  for (const char *at = value; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    bool inner_dot = byte == '.' && at > value && at[1] && at[-1] != '.';
    if (isalnum(byte) || byte >= 128 || inner_dot || strchr("-_+, #", byte))
      text_add(name, at, 1);
    else
      text_print(name, "%%%02X", byte);
  }
}

static void add_value(Text *name, const json_t *value) {
  if (json_is_string(value))
    add_safely(name, json_string_value(value));
  else if (!json_is_array(value))
    recipe_print(value, false, name);
  for (size_t i = 0; i < json_array_size(value); i++) {
    if (i) text_print(name, ",");
    add_value(name, json_array_get(value, i));
  }
}

static bool add_placeholder(Text *name, const char *key, const json_t *recipe, const char *layer) {
  if (!strcmp(key, "layer")) {
    if (layer) add_safely(name, layer);
    return layer;
  }
  const json_t *value =
      json_object_get(strcmp(key, "seed") ? json_object_get(recipe, "params") : recipe, key);
  if (!strcmp(key, "frame")) {
    json_int_t frame =
        json_integer_value(json_object_get(json_object_get(recipe, "moment"), "frame"));
    text_print(name, "%04lld", frame ? frame : 1);
    return frame >= 0;
  }
  if (!value) value = json_object_get(json_object_get(recipe, "traits"), key);
  const json_t *edition = json_object_get(recipe, "edition");
  if (!value && edition && !strcmp(key, "number")) {
    text_print(name, "%lld", json_integer_value(json_object_get(edition, "number")));
    return true;
  }
  if (value) add_value(name, value);
  return value != NULL;
}

bool name_expand(const char *pattern, const json_t *recipe, const char *layer, Text *name,
                 Error *error) {
  bool ok = true;
  for (const char *at = pattern; ok && *at;) {
    bool is_doubled = at[0] == '{' && at[1] == '{';
    const char *end = *at == '{' && !is_doubled ? strchr(at, '}') : NULL;
    at += is_doubled;
    if (!end) {
      text_add(name, at++, 1);
      continue;
    }
    Text key = {0};
    text_add(&key, at + 1, (size_t)(end - at - 1));
    ok = add_placeholder(name, key.at, recipe, layer) ||
         fail(error,
              "the name '%s' holds {%s}; a name may hold {seed}, {number}, {frame}, {layer} and "
              "the script's "
              "parameters and traits",
              pattern, key.at);
    array_free(&key);
    at = end + 1;
  }
  return ok;
}
