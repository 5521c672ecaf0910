#include "render/vector/image_rows.h"

#include "render/deflate.h"
#include "render/jpeg_bands.h"

enum { FILTER_LEFT = 1, FILTER_UP = 2 };

typedef uint16_t TonePair __attribute__((vector_size(16), aligned(8)));

static inline TonePair pair_greater(TonePair a, TonePair b) {
  TonePair is_greater = (TonePair)(a > b);
  return (a & is_greater) | (b & ~is_greater);
}

// Halved, so that two can be added.
static inline TonePair half_gap(TonePair a, TonePair b) {
  TonePair high = pair_greater(a, b);
  return (high - (a ^ b ^ high)) >> 1;
}

int tones_steepest(const Tone *tones, const uint8_t *mask, int width, int height) {
  TonePair most = {0};
  size_t stride = (size_t)width;
  for (size_t y = 0; y + 1 < (size_t)height; y++) {
    for (size_t at = y * stride; at + 2 < (y + 1) * stride; at += 2) {
      if (!(mask[at] && mask[at + 2] && mask[at + stride] && mask[at + stride + 1])) continue;
      TonePair own = *(const TonePair *)&tones[at];
      most = pair_greater(most, half_gap(own, *(const TonePair *)&tones[at + 1]) +
                                    half_gap(own, *(const TonePair *)&tones[at + stride]));
    }
  }
  int steepest = 0;
  for (int i = 0; i < 8; i++) steepest = (int)greater(steepest, 2 * most[i]);
  return steepest;
}

typedef uint8_t Pixel __attribute__((vector_size(4)));

// Red, green, blue and alpha. There is no dither, which would double the size. A clear pixel keeps
// the colour before it, so that a viewer that smooths colour and alpha apart shows no dark rim.
static void straighten(const Tone *tones, size_t count, Pixel *pixels) {
  typedef float Sum __attribute__((vector_size(16)));
  Pixel pixel = {0};
  for (size_t x = 0; x < count; x++) {
    Tone tone = tones[x];
    if (x && (uint64_t)tone == (uint64_t)tones[x - 1]) {
      pixels[x] = pixel;
      continue;
    }
    uint8_t alpha = (uint8_t)((tone[3] + 128) >> 8);
    if (alpha == 255) {
      tone = (tone + 128) >> 8;
    } else if (alpha) {
      Sum color = __builtin_convertvector(tone, Sum) * (255.0F / (float)tone[3]) + 0.49F;
      tone = __builtin_convertvector(color, Tone);
      tone |= (Tone)(tone > 255);
    }
    if (alpha) pixel = (Pixel){(uint8_t)tone[2], (uint8_t)tone[1], (uint8_t)tone[0]};
    pixel[3] = alpha;
    pixels[x] = pixel;
  }
}

static void separate(const CmykProfile *cmyk, Pixel *pixels, size_t count) {
  for (size_t x = 0; x < count; x++)
    pixels[x] = (Pixel){pixels[x][2], pixels[x][1], pixels[x][0], 255};
  cmyk_separate(cmyk, (const uint32_t *)pixels, count, (uint8_t *)pixels);
}

// Writes up to three bytes past the row's end.
static void filter_row(const Pixel *row, const Pixel *above, size_t count, Channels channels,
                       uint8_t *out) {
  size_t size = channels_count(channels);
  *out++ = above ? FILTER_UP : FILTER_LEFT;
  for (size_t x = 0; x < count; x++, out += size) {
    Pixel change = row[x] - (above ? above[x] : x ? row[x - 1] : (Pixel){0});
    memcpy(out, &change, sizeof change);
    if (channels & CHANNELS_ALPHA) out[size - 1] = change[3];
  }
}

void image_rows_encode(const Tone *tones, int width, int height, const ImageStream streams[2],
                       size_t band) {
  size_t count = (size_t)width;
  Pixel *pixels = memory_resize(NULL, count * (size_t)height, sizeof(Pixel));
  Bytes filtered[2] = {0};
  for (int i = 0; i < 2; i++) {
    streams[i].bands[band] = (ImageBand){.rows = height, .adler = 1};
    array_reserve(&filtered[i], DEFLATE_PIECE + 4 * count + 8);
  }
  for (int y = 0; y < height; y++) {
    Pixel *row = pixels + (size_t)y * count;
    straighten(tones + (size_t)y * count, count, row);
    if (streams[0].cmyk) separate(streams[0].cmyk, row, count);
    for (int i = streams[0].quality > 0; i < 2 && streams[i].channels; i++) {
      ImageBand *out = &streams[i].bands[band];
      filter_row(row, y ? row - count : NULL, count, streams[i].channels,
                 filtered[i].at + filtered[i].count);
      filtered[i].count += 1 + count * channels_count(streams[i].channels);
      if (filtered[i].count < DEFLATE_PIECE && y + 1 < height) continue;
      out->adler = deflate_piece(filtered[i].at, filtered[i].count, out->adler, &out->bytes);
      out->size += filtered[i].count;
      filtered[i].count = 0;
    }
  }
  if (streams[0].quality)
    jpeg_band_encode((const uint8_t *)pixels, width, height, streams[0].quality,
                     &streams[0].bands[band].bytes);
  for (int i = 0; i < 2; i++) {
    Bytes *bytes = &streams[i].bands[band].bytes;
    bytes->at = memory_resize(bytes->at, bytes->capacity = bytes->count, 1);
    array_free(&filtered[i]);
  }
  memory_free(pixels);
}
