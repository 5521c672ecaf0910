// Going through a scene's fills and strokes in order, as they lie on the page.
#pragma once

#include "scene/scene.h"

// A layer, with all that it inherits.
typedef struct Scope {
  const struct Scope *parent;
  const char *plate;  // The name of the top-level layer that it lies in, or NULL.
  Matrix matrix;      // To the page, in millimetres.
  const Shapes *clip; // Its own, on the page, or NULL.
  Box visible;
  double opacity;
  bool blends;
  const Layer *effects; // The innermost with any, or NULL.
  PlotUse plot;
  int plate_depth;
} Scope;

typedef void Surveyor(void *context, const Scope *scope, const Node *node);

static inline double page_millimetres(const Page *page) {
  return 25.4 / page_units_per_inch(page);
}

// Passes over the layers that cannot be seen. A picture does not see those that are only for pens.
void survey_scene(const Scene *scene, bool for_pens, Surveyor *visit, void *context);

// The colours that a draw uses, with their opacity. A shaded paint is sampled, and where it is
// clear gives none.
enum { SURVEY_ACROSS = 16, SURVEY_SAMPLES = SURVEY_ACROSS * SURVEY_ACROSS };
typedef ARRAY(Rgba) Colors;
void survey_colors(const Draw *draw, Colors *colors);

// An item's colour with its opacity. Under a shaded paint only the alpha counts.
Rgba survey_item_color(const Draw *draw, size_t item);

// The background if it is opaque, and otherwise white.
static inline Rgba page_paper(const Page *page) {
  return page_is_opaque(page) ? page->background : 0xffffffff;
}
