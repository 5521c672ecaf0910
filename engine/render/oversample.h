// Where many marks share a pixel, its colour depends on whether they overlap or lie side by side.
// Only a finer grid can tell, so such a step is drawn large and then reduced.
#pragma once

#include "render/step.h"

// How many times finer. 1 when there is no need.
int oversampling_for(const Step *step, StyleSummary styles);
