// Quick deflate, in pieces that end on a byte boundary and so can simply be joined.
#pragma once

#include <stdbool.h>

#include "base/array.h"

// What goes before the pieces in a zlib stream, and what goes between them and its checksum.
#define DEFLATE_HEAD "\x78\x01"
#define DEFLATE_TAIL "\x03\x00"

// The size of a piece, chosen to stay in the cache between being made and being deflated.
enum { DEFLATE_PIECE = 384 << 10 };

// Appends a piece, and returns the running checksum, which starts at 1.
uint32_t deflate_piece(uint8_t *bytes, size_t size, uint32_t adler, Bytes *out);

// A whole zlib stream, made on all cores. It takes longer, and text comes out far smaller.
Bytes deflate_well(const uint8_t *bytes, size_t size);

// While this is set, other libraries' zlib streams are only stored. cairo's would be made on one
// core, only to be unpacked and rewritten.
void deflate_hold_back(bool holds);
