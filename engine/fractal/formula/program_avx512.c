#include "fractal/formula/program_lanes.h"
