#include "render/raster/layer_paint.h"

#include "base/block_cache.h"
#include "base/threads.h"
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
  TiledPlan tiles;
  int width, height;
  size_t stride; // Of a block, which is no larger than the layer needs.
  BlockCache *blocks;
} Drawn;

static void draw_block(const void *owner, int64_t col, int64_t row, void *block) {
  const Drawn *drawn = owner;
  Workspace space = {0};
  tiled_plan_draw(&drawn->tiles, (int)col, (int)row, &space, block, drawn->stride);
  if (space.box.width) workspace_free(&space);
}

static void destroy(void *object) {
  Drawn *drawn = object;
  block_cache_free(drawn->blocks);
  tiled_plan_free(&drawn->tiles);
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
  Drawn *drawn = object_new(&TYPE, sizeof(Drawn));
  drawn->width = (int)greater(box_width(box), 1);
  drawn->height = (int)greater(box_height(box), 1);
  drawn->stride = (size_t)lesser(COLS, drawn->width);
  Device device = {matrix_then(to_pixels, (Matrix){1, 0, 0, 1, -box.left, -box.top}),
                   {0, 0, drawn->width, drawn->height},
                   true,
                   {1, 1},
                   spec->samples,
                   paint_of_layer,
                   false,
                   .tiles = spec->tiles};
  drawn->tiles = (TiledPlan){.plan = plan_make_from(&spec->layer, spec->background, device),
                             .form = PIXELS_TONES};
  tiled_plan_make(&drawn->tiles, NULL, COLS, ROWS);
  double capacity = ceil((double)drawn->width / COLS) * (rows / ROWS + threads_count() + 3);
  drawn->blocks =
      block_cache_new(sizeof(Tone) * drawn->stride * (size_t)lesser(ROWS, drawn->height),
                      (size_t)greater(capacity, 16), draw_block, drawn);
  return drawn;
}

static inline const Tone *tone_at(const Drawn *drawn, BlockReader *reader, int x, int y) {
  const Tone *block = block_read(reader, x >> COL_BITS, y >> ROW_BITS);
  return block + (size_t)(y & (ROWS - 1)) * drawn->stride + (x & (COLS - 1));
}

// The four pixels from (x, y) on. Nearly always they lie in one block.
static inline void square_at(const Drawn *drawn, BlockReader *reader, int x, int y,
                             Tone square[4]) {
  if ((unsigned)x < (unsigned)drawn->width - 1 && (unsigned)y < (unsigned)drawn->height - 1 &&
      (x + 1) & (COLS - 1) && (y + 1) & (ROWS - 1)) {
    const Tone *first = tone_at(drawn, reader, x, y);
    memcpy(square, first, 2 * sizeof *square);
    memcpy(square + 2, first + drawn->stride, 2 * sizeof *square);
    return;
  }
  for (int i = 0; i < 4; i++) {
    int col = x + i % 2, row = y + i / 2;
    square[i] = (unsigned)col < (unsigned)drawn->width && (unsigned)row < (unsigned)drawn->height
                    ? *tone_at(drawn, reader, col, row)
                    : (Tone){0};
  }
}

// Bilinear.
static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  (void)paint;
  const Drawn *drawn = input->prepared;
  BlockReader reader = {.cache = drawn->blocks};
  // Places are counted in 256ths of a pixel, from two pixels before the first.
  Matrix m = matrix_then(drawn->tiles.plan.device.matrix, (Matrix){256, 0, 0, 256, 384.5, 384.5});
  double right = 256.0 * (drawn->width + 2), bottom = 256.0 * (drawn->height + 2);
  for (size_t first = 0; first < input->samples->count; first += SPAN) {
    const double *xs = input->samples->x + first, *ys = input->samples->y + first;
    int cols[SPAN], rows[SPAN];
    for (int i = 0; i < SPAN; i++) {
      cols[i] = (int)clamp(m.xx * xs[i] + m.xy * ys[i] + m.dx, 0, right);
      rows[i] = (int)clamp(m.yx * xs[i] + m.yy * ys[i] + m.dy, 0, bottom);
    }
    for (size_t i = 0; i < SPAN; i++) {
      Tone square[4];
      square_at(drawn, &reader, (cols[i] >> 8) - 2, (rows[i] >> 8) - 2, square);
      tones[first + i] = square[0];
      if (!((cols[i] | rows[i]) & 255) ||
          !(uint64_t)((square[0] ^ square[1]) | (square[0] ^ square[2]) | (square[0] ^ square[3])))
        continue;
      float across = (float)(cols[i] & 255) / 256, down = (float)(rows[i] & 255) / 256;
      Pixel upper = tone_floats(square[0]), lower = tone_floats(square[2]);
      upper += (tone_floats(square[1]) - upper) * across;
      lower += (tone_floats(square[3]) - lower) * across;
      tones[first + i] = tone_of_floats(upper + (lower - upper) * down);
    }
  }
  block_reader_close(&reader);
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  const LayerPaintSpec *spec = &((const LayerPaint *)paint)->spec;
  bounds->is_flat =
      !bounds->prepared || !box_touches(spec->extent, box_grown(bounds->box, 3 * bounds->pixel));
  bounds->is_opaque = rgba_is_opaque(spec->background) && box_holds(spec->extent, bounds->box);
}

static void forget(const void *prepared) {
  const Drawn *drawn = prepared;
  block_cache_clear(drawn->blocks);
}

Paint *paint_of_layer(const LayerPaintSpec *spec) {
  static const PaintKind KIND = {
      .name = "layer", .shade = shade, .bound = bound, .prepare = prepare, .forget = forget};
  LayerPaint *self = paint_shaded(sizeof(LayerPaint), &KIND);
  self->spec = *spec;
  self->paint.is_textured = true;
  if (spec->tiles) { // Only a tile's key reads this digest.
    Hash *digest = &self->paint.digest;
    const Matrix *m = &spec->to_pixels;
    const Box *box = &spec->extent;
    hash_join(digest, layer_look(&spec->layer));
    HASH_NUMBERS(digest, m->xx, m->yx, m->xy, m->yy, m->dx, m->dy, box->left, box->top, box->right,
                 box->bottom, spec->background, spec->reach, spec->oversampling);
  }
  return &self->paint;
}
