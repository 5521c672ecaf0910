#include "render/raster/shaded.h"

#include "render/raster/deep.h"

enum { SLICE = 8 * SHADE_TILE_WIDTH }; // Keeps the working set in the cache.

// How much of the paint each pixel takes: one alpha through a mask, or the items drawn in white.
typedef struct {
  Surface mask;
  float alpha;
  Surface coats; // Its `data` is NULL when the mask says it all.
} Cover;

static Cover cover_new(Run run, PixelBox part) {
  Cover cover = {surface_new(part, CAIRO_FORMAT_A8),
                 draw_style(&run.step->draw, run.first->item).alpha,
                 {.data = NULL}};
  if (marks_are_one_coat(run.step)) {
    marks_cover(&cover.mask, run);
    return cover;
  }
  cover.coats = surface_new(part, CAIRO_FORMAT_ARGB32);
  marks_draw(&cover.coats, run, part);
  DeepColor *row = NEW(DeepColor, (size_t)part.width);
  for (int y = part.top; y < part.top + part.height; y++) {
    deep_read(&cover.coats, part.left, y, part.width, row);
    for (int i = 0; i < part.width; i++) surface_row(&cover.mask, y)[i] = row[i][3] > 0;
  }
  memory_free(row);
  return cover;
}

static void lay_tones(Surface *target, const Cover *cover, Shading shading) {
  PixelBox box = shading.box;
  shading.tones = memory_resize(NULL, (size_t)box.width * (size_t)box.height, sizeof(Tone));
  shade_pixels(&shading);
  for (int y = 0; y < box.height; y++) {
    const Tone *tones = shading.tones + y * box.width;
    const uint8_t *mask = shading.mask + (size_t)y * shading.mask_stride;
    DeepColor row[SLICE];
    if (cover->coats.data) deep_read(&cover->coats, box.left, box.top + y, box.width, row);
    for (int x = 0; x < box.width; x++) {
      float share =
          (cover->coats.data ? row[x][3] : cover->alpha * (float)mask[x]) * (1.0F / TONE_FULL);
      row[x] = mask[x] ? tone_floats(tones[x]) * share : (DeepColor){0};
    }
    deep_lay_row(target, box.left, box.top + y, box.width, row, true);
  }
  memory_free(shading.tones);
}

static int slice_end(PixelBox part, int left) {
  return (int)lesser(left - (left % SLICE + SLICE) % SLICE + SLICE, part.left + part.width);
}

void shaded_lay_masked(Surface *target, const Surface *source, const Step *mask, int samples) {
  PixelBox part = source->box;
  Tone *tones = memory_resize(NULL, SLICE * (size_t)part.height, sizeof(Tone));
  for (int left = part.left, width = 0; left < part.left + part.width; left += width) {
    width = slice_end(part, left) - left;
    shade_pixels(&(Shading){.shader = mask->shader,
                            .to_page = matrix_inverse(&mask->matrix),
                            .samples = samples,
                            .box = {left, part.top, width, part.height},
                            .tones = tones});
    for (int y = 0; y < part.height; y++) {
      DeepColor row[SLICE];
      deep_read(source, left, part.top + y, width, row);
      for (int x = 0; x < width; x++) row[x] *= (float)tones[y * width + x][3] * (1.0F / TONE_FULL);
      deep_lay_row(target, left, part.top + y, width, row, true);
    }
  }
  memory_free(tones);
}

void shaded_draw(Surface *target, Run run, PixelBox part, int samples, SampleCache *cache) {
  Cover cover = cover_new(run, part);
  for (int left = part.left, end = 0; left < part.left + part.width; left = end) {
    end = slice_end(part, left);
    Shading shading = {.shader = run.step->shader,
                       .cache = cache,
                       .to_page = matrix_inverse(&run.step->matrix),
                       .samples = samples,
                       .box = {left, part.top, end - left, part.height},
                       .mask = surface_byte(&cover.mask, left, part.top),
                       .mask_stride = cover.mask.stride};
    if (!run.step->is_opaque || cover.coats.data || cover.alpha < 1) {
      lay_tones(target, &cover, shading);
      continue;
    }
    Surface shaded = surface_new(shading.box, CAIRO_FORMAT_ARGB32);
    shading.pixels = (uint32_t *)shaded.data;
    shade_pixels(&shading);
    surface_paint(target->cr, &shaded, &cover.mask);
    surface_free(&shaded);
  }
  surface_free(&cover.mask);
  if (cover.coats.data) surface_free(&cover.coats);
}
