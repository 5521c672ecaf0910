#include "crack/wash_strip_lanes.h"
