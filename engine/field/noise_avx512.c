#include "field/noise_lanes.h"
