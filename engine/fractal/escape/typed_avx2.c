#include "fractal/escape/typed_lanes.h"
