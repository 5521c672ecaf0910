// SVG's linear and radial gradients.
#pragma once

#include "import/svg_document.h"
#include "paint/paint.h"

// The element that a gradient paints.
typedef struct {
  Box bounds; // Of its path, without any stroke.
  Vec viewport;
  Matrix matrix; // From its coordinates to the drawing's.
} SvgPainted;

bool svg_is_gradient(const Element *element);

// In the drawing's coordinates, for an outline that lies within `shown` there. Where the
// specification asks for one colour or for none, it is a solid paint.
Paint *svg_gradient(SvgDocument *document, const Element *server, const SvgPainted *painted,
                    Box shown);

// One colour in place of a paint server: the mean of a gradient's stops, or grey for anything else.
Color svg_stand_in(const SvgDocument *document, const Element *server);
