// Seeds as the command line writes them. A seed is a JSON integer or string.
#pragma once

#include <jansson.h>

#include "base/text.h"

// One number or word, or "random".
json_t *seed_parse(const char *text, Error *error);

// The same, or "1..100", or several of these with commas between. Returns an array.
json_t *seeds_parse(const char *text, Error *error);

// Appends them as seeds_parse reads them, with runs as ranges.
void seeds_print(const json_t *seeds, Text *out);
