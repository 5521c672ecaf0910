// The picture is shaded in tiles of a fixed grid. Each pixel is sampled at its centre, and one that
// differs from a neighbour is sampled again on a finer grid. A tile has a rim of one pixel, so
// that all its own pixels have neighbours.
#include "render/shade.h"

#include "field/kernels.h"
#include "paint/kernels.h"

// How far a channel may differ from its neighbour's in a smooth part of the picture.
enum { SMOOTH = 6 * 256, SMOOTH_IF_TEXTURED = 30 * 256 };

enum { OWN_COLS = TILE_COLS - 2, OWN_ROWS = TILE_ROWS - 2 };

PixelBox pixel_box(Box box) {
  if (box_is_empty(box)) return (PixelBox){0};
  int left = (int)floor(box.left), top = (int)floor(box.top);
  return (PixelBox){left, top, (int)ceil(box.right) - left, (int)ceil(box.bottom) - top};
}

typedef struct {
  const Shading *shading;
  ShaderRun run;
  Samples samples;
  PixelBox part;              // Of the shading's box, within the tile.
  uint64_t wanted[TILE_ROWS]; // A bit for each pixel.
  PixelSpan spans[TILE_SPANS];
  double x[SAMPLES_MAX], y[SAMPLES_MAX];
  Tone tones[TILE_ROWS][TILE_COLS];
} Tile;

static uint64_t bits_of_mask(const uint8_t *mask, int count) {
  const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  uint64_t bits = 0;
  int at = 0;
  for (; at + 8 <= count; at += 8) {
    uint64_t bytes = 0;
    memcpy(&bytes, mask + at, sizeof bytes);
    // The top bit of each byte that is not 0, and then those bits side by side.
    bits |=
        ((((bytes & low_bits) + low_bits) | bytes) & ~low_bits) * 0x0002040810204081 >> 56 << at;
  }
  for (; at < count; at++) bits |= (uint64_t)(mask[at] != 0) << at;
  return bits;
}

// The offset of a row of the tile's part, in an image of the shading's box.
static size_t offset_of(const Tile *tile, int row, size_t stride) {
  PixelBox box = tile->shading->box;
  return (size_t)(tile->samples.top + row - box.top) * stride +
         (size_t)(tile->samples.left + tile->part.left - box.left);
}

static void find_wanted(Tile *tile) {
  const Shading *s = tile->shading;
  PixelBox part = tile->part;
  memset(tile->wanted, 0, sizeof tile->wanted);
  for (int row = part.top; row < part.top + part.height; row++)
    tile->wanted[row] =
        (s->mask ? bits_of_mask(s->mask + offset_of(tile, row, s->mask_stride), part.width)
                 : (1ULL << part.width) - 1)
        << part.left;
}

// Goes down each column of spans: points that lie close cost a fractal about the same. Returns the
// box round them, on the page.
static Box list_spans(Tile *tile, bool with_neighbors) {
  uint64_t needed[TILE_ROWS], cols = 0;
  int top = TILE_ROWS, bottom = 0;
  for (int row = 0; row < TILE_ROWS; row++) {
    const uint64_t *wanted = &tile->wanted[row];
    needed[row] = *wanted;
    if (with_neighbors)
      needed[row] |= *wanted << 1 | *wanted >> 1 | (row ? wanted[-1] : 0) |
                     (row + 1 < TILE_ROWS ? wanted[1] : 0);
    if (!needed[row]) continue;
    cols |= needed[row];
    if (row < top) top = row;
    bottom = row + 1;
  }
  size_t count = 0;
  for (int col = 0; col < TILE_COLS; col += SPAN)
    for (int row = top; row < bottom && cols >> col & 255; row++)
      if (needed[row] >> col & 255) tile->spans[count++] = (PixelSpan){(uint8_t)col, (uint8_t)row};
  Samples *samples = &tile->samples;
  samples->count = count * SPAN;
  if (!count) return BOX_EMPTY;
  return matrix_apply_box(&samples->to_page,
                          (Box){samples->left + tile->spans[0].col, samples->top + top,
                                samples->left + tile->spans[count - 1].col + SPAN,
                                samples->top + bottom});
}

static void sample_centres(Tile *tile) {
  CPU_PICK(samples_place)(&tile->samples, tile->x, tile->y);
  const Tone *tones = shader_shade(&tile->run, &tile->samples);
  for (size_t i = 0; i < tile->samples.count / SPAN; i++)
    memcpy(&tile->tones[tile->spans[i].row][tile->spans[i].col], tones + i * SPAN,
           SPAN * sizeof(Tone));
}

// Each of these pixels has had its samples placed, side by side, and becomes their mean.
static void average(Tile *tile, Tone *const *pixels, size_t count, size_t each) {
  typedef float Sum __attribute__((vector_size(16)));
  Samples samples = {.count = count * each,
                     .x = tile->x,
                     .y = tile->y,
                     .pixel = tile->samples.pixel,
                     .side = tile->shading->samples};
  for (; samples.count % SPAN; samples.count++) {
    tile->x[samples.count] = tile->x[samples.count - 1];
    tile->y[samples.count] = tile->y[samples.count - 1];
  }
  const Tone *tones = shader_shade(&tile->run, &samples);
  for (size_t i = 0; i < count; i++) {
    Sum sum = {0};
    for (size_t k = 0; k < each; k++) sum += __builtin_convertvector(*tones++, Sum);
    *pixels[i] = __builtin_convertvector(sum / (float)each, Tone);
  }
}

