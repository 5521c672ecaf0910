// What the user must be told about an SVG file that was read all the same.
#pragma once

#include "import/xml.h"

// A zeroed one is empty.
typedef struct {
  Text skipped; // What craze does not draw, as a list for a sentence.
  Text ignored; // A line for each value that cannot be read, which begins with its line's number.
  int ignored_count;
} SvgNotes;

// Each thing is noted once, and only so many of them.
void svg_skip(SvgNotes *notes, const char *what);
void svg_ignore(SvgNotes *notes, const Element *element, const char *what, const char *reason);

void svg_notes_free(SvgNotes *notes);
