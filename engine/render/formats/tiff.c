// Each band is one strip, deflated on its own thread. libtiff lays out the file.
#include <errno.h>
#include <glib.h>
#include <tiffio.h>
#include <unistd.h>

#include "base/version.h"
#include "render/deflate.h"
#include "render/formats/format.h"
#include "render/raster/raster.h"

// Beyond so many bytes of pixels the file might pass 4 GB, and is a BigTIFF.
static const double LARGEST_CLASSIC = 3.4e9;

typedef struct {
  const Picture *picture;
  size_t channels;
  TIFF *tiff;
  uint32_t strip;
  bool failed;
} Tiff;

// Stores each sample as its difference from the one to its left.
static void pack_row(const Tiff *self, const uint32_t *pixels, size_t count, uint8_t *out) {
  const CmykProfile *cmyk = self->picture->cmyk;
  size_t channels = self->channels;
  typedef uint8_t ChannelBytes __attribute__((vector_size(4)));
  ChannelBytes before = {0};
  for (size_t x = 0; x < count; x++, out += channels) {
    ChannelBytes samples =
                     (ChannelBytes)(cmyk ? pixels[x]
                                         : __builtin_bswap32(pixels[x] << 8 | pixels[x] >> 24)),
                 change = samples - before;
    memcpy(out, &change, sizeof change);
    before = samples;
  }
}

static void pack_deep_row(const Tiff *self, const Tone *tones, size_t count, uint8_t *out) {
  for (size_t x = 0; x < count; x++) {
    for (size_t k = 0; k < self->channels; k++, out += sizeof(uint16_t)) {
      uint16_t change = deep_channel(x ? tones[x] - tones[x - 1] : tones[x], k);
      memcpy(out, &change, sizeof change);
    }
  }
}

static void encode_band(void *context, Band band, Bytes *out) {
  const Tiff *self = context;
  size_t width = (size_t)band.width, row_size = width * self->channels * (band.deep ? 2 : 1);
  uint8_t *rows = memory_resize(NULL, DEFLATE_PIECE + row_size + 4, 1);
  uint32_t adler = 1;
  array_append(out, DEFLATE_HEAD, 2);
  for (size_t y = 0; y < (size_t)band.height;) {
    size_t size = 0;
    for (; y < (size_t)band.height && size < DEFLATE_PIECE; y++, size += row_size)
      if (band.deep)
        pack_deep_row(self, band.deep + y * width, width, rows + size);
      else
        pack_row(self, band.pixels + y * width, width, rows + size);
    adler = deflate_piece(rows, size, adler, out);
  }
  adler = __builtin_bswap32(adler);
  array_append(out, DEFLATE_TAIL, 2);
  array_append(out, &adler, sizeof adler);
  memory_free(rows);
}

static bool deliver_band(void *context, const Bytes *encoded) {
  Tiff *self = context;
  self->failed =
      TIFFWriteRawStrip(self->tiff, self->strip++, encoded->at, (tmsize_t)encoded->count) < 0;
  return !self->failed;
}

