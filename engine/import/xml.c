#include "import/xml.h"

// expat declares its limits on entities only with these.
#define XML_DTD
#define XML_GE 1
#include <expat.h>
#include <glib.h>

typedef struct {
  XML_Parser parser;
  Element *open;
  int depth;
  unsigned long skipped; // Lines before the text that the parser sees.
} Reader;

static void XMLCALL open_element(void *context, const char *name, const char **attributes) {
  Reader *reader = context;
  Element *element = NEW(Element, 1);
  element->name = g_strdup(name);
  element->attributes = g_strdupv((char **)attributes);
  element->line = XML_GetCurrentLineNumber(reader->parser) + reader->skipped;
  element->parent = reader->open;
  array_push(&reader->open->children, element);
  reader->open = element;
  if (++reader->depth > XML_MAX_DEPTH) XML_StopParser(reader->parser, XML_FALSE);
}

static void XMLCALL close_element(void *context, const char *name) {
  (void)name;
  Reader *reader = context;
  reader->open = reader->open->parent;
  reader->depth--;
}

static void XMLCALL add_text(void *context, const char *text, int size) {
  Text *all = &((Reader *)context)->open->text;
  if (all->count || !g_ascii_isspace(*text) || size > 1) text_add(all, text, (size_t)size);
}

Element *xml_parse(const char *text, size_t size, Error *error) {
  // XML forbids blank lines before its declaration, but people leave them.
  unsigned long skipped = 0;
  if (!strncmp(text + strspn(text, " \t\n"), "<?xml", 5))
    for (; *text != '<'; text++, size--) skipped += *text == '\n';

  Element *document = NEW(Element, 1);
  Reader reader = {XML_ParserCreate("UTF-8"), document, 0, skipped};
  if (!reader.parser) memory_exhausted();
  XML_SetUserData(reader.parser, &reader);
  XML_SetElementHandler(reader.parser, open_element, close_element);
  XML_SetCharacterDataHandler(reader.parser, add_text);
  XML_SetBillionLaughsAttackProtectionMaximumAmplification(reader.parser, 10);
  if (XML_Parse(reader.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
    enum XML_Error code = XML_GetErrorCode(reader.parser);
    unsigned long line = XML_GetCurrentLineNumber(reader.parser) + skipped;
    if (code == XML_ERROR_NO_MEMORY) memory_exhausted();
    if (strspn(text, " \t\n") == size)
      fail(error, "1: the file is empty; export it again");
    else if (code == XML_ERROR_ABORTED)
      fail(error, "%lu: elements are nested over %d deep; ungroup some", line, XML_MAX_DEPTH);
    else if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
      fail(error, "%lu: its entities expand without bound; save it without them", line);
    else
      fail(error, "%lu: the XML is damaged (%s); mend that line, or export the file again", line,
           XML_ErrorString(code));
    xml_free(document);
    document = NULL;
  }
  XML_ParserFree(reader.parser);
  return document;
}

void xml_free(Element *element) {
  if (!element) return;
  for (size_t i = 0; i < element->children.count; i++) xml_free(element->children.at[i]);
  array_free(&element->children);
  array_free(&element->text);
  g_strfreev(element->attributes);
  g_free(element->name);
  memory_free(element);
}

const char *xml_attribute(const Element *element, const char *name) {
  for (char **pair = element->attributes; pair && *pair; pair += 2)
    if (!g_ascii_strcasecmp(pair[0], name)) return pair[1];
  return NULL;
}
