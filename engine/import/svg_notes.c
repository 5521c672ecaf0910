#include "import/svg_notes.h"

#include <glib.h>

enum { MOST_IGNORED = 10 };

void svg_skip(SvgNotes *notes, const char *what) {
  Text *skipped = &notes->skipped;
  if (!skipped->count || (skipped->count < 400 && !strstr(skipped->at, what)))
    text_print(skipped, "%s%.60s", skipped->count ? ", " : "", what);
}

void svg_ignore(SvgNotes *notes, const Element *element, const char *what, const char *reason) {
  if (notes->ignored_count > MOST_IGNORED) return;
  char *line = g_strdup_printf("%lu: in <%.40s>, ignored %s: %s", element->line, element->name,
                               what, reason);
  g_strdelimit(line, "\n", ' ');
  if (!notes->ignored.count || !strstr(notes->ignored.at, line)) {
    if (notes->ignored_count++ < MOST_IGNORED)
      text_print(&notes->ignored, "%s\n", line);
    else
      text_print(&notes->ignored, "%lu: ignored more values that cannot be read, from here on\n",
                 element->line);
  }
  g_free(line);
}

void svg_notes_free(SvgNotes *notes) {
  array_free(&notes->skipped);
  array_free(&notes->ignored);
}
