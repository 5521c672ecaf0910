// The work that PNG does on every pixel: repacking and filtering rows.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Writes `count` opaque pixels as RGB, each less the one above it when `above` is not NULL. It may
// write up to 32 bytes more.
typedef void RowPacker(const uint32_t *row, const uint32_t *above, size_t count, uint8_t *out);

RowPacker png_pack_baseline, png_pack_avx2;
