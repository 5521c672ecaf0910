#include "render/raster/layer_paint.h"

#include "base/block_cache.h"
#include "base/threads.h"
#include "render/raster/deep.h"
#include "render/raster/tile.h"

enum { COL_BITS = 10, ROW_BITS = 6, COLS = 1 << COL_BITS, ROWS = 1 << ROW_BITS };

// A layer that a warp would need more of at once is drawn with larger pixels.
enum { MOST_PIXELS_HELD = 12 << 20, MOST_SIDE = 1 << 20 };

typedef struct {
  Paint paint;
  LayerPaintSpec spec;
} LayerPaint;

typedef struct {
  Object object;
  Plan plan;
  Bin *bins;
  int width, height;
  size_t band_count;
  BlockCache *blocks;
} Drawn;

static void draw_block(const void *owner, int64_t col, int64_t row, void *block) {
  const Drawn *drawn = owner;
  PixelBox box = {(int)col * COLS, (int)row * ROWS, 0, 0};
  box.width = (int)lesser(COLS, drawn->width - box.left);
  box.height = (int)lesser(ROWS, drawn->height - box.top);
  Surface surface = surface_new(box, CAIRO_FORMAT_ARGB32);
  tile_draw(&drawn->plan, &drawn->bins[row], &surface);
  DeepColor colors[COLS];
  for (int y = 0; y < box.height; y++) {
    Tone *tones = (Tone *)block + (size_t)y * COLS;
    deep_read(&surface, box.left, box.top + y, box.width, colors);
    for (int x = 0; x < box.width; x++) tones[x] = tone_of_floats(colors[x] * 256);
  }
  surface_free(&surface);
}

static void destroy(void *object) {
  Drawn *drawn = object;
  block_cache_free(drawn->blocks);
  bins_free(drawn->bins, drawn->band_count);
  plan_free(&drawn->plan);
}

static Box pixels_for(const LayerPaintSpec *spec, const Matrix *to_pixels, Box area) {
  Box box = box_intersection(box_grown(matrix_apply_box(to_pixels, spec->extent), 2),
                             box_grown(matrix_apply_box(to_pixels, area), 4));
  return (Box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
}

static void *prepare(const void *owner, Box area, double pixel) {
  static const ObjectType TYPE = {"drawn layer", destroy};
  const LayerPaintSpec *spec = &((const LayerPaint *)owner)->spec;
  Matrix to_pixels = spec->to_pixels, back = matrix_inverse(&to_pixels);
  if (pixel > 1.001 * matrix_stretch(&back)) to_pixels = (Matrix){1 / pixel, 0, 0, 1 / pixel, 0, 0};
  double finer = greater(spec->oversampling, 1);
  to_pixels = matrix_then(to_pixels, (Matrix){finer, 0, 0, finer, 0, 0});
  Box box = pixels_for(spec, &to_pixels, area);
  if (box_is_empty(box)) return NULL;
  double rows = lesser(box_height(box), 2 * spec->reach * matrix_stretch(&to_pixels));
  double shrink =
      greater(sqrt(rows * box_width(box) / MOST_PIXELS_HELD), box_size(box) / MOST_SIDE);
  if (shrink > 1) {
    to_pixels = matrix_then(to_pixels, (Matrix){1 / shrink, 0, 0, 1 / shrink, 0, 0});
    box = pixels_for(spec, &to_pixels, area);
    rows /= shrink;
    if (box_is_empty(box)) return NULL;
  }
  // Its bands lie on the device's, and so does the dither of its paints.
  box.left = floor(box.left / 4) * 4;
  box.top = floor(box.top / ROWS) * ROWS;
  Drawn *drawn = object_new(&TYPE, sizeof(Drawn));
  drawn->width = (int)greater(box_width(box), 1);
  drawn->height = (int)greater(box_height(box), 1);
  drawn->band_count = ((size_t)drawn->height + ROWS - 1) / ROWS;
  Device device = {matrix_then(to_pixels, (Matrix){1, 0, 0, 1, -box.left, -box.top}),
                   {0, 0, drawn->width, drawn->height},
                   true,
                   {1, 1},
                   spec->samples};
  drawn->plan = plan_make_from(&spec->layer, spec->background, device);
  plan_compile(&drawn->plan, MATRIX_IDENTITY, NULL);
  drawn->bins = bins_fill(&drawn->plan, ROWS, drawn->band_count);
  double capacity = ceil((double)drawn->width / COLS) * (rows / ROWS + threads_count() + 3);
  drawn->blocks =
      block_cache_new(sizeof(Tone) * COLS * ROWS, (size_t)greater(capacity, 16), draw_block, drawn);
  return drawn;
}

static inline ToneFloats pixel_at(const Drawn *drawn, BlockReader *reader, int x, int y) {
  if ((unsigned)x >= (unsigned)drawn->width || (unsigned)y >= (unsigned)drawn->height)
    return (ToneFloats){0};
  const Tone *block = block_read(reader, x >> COL_BITS, y >> ROW_BITS);
  return tone_floats(block[(y & (ROWS - 1)) * COLS + (x & (COLS - 1))]);
}

// Bilinear.
static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  (void)paint;
  const Drawn *drawn = input->prepared;
  BlockReader reader = {.cache = drawn->blocks};
  Matrix to_pixels = matrix_then(drawn->plan.device.matrix, (Matrix){1, 0, 0, 1, 1.5, 1.5});
  for (size_t i = 0; i < input->samples->count; i++) {
    Vec at = matrix_apply(&to_pixels, samples_point(input->samples, i));
    at = (Vec){clamp(at.x + 1e-6, 0, drawn->width + 2), clamp(at.y + 1e-6, 0, drawn->height + 2)};
    int x = (int)at.x - 2, y = (int)at.y - 2;
    float across = (float)(at.x - (int)at.x), down = (float)(at.y - (int)at.y);
    ToneFloats upper = pixel_at(drawn, &reader, x, y);
    if (across + down > 1e-5F) {
      ToneFloats lower = pixel_at(drawn, &reader, x, y + 1);
      upper += (pixel_at(drawn, &reader, x + 1, y) - upper) * across;
      lower += (pixel_at(drawn, &reader, x + 1, y + 1) - lower) * across;
      upper += (lower - upper) * down;
    }
    tones[i] = tone_of_floats(upper);
  }
  block_reader_close(&reader);
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  const LayerPaintSpec *spec = &((const LayerPaint *)paint)->spec;
  bounds->is_flat =
      !bounds->prepared || !box_touches(spec->extent, box_grown(bounds->box, 3 * bounds->pixel));
  bounds->is_opaque = (spec->background & 255) == 255 && box_holds(spec->extent, bounds->box);
}

Paint *paint_of_layer(const LayerPaintSpec *spec) {
  static const PaintKind KIND = {
      .name = "layer", .shade = shade, .bound = bound, .prepare = prepare};
  LayerPaint *self = paint_shaded(sizeof(LayerPaint), &KIND);
  self->spec = *spec;
  self->paint.is_textured = true;
  return &self->paint;
}
