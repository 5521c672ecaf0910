#include "render/formats/film/recipe_block.h"

// An extension, of an application, whose name has eleven letters.
static const char START[] = "\x21\xff\x0b"
                            "CRAZERECIPE";

enum { START_SIZE = sizeof START - 1, LONGEST_PART = 255 };

void recipe_block_add(Bytes *block, const char *png, size_t size) {
  Text recipe = {0};
  PNG_FORMAT.read_recipe(png, size, &recipe);
  array_append(block, START, START_SIZE);
  for (size_t at = 0; at < recipe.count; at += LONGEST_PART) {
    size_t part = recipe.count - at < LONGEST_PART ? recipe.count - at : LONGEST_PART;
    array_push(block, (uint8_t)part);
    array_append(block, recipe.at + at, part);
  }
  array_push(block, 0);
  array_free(&recipe);
}

static bool recognises(const char *head, size_t size) {
  return size >= 12 && (!memcmp(head, "GIF89a", 6) || !memcmp(head + 4, "ftyp", 4) ||
                        (!memcmp(head, "RIFF", 4) && !memcmp(head + 8, "WEBP", 4)));
}

// The block is the last thing in the file.
static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  size_t at = size;
  while (at >= START_SIZE && memcmp(bytes + at - START_SIZE, START, START_SIZE) != 0) at--;
  for (size_t part = 0; at >= START_SIZE && at < size; at += part + 1) {
    part = (uint8_t)bytes[at];
    if (!part) return true;
    if (at + part < size) text_add(recipe, bytes + at + 1, part);
  }
  return false;
}

const Format FILM_FORMAT = {.name = "film", .recognises = recognises, .read_recipe = read_recipe};
