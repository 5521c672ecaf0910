// What an SVG element is painted with, and the areas that this covers.
#pragma once

#include "geom/stroke.h"
#include "import/svg_document.h"
#include "paint/color.h"

typedef enum {
  SVG_OWN_PAINT,
  SVG_CURRENT_COLOR,
  SVG_CONTEXT_FILL,
  SVG_CONTEXT_STROKE
} SvgPaintSource;

// A zeroed one is no paint.
typedef struct {
  SvgPaintSource source;
  Color color; // For a gradient, the one colour that stands in for it.
  const Element *gradient;
} SvgPaint;

// What an element inherits.
typedef struct {
  SvgPaint fill, stroke;
  SvgPaint context_fill, context_stroke; // Those of the nearest <use>, resolved.
  double fill_opacity, stroke_opacity;
  Color current;
  bool even_odd, clips_even_odd, hidden, strokes_first;
  double font_size;
  Stroke pen;
  // These two are the element's own.
  double opacity;
  bool scales_stroke;
} SvgLook;

SvgLook svg_first_look(void);

// What an element inherits where it stands in the file, for one that is reached by a reference.
SvgLook svg_look_at(SvgDocument *document, const Element *element, double diagonal);

// Applies an element's own properties, and turns their ems into numbers. `diagonal` is what its
// percentages are of.
void svg_update_look(SvgDocument *document, GHashTable *style, double diagonal, SvgLook *look);

// Turns the look of a <use> into the one that it hands to what it refers to.
void svg_enter_use(SvgLook *look);

// The paint that it stands for, as the element's own.
SvgPaint svg_resolved(const SvgLook *look, SvgPaint paint);

// A CSS colour, without the ICC colour that may follow it.
bool svg_color(const char *text, Color *color, Error *error);

// A colour or a keyword.
bool svg_plain_paint(const char *text, SvgPaint *paint, Error *error);

// Both take one item and give one. A wide stroke that will be clipped is resolved beforehand.
Shapes *svg_filled(const Shapes *path, bool even_odd);
Shapes *svg_stroked(const Shapes *path, Stroke pen, bool is_clipped);
