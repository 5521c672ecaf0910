// Output names with placeholders, such as "out/{seed}-{frame}.png".
#pragma once

#include <jansson.h>

#include "base/text.h"

bool name_has(const char *pattern, const char *placeholder);

// Fills in {seed}, {number}, {frame}, {page}, parameters and traits from a recipe. No value can add
// a folder or leave one.
// "{{" is a brace. A frame below 0 is not known yet, and fails, as does {layer} when `layer` is
// NULL.
bool name_expand(const char *pattern, const json_t *recipe, const char *layer, Text *name,
                 Error *error);

// Fills in what the recipe has, but for {frame}, and leaves the other placeholders as they are.
void name_expand_known(const char *pattern, const json_t *recipe, Text *name);

// A pattern for glob() that matches whatever the name could become.
void name_as_glob(const char *pattern, Text *wildcards);

// Whether it holds a parameter, a trait or {layer}.
bool name_needs_script(const char *pattern);
