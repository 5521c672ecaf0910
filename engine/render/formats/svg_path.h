// SVG's path data, as short as it can be written.
#pragma once

#include <cairo.h>

#include "base/text.h"

// From the absolute M, L, C and Z that cairo writes, up to a closing quote. Returns that quote.
const char *svg_path_shorten(Text *out, const char *data, int decimals);
void svg_path_add(Text *out, const cairo_path_t *path, int decimals);
