// The picture is shaded in tiles of a fixed grid. Each pixel is sampled at its centre, and one that
// differs from a neighbour is sampled again on a finer grid. A tile has a rim of one pixel, so
// that all its own pixels have neighbours.
#include "render/shade.h"

#include "paint/kernels.h"

// How far a channel may differ from its neighbour's in a smooth part of the picture.
enum { SMOOTH = 6 * 256, SMOOTH_IF_TEXTURED = 30 * 256 };

// Far less than the distance between subsamples, in pixels.
static const double EDGE_SLACK = 0.003;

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
  uint16_t firsts[TILE_ROWS][TILE_COLS / SPAN]; // The first sample of each span that is listed.
  double x[SAMPLES_MAX], y[SAMPLES_MAX];
  Tone tones[TILE_ROWS + 1][TILE_COLS];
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
      if (needed[row] >> col & 255) {
        tile->firsts[row][col / SPAN] = (uint16_t)(count * SPAN);
        tile->spans[count++] = (PixelSpan){(uint8_t)col, (uint8_t)row};
      }
  for (; count % (GROUP / SPAN); count++) tile->spans[count] = tile->spans[count - 1];
  Samples *samples = &tile->samples;
  samples->count = count * SPAN;
  if (!count) return BOX_EMPTY;
  return matrix_apply_box(&samples->to_page,
                          (Box){samples->left + tile->spans[0].col, samples->top + top,
                                samples->left + tile->spans[count - 1].col + SPAN,
                                samples->top + bottom});
}

static void sample_centres(Tile *tile) {
  const Tone *tones = shader_shade(&tile->run, &tile->samples);
  for (size_t i = 0; i < tile->samples.count / SPAN; i++)
    memcpy(&tile->tones[tile->spans[i].row][tile->spans[i].col], tones + i * SPAN,
           SPAN * sizeof(Tone));
}

typedef struct {
  uint8_t col, row;
  bool is_aliased;
} EdgePixel;

static uint16_t sample_of(const Tile *tile, int col, int row) {
  return (uint16_t)(tile->firsts[row][col / SPAN] + col % SPAN);
}

// A pattern that repeats with the pixels would meet the same subsamples in each, so there they are
// shifted a little, by another amount in every pixel.
static Vec centre_of(const Tile *tile, EdgePixel pixel, int each) {
  Vec centre = {tile->samples.left + pixel.col + 0.5, tile->samples.top + pixel.row + 0.5};
  if (pixel.is_aliased) {
    double turn = centre.x * 0.7548776662466927 + centre.y * 0.5698402909980532,
           shift = (turn - floor(turn) - 0.5) / each;
    centre = vec_add(centre, (Vec){shift, shift});
  }
  return matrix_apply(&tile->samples.to_page, centre);
}

// Each of these pixels becomes the mean of its subsamples. There is room to fill the last GROUP.
static void sample_again(Tile *tile, EdgePixel *pixels, size_t count) {
  int side = tile->shading->samples, each = side * side;
  for (; count % GROUP; count++) pixels[count] = pixels[count - 1];
  Matrix turn = tile->samples.to_page;
  turn.dx = turn.dy = 0;
  Vec offsets[SUBSAMPLES_MAX];
  for (int k = 0; k < each; k++) offsets[k] = matrix_apply(&turn, subsample_offset(side, k));
  Neighbors neighbors[SAMPLES_MAX / 4];
  size_t at = 0;
  for (size_t first = 0; first < count; first += GROUP) {
    double x[GROUP], y[GROUP];
    for (size_t i = 0; i < GROUP; i++) {
      int col = pixels[first + i].col, row = pixels[first + i].row;
      neighbors[first + i] = (Neighbors){
          sample_of(tile, col, row), sample_of(tile, col - 1, row), sample_of(tile, col + 1, row),
          sample_of(tile, col, row - 1), sample_of(tile, col, row + 1)};
      Vec centre = centre_of(tile, pixels[first + i], each);
      x[i] = centre.x;
      y[i] = centre.y;
    }
    for (int k = 0; k < each; k++, at += GROUP)
      for (size_t i = 0; i < GROUP; i++) {
        tile->x[at + i] = x[i] + offsets[k].x;
        tile->y[at + i] = y[i] + offsets[k].y;
      }
  }
  const Tone *tones = shader_shade(&tile->run, &(Samples){.count = at,
                                                          .pixel = tile->samples.pixel,
                                                          .x = tile->x,
                                                          .y = tile->y,
                                                          .to_page = tile->samples.to_page,
                                                          .side = side,
                                                          .neighbors = neighbors});
  for (size_t first = 0; first < count; first += GROUP, tones += each * GROUP) {
    Tone means[GROUP];
    CPU_PICK(tones_average)(tones, each, means);
    for (size_t i = 0; i < GROUP; i++)
      tile->tones[pixels[first + i].row][pixels[first + i].col] = means[i];
  }
}

