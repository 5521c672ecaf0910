#include "geom/column_lanes.h"
