// Which values SVG's properties and attributes can take.
#pragma once

#include "base/error.h"

// What to use for a value of the property `name`, which is in lower case: the value itself, or the
// one that "initial" stands for. NULL, with the reason, when it cannot be read. A property that
// craze does not read takes anything.
const char *svg_checked_value(const char *name, const char *value, Error *error);
