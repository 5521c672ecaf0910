#include "paint/tone_lanes.h"
