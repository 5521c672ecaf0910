#include "render/raster/deep.h"

#include "render/pen.h"

#ifdef __SSE2__
#include <emmintrin.h>
#else
#include <arm_neon.h>
#endif

typedef int32_t Whole __attribute__((vector_size(16)));

static const DeepColor NEAREST = {0.5F, 0.5F, 0.5F, 0.5F};

// gcc would do these two conversions a channel at a time.
static inline DeepColor unpack(uint32_t pixel) {
#ifdef __SSE2__
  __m128i zero = _mm_setzero_si128();
  return _mm_cvtepi32_ps(
      _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128((int)pixel), zero), zero));
#else
  return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(pixel)))));
#endif
}

static inline uint32_t pack(DeepColor color) {
#ifdef __SSE2__
  __m128i words = _mm_packs_epi32(_mm_cvttps_epi32(color), _mm_setzero_si128());
  return (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(words, words));
#else
  uint16x4_t words = vqmovun_s32(vcvtq_s32_f32(color));
  return vget_lane_u32(vreinterpret_u32_u8(vqmovn_u16(vcombine_u16(words, words))), 0);
#endif
}

static inline DeepColor exact_or_shown(DeepColor exact, uint32_t pixel) {
  DeepColor shown = unpack(pixel);
  Whole holds = (DeepColor)((Whole)(exact - shown) & INT32_MAX) < 1;
  return (DeepColor)(((Whole)exact & holds) | ((Whole)shown & ~holds));
}

// `hides` is the share of what is there that the colour replaces.
static inline void lay(uint32_t *pixel, DeepColor *exact, DeepColor color, float hides,
                       DeepColor threshold) {
  DeepColor under = exact_or_shown(*exact, *pixel);
  *exact = under + (color - under * hides);
  *pixel = pack(*exact + threshold);
}

static inline size_t blocks_across(const Surface *surface) {
  return ((size_t)surface->box.width + DEEP_BLOCK - 1) / DEEP_BLOCK;
}

static inline size_t block_count(const Surface *surface) {
  return blocks_across(surface) * (((size_t)surface->box.height + DEEP_BLOCK - 1) / DEEP_BLOCK);
}

// NULL when the pixel's block has not been made. The rest of the block's row follows it.
static inline DeepColor *find_exact(const Surface *surface, int x, int y) {
  size_t col = (size_t)(x - surface->box.left), row = (size_t)(y - surface->box.top);
  DeepColor *block =
      surface->deep ? surface->deep[row / DEEP_BLOCK * blocks_across(surface) + col / DEEP_BLOCK]
                    : NULL;
  return block ? block + row % DEEP_BLOCK * DEEP_BLOCK + col % DEEP_BLOCK : NULL;
}

static DeepColor *make_exact(Surface *surface, int x, int y) {
  size_t col = (size_t)(x - surface->box.left), row = (size_t)(y - surface->box.top);
  if (!surface->deep) surface->deep = NEW(DeepColor *, block_count(surface));
  DeepColor *block = surface->deep[row / DEEP_BLOCK * blocks_across(surface) + col / DEEP_BLOCK] =
      NEW(DeepColor, DEEP_BLOCK * DEEP_BLOCK);
  return block + row % DEEP_BLOCK * DEEP_BLOCK + col % DEEP_BLOCK;
}

static inline DeepColor *exact_at(Surface *surface, int x, int y) {
  DeepColor *exact = find_exact(surface, x, y);
  return exact ? exact : make_exact(surface, x, y);
}

// How many pixels from `x` on lie in its block, and before `end`.
static inline int run_from(const Surface *surface, int x, int end) {
  int left = DEEP_BLOCK - (int)((unsigned)(x - surface->box.left) % DEEP_BLOCK);
  return left < end - x ? left : end - x;
}

static inline float hiding(const Surface *target) {
  return target->adds ? 0 : 1.0F / 255;
}

// A bit for each of a block's bytes that is not 0.
static inline unsigned bits_set(const uint8_t *bytes) {
#ifdef __SSE2__
  return 0xffff ^ (unsigned)_mm_movemask_epi8(
                      _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_setzero_si128()));
