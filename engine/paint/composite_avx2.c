#define SINGLES
#include "paint/composite_lanes.h"
