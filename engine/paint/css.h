// Colours as CSS writes them.
#pragma once

#include "paint/color.h"

// Hex, a name, or rgb(), hsl(), hwb(), lab(), lch(), oklab(), oklch() or color().
bool css_parse_color(const char *text, Color *color, Error *error);

// `name` is in lower case. When it is unknown, `nearest` may get a name that is close.
bool css_named_color(const char *name, Color *color, const char **nearest);
