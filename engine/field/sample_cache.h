// The exact values of costly fields, kept for other paints that cover the same pixels.
#pragma once

#include "field/field.h"

// Each thread needs one of its own. It is empty when only `uses` is set.
typedef struct {
  const Map *uses; // By a costly field's identity, how many paints' uses read it.
  Map known;
  ARRAY(struct CachedTile *) tiles;
} SampleCache;

// As field_fill_exactly, for samples with spans.
void sample_cache_fill(SampleCache *cache, const Field *field, const Samples *samples,
                       double *values);
void sample_cache_free(SampleCache *cache);
