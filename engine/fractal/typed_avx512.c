#include "fractal/typed_lanes.h"
