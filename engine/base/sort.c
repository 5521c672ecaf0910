// Least-significant-digit radix sort, skipping the bytes on which all keys agree.
#include "base/sort.h"

#include <math.h>

uint64_t sort_key(double number) {
  if (isnan(number)) return UINT64_MAX;
  uint64_t bits = 0;
  number += 0.0; // Makes -0 equal 0.
  memcpy(&bits, &number, sizeof bits);
  return bits >> 63 ? ~bits : bits | 1ULL << 63;
}

uint32_t *sort_order(uint64_t *keys, size_t count) {
  uint32_t *order = NEW(uint32_t, count);
  uint32_t *next_order = NEW(uint32_t, count);
  uint64_t *spare_keys = NEW(uint64_t, count);
  uint64_t *next_keys = spare_keys;
  uint64_t differing = 0;
  for (size_t i = 0; i < count; i++) {
    order[i] = (uint32_t)i;
    differing |= keys[i] ^ keys[0];
  }
  for (int shift = 0; shift < 64; shift += 8) {
    if (!(differing >> shift & 255)) continue;
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(keys[i] >> shift & 255) + 1]++;
    for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++) {
      size_t to = starts[keys[i] >> shift & 255]++;
      next_keys[to] = keys[i];
      next_order[to] = order[i];
    }
    SWAP(keys, next_keys);
    SWAP(order, next_order);
  }
  memory_free(spare_keys);
  memory_free(next_order);
  return order;
}
