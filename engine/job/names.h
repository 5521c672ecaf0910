// Output names with placeholders, such as "out/{seed}-{frame}.png".
#pragma once

#include <jansson.h>

#include "base/text.h"

bool name_has(const char *pattern, const char *placeholder);

// Fills in {seed}, {number}, {frame}, parameters and traits from a recipe. No value can add a
// folder or leave one.
// "{{" is a brace. A frame below 0 is not known yet, and fails, as does {layer} when `layer` is
// NULL.
bool name_expand(const char *pattern, const json_t *recipe, const char *layer, Text *name,
                 Error *error);
