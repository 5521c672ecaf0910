#include "import/libraries.h"

#include <cairo.h>
#include <ft2build.h>
#include <hb.h>
#include <jconfig.h>
#include <lcms2.h>
#include <pango/pango.h>
#include FT_FREETYPE_H

#include "base/memory.h"

static json_t *freetype_version(void) {
  FT_Library library = NULL;
  if (FT_Init_FreeType(&library)) memory_exhausted();
  int major = 0, minor = 0, patch = 0;
  FT_Library_Version(library, &major, &minor, &patch);
  FT_Done_FreeType(library);
  return json_sprintf("%d.%d.%d", major, minor, patch);
}

json_t *import_libraries(void) {
  int lcms = cmsGetEncodedCMMversion();
  return json_pack("{ss ss ss so so ss}", "cairo", cairo_version_string(), "Pango",
                   pango_version_string(), "HarfBuzz", hb_version_string(), "FreeType",
                   freetype_version(), "lcms", json_sprintf("%d.%d", lcms / 1000, lcms / 10 % 100),
                   "libjpeg-turbo", G_STRINGIFY(LIBJPEG_TURBO_VERSION));
}
