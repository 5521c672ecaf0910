#include "fractal/escape/quadratic_lanes.h"
