// Reduces a film to one palette, in memory that does not depend on its length.
//
// ffmpeg's own filters dither every colour or none. Here a flat colour, which is one that fills a
// block of some frame, is never dithered, and those that cover the most are kept exactly.
#pragma once

#include "render/formats/film/frame.h"

enum { PALETTE_SIZE = 256 };

typedef struct Quantizer Quantizer;

Quantizer *quantizer_new(void);
void quantizer_free(Quantizer *quantizer);

// Count every frame, then choose the palette, and then map each frame.
void quantizer_count(Quantizer *quantizer, const Frame *frame);

// The entries are 0xAARRGGBB. The last is transparent.
void quantizer_choose(Quantizer *quantizer, uint32_t palette[PALETTE_SIZE]);
void quantizer_map(Quantizer *quantizer, const Frame *frame, uint8_t *indices);
