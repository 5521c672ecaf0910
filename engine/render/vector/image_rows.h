// Measuring and compressing the rows of a stored image.
#pragma once

#include "render/vector/stored_image.h"

// The most that a channel differs from the next tone across, plus the next down. Only tones count
// whose mask is not 0.
int tones_steepest(const Tone *tones, const uint8_t *mask, int width, int height);

// Fills in one band of each of the two streams.
void image_rows_encode(const Tone *tones, int width, int height, const ImageStream streams[2],
                       size_t band);
