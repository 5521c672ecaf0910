// Reads an SVG file as a tree of outlines and their paints.
#pragma once

#include "geom/shapes.h"
#include "import/svg_notes.h"
#include "paint/paint.h"

typedef struct {
  const char *text;
  size_t size;
  // Where its page goes. With neither of these it stays in the units of its viewBox.
  const Box *frame; // The viewBox is fitted to this, as if it were the file's viewport.
  double side;      // Or the viewport keeps its proportions, and its longer side is this long.
  bool keeps_lines; // Strokes stay centre lines, in place of the areas that they cover.
} SvgSpec;

// An item, which is one fill or one stroke, or else a group. All lie in the same coordinates.
typedef struct SvgNode {
  double opacity; // Of a group, as a whole.

  Shapes *outline; // One item, to be filled by the nonzero rule. NULL for a group.
  Color color;     // With a gradient, the one colour that stands in for it.
  Paint *gradient; // May be NULL.

  Shapes *clip; // The group shows within any of these items, which lie within all outer clips.
  ARRAY(struct SvgNode *) children; // From back to front. No group among them is empty.
} SvgNode;

typedef struct {
  SvgNode root;
  Box page; // Its viewport, which does not clip the tree. Empty when the file gives no size.
  SvgNotes notes;
} SvgDrawing;

// An error begins with its line. The caller frees the drawing, also after a failure.
bool svg_read(const SvgSpec *spec, SvgDrawing *drawing, Error *error);
void svg_drawing_free(SvgDrawing *drawing);
