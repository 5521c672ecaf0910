// The first page of a TIFF, through libtiff.
#include <float.h>
#include <glib.h>
#include <stdio.h>

#include "import/image_tiff_samples.h"

// The file in memory, and the first fault that libtiff found in it.
typedef struct {
  const uint8_t *bytes;
  size_t size, at;
  char fault[256];
  bool has_undeclared_samples;
} Source;

static tmsize_t read_source(thandle_t handle, void *into, tmsize_t wanted) {
  Source *source = handle;
  if (source->at >= source->size) return 0;
  size_t count = MIN((size_t)wanted, source->size - source->at);
  memcpy(into, source->bytes + source->at, count);
  source->at += count;
  return (tmsize_t)count;
}

static toff_t seek_source(thandle_t handle, toff_t offset, int whence) {
  Source *source = handle;
  return source->at = offset + (whence == SEEK_CUR   ? source->at
                                : whence == SEEK_END ? source->size
                                                     : 0);
}

static toff_t measure_source(thandle_t handle) {
  return ((const Source *)handle)->size;
}

static int close_source(thandle_t handle) {
  (void)handle;
  return 0;
}

// Both handlers return 1, which stops libtiff from printing the message.
__attribute__((format(printf, 4, 0))) static int
note_error(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  Source *source = handle;
  if (!source->fault[0]) vsnprintf(source->fault, sizeof source->fault, format, arguments);
  return 1;
}

// Most warnings are of unknown tags. But the JPEG and fax decoders only warn of lost pixels.
__attribute__((format(printf, 4, 0))) static int
note_warning(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  Source *source = handle;
  char text[sizeof source->fault];
  vsnprintf(text, sizeof text, format, arguments);
  if (strstr(text, "ExtraSamples doesn't match")) source->has_undeclared_samples = true;
  if (!source->fault[0] && (strcasestr(text, "premature") || strstr(text, "bad Huffman code")))
    memcpy(source->fault, text, sizeof text);
  return 1;
}

static bool damaged(const Source *source, Error *error) {
  return image_damaged(error, "TIFF", source->fault[0] ? source->fault : "its tags are not valid");
}

static uint16_t short_tag(TIFF *tiff, uint32_t tag, uint16_t otherwise) {
  TIFFGetField(tiff, tag, &otherwise);
  return otherwise;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag) {
  uint32_t value = 0;
  TIFFGetField(tiff, tag, &value);
  return value;
}

// Maps record it as text. The way to ask for it depends on whether this libtiff knows the tag.
static double no_data_of(TIFF *tiff, const TiffSamples *samples) {
  const TIFFField *field = TIFFFindField(tiff, TIFFTAG_GDAL_NODATA, TIFF_ASCII);
  if (!field) return NAN;
  const char *text = NULL;
  uint32_t length = UINT32_MAX;
  if (TIFFFieldPassCount(field))
    TIFFGetField(tiff, TIFFTAG_GDAL_NODATA, &length, &text);
  else
    TIFFGetField(tiff, TIFFTAG_GDAL_NODATA, &text);
  if (!text) return NAN;
  char number[64];
  snprintf(number, sizeof number, "%.*s", (int)MIN(length, sizeof number), text);
  double value = g_ascii_strtod(number, NULL);
  bool is_single = samples->format == SAMPLEFORMAT_IEEEFP && samples->bits == 32;
  return is_single ? (float)clamp(value, -FLT_MAX, FLT_MAX) : value;
}

// An extra sample of no stated meaning is a saved selection or a spot colour, and is left out.
// But some programs write RGBA and do not declare the fourth sample at all.
static void find_alpha(TIFF *tiff, const Source *source, TiffSamples *samples) {
  uint16_t count = 0, *kinds = NULL;
  TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  for (int i = 0; i < count && !samples->alpha; i++)
    if (kinds[i] != EXTRASAMPLE_UNSPECIFIED && samples->per_pixel - count + i >= samples->colors) {
      samples->alpha = (uint16_t)(samples->per_pixel - count + i);
      samples->is_premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
    }
  if (source->has_undeclared_samples && samples->colors == 3 && samples->per_pixel == 4)
    samples->alpha = 3;
}

// How many samples make a colour, or 0 if tiff_read_samples does not know the model.
static uint16_t colors_of(uint16_t photometric) {
  switch (photometric) {
  case PHOTOMETRIC_MINISWHITE:
  case PHOTOMETRIC_MINISBLACK:
  case PHOTOMETRIC_PALETTE: return 1;
  case PHOTOMETRIC_RGB:
  case PHOTOMETRIC_ICCLAB:
  case PHOTOMETRIC_CIELAB: return 3;
  case PHOTOMETRIC_SEPARATED: return 4;
  default: return 0;
  }
}

