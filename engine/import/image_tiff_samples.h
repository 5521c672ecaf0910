// Turning a TIFF's samples, of any depth and in any layout, into texels.
#pragma once

#include <tiffio.h>

#include "import/image_format.h"

// What the tags of a page say of its samples.
typedef struct {
  uint16_t photometric;  // Grey either way up, a palette, RGB, CMYK or Lab.
  uint16_t bits, format; // Of one sample. The format is unsigned, signed or floating point.
  uint16_t per_pixel;    // The samples of the colour come first, and then any others.
  uint16_t colors;       // How many are the colour's: 1, 3 or 4.
  uint16_t alpha;        // Which is alpha, or 0 for none.
  bool is_premultiplied;
  bool is_planar; // Each sample has strips or tiles of its own.
  const uint16_t *palette[3];
  double no_data; // The value that marks a gap in a height map, or NaN.
} TiffSamples;

static inline bool tiff_is_lab(const TiffSamples *samples) {
  return samples->photometric == PHOTOMETRIC_CIELAB || samples->photometric == PHOTOMETRIC_ICCLAB;
}

// Fills the image's bitmap, which has the page's size. If it returns false, libtiff has reported
// the cause to its error handler.
bool tiff_read_samples(TIFF *tiff, const TiffSamples *samples, StoredImage *image);
