#include "render/formats/film/quantize.h"

#include "base/exact.h"
#include "base/map.h"
#include "render/formats/film/median_cut.h"

enum {
  TRANSPARENT = PALETTE_SIZE - 1,
  BLOCK = 8,            // The side of the square that a flat colour fills.
  MOST_FLATS = 1 << 16, // Later flat colours are still not dithered, but get no entry.
  MOST_EXACT = 160,     // The entries that flat colours may take, when others need the rest.
  CELL_COUNT = 1 << 18, // The histogram has six bits for each channel.
  CACHE_BITS = 20,
  DITHER_LEVELS = 64,
};

typedef struct {
  uint32_t color;
  uint64_t blocks;
} Flat;

// How a colour is shown: as `near`, but as `far` in `share` of every DITHER_LEVELS pixels.
typedef struct {
  uint32_t key; // The colour plus 1, so that a zeroed one is unused.
  uint8_t near, far, share;
} Mixture;

struct Quantizer {
  ColorCell cells[CELL_COUNT];
  uint8_t is_flat[1 << 21]; // A bit for each colour.
  ARRAY(Flat) flats;
  Map flat_indices;
  int entries[PALETTE_SIZE][3], entry_count;
  Mixture cache[1 << CACHE_BITS];
};

Quantizer *quantizer_new(void) {
  return NEW(Quantizer, 1);
}

void quantizer_free(Quantizer *quantizer) {
  array_free(&quantizer->flats);
  map_free(&quantizer->flat_indices);
  memory_free(quantizer);
}

static bool is_shown(const FramePixel *pixel) {
  return pixel->alpha >= 128;
}

static uint32_t color_of(const FramePixel *pixel) {
  return (uint32_t)(pixel->rgb[0] << 16 | pixel->rgb[1] << 8 | pixel->rgb[2]);
}

static ColorCell *cell_of(Quantizer *quantizer, uint32_t color) {
  return &quantizer->cells[(color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f)];
}

static bool is_flat_block(const Frame *frame, int left, int top) {
  const FramePixel *first = frame_at(frame, left, top);
  for (int y = top; y < top + BLOCK; y++)
    for (int x = left; x < left + BLOCK; x++)
      if (memcmp(frame_at(frame, x, y), first, sizeof *first) != 0) return false;
  return is_shown(first);
}

static void count_flat_block(Quantizer *quantizer, uint32_t color) {
  quantizer->is_flat[color / 8] |= (uint8_t)(1 << color % 8);
  uint32_t index = map_get(&quantizer->flat_indices, color);
  if (index != NONE) {
    quantizer->flats.at[index].blocks++;
  } else if (quantizer->flats.count < MOST_FLATS) {
    map_put(&quantizer->flat_indices, color, (uint32_t)quantizer->flats.count);
    array_push(&quantizer->flats, (Flat){color, 1});
  }
}

void quantizer_count(Quantizer *quantizer, const Frame *frame) {
  for (size_t i = 0; i < frame_area(frame); i++) {
    const FramePixel *pixel = &frame->pixels[i];
    if (!is_shown(pixel)) continue;
    ColorCell *cell = cell_of(quantizer, color_of(pixel));
    cell->count++;
    for (int k = 0; k < 3; k++) cell->sums[k] += pixel->rgb[k];
  }
  for (int top = 0; top + BLOCK <= frame->height; top += BLOCK)
    for (int left = 0; left + BLOCK <= frame->width; left += BLOCK)
      if (is_flat_block(frame, left, top))
        count_flat_block(quantizer, color_of(frame_at(frame, left, top)));
}

static int larger_first(const void *one, const void *other) {
  const Flat *a = one, *b = other;
  return a->blocks != b->blocks ? ORDER(b->blocks, a->blocks) : ORDER(a->color, b->color);
}

