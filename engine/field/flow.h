// Evenly spaced lines that follow a field of headings.
#pragma once

#include "base/error.h"
#include "field/field.h"
#include "geom/region.h"

typedef struct {
  const Region *within;
  const Field *heading, *spacing; // There are no lines where either has no value.
  double shortest, longest;       // `shortest` is NaN for a few spacings.
  uint64_t seed;
} FlowSpec;

// An item for each line, or NULL.
Shapes *flow_lines(const FlowSpec *spec, Error *error);
