// The detail of a field that a print shows and a smaller picture does not.
#pragma once

#include "field/evaluator.h"

// Call it before the evaluator settles. A noise that has faded to 0 makes its product constant, so
// its other factor would not be worked out, though that says how much detail is lost there.
void roughness_want_factors(Evaluator *evaluator, uint32_t result);

// For each sample of the latest run, the variances of a LostDetail. The evaluator has kept all that
// the result comes from. Returns false when too little is lost to matter.
bool roughness_find(const Evaluator *evaluator, uint32_t result, const Samples *samples,
                    double print_pixel, float *values, float *slopes);
