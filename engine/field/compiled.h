// One field, ready to be painted. It serves the kinds of field and paint that read another at
// points of their own choosing, which a shared tape cannot do.
#pragma once

#include "field/tape.h"

typedef struct CompiledField CompiledField;

// Returns an object. It is prepared for `area`, with pixels that wide.
CompiledField *field_compile(const Field *field, Box area, double pixel);
void compiled_field_run(const CompiledField *compiled, const Samples *samples, double tolerance,
                        double *values);

// What a field can be within a box.
Interval field_bound(const Field *field, Box box);
