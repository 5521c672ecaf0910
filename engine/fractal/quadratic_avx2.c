#include "fractal/quadratic_lanes.h"
