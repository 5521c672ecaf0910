#include "paint/noise_lanes.h"