#else
  static const uint8x16_t PLACES = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  uint8x16_t block = vld1q_u8(bytes), bits = vtstq_u8(block, block) & PLACES;
  return vaddv_u8(vget_low_u8(bits)) | (unsigned)vaddv_u8(vget_high_u8(bits)) << 8;
#endif
}

void deep_lay_color(Surface *target, const Surface *mask, PixelBox part, DeepColor color) {
  color *= 1.0F / 255;
  float hides = color[3] * hiding(target);
  int first = part.left - (part.left - target->box.left) % DEEP_BLOCK, end = part.left + part.width;
  for (int y = part.top; y < part.top + part.height; y++) {
    uint8_t *covers = surface_byte(mask, first, y);
    for (int x = first; x < end; x += DEEP_BLOCK, covers += DEEP_BLOCK) {
      unsigned bits = bits_set(covers);
      if (!bits) continue;
      if (end - x < DEEP_BLOCK) bits &= (1U << (end - x)) - 1;
      DeepColor *exact = exact_at(target, x, y);
      uint32_t *pixels = surface_pixel(target, x, y);
      for (; bits; bits &= bits - 1) {
        int i = __builtin_ctz(bits);
        float cover = covers[i];
        covers[i] = 0;
        lay(pixels + i, exact + i, color * cover, hides * cover, NEAREST);
      }
    }
  }
}

void deep_lay_speck(Surface *target, Box box, double area, DeepColor color) {
  box = box_grown(box, 1e-9);
  double density = lesser(1, area / box_width(box) / box_height(box));
  PixelBox pixels = pixel_box(box_intersection(box, surface_view(target)));
  for (int y = pixels.top; y < pixels.top + pixels.height; y++) {
    for (int x = pixels.left; x < pixels.left + pixels.width; x++) {
      Box part = box_intersection(box, (Box){x, y, x + 1, y + 1});
      DeepColor share = color * (float)(density * box_width(part) * box_height(part));
      lay(surface_pixel(target, x, y), exact_at(target, x, y), share, share[3] * hiding(target),
          NEAREST);
    }
  }
}

void deep_read(const Surface *source, int x, int y, int count, DeepColor *colors) {
  const uint32_t *pixels = surface_pixel(source, x, y);
  for (int end = x + count, run = 0; x < end; x += run, pixels += run, colors += run) {
    const DeepColor *exact = find_exact(source, x, y);
    run = run_from(source, x, end);
    for (int i = 0; i < run; i++)
      colors[i] = exact ? exact_or_shown(exact[i], pixels[i]) : unpack(pixels[i]);
  }
}

void deep_lay_row(Surface *target, int x, int y, int count, const DeepColor *colors, bool dithers) {
  DeepColor thresholds[4];
  for (int i = 0; i < 4; i++) {
    float threshold = dithers ? (float)dither_threshold(i, y) / 256 : 0.5F;
    thresholds[i] = (DeepColor){threshold, threshold, threshold, 0.5F};
  }
  uint32_t *pixels = surface_pixel(target, x, y);
  float hides = hiding(target), solid = target->adds ? INFINITY : 254.999F;
  for (int end = x + count, run = 0; x < end; x += run, pixels += run, colors += run) {
    DeepColor *exact = NULL;
    run = run_from(target, x, end);
    for (int i = 0; i < run; i++) {
      float alpha = colors[i][3];
      if (alpha > solid) {
        pixels[i] = pack(colors[i] + thresholds[(x + i) & 3]);
      } else if (alpha > 0) {
        if (!exact) exact = exact_at(target, x, y);
        lay(pixels + i, exact + i, colors[i], alpha * hides, thresholds[(x + i) & 3]);
      }
    }
  }
}

void deep_change_row(Surface *target, int x, int y, int count, const DeepColor *changes) {
  for (int i = 0; i < count; i++)
    lay(surface_pixel(target, x + i, y), exact_at(target, x + i, y), changes[i], 0, NEAREST);
}

// Where a layer is opaque or clear, as it mostly is, there is nothing to work out.
static bool lay_plainly(uint32_t *to, const uint32_t *from, const uint8_t *covers, int count,
                        bool is_exact) {
  uint32_t all = UINT32_MAX, any = 0;
  unsigned all_covered = 255, any_covered = !covers;
  for (int i = 0; i < count; i++) {
    all &= from[i];
    any |= from[i];
  }
  for (int i = 0; covers && i < count; i++) {
    all_covered &= covers[i];
    any_covered |= covers[i];
  }
  if (!to || all >> 24 != 255 || all_covered != 255) return !any_covered || (!any && is_exact);
  memcpy(to, from, (size_t)count * sizeof *to);
  return true;
}

