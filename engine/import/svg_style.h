// The CSS of an SVG file: attributes, `style`, and the rules of <style> with plain selectors.
#pragma once

#include <glib.h>

#include "import/svg_notes.h"

typedef struct {
  char *selector; // Such as "g .cls-1" or "path#outline".
  char *declarations;
  int weight;
} StyleRule;

// A zeroed StyleSheet is empty.
typedef struct {
  ARRAY(StyleRule) rules;
  GHashTable *by_key; // From a selector's last name, class or id to a GArray of indices of rules.
  bool has_others;    // Some selectors were too rich for us.
} StyleSheet;

void style_sheet_add(StyleSheet *sheet, const char *css);
void style_sheet_free(StyleSheet *sheet);

// The element's own properties, by name in lower case. The caller calls g_hash_table_unref.
// As in CSS, a value that cannot be read counts as never written. It goes to `notes`, unless NULL.
GHashTable *style_of(const StyleSheet *sheet, const Element *element, SvgNotes *notes);

// The element as if the properties that place and size it were its attributes. The caller frees
// those with g_strfreev.
Element svg_with_style(const Element *element, GHashTable *style);

// Whether the element has this name, with or without the prefix "svg:".
bool svg_is(const Element *element, const char *name);