static TiffSamples samples_of(TIFF *tiff, const Source *source) {
  TiffSamples samples = {.bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1),
                         .format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
                         .per_pixel = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
                         .is_planar =
                             short_tag(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE};
  if (samples.format == SAMPLEFORMAT_VOID) samples.format = SAMPLEFORMAT_UINT;
  samples.photometric = short_tag(tiff, TIFFTAG_PHOTOMETRIC,
                                  samples.per_pixel < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  samples.colors = colors_of(samples.photometric);
  if (samples.photometric == PHOTOMETRIC_PALETTE)
    TIFFGetField(tiff, TIFFTAG_COLORMAP, samples.palette, samples.palette + 1, samples.palette + 2);
  samples.no_data = no_data_of(tiff, &samples);
  find_alpha(tiff, source, &samples);
  return samples;
}

static bool unsupported(Error *error, const char *cause) {
  return fail(error, "craze does not read this kind of TIFF (%s); export it as RGB, with LZW",
              cause);
}

static bool check_samples(TIFF *tiff, const TiffSamples *samples, Error *error) {
  char cause[1024];
  if (!samples->colors) return TIFFRGBAImageOK(tiff, cause) || unsupported(error, cause);
  int bits = samples->bits;
  bool is_unsigned = samples->format == SAMPLEFORMAT_UINT;
  if (samples->format == SAMPLEFORMAT_IEEEFP
          ? bits != 16 && bits != 32 && bits != 64
          : bits < 1 || bits > 32 || (!is_unsigned && samples->format != SAMPLEFORMAT_INT))
    return unsupported(error, "its samples are not integers of up to 32 bits, or usual floats");
  if (samples->photometric == PHOTOMETRIC_SEPARATED &&
      (short_tag(tiff, TIFFTAG_INKSET, INKSET_CMYK) != INKSET_CMYK || samples->per_pixel < 4))
    return unsupported(error, "its inks are not CMYK");
  if (samples->per_pixel < samples->colors)
    return unsupported(error, "it has too few samples for its colours");
  if (tiff_is_lab(samples) && !is_unsigned)
    return unsupported(error, "its Lab colours are not in the usual encoding");
  if (samples->photometric == PHOTOMETRIC_PALETTE &&
      (!samples->palette[0] || bits > 16 || !is_unsigned))
    return image_damaged(error, "TIFF", "its palette is not valid");
  return true;
}

// For YCbCr and other rare models, libtiff's own conversion serves. It gives only 8 bits.
static bool read_converted(TIFF *tiff, const StoredImage *image) {
  Bitmap *bitmap = image->bitmap;
  uint32_t *packed = bitmap_row(bitmap, 0);
  // Asked for the orientation that the file has, it leaves the rows as they are stored.
  if (!TIFFReadRGBAImageOriented(tiff, (uint32_t)bitmap->width, (uint32_t)bitmap->height, packed,
                                 image->orientation, 1))
    return false;
  for (size_t i = 0; i < bitmap->width * bitmap->height; i++) packed[i] = GUINT32_TO_LE(packed[i]);
  return true;
}

static bool read_page(TIFF *tiff, Source *source, StoredImage *image, Error *error) {
  // A camera's raw file is a TIFF whose pages are all previews.
  while (long_tag(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE)
    if (!TIFFReadDirectory(tiff))
      return fail(error, "its only pages are small previews, as in a camera's raw file; "
                         "develop it, and export it as a TIFF or a JPEG");
  if (!TIFFIsCODECConfigured(short_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE)))
    return unsupported(error, "its compression is unknown");
  TiffSamples samples = samples_of(tiff, source);
  if (!check_samples(tiff, &samples, error)) return false;
  if (!image_allocate(image, long_tag(tiff, TIFFTAG_IMAGEWIDTH),
                      long_tag(tiff, TIFFTAG_IMAGELENGTH), samples.colors ? samples.bits : 8,
                      error))
    return false;
  // A tile may overhang the page, and a pixel have other samples, but not by this much.
  double block = (double)(TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff));
  if (block > 64e6 + 64.0 * (double)(image->bitmap->width * image->bitmap->height))
    return image_damaged(error, "TIFF", "its strips or tiles are far larger than the picture");
  image->orientation = short_tag(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  uint32_t size = 0;
  const void *profile = NULL;
  if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile))
    array_append(&image->color.profile, profile, size);
  source->fault[0] = 0; // A bad tag that libtiff passed over does the pixels no harm.
  bool ok = samples.colors ? tiff_read_samples(tiff, &samples, image) : read_converted(tiff, image);
  return (ok && !source->fault[0]) || damaged(source, error);
}

bool image_decode_tiff(const uint8_t *bytes, size_t size, StoredImage *image, Error *error) {
  Source source = {.bytes = bytes, .size = size};
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (!options) memory_exhausted();
  TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, &source);
  TIFFOpenOptionsSetWarningHandlerExtR(options, note_warning, &source);
  TIFF *tiff = TIFFClientOpenExt("TIFF", "rm", &source, read_source, read_source, seek_source,
                                 close_source, measure_source, NULL, NULL, options);
  TIFFOpenOptionsFree(options);
  if (!tiff) return damaged(&source, error);
  bool ok = read_page(tiff, &source, image, error);
  TIFFClose(tiff);
  return ok;
}
