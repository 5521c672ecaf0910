// XML as a tree of elements. Nothing outside the text is ever loaded.
#pragma once

#include "base/text.h"

enum { XML_MAX_DEPTH = 256 };

typedef struct Element {
  char *name;        // As written, with any prefix.
  char **attributes; // Names and values in turn, ending in NULL.
  Text text;         // What stands directly in it.
  unsigned long line;
  struct Element *parent;
  ARRAY(struct Element *) children;
} Element;

// `text` is UTF-8, whatever it declares. The result has no name, and holds the root. An error
// begins with its line.
Element *xml_parse(const char *text, size_t size, Error *error);
void xml_free(Element *element);

// NULL when there is none.
const char *xml_attribute(const Element *element, const char *name);
