// An SVG drawing as one set of shapes, each with a plain colour.
#pragma once

#include "import/svg.h"

// The caller owns both.
typedef struct {
  Shapes *shapes; // From back to front.
  Numbers colors; // An Rgba for each item.
} SvgFlat;

// Clips cut the items, and a group's opacity goes to each of them. `clip` may be NULL. What cannot
// be kept in this way goes to `notes`.
SvgFlat svg_flatten(const SvgNode *group, const Shapes *clip, SvgNotes *notes);

// The whole drawing. One that has no page has its outlines fitted to `frame`, unless that is NULL.
SvgFlat svg_flatten_drawing(SvgDrawing *drawing, const Box *frame);

// Adds the part of one item that lies within `clip`, which may be NULL. False when there is none.
bool svg_add_clipped(Shapes *all, const Shapes *item, const Shapes *clip);
