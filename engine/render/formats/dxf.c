#include "render/formats/dxf.h"

// Group 999 is a comment. A line may not pass 255 characters, and readers trim its spaces, so
// each part of the recipe lies between bars.
static const char HEAD[] = "999\ncraze\n", PART[] = "999\n|";
enum { PART_BYTES = 200 };

void dxf_add_recipe(Text *out, const char *recipe) {
  text_print(out, "%s", HEAD);
  for (size_t at = 0, size = strlen(recipe); at < size; at += PART_BYTES)
    text_print(out, "%s%.*s|\n", PART, PART_BYTES, recipe + at);
}

static bool recognises(const char *head, size_t size) {
  return size >= strlen(HEAD) && !memcmp(head, HEAD, strlen(HEAD));
}

static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  const char *at = bytes + strlen(HEAD), *end = bytes + size;
  if (!recognises(bytes, size)) return false;
  while ((size_t)(end - at) > strlen(PART) && !memcmp(at, PART, strlen(PART))) {
    at += strlen(PART);
    const char *bar = memmem(at, (size_t)(end - at), "|\n", 2);
    if (!bar) return false;
    text_add(recipe, at, (size_t)(bar - at));
    at = bar + 2;
  }
  return recipe->count;
}

const Format DXF_FORMAT = {"DXF", {"dxf"}, false, 0, 0, NULL, recognises, read_recipe};
