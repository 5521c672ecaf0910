// Measuring and compressing the rows of a stored image.
#pragma once

#include "paint/paint.h"
#include "render/cmyk_profile.h"

// Which of a pixel's bytes a stream holds, in this order. Colours are not premultiplied.
typedef enum {
  CHANNELS_GREY = 1,
  CHANNELS_COLOR = 2,
  CHANNELS_ALPHA = 4,
  CHANNELS_INKS = 8
} Channels;

static inline size_t channels_count(Channels channels) {
  return (channels & CHANNELS_GREY    ? 1
          : channels & CHANNELS_COLOR ? 3
          : channels & CHANNELS_INKS  ? 4
                                      : 0) +
         !!(channels & CHANNELS_ALPHA);
}

// Some rows with PNG's filters, as pieces of deflate.h. They need no earlier rows.
typedef struct {
  Bytes bytes;
  int rows;
  uint32_t adler;
  size_t size; // Before it was deflated.
} ImageBand;

typedef struct {
  Channels channels; // 0 when there is no such stream.
  ImageBand *bands;
  int quality;             // If not 0, each band is a JPEG of that quality instead.
  const CmykProfile *cmyk; // For inks, which are opaque.
} ImageStream;

// The most that a channel differs from the next tone across, plus the next down. Only tones count
// whose mask is not 0.
int tones_steepest(const Tone *tones, const uint8_t *mask, int width, int height);

// Fills in one band of each of the two streams.
void image_rows_encode(const Tone *tones, int width, int height, const ImageStream streams[2],
                       size_t band);
