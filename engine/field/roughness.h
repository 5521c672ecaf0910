// The detail of a field that a print shows and a smaller picture does not.
#pragma once

#include "field/evaluator.h"

// For each sample of the latest run, the variances of a LostDetail. The evaluator has kept all that
// the result comes from. Returns false when too little is lost to matter.
bool roughness_find(const Evaluator *evaluator, uint32_t result, const Samples *samples,
                    double print_pixel, float *values, float *slopes);
