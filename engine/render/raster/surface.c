#include "render/raster/surface.h"

#include "render/pen.h"
#include "render/raster/deep.h"

Surface surface_on(PixelBox box, cairo_format_t format, uint8_t *data, size_t stride) {
  Surface made = {.box = box, .data = data, .stride = stride, .owns_data = !data};
  if (!data) {
    made.stride = (size_t)cairo_format_stride_for_width(format, box.width);
    made.data =
        NEW(uint8_t, made.stride * (size_t)box.height + DEEP_BLOCK); // A mask is read in blocks.
  }
  made.surface = cairo_image_surface_create_for_data(made.data, format, box.width, box.height,
                                                     (int)made.stride);
  cairo_surface_set_device_offset(made.surface, -box.left, -box.top);
  made.cr = cairo_create(made.surface);
  return made;
}

void surface_free(Surface *surface) {
  pen_check(cairo_status(surface->cr));
  cairo_destroy(surface->cr);
  cairo_surface_destroy(surface->surface);
  if (surface->owns_data) memory_free(surface->data);
  deep_free(surface);
  if (surface->scratch) surface_free(surface->scratch);
  memory_free(surface->scratch);
}

Surface *surface_scratch(Surface *surface) {
  if (!surface->scratch) {
    surface->scratch = NEW(Surface, 1);
    *surface->scratch = surface_new(surface->box, CAIRO_FORMAT_A8);
  }
  return surface->scratch;
}

void surface_set_adding(Surface *surface) {
  surface->adds = true;
  cairo_set_operator(surface->cr, CAIRO_OPERATOR_ADD);
}

void surface_paint(cairo_t *cr, const Surface *source, const Surface *mask) {
  cairo_surface_mark_dirty(source->surface);
  cairo_set_source_surface(cr, source->surface, 0, 0);
  if (mask)
    cairo_mask_surface(cr, mask->surface, 0, 0);
  else
    cairo_paint(cr);
  pen_set_color(cr, 0); // Lets go of the source.
}
