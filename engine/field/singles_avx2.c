#define SINGLES
#include "field/arithmetic_lanes.h"
#include "field/distance_lanes.h"
#include "field/grid_lanes.h"
#include "field/noise_reals.h"
