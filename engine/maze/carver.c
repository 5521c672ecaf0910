#include "maze/carver.h"

const Algorithm ALGORITHMS[] = {
    {"backtracker", carve_backtracker},
    {"open", carve_open},
    {NULL, NULL},
};
