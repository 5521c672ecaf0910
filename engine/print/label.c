#include "print/label.h"

#include <glib.h>

#include "import/type.h"
#include "scene/window.h"

void scene_add_label(Scene *scene, const char *text, Vec at, double size, double align,
                     Rgba color) {
  char *plain = g_strdelimit(g_utf8_make_valid(text, (gssize)strnlen(text, 200)), "\n\r\t", ' ');
  Typeset set;
  if (type_set(&(TypeSpec){.text = plain,
                           .family = "Inter",
                           .size = size,
                           .weight = 500,
                           .align = align,
                           .at = at},
               &set, &(Error){0})) {
    scene_add_plain(scene, set.glyphs, color, 0);
    object_drop(set.lines);
    object_drop(set.spans);
    array_free(&set.font_files);
    array_free(&set.warnings);
  }
  g_free(plain);
}
