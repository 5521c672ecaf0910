#include "fractal/density/variations_lanes.h"
