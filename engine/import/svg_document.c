#include "import/svg_document.h"

const Element *svg_find(const SvgDocument *document, const char *reference) {
  if (!reference) return NULL;
  if (g_str_has_prefix(reference, "url(")) reference += 4;
  reference += strspn(reference, " '\"");
  if (*reference++ != '#') return NULL;
  char *id = g_strndup(reference, strcspn(reference, " '\")"));
  const Element *found = g_hash_table_lookup(document->by_id, id);
  g_free(id);
  return found;
}

const Element *svg_linked(const SvgDocument *document, const Element *element) {
  const char *link = xml_attribute(element, "href");
  return svg_find(document, link ? link : xml_attribute(element, "xlink:href"));
}

void svg_document_free(SvgDocument *document) {
  style_sheet_free(&document->sheet);
  g_hash_table_unref(document->by_id);
  if (document->gradients) g_hash_table_unref(document->gradients);
}
