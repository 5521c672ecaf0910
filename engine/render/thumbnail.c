#include "render/thumbnail.h"

#include <cairo.h>
#include <stdio.h>

#include "geom/vec.h"

static cairo_status_t read_png(void *file, unsigned char *bytes, unsigned size) {
  return fread(bytes, 1, size, file) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

void thumbnail_write(const Text *png, double side, const char *path) {
  FILE *file = fmemopen(png->at, png->count, "r");
  if (!file) give_up("cannot make a thumbnail: out of memory");
  cairo_surface_t *whole = cairo_image_surface_create_from_png_stream(read_png, file);
  double width = cairo_image_surface_get_width(whole),
         height = cairo_image_surface_get_height(whole),
         scale = side / greater(side, greater(width, height));
  cairo_surface_t *small = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(width * scale),
                                                      (int)ceil(height * scale));
  cairo_t *pen = cairo_create(small);
  cairo_scale(pen, scale, scale);
  cairo_set_source_surface(pen, whole, 0, 0);
  cairo_paint(pen);
  cairo_destroy(pen);
  cairo_surface_write_to_png(small, path);
  cairo_surface_destroy(small);
  cairo_surface_destroy(whole);
  fclose(file);
}
