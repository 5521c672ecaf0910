// A streamed PNG. Each band is deflated alone and ends on a byte boundary, so the bands can be
// compressed side by side and then simply joined, each as one IDAT chunk.
#include "render/formats/png.h"

#include <isa-l/crc.h>

#include <zlib.h>

#include "base/cpu.h"
#include "base/version.h"
#include "render/deflate.h"
#include "render/formats/format.h"
#include "render/formats/png_rows.h"

static const char SIGNATURE[] = "\x89PNG\r\n\x1a\n";
static const char RECIPE_HEADER[] = "craze\0\0\0\0"; // An iTXt chunk: uncompressed, in no language.

enum { FILTER_NONE = 0, FILTER_UP = 2 };

static void put_number(uint8_t *at, uint32_t number) {
  number = __builtin_bswap32(number);
  memcpy(at, &number, sizeof number);
}

static size_t begin_chunk(Bytes *out, const char *type) {
  array_append(out, "\0\0\0\0", 4);
  array_append(out, type, 4);
  return out->count;
}

static void add_number(Bytes *out, uint32_t number) {
  array_reserve(out, 4);
  put_number(out->at + out->count, number);
  out->count += 4;
}

static void end_chunk(Bytes *out, size_t start) {
  put_number(out->at + start - 8, (uint32_t)(out->count - start));
  add_number(out, crc32_gzip_refl(0, out->at + start - 4, out->count - start + 4));
}

void png_add_chunk(Bytes *out, const char *type, const void *data, size_t size) {
  size_t start = begin_chunk(out, type);
  array_append(out, data, size);
  end_chunk(out, start);
}

// A clear pixel is all zeros, and has no colour to recover.
static uint32_t straight_rgba(uint32_t argb) {
  uint32_t alpha = argb >> 24;
  if (alpha == 255 || alpha == 0) return __builtin_bswap32(argb << 8 | alpha);
  uint32_t rgba = alpha;
  for (int shift = 0; shift < 24; shift += 8)
    rgba |=
        (uint32_t)lesser(255, (double)(uint32_t)(((argb >> shift & 255) * 255 + alpha / 2) / alpha))
        << (shift + 8);
  return __builtin_bswap32(rgba);
}

static void pack_with_alpha(const uint32_t *row, const uint32_t *above, size_t count,
                            uint8_t *out) {
  typedef uint8_t Pixel __attribute__((vector_size(4)));
  for (size_t x = 0; x < count; x++) {
    Pixel pixel = {0};
    if (!above || above[x] != row[x])
      pixel = (Pixel)straight_rgba(row[x]) - (Pixel)(above ? straight_rgba(above[x]) : 0);
    memcpy(out + 4 * x, &pixel, sizeof pixel);
  }
}

// Red, green, blue or alpha.
static uint16_t deep_straight(Tone tone, size_t channel) {
  uint32_t alpha = tone[3], sample = deep_channel(tone, channel);
  return (uint16_t)(channel == 3 || alpha == UINT16_MAX || !alpha
                        ? sample
                        : (sample * UINT16_MAX + alpha / 2) / alpha);
}

static void pack_grey(const uint32_t *row, const uint32_t *above, size_t count, uint8_t *out) {
  for (size_t x = 0; x < count; x++) out[x] = (uint8_t)(row[x] - (above ? above[x] : 0));
}

// A deep row's samples, with the high byte first, each less the one above when `above` is not NULL.
static void pack_deep(const Tone *row, const Tone *above, size_t count, size_t channels,
                      uint8_t *out) {
  for (size_t x = 0; x < count; x++) {
    for (size_t k = 0; k < channels; k++) {
      uint16_t own = deep_straight(row[x], k), less = above ? deep_straight(above[x], k) : 0;
      *out++ = (uint8_t)((own >> 8) - (less >> 8));
      *out++ = (uint8_t)(own - less);
    }
  }
}

// Up suits mazes and smooth fields, and None suits scattered strokes. Whichever breaks fewer runs
// in a few sample rows wins.
static bool prefers_up(Band band) {
  size_t width = (size_t)band.width;
  size_t plain_breaks = 0, up_breaks = 0;
  for (int y = 3; y < band.height; y += 23) {
    const uint32_t *row = band.pixels + (size_t)y * width;
    const uint32_t *above = row - width;
    for (size_t x = 1; x < width; x++) {
      plain_breaks += row[x] != row[x - 1];
      up_breaks += row[x] - above[x] != row[x - 1] - above[x - 1];
    }
  }
  return up_breaks < plain_breaks + plain_breaks / 8 ||
         plain_breaks > (size_t)band.height / 23 * width / 2;
}

typedef struct {
  OutFile *file;
  size_t channels;
  uint32_t adler; // Of all the filtered rows so far.
} Png;

// Follows each band's chunk, for the checksum of the whole.
typedef struct {
  uint32_t adler, size;
} BandChecksum;

