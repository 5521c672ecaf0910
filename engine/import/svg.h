// Reads the outlines of an SVG file.
#pragma once

#include "base/text.h"
#include "geom/shapes.h"

typedef struct {
  const char *text;
  size_t size;
  const Box *frame; // Where its page goes. NULL leaves it in the units of its viewBox.
  bool keeps_lines; // Strokes stay centre lines, in place of the areas that they cover.
} SvgSpec;

// The caller owns all three, also after a failure.
typedef struct {
  Shapes *shapes; // An item for each fill and each stroke, from back to front.
  Numbers colors; // An Rgba for each item.
  Text skipped;   // What was left out, as a list for a sentence.
} SvgDrawing;

// An error begins with its line.
bool svg_read(const SvgSpec *spec, SvgDrawing *drawing, Error *error);