void deep_lay_surface(Surface *target, const Surface *source, const Surface *mask, double opacity) {
  PixelBox box = source->box;
  for (int y = box.top; y < box.top + box.height; y++) {
    for (int x = box.left, run = 0; x < box.left + box.width; x += run) {
      run = run_from(source, x, box.left + box.width);
      const uint8_t *covers = mask ? surface_byte(mask, x, y) : NULL;
      if (lay_plainly(opacity == 1 && !target->adds ? surface_pixel(target, x, y) : NULL,
                      surface_pixel(source, x, y), covers, run, !find_exact(source, x, y)))
        continue;
      DeepColor colors[DEEP_BLOCK];
      deep_read(source, x, y, run, colors);
      for (int i = 0; i < run; i++)
        colors[i] *= (float)opacity * (covers ? (float)covers[i] / 255 : 1);
      deep_lay_row(target, x, y, run, colors, false);
    }
  }
}

void deep_add_surface(Surface *target, const Surface *source, const Surface *mask, double opacity) {
  PixelBox box = source->box;
  for (int y = box.top; y < box.top + box.height; y++) {
    for (int x = box.left, run = 0; x < box.left + box.width; x += run) {
      run = run_from(source, x, box.left + box.width);
      const uint8_t *covers = mask ? surface_byte(mask, x, y) : NULL;
      if (lay_plainly(NULL, surface_pixel(source, x, y), covers, run, !find_exact(source, x, y)))
        continue;
      DeepColor colors[DEEP_BLOCK], under[DEEP_BLOCK];
      deep_read(source, x, y, run, colors);
      deep_read(target, x, y, run, under);
      for (int i = 0; i < run; i++) {
        DeepColor light = colors[i] * (float)opacity * (covers ? (float)covers[i] / 255 : 1);
        DeepColor room = 255 - under[i];
        Whole fits = light < room;
        colors[i] = (DeepColor)(((Whole)light & fits) | ((Whole)room & ~fits));
      }
      deep_change_row(target, x, y, run, colors);
    }
  }
}

// A blend's result is linear in the source's alpha. So cairo blends the source as if it were
// opaque, and the target moves toward that by the true alpha.
void deep_blend_surface(Surface *target, const Surface *source, const Surface *mask, double opacity,
                        int blend) {
  PixelBox box = source->box;
  Surface solid = surface_new(box, CAIRO_FORMAT_ARGB32),
          blended = surface_new(box, CAIRO_FORMAT_ARGB32);
  DeepColor *colors = NEW(DeepColor, (size_t)box.width);
  for (int y = box.top; y < box.top + box.height; y++) {
    deep_read(source, box.left, y, box.width, colors);
    uint32_t *pixels = surface_pixel(&solid, box.left, y);
    for (int i = 0; i < box.width; i++)
      pixels[i] = colors[i][3] > 1e-9F ? pack(colors[i] * (255 / colors[i][3]) + NEAREST) : 0;
    memcpy(surface_pixel(&blended, box.left, y), surface_pixel(target, box.left, y),
           (size_t)box.width * sizeof *pixels);
  }
  pen_set_blend(blended.cr, blend);
  surface_paint(blended.cr, &solid, NULL);
  for (int y = box.top; y < box.top + box.height; y++) {
    deep_read(source, box.left, y, box.width, colors);
    for (int i = 0, x = box.left; i < box.width; i++, x++) {
      float share =
          colors[i][3] / 255 * (float)opacity * (mask ? (float)*surface_byte(mask, x, y) / 255 : 1);
      colors[i] =
          (unpack(*surface_pixel(&blended, x, y)) - unpack(*surface_pixel(target, x, y))) * share;
    }
    deep_change_row(target, box.left, y, box.width, colors);
  }
  memory_free(colors);
  surface_free(&solid);
  surface_free(&blended);
}

void deep_free(Surface *surface) {
  for (size_t i = 0; surface->deep && i < block_count(surface); i++) memory_free(surface->deep[i]);
  memory_free((void *)surface->deep);
}
