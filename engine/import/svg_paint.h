// What an SVG element is painted with, and the areas that this covers.
#pragma once

#include "geom/stroke.h"
#include "import/svg_style.h"
#include "paint/color.h"

typedef struct {
  StyleSheet sheet;
  GHashTable *by_id;
  Text *skipped;
} SvgDocument;

typedef struct {
  Color color;
  bool is_current; // It follows the `color` property.
  double opacity;
} SvgPaint;

// What an element inherits. `opacity` is that of all its groups together.
typedef struct {
  SvgPaint fill, stroke;
  Color current;
  double opacity;
  bool even_odd, clips_even_odd, hidden, strokes_first;
  double font_size;
  bool scales_stroke; // The element's own.
  Stroke pen;
} SvgLook;

SvgLook svg_first_look(void);

// What an element inherits where it stands in the file, for one that is reached by a reference.
SvgLook svg_look_at(SvgDocument *document, const Element *element, double diagonal);

// Applies an element's own properties, and turns their ems into numbers. `diagonal` is what its
// percentages are of.
bool svg_update_look(SvgDocument *document, GHashTable *style, double diagonal, SvgLook *look,
                     Error *error);

// 0 when it does not show.
Rgba svg_color(const SvgLook *look, const SvgPaint *paint);

// Both take one item and give one. A wide stroke that will be clipped is resolved beforehand.
Shapes *svg_filled(const Shapes *path, bool even_odd);
Shapes *svg_stroked(const Shapes *path, Stroke pen, bool is_clipped);

// The element that "#id" or "url(#id)" names, or NULL.
const Element *svg_find(const SvgDocument *document, const char *reference);
const Element *svg_linked(const SvgDocument *document, const Element *element);

void svg_skip(SvgDocument *document, const char *what);