static void encode_band(void *context, Band band, Bytes *out) {
  const Png *png = context;
  RowPacker *pack = png->channels == 4   ? pack_with_alpha
                    : png->channels == 1 ? pack_grey
                                         : png_pack_baseline;
#ifdef __x86_64__
  if (png->channels == 3 && cpu_level() >= CPU_AVX2) pack = png_pack_avx2;
#endif
  size_t width = (size_t)band.width, row_size = 1 + width * png->channels * (band.deep ? 2 : 1);
  uint8_t *rows = memory_resize(NULL, DEFLATE_PIECE + row_size + 32, 1);
  bool up = band.deep || prefers_up(band);
  BandChecksum checksum = {1, 0};
  size_t start = begin_chunk(out, "IDAT");
  for (size_t y = 0; y < (size_t)band.height;) {
    size_t size = 0;
    for (; y < (size_t)band.height && size < DEFLATE_PIECE; y++, size += row_size) {
      size_t at = y * width;
      rows[size] = up && y ? FILTER_UP : FILTER_NONE;
      if (band.deep)
        pack_deep(band.deep + at, y ? band.deep + at - width : NULL, width, png->channels,
                  rows + size + 1);
      else
        pack(band.pixels + at, up && y ? band.pixels + at - width : NULL, width, rows + size + 1);
    }
    checksum = (BandChecksum){deflate_piece(rows, size, checksum.adler, out),
                              checksum.size + (uint32_t)size};
  }
  end_chunk(out, start);
  array_append(out, &checksum, sizeof checksum);

  memory_free(rows);
}

// Returns how many of the band's bytes belong in the file.
static size_t count_band(Png *png, const Bytes *encoded) {
  BandChecksum checksum;
  memcpy(&checksum, encoded->at + encoded->count - sizeof checksum, sizeof checksum);
  png->adler = (uint32_t)adler32_combine(png->adler, checksum.adler, checksum.size);
  return encoded->count - sizeof checksum;
}

static bool deliver_band(void *context, const Bytes *encoded) {
  Png *png = context;
  return outfile_write(png->file, encoded->at, count_band(png, encoded));
}

static void add_header(Bytes *out, int width, int height, size_t channels, uint8_t depth) {
  static const uint8_t COLOR_TYPES[] = {[1] = 0, [2] = 4, [3] = 2, [4] = 6};
  array_append(out, SIGNATURE, 8);
  size_t start = begin_chunk(out, "IHDR");
  add_number(out, (uint32_t)width);
  add_number(out, (uint32_t)height);
  const uint8_t layout[5] = {depth, COLOR_TYPES[channels]};
  array_append(out, layout, sizeof layout);
  end_chunk(out, start);
}

static void add_tags(Bytes *out, const Picture *picture) {
  static const char SOFTWARE[] = "Software\0craze " CRAZE_VERSION;
  png_add_chunk(out, "sRGB", "", 1);
  size_t start = begin_chunk(out, "pHYs");
  for (int axis = 0; axis < 2; axis++)
    add_number(out, (uint32_t)clamp(round(picture->dpi / 0.0254), 1, INT32_MAX));
  array_push(out, 1); // Per metre.
  end_chunk(out, start);
  png_add_chunk(out, "tEXt", SOFTWARE, sizeof SOFTWARE - 1);
  start = begin_chunk(out, "iTXt");
  array_append(out, RECIPE_HEADER, sizeof RECIPE_HEADER);
  array_append(out, picture->recipe, strlen(picture->recipe));
  end_chunk(out, start);
}

static void begin_pixels(Bytes *out) {
  png_add_chunk(out, "IDAT", DEFLATE_HEAD, 2);
}

static void end_pixels(Bytes *out, uint32_t adler) {
  size_t start = begin_chunk(out, "IDAT");
  array_append(out, DEFLATE_TAIL, 2);
  add_number(out, adler);
  end_chunk(out, start);
  png_add_chunk(out, "IEND", "", 0);
}

void png_wrap(int width, int height, size_t channels, const Bytes *zlib, Bytes *out) {
  add_header(out, width, height, channels, 8);
  png_add_chunk(out, "IDAT", zlib->at, zlib->count);
  png_add_chunk(out, "IEND", "", 0);
}

static bool write_png(const Picture *picture, OutFile *file, Error *error) {
  (void)error;
  Png png = {file, picture->is_grey ? 1 : picture_has_alpha(picture) ? 4 : 3, 1};
  Bytes chunks = {0};
  add_header(&chunks, picture->width, picture->height, png.channels, picture->is_deep ? 16 : 8);
  add_tags(&chunks, picture);
  begin_pixels(&chunks);
  if (outfile_write(file, chunks.at, chunks.count))
    raster_draw(picture, &(BandSink){encode_band, deliver_band, &png});
  chunks.count = 0;
  end_pixels(&chunks, png.adler);
  outfile_write(file, chunks.at, chunks.count);
  array_free(&chunks);
  return true;
}

static bool recognises(const char *head, size_t size) {
  return size >= 8 && !memcmp(head, SIGNATURE, 8);
}

static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  for (size_t at = 8; at + 12 <= size;) {
    uint32_t length = png_number(bytes + at);
    if (length > size - at - 12) break;
    const char *data = bytes + at + 8;
    if (!memcmp(data - 4, "iTXt", 4) && length >= sizeof RECIPE_HEADER &&
        !memcmp(data, RECIPE_HEADER, sizeof RECIPE_HEADER)) {
      text_add(recipe, data + sizeof RECIPE_HEADER, length - sizeof RECIPE_HEADER);
      return true;
    }
    at += (size_t)length + 12;
  }
  return false;
}

const Format PNG_FORMAT = {"PNG",     {"png"},    true,       RASTER_MAX_SIDE, RASTER_MAX_PIXELS,
                           write_png, recognises, read_recipe};
