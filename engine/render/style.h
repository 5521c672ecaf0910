// How the items of a fill or a stroke look.
#pragma once

#include "scene/scene.h"

// Under a shaded paint only the alpha counts.
typedef struct {
  Rgba color; // With `alpha` to eight bits, and at least 1. It is 0 when the item does not show.
  float width;
  float alpha; // With the item's opacity.
} Style;

static inline bool style_equal(Style a, Style b) {
  return a.color == b.color && a.width == b.width && a.alpha == b.alpha;
}

Style draw_style(const Draw *draw, size_t item);

// Of the items that show.
typedef struct {
  bool one_style, one_color, opaque;
  float least_alpha, most_alpha;
  Style widest;
} StyleSummary;

StyleSummary draw_summarise(const Draw *draw);

// Brings together the items that look alike, each group where its first item was. The caller frees
// the result.
uint32_t *draw_order_by_style(const Draw *draw);
