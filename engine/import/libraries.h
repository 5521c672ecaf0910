// The libraries that turn fonts, drawings and images into numbers that a script can read.
#pragma once

#include <jansson.h>

// A new object with their versions, by name.
json_t *import_libraries(void);
