// What a fill or a stroke covers, and whether that hides what lies under it.
#pragma once

#include "scene/scene.h"

// A fill or a clip closes each open contour with a straight line. These are the outlines that
// result, without the open contours that are too short to enclose anything.
Shapes *fill_outlines(const Shapes *shapes);

// The area of each item of a fill, under its rule, moved by `matrix` and tidy.
Shapes *fill_areas(const Draw *draw, const Matrix *matrix);

// Whether an item covers the point. A stroke counts as unbroken, round and as wide as it ever is,
// and may miss by `slack`.
bool draw_item_covers(const Draw *draw, uint32_t item, Vec point, double slack);

// An item's alpha with its opacity, or 0 when it does not show. A shaded paint's own is left out.
static inline double draw_item_alpha(const Draw *draw, size_t item) {
  double alpha = paint_alpha(draw->paint, item) * per_item(draw->opacity, item);
  return alpha > 0 && (!draw->stroke || per_item(draw->stroke->width, item) > 0) ? alpha : 0;
}

// Whether that alpha is full, to eight bits, for each item that shows.
bool draw_items_are_opaque(const Draw *draw);

// Whether a shaded paint is sure to be opaque wherever the draw reaches. A plain one has its alpha
// in the items'.
bool draw_shade_is_opaque(const Draw *draw);

static inline bool draw_is_opaque(const Draw *draw) {
  return draw_items_are_opaque(draw) && draw_shade_is_opaque(draw);
}

// Whether the items may differ in colour, opacity or width.
static inline bool draw_items_vary(const Draw *draw) {
  return draw->paint->colors || draw->opacity.column ||
         (draw->stroke && draw->stroke->width.column);
}
