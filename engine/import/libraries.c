#include "import/libraries.h"

#include <cairo.h>
#include <ft2build.h>
#include <gif_lib.h>
#include <hb.h>
#include <jconfig.h>
#include <lcms2.h>
#include <pango/pango.h>
#include <tiffio.h>
#include <webp/decode.h>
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

// libtiff gives its version only within a paragraph.
static json_t *tiff_version(void) {
  const char *number = TIFFGetVersion();
  number += strcspn(number, "0123456789");
  return json_stringn(number, strspn(number, "0123456789."));
}

json_t *import_libraries(void) {
  int lcms = cmsGetEncodedCMMversion(), webp = WebPGetDecoderVersion();
  return json_pack("{ss ss ss so so ss so so so}", "cairo", cairo_version_string(), "Pango",
                   pango_version_string(), "HarfBuzz", hb_version_string(), "FreeType",
                   freetype_version(), "lcms", json_sprintf("%d.%d", lcms / 1000, lcms / 10 % 100),
                   "libjpeg-turbo", G_STRINGIFY(LIBJPEG_TURBO_VERSION), "libtiff", tiff_version(),
                   "libwebp", json_sprintf("%d.%d.%d", webp >> 16, webp >> 8 & 255, webp & 255),
                   "giflib", json_sprintf("%d.%d.%d", GIFLIB_MAJOR, GIFLIB_MINOR, GIFLIB_RELEASE));
}
