// A scene's fills and strokes as they lie on the printed sheet, and their colours.
#pragma once

#include "scene/walk.h"

static inline double page_millimetres(const Page *page) {
  return 25.4 / page_units_per_inch(page);
}

// Walks the scene in the order of drawing, with the sheet in millimetres as the root.
void survey_scene(const Scene *scene, Audience audience, Visitor *visit, void *context);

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
