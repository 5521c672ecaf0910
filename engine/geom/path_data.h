// SVG path data: the commands M L H V C S Q T A Z, absolute and relative.
#pragma once

#include "base/error.h"
#include "geom/shapes.h"

// Adds the path's contours to the item being built.
bool path_data_parse(const char *data, Shapes *shapes, Error *error);

// Skips spaces and a comma, then reads one of SVG's numbers, which may run into the next.
bool path_data_number(const char **text, double *number);
