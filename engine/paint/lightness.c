#include "paint/lightness_lanes.h"
