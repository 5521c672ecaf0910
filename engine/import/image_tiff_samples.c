#include "import/image_tiff_samples.h"

enum { MOST_CHANNELS = 5 }; // Four inks and alpha.

typedef struct {
  TIFF *tiff;
  TiffSamples samples;
  StoredImage *image;
  double one;          // The value of full opacity.
  double black, white; // The values at the ends of a colour's range.
  double palette_max;
} Reader;

// `values` has the colour's samples, and then alpha.
typedef void PixelVisitor(Reader *reader, size_t index, const double *values);

// libtiff puts samples of whole bytes in the machine's order. Others are packed from the top bit.
static uint64_t bits_at(const uint8_t *row, size_t index, size_t bits) {
  if (bits == 8) return row[index];
  uint64_t value = 0;
  if (bits % 8 == 0) {
    const uint8_t *at = row + index * (bits / 8);
    for (size_t i = 0; i < bits / 8; i++)
      value = value << 8 | at[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bits / 8 - 1 - i : i];
    return value;
  }
  size_t start = index * bits, end = start + bits;
  for (size_t i = start / 8; i < (end + 7) / 8; i++) value = value << 8 | row[i];
  return value >> (-end % 8) & ((1ULL << bits) - 1);
}

static double float_of(uint64_t raw, int bits) {
  union {
    uint64_t raw;
    double value;
  } wide = {raw};
  union {
    uint32_t raw;
    float value;
  } single = {(uint32_t)raw};
  if (bits > 16) return bits == 64 ? wide.value : single.value;
  int exponent = (int)(raw >> 10 & 31), fraction = (int)(raw & 1023);
  if (exponent == 31) return fraction ? NAN : raw >> 15 ? -INFINITY : INFINITY;
  double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
  return raw >> 15 ? -size : size;
}

static double sample_value(const TiffSamples *samples, const uint8_t *row, size_t index) {
  uint64_t raw = bits_at(row, index, samples->bits);
  if (samples->format == SAMPLEFORMAT_IEEEFP) return float_of(raw, samples->bits);
  bool is_negative = samples->format == SAMPLEFORMAT_INT && raw >> (samples->bits - 1);
  return (double)((int64_t)raw - (is_negative ? 1LL << samples->bits : 0));
}

// A block is a strip or a tile, of each plane that is needed.
typedef struct {
  uint32_t left, top, width, height;
  size_t row_size, plane_size;
  size_t channels;
  uint16_t sample[MOST_CHANNELS]; // Which sample of a pixel each channel is.
  uint8_t *bytes;
} Block;

static bool read_block(const Reader *reader, Block *block) {
  TIFF *tiff = reader->tiff;
  for (size_t k = 0; k < (reader->samples.is_planar ? block->channels : 1); k++) {
    uint8_t *into = block->bytes + k * block->plane_size;
    uint16_t plane = block->sample[k];
    tmsize_t size = TIFFIsTiled(tiff)
                        ? TIFFReadTile(tiff, into, block->left, block->top, 0, plane)
                        : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, block->top, plane),
                                               into, (tmsize_t)block->plane_size);
    if (size < 0) return false;
  }
  return true;
}

static void visit_block(Reader *reader, const Block *block, PixelVisitor *visit) {
  const TiffSamples *samples = &reader->samples;
  const Bitmap *bitmap = reader->image->bitmap;
  double values[MOST_CHANNELS] = {0};
  for (size_t y = 0; y < block->height && block->top + y < bitmap->height; y++) {
    const uint8_t *row = block->bytes + y * block->row_size;
    for (size_t x = 0; x < block->width && block->left + x < bitmap->width; x++) {
      for (size_t k = 0; k < block->channels; k++)
        values[k] = samples->is_planar
                        ? sample_value(samples, row + k * block->plane_size, x)
                        : sample_value(samples, row, x * samples->per_pixel + block->sample[k]);
      visit(reader, (block->top + y) * bitmap->width + block->left + x, values);
    }
  }
}

static bool visit_pixels(Reader *reader, PixelVisitor *visit) {
  TIFF *tiff = reader->tiff;
  const TiffSamples *samples = &reader->samples;
  const Bitmap *bitmap = reader->image->bitmap;
  Block block = {.width = (uint32_t)bitmap->width,
                 .channels = samples->colors + (samples->alpha > 0),
                 .sample = {0, 1, 2, 3}};
  block.sample[samples->colors] = samples->alpha;
  bool is_tiled = TIFFIsTiled(tiff);
  if (is_tiled) TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block.width);
  TIFFGetFieldDefaulted(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &block.height);
  block.row_size = (size_t)(is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff));
  block.plane_size = (size_t)(is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff));
  bool ok = block.width && block.height && block.row_size && block.plane_size;
  block.bytes = memory_new(samples->is_planar ? block.channels : 1, block.plane_size);
  for (size_t top = 0; ok && top < bitmap->height; top += block.height)
    for (size_t left = 0; ok && left < bitmap->width; left += block.width) {
      block.left = (uint32_t)left;
      block.top = (uint32_t)top;
      ok = read_block(reader, &block);
      if (ok) visit_block(reader, &block, visit);
    }
  memory_free(block.bytes);
  return ok;
}

