#include "field/arithmetic_lanes.h"
#include "field/distance_lanes.h"
#include "field/noise_lanes.h"
#include "field/samples_lanes.h"
