#include "paint/mix_lanes.h"
#include "paint/relief_lanes.h"
#include "paint/slope_lanes.h"
#include "paint/tone_lanes.h"
