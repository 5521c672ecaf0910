// The gallery's series and the examples, which are compiled in so that a new script can start as
// one.
#pragma once

#include <jansson.h>

#include "base/text.h"

// A list with each one's `name` and `about`, the first sentence of its script. The starter is
// first.
json_t *pieces_list(void);

// Writes a piece as a new script, and beside it the files that it reads. It replaces no file.
bool piece_copy(const char *name, const char *path, Error *error);
