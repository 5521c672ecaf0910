// Naming what an SVG file asks for and craze does not draw. What we have never heard of is named
// too.
#pragma once

#include "import/svg_style.h"

// For an element that is drawn, with its own properties.
void svg_note_properties(SvgNotes *notes, const Element *element, GHashTable *style);

// For one that is not.
void svg_note_element(SvgNotes *notes, const Element *element);
