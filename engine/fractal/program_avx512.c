#include "fractal/program_lanes.h"
