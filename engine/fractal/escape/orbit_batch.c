#include "fractal/escape/orbit_batch_lanes.h"
