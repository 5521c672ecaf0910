// Each pixel is sampled at its centre. One that differs from a neighbour is sampled again on a
// grid. A rim of extra samples round the box makes the result independent of where boxes end.
#include "render/shade.h"

// How far a channel may differ from its neighbour's in a smooth part of the picture.
enum { SMOOTH = 6 * 256 };

typedef int32_t WideTone __attribute__((vector_size(16)));

PixelBox pixel_box(Box box) {
  if (box_is_empty(box)) return (PixelBox){0};
  int left = (int)floor(box.left), top = (int)floor(box.top);
  return (PixelBox){left, top, (int)ceil(box.right) - left, (int)ceil(box.bottom) - top};
}

// Samples on their way to the shader.
typedef struct {
  const Shading *shading;
  double pixel;
  Tone *tones; // The box and its rim.
  size_t count;
  Vec points[FIELD_BATCH];
  uint32_t targets[FIELD_BATCH];
} SampleQueue;

// Samples of one target lie together and are averaged.
static void flush(SampleQueue *batch, int samples_each) {
  Tone shaded[FIELD_BATCH];
  const Paint *paint = batch->shading->paint;
  if (batch->count) paint->shade(paint, batch->points, batch->count, batch->pixel, shaded);
  if (samples_each == 1)
    for (size_t i = 0; i < batch->count; i++) batch->tones[batch->targets[i]] = shaded[i];
  for (size_t i = 0; samples_each > 1 && i < batch->count; i += (size_t)samples_each) {
    WideTone sum = {0};
    for (int k = 0; k < samples_each; k++)
      sum += __builtin_convertvector(shaded[i + (size_t)k], WideTone);
    batch->tones[batch->targets[i]] = __builtin_convertvector(sum / samples_each, Tone);
  }
  batch->count = 0;
}

static inline void add_sample(SampleQueue *batch, double x, double y, size_t target) {
  const Shading *shading = batch->shading;
  batch->points[batch->count] =
      matrix_apply(&shading->to_page, (Vec){shading->box.left + x, shading->box.top + y});
  batch->targets[batch->count++] = (uint32_t)target;
}

static inline bool is_wanted(const Shading *shading, int x, int y) {
  return (unsigned)x < (unsigned)shading->box.width &&
         (unsigned)y < (unsigned)shading->box.height &&
         (!shading->mask || shading->mask[(size_t)y * shading->mask_stride + (size_t)x]);
}

static inline size_t index_of(const Shading *shading, int x, int y) {
  return (size_t)(y + 1) * (size_t)(shading->box.width + 2) + (size_t)(x + 1);
}

// Goes through narrow columns: points that lie close cost a fractal about the same.
static void sample_centres(SampleQueue *batch, int rim) {
  enum { COLUMN = 8 };
  const Shading *s = batch->shading;
  int right = s->box.width + rim;
  for (int left = -rim; left < right; left += COLUMN) {
    for (int y = -rim; y < s->box.height + rim; y++) {
      if (batch->count + COLUMN > FIELD_BATCH) flush(batch, 1);
      for (int x = left; x < left + COLUMN && x < right; x++)
        if (is_wanted(s, x, y) || (rim && (is_wanted(s, x - 1, y) || is_wanted(s, x + 1, y) ||
                                           is_wanted(s, x, y - 1) || is_wanted(s, x, y + 1))))
          add_sample(batch, x + 0.5, y + 0.5, index_of(s, x, y));
    }
  }
  flush(batch, 1);
}

static inline bool differ(Tone a, Tone b) {
  Tone larger = (Tone)(a > b);
  Tone gap = ((a - b) & larger) | ((b - a) & ~larger);
  return (uint64_t)(gap > SMOOTH) != 0;
}

static void refine_edges(SampleQueue *batch) {
  const Shading *s = batch->shading;
  size_t stride = (size_t)s->box.width + 2;
  Indices edges = {0};
  for (int y = 0; y < s->box.height; y++) {
    for (int x = 0; x < s->box.width; x++) {
      const Tone *tone = &batch->tones[index_of(s, x, y)];
      if (is_wanted(s, x, y) && (differ(*tone, tone[-1]) || differ(*tone, tone[1]) ||
                                 differ(*tone, *(tone - stride)) || differ(*tone, tone[stride])))
        array_push(&edges, (uint32_t)index_of(s, x, y));
    }
  }
  int side = s->samples;
  for (size_t i = 0; i < edges.count; i++) {
    if (batch->count + (size_t)(side * side) > FIELD_BATCH) flush(batch, side * side);
    size_t column = edges.at[i] % stride, row = edges.at[i] / stride;
    // A sheared grid, so that no two samples share a row or a column.
    for (int across = 0; across < side; across++)
      for (int down = 0; down < side; down++)
        add_sample(batch, (double)column - 1 + (across + (down + 0.5) / side) / side,
                   (double)row - 1 + (down + 1 - (across + 0.5) / side) / side, edges.at[i]);
  }
  flush(batch, side * side);
  array_free(&edges);
}

// Bayer's ordered dither. Unlike noise it compresses well, and it leaves whole values as they are.
static void dither(const Shading *s, const Tone *tones) {
  typedef uint8_t Pixel __attribute__((vector_size(4)));
  static const uint8_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  for (int y = 0; y < s->box.height; y++) {
    const uint8_t *thresholds = BAYER[(s->box.top + y) & 3];
    const Tone *row = tones + index_of(s, 0, y);
    uint32_t *out = s->pixels + (size_t)y * (size_t)s->box.width;
    for (int x = 0; x < s->box.width; x++) {
      uint16_t nudge = (uint16_t)(thresholds[(s->box.left + x) & 3] * 16 + 8);
      out[x] = (uint32_t) __builtin_convertvector((row[x] + nudge) >> 8, Pixel);
    }
  }
}

void shade_pixels(const Shading *shading) {
  SampleQueue batch = {.shading = shading, .pixel = matrix_stretch(&shading->to_page)};
  batch.tones = NEW(Tone, (size_t)(shading->box.width + 2) * (size_t)(shading->box.height + 2));
  bool refines = shading->paint->sharp && shading->samples > 1;
  sample_centres(&batch, refines);
  if (refines) refine_edges(&batch);
  dither(shading, batch.tones);
  memory_free(batch.tones);
}
