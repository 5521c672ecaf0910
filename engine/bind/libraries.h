// The libraries that can change what a script draws.
#pragma once

#include <jansson.h>

#include "base/error.h"

// A new object with their versions, by name.
json_t *libraries_versions(void);

// Some systems bind each library to their own libm. Seeds would then silently draw other artworks.
bool libraries_check_maths(Error *error);
