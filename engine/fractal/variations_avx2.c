#include "fractal/variations_lanes.h"
