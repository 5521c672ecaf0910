// Round grains by the million, as a paint: they pile up in floats, a tile at a time.
#pragma once

#include "paint/composite.h"

typedef struct {
  const Column *xs, *ys; // A point that is missing is left out.
  PerItem size, opacity;
  const Paint *paint; // Any: one colour, one for each point, or one with a kind.
} PointsSpec;

Paint *paint_points(const PointsSpec *spec);

// Round all the grains.
Box points_bounds(const PointsSpec *spec);

bool paint_is_plain_points(const Paint *paint);

// Lays grains of plain colours straight on an image that is `cols` pixels wide, with no shader.
// `to_page` takes its corner from (0, 0).
void points_lay(const Paint *paint, const void *prepared, Matrix to_page, int cols,
                const Groups *pixels);