static void refine_edges(Tile *tile) {
  uint64_t edges[TILE_ROWS] = {0}, cols = 0;
  uint16_t limit = shader_paint(tile->shading->shader)->is_textured ? SMOOTH_IF_TEXTURED : SMOOTH;
  for (int row = 1; row <= OWN_ROWS; row++)
    if (tile->wanted[row])
      cols |= edges[row] = tile->wanted[row] & CPU_PICK(tones_find_edges)(tile->tones[row], limit);
  int side = tile->shading->samples;
  size_t each = (size_t)side * (size_t)side, count = 0;
  // A sheared grid, so that no two samples share a row or a column.
  Vec offsets[SHADE_MOST_SAMPLES * SHADE_MOST_SAMPLES];
  for (int across = 0; cols && across < side; across++)
    for (int down = 0; down < side; down++)
      offsets[across * side + down] =
          (Vec){(across + (down + 0.5) / side) / side, (down + 1 - (across + 0.5) / side) / side};
  Tone *pixels[SAMPLES_MAX / 4];
  for (int left = 0; left < TILE_COLS; left += SPAN) {
    for (int row = 1; row <= OWN_ROWS && cols >> left & 255; row++) {
      for (unsigned bits = edges[row] >> left & 255; bits; bits &= bits - 1) {
        if ((count + 1) * each > SAMPLES_MAX) {
          average(tile, pixels, count, each);
          count = 0;
        }
        int col = left + __builtin_ctz(bits);
        Vec corner = {tile->samples.left + col, tile->samples.top + row};
        for (size_t k = 0; k < each; k++) {
          Vec at = matrix_apply(&tile->samples.to_page, vec_add(corner, offsets[k]));
          tile->x[count * each + k] = at.x;
          tile->y[count * each + k] = at.y;
        }
        pixels[count++] = &tile->tones[row][col];
      }
    }
  }
  if (count) average(tile, pixels, count, each);
}

static void write_pixels(const Tile *tile, bool is_flat) {
  const Shading *s = tile->shading;
  PixelBox part = tile->part;
  Tone thresholds[TILE_COLS];
  for (int first = part.top; first < part.top + 4; first++) {
    for (int col = 0; col < TILE_COLS; col++)
      thresholds[col] =
          (Tone){0} + dither_threshold(tile->samples.left + col, tile->samples.top + first);
    for (int row = first; row < part.top + part.height; row += 4) {
      if (!tile->wanted[row]) continue;
      uint32_t pixels[TILE_COLS];
      CPU_PICK(tones_round)(tile->tones[is_flat ? 0 : row], thresholds, pixels);
      memcpy(s->pixels + offset_of(tile, row, (size_t)s->box.width), pixels + part.left,
             (size_t)part.width * sizeof *pixels);
    }
  }
}

static void write_tones(const Tile *tile, bool is_flat) {
  const Shading *s = tile->shading;
  PixelBox part = tile->part;
  for (int row = part.top; row < part.top + part.height; row++)
    if (tile->wanted[row])
      memcpy(s->tones + offset_of(tile, row, (size_t)s->box.width),
             &tile->tones[is_flat ? 0 : row][part.left], (size_t)part.width * sizeof(Tone));
}

static void shade_tile(Tile *tile) {
  const Paint *paint = shader_paint(tile->shading->shader);
  bool refines = paint->sharp && tile->shading->samples > 1;
  find_wanted(tile);
  Box box = list_spans(tile, refines || paint->reads_neighbors);
  if (!tile->samples.count) return;
  const PaintBounds *bounds = shader_bound(&tile->run, box, tile->samples.pixel);
  bool is_flat = bounds->is_flat;
  for (int col = 0; is_flat && col < TILE_COLS; col++) tile->tones[0][col] = bounds->tone;
  if (!is_flat) sample_centres(tile);
  if (!is_flat && refines) refine_edges(tile);
  (tile->shading->tones ? write_tones : write_pixels)(tile, is_flat);
}

static int round_down(int number, int unit) {
  return number - (number % unit + unit) % unit;
}

void shade_pixels(const Shading *shading) {
  Tile *tile = memory_resize(NULL, 1, sizeof(Tile));
  memset(tile->tones, 0, sizeof tile->tones);
  tile->shading = shading;
  tile->run = shader_run_new(shading->shader, shading->cache);
  tile->samples = (Samples){.x = tile->x,
                            .y = tile->y,
                            .pixel = matrix_stretch(&shading->to_page),
                            .spans = tile->spans,
                            .to_page = shading->to_page};
  PixelBox box = shading->box;
  for (int top = round_down(box.top, OWN_ROWS); top < box.top + box.height; top += OWN_ROWS) {
    for (int left = round_down(box.left, OWN_COLS); left < box.left + box.width; left += OWN_COLS) {
      tile->samples.left = left - 1;
      tile->samples.top = top - 1;
      tile->part = pixel_box(
          box_intersection((Box){1, 1, 1 + OWN_COLS, 1 + OWN_ROWS},
                           (Box){box.left - left + 1, box.top - top + 1,
                                 box.left + box.width - left + 1, box.top + box.height - top + 1}));
      shade_tile(tile);
    }
  }
  shader_run_free(&tile->run);
  memory_free(tile);
}