static void set_tags(const Tiff *self) {
  const Picture *picture = self->picture;
  const CmykProfile *cmyk = picture->cmyk;
  const uint32_t numbers[][2] = {{TIFFTAG_IMAGEWIDTH, (uint32_t)picture->width},
                                 {TIFFTAG_IMAGELENGTH, (uint32_t)picture->height},
                                 {TIFFTAG_BITSPERSAMPLE, picture->is_deep ? 16 : 8},
                                 {TIFFTAG_SAMPLESPERPIXEL, (uint32_t)self->channels},
                                 {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                                 {TIFFTAG_PHOTOMETRIC, cmyk               ? PHOTOMETRIC_SEPARATED
                                                       : picture->is_grey ? PHOTOMETRIC_MINISBLACK
                                                                          : PHOTOMETRIC_RGB},
                                 {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
                                 {TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},
                                 {TIFFTAG_ROWSPERSTRIP, (uint32_t)raster_band_height(picture)},
                                 {TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH}};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    TIFFSetField(self->tiff, numbers[i][0], numbers[i][1]);
  TIFFSetField(self->tiff, TIFFTAG_XRESOLUTION, picture->dpi);
  TIFFSetField(self->tiff, TIFFTAG_YRESOLUTION, picture->dpi);
  TIFFSetField(self->tiff, TIFFTAG_SOFTWARE, "craze " CRAZE_VERSION);
  TIFFSetField(self->tiff, TIFFTAG_IMAGEDESCRIPTION, picture->recipe);
  if (cmyk) {
    TIFFSetField(self->tiff, TIFFTAG_INKSET, INKSET_CMYK);
    TIFFSetField(self->tiff, TIFFTAG_ICCPROFILE, (uint32_t)cmyk->profile.count, cmyk->profile.at);
  } else if (!picture->is_grey) {
    Bytes profile = srgb_profile();
    TIFFSetField(self->tiff, TIFFTAG_ICCPROFILE, (uint32_t)profile.count, profile.at);
    array_free(&profile);
    if (self->channels == 4)
      TIFFSetField(self->tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
  }
}

static void silence_libtiff(void) {
  TIFFSetErrorHandler(NULL);
  TIFFSetWarningHandler(NULL);
}

static bool write_tiff(const Picture *picture, OutFile *file, Error *error) {
  if (lseek(file->descriptor, 0, SEEK_CUR) < 0)
    return fail(error, "cannot write a TIFF to the pipe %s; name a file", file->name.at);
  Tiff self = {.picture = picture,
               .channels = picture->is_grey                              ? 1
                           : picture->cmyk || picture_has_alpha(picture) ? 4
                                                                         : 3};
  silence_libtiff();
  errno = 0;
  self.tiff = TIFFFdOpen(file->descriptor, "TIFF",
                         (double)picture->width * picture->height * (double)self.channels *
                                     (picture->is_deep ? 2 : 1) >
                                 LARGEST_CLASSIC
                             ? "w8"
                             : "w");
  if (self.tiff) {
    set_tags(&self);
    raster_draw(picture, &(BandSink){encode_band, deliver_band, &self});
  }
  if (!self.tiff || self.failed || !TIFFWriteDirectory(self.tiff))
    file->failure = errno ? errno : ENOSPC;
  if (self.tiff) TIFFCleanup(self.tiff);
  return true;
}

static bool recognises(const char *head, size_t size) {
  return size >= 4 && ((head[0] == 'I' && head[1] == 'I' && strchr("*+", head[2]) && !head[3]) ||
                       (head[0] == 'M' && head[1] == 'M' && !head[2] && strchr("*+", head[3])));
}

static tmsize_t read_stream(thandle_t stream, void *into, tmsize_t size) {
  return (tmsize_t)fread(into, 1, (size_t)size, stream);
}

static toff_t seek_stream(thandle_t stream, toff_t offset, int whence) {
  return fseeko(stream, (off_t)offset, whence) ? (toff_t)-1 : (toff_t)ftello(stream);
}

static toff_t measure_stream(thandle_t stream) {
  toff_t at = (toff_t)ftello(stream), size = seek_stream(stream, 0, SEEK_END);
  seek_stream(stream, at, SEEK_SET);
  return size;
}

static int keep_stream(thandle_t stream) {
  return !stream;
}

static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  FILE *stream = fmemopen((char *)bytes, size, "r");
  if (!stream) memory_exhausted();
  silence_libtiff();
  TIFF *tiff = TIFFClientOpen("TIFF", "rm", stream, read_stream, read_stream, seek_stream,
                              keep_stream, measure_stream, NULL, NULL);
  const char *description = NULL;
  if (tiff && TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &description) && description &&
      g_str_has_prefix(description, "{\""))
    text_print(recipe, "%s", description);
  if (tiff) TIFFClose(tiff);
  fclose(stream);
  return recipe->count > 0;
}

const Format TIFF_FORMAT = {"TIFF",          {"tif", "tiff"},   true,
                            RASTER_MAX_SIDE, RASTER_MAX_PIXELS, write_tiff,
                            recognises,      read_recipe};
