#include "render/vector/vector_image.h"

#include "base/progress.h"
#include "base/threads.h"
#include "render/pen.h"
#include "render/shade.h"

enum { OVERLAP = 8, STRIP = 16 };

static void shade_strip(void *context, size_t index, int thread) {
  (void)thread;
  Shading strip = *(const Shading *)context;
  int skipped = (int)index * STRIP;
  strip.pixels += (size_t)skipped * (size_t)strip.box.width;
  strip.box.top += skipped;
  strip.box.height = (int)lesser(STRIP, strip.box.height - skipped);
  shade_pixels(&strip);
}

// Tiles overlap, or a viewer would show their joints. Only opaque pixels can be painted twice.
static bool trim_overlap(const Shading *shading, int side) {
  uint32_t shown = 0;
  for (int y = 0; y < shading->box.height; y++) {
    uint32_t *row = shading->pixels + (size_t)y * (size_t)shading->box.width;
    for (int x = 0; x < shading->box.width; x++) {
      if ((x >= side || y >= side) && row[x] >> 24 != 255) row[x] = 0;
      shown |= row[x];
    }
  }
  return shown != 0;
}

static void draw_tile(VectorSink *sink, Shading shading, const Matrix *to_pixels) {
  PixelBox box = shading.box;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
  pen_check(cairo_surface_status(image));
  shading.pixels = (uint32_t *)cairo_image_surface_get_data(image);
  threads_for((size_t)(box.height + STRIP - 1) / STRIP, shade_strip, &shading);
  if (trim_overlap(&shading, sink->image_side)) {
    cairo_surface_mark_dirty(image);
    if (sink->prepare_image) sink->prepare_image(image);
    cairo_t *cr = sink->context(sink, 4 * (size_t)box.width * (size_t)box.height);
    cairo_save(cr);
    cairo_scale(cr, 1 / to_pixels->xx, 1 / to_pixels->yy);
    cairo_set_source_surface(cr, image, box.left, box.top);
    cairo_paint(cr);
    cairo_restore(cr);
  }
  cairo_surface_destroy(image);
}

void vector_draw_image(const Picture *picture, Box view, VectorSink *sink, ItemRange items,
                       Style style) {
  const Step *step = items.step;
  Box covered = BOX_EMPTY;
  for (size_t position = items.first; position < items.end; position++)
    covered = box_union(covered, step_item_box(step, step_item(step, position)));
  Matrix to_pixels = {picture->width / view.right, 0, 0, picture->height / view.bottom, 0, 0};
  covered = box_grown(matrix_apply_box(&to_pixels, box_intersection(covered, step->box)), 2);
  PixelBox all = pixel_box(box_intersection(covered, (Box){0, 0, picture->width, picture->height}));
  if (all.width == 0 || all.height == 0) return;
  Matrix to_image = matrix_then(step->matrix, to_pixels);
  Shading shading = {
      .shader = step->shader, .to_page = matrix_inverse(&to_image), .samples = picture->samples};
  Group group = {.clip = items, .opacity = (style.color & 255) / 255.0, .isolated = true};
  int side = sink->image_side;
  sink->open(sink, &group);
  for (int top = 0; top < all.height; top += side) {
    for (int left = 0; left < all.width; left += side) {
      shading.box =
          (PixelBox){all.left + left, all.top + top, (int)lesser(side + OVERLAP, all.width - left),
                     (int)lesser(side + OVERLAP, all.height - top)};
      draw_tile(sink, shading, &to_pixels);
    }
    if (all.height > side) progress_show(lesser(1, (double)(top + side) / all.height));
  }
  sink->close(sink, &group);
}
