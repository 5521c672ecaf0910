// An SVG file while it is read, and the references between its elements.
#pragma once

#include "import/svg_style.h"

typedef struct {
  StyleSheet sheet;
  GHashTable *by_id;
  GHashTable *gradients; // Those that have been read, by element. NULL at first.
  SvgNotes *notes;
} SvgDocument;

// The element that "#id" or "url(#id)" names, or NULL.
const Element *svg_find(const SvgDocument *document, const char *reference);
const Element *svg_linked(const SvgDocument *document, const Element *element);

void svg_document_free(SvgDocument *document);
