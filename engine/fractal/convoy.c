#include "fractal/convoy_lanes.h"