static void refine_edges(Tile *tile) {
  const Paint *paint = shader_paint(tile->shading->shader);
  uint64_t edges[TILE_ROWS] = {0}, aliased[TILE_ROWS] = {0}, cols = 0;
  if (tile->run.evaluator.cycles.count) {
    bool spans[TILE_SPANS] = {0};
    evaluator_find_aliasing(&tile->run.evaluator, &tile->samples, spans);
    for (size_t i = 0; i < tile->samples.count / SPAN; i++)
      if (spans[i]) aliased[tile->spans[i].row] |= 255ULL << tile->spans[i].col;
  }
  uint16_t limit = paint->is_textured ? SMOOTH_IF_TEXTURED : SMOOTH;
  for (int row = 1; row <= OWN_ROWS; row++)
    if (tile->wanted[row])
      cols |= edges[row] =
          tile->wanted[row] &
          (aliased[row] | (paint->sharp ? CPU_PICK(tones_find_edges)(tile->tones[row], limit) : 0));
  int side = tile->shading->samples;
  size_t count = 0, most = (size_t)(SAMPLES_MAX / (side * side) / GROUP) * GROUP;
  EdgePixel pixels[SAMPLES_MAX / 4];
  for (int left = 0; left < TILE_COLS; left += SPAN) {
    for (int row = 1; row <= OWN_ROWS && cols >> left & 255; row++) {
      for (unsigned bits = edges[row] >> left & 255; bits; bits &= bits - 1) {
        int col = left + __builtin_ctz(bits);
        pixels[count++] = (EdgePixel){(uint8_t)col, (uint8_t)row, aliased[row] >> col & 1};
        if (count < most) continue;
        sample_again(tile, pixels, count);
        count = 0;
      }
    }
  }
  if (count) sample_again(tile, pixels, count);
}

static void hand_over(const Tile *tile, bool is_flat) {
  const Shading *s = tile->shading;
  PixelBox part = tile->part;
  for (int row = part.top; row < part.top + part.height; row++)
    if (tile->wanted[row])
      s->take(s->context,
              (PixelBox){tile->samples.left + part.left, tile->samples.top + row, part.width, 1},
              &tile->tones[is_flat ? 0 : row][part.left]);
}

static void shade_tile(Tile *tile) {
  const Shader *shader = tile->shading->shader;
  const Paint *paint = shader_paint(shader);
  bool refines = (paint->sharp || shader->tape.is_periodic) && tile->shading->samples > 1;
  find_wanted(tile);
  Box box = list_spans(tile, refines || paint->reads_neighbors);
  if (!tile->samples.count) return;
  const PaintBounds *bounds = shader_bound(&tile->run, box, tile->samples.pixel);
  bool is_flat = bounds->is_flat;
  if (is_flat && !bounds->tone[3] && !tile->shading->keeps_clear) return;
  for (int col = 0; is_flat && col < TILE_COLS; col++) tile->tones[0][col] = bounds->tone;
  if (!is_flat) sample_centres(tile);
  if (!is_flat && refines) refine_edges(tile);
  hand_over(tile, is_flat);
}

static int round_down(int number, int unit) {
  return number - (number % unit + unit) % unit;
}

void shade_pixels(const Shading *shading) {
  Tile *tile = memory_resize(NULL, 1, sizeof(Tile));
  memset(tile->tones, 0, sizeof tile->tones);
  tile->shading = shading;
  tile->run = shader_run_new(shading->shader, shading->cache, shading->is_deep ? 1.0 / 16 : 1);
  if (shading->samples > 1) tile->run.evaluator.slack = EDGE_SLACK * tile->run.leeway;
  tile->samples = (Samples){.pixel = matrix_stretch(&shading->to_page),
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

typedef struct {
  PixelBox box;
  Tone *tones;
} ToneImage;

static void copy_row(void *context, PixelBox row, const Tone *tones) {
  const ToneImage *image = context;
  memcpy(image->tones + (size_t)(row.top - image->box.top) * (size_t)image->box.width +
             (row.left - image->box.left),
         tones, (size_t)row.width * sizeof *tones);
}

void shade_into(Shading shading, Tone *tones) {
  shading.take = copy_row;
  shading.context = &(ToneImage){shading.box, tones};
  shading.keeps_clear = true;
  shade_pixels(&shading);
}