// Gives entries to the next flat colours until there are `most`. Their cells then need no other.
static void add_flats(Quantizer *quantizer, size_t *next, int most) {
  for (; *next < quantizer->flats.count && quantizer->entry_count < most; ++*next) {
    uint32_t color = quantizer->flats.at[*next].color;
    for (int k = 0; k < 3; k++)
      quantizer->entries[quantizer->entry_count][k] = (int)(color >> (16 - 8 * k) & 0xff);
    quantizer->entry_count++;
    cell_of(quantizer, color)->count = 0;
  }
}

void quantizer_choose(Quantizer *quantizer, uint32_t palette[PALETTE_SIZE]) {
  array_sort(&quantizer->flats, larger_first);
  size_t next_flat = 0, cell_count = 0;
  add_flats(quantizer, &next_flat, MOST_EXACT);
  for (size_t i = 0; i < CELL_COUNT; i++)
    if (quantizer->cells[i].count) quantizer->cells[cell_count++] = quantizer->cells[i];
  quantizer->entry_count +=
      median_cut(quantizer->cells, cell_count, TRANSPARENT - quantizer->entry_count,
                 quantizer->entries + quantizer->entry_count);
  add_flats(quantizer, &next_flat, TRANSPARENT);
  for (int i = 0; i < TRANSPARENT; i++) {
    const int *entry = quantizer->entries[i];
    palette[i] = 0xff000000 | (uint32_t)(entry[0] << 16 | entry[1] << 8 | entry[2]);
  }
  palette[TRANSPARENT] = 0;
}

static int squared_gap(const int a[3], const int b[3]) {
  int sum = 0;
  for (int k = 0; k < 3; k++) sum += (a[k] - b[k]) * (a[k] - b[k]);
  return sum;
}

// The nearest entry, and the second one that best makes up for its error.
static Mixture mixture_for(const Quantizer *quantizer, const FramePixel *pixel) {
  const double CONTRAST_WEIGHT = 0.01; // Mixing entries that are far apart would show as specks.
  uint32_t color = color_of(pixel);
  int wanted[3] = {pixel->rgb[0], pixel->rgb[1], pixel->rgb[2]}, gaps[PALETTE_SIZE] = {0}, near = 0;
  for (int i = 0; i < quantizer->entry_count; i++) {
    gaps[i] = squared_gap(quantizer->entries[i], wanted);
    if (gaps[i] < gaps[near]) near = i;
  }
  Mixture best = {color + 1, (uint8_t)near, (uint8_t)near, 0};
  if (quantizer->is_flat[color / 8] >> color % 8 & 1) return best;
  double least_cost = gaps[near];
  for (int far = 0; far < quantizer->entry_count; far++) {
    int span = squared_gap(quantizer->entries[near], quantizer->entries[far]);
    int toward = gaps[near] + span - gaps[far]; // Twice a dot product, by the law of cosines.
    if (toward <= 0) continue;
    double share = toward / (2.0 * span);
    double cost = gaps[near] - share * share * span + CONTRAST_WEIGHT * span;
    if (cost >= least_cost) continue;
    least_cost = cost;
    best.far = (uint8_t)far;
    best.share = (uint8_t)lround(share * DITHER_LEVELS);
  }
  return best;
}

// Bayer's matrix. Unlike error diffusion, it holds still from frame to frame.
static int dither_threshold(int x, int y) {
  int threshold = 0;
  for (int bit = 0; bit < 3; bit++)
    threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  return threshold;
}

static uint8_t index_for(Quantizer *quantizer, const FramePixel *pixel, int x, int y) {
  if (!is_shown(pixel)) return TRANSPARENT;
  uint32_t color = color_of(pixel);
  Mixture *mixture = &quantizer->cache[color * 2654435761U >> (32 - CACHE_BITS)];
  if (mixture->key != color + 1) *mixture = mixture_for(quantizer, pixel);
  return mixture->share && dither_threshold(x, y) < mixture->share ? mixture->far : mixture->near;
}

void quantizer_map(Quantizer *quantizer, const Frame *frame, uint8_t *indices) {
  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      *indices++ = index_for(quantizer, frame_at(frame, x, y), x, y);
}