static bool is_gap(const TiffSamples *samples, const double *values) {
  return samples->colors == 1 && (!isfinite(values[0]) || values[0] == samples->no_data);
}

static void widen_range(Reader *reader, size_t index, const double *values) {
  (void)index;
  if (is_gap(&reader->samples, values)) return;
  reader->black = lesser(reader->black, values[0]);
  reader->white = greater(reader->white, values[0]);
}

// Signed greys, and floats beyond 0 to 1, are measurements such as heights in metres. They have no
// white of their own, so they run from the least to the greatest.
static bool find_range(Reader *reader) {
  const TiffSamples *samples = &reader->samples;
  if (samples->colors > 1 || samples->format == SAMPLEFORMAT_UINT) return true;
  Reader found = *reader;
  found.black = INFINITY;
  found.white = -INFINITY;
  if (!visit_pixels(&found, widen_range)) return false;
  bool fits = samples->format == SAMPLEFORMAT_IEEEFP && found.black >= 0 && found.white <= 1;
  if (!fits && found.black < found.white) *reader = found;
  return true;
}

// Old programs wrote palettes of 8 bits, where the format asks for 16.
static double palette_max_of(const TiffSamples *samples) {
  for (size_t i = 0; i < (size_t)1 << samples->bits; i++)
    if ((samples->palette[0][i] | samples->palette[1][i] | samples->palette[2][i]) > UINT8_MAX)
      return UINT16_MAX;
  return UINT8_MAX;
}

// Sets a share from 0 to 1 for each channel of the texel that holds colour.
static void find_shares(const Reader *reader, const double *values, double alpha, double *shares) {
  const TiffSamples *samples = &reader->samples;
  if (samples->photometric == PHOTOMETRIC_PALETTE) {
    for (int k = 0; k < 3; k++)
      shares[k] = samples->palette[k][(size_t)values[0]] / reader->palette_max;
    return;
  }
  double range = (reader->white - reader->black) * (samples->is_premultiplied ? alpha : 1);
  for (int k = 0; k < samples->colors; k++) shares[k] = (values[k] - reader->black) / range;
  if (samples->photometric == PHOTOMETRIC_MINISWHITE) shares[0] = 1 - shares[0];
  if (samples->colors == 1) shares[1] = shares[2] = shares[0];
  // In Lab, bits after the first eight are a fraction, except in CIELAB's L*. CIELAB has a* and b*
  // in two's complement, where ICC adds 128.
  bool is_cie = samples->photometric == PHOTOMETRIC_CIELAB;
  for (int k = is_cie ? 1 : 0; k < 3 && tiff_is_lab(samples); k++)
    shares[k] = fmod(values[k] * 256 / (reader->one + 1) + (is_cie ? 128 : 0), 256) / 255;
}

static uint16_t level_of(double share, uint16_t max) {
  return share > 0 ? (uint16_t)lrint(lesser(share, 1) * max) : 0; // NaN gives 0 too.
}

static void store_pixel(Reader *reader, size_t index, const double *values) {
  const TiffSamples *samples = &reader->samples;
  if (is_gap(samples, values)) return;
  double alpha = samples->alpha ? values[samples->colors] / reader->one : 1;
  double shares[4] = {[3] = alpha};
  find_shares(reader, values, alpha, shares);
  StoredImage *image = reader->image;
  uint16_t max = bitmap_max_level(image->bitmap);
  bitmap_set(image->bitmap, index,
             (WideTexel){level_of(shares[0], max), level_of(shares[1], max),
                         level_of(shares[2], max), level_of(shares[3], max)});
  if (image->color.ink_alpha) image->color.ink_alpha[index] = level_of(alpha, max);
}

bool tiff_read_samples(TIFF *tiff, const TiffSamples *samples, StoredImage *image) {
  double one = samples->format == SAMPLEFORMAT_IEEEFP
                   ? 1
                   : ldexp(1, samples->bits - (samples->format == SAMPLEFORMAT_INT)) - 1;
  Reader reader = {tiff, *samples, image, .one = one, .white = one};
  if (samples->photometric == PHOTOMETRIC_PALETTE) reader.palette_max = palette_max_of(samples);
  if (tiff_is_lab(samples)) image->color.model = IMAGE_LAB;
  if (samples->photometric == PHOTOMETRIC_SEPARATED) {
    image->color.model = IMAGE_CMYK;
    if (samples->alpha)
      image->color.ink_alpha = NEW(uint16_t, image->bitmap->width * image->bitmap->height);
  }
  return find_range(&reader) && visit_pixels(&reader, store_pixel);
}
