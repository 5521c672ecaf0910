// A recipe is all that is needed to make an artwork again, as JSON. docs/recipes.md has its format.
#pragma once

#include "bind/script.h"

// Raised only when an older craze could not read the recipe correctly.
enum { RECIPE_FORMAT = 1 };

// Both return a new object. A description adds the page, the controls and the streams.
json_t *recipe_of(Script *script, const json_t *settings);
json_t *recipe_describe(Script *script, const json_t *settings);

// Makes a first frame's recipe that of its film. `last` is 0 when the film runs to the end.
void recipe_set_last_frame(json_t *recipe, long last);

// Says in an empty `list` how the job that made the old picture differs from this one, if it does.
void recipe_compare_jobs(const json_t *old, const json_t *new, Text *list);

// Says in an empty `list` why two recipes' digests may differ: the script, files and fonts that
// have changed, or else the libraries.
void recipe_compare(const json_t *old, const json_t *new, Text *list);

// A new object with a description's traits in the order in which the script declared them.
json_t *recipe_ordered_traits(const json_t *description);

// Appends the JSON in ASCII with no <, > or &, so that any file can hold it as it is.
void recipe_print(const json_t *recipe, bool indented, Text *out);

// A new object with a recipe's `seed` and `reseeds` as text, which keeps every digit in JavaScript.
json_t *seeds_as_text(const json_t *recipe);

// The recipe in one of our pictures.
json_t *recipe_read(const char *path, Error *error);
