#include "base/hash.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "numbers are hashed as they lie in memory");

static Hash plain_hash(const void *bytes, size_t size) {
  XXH128_hash_t hash = XXH3_128bits(bytes, size);
  return (Hash){hash.low64, hash.high64};
}

Hash hash_of(const char *name) {
  return plain_hash(name, strlen(name));
}

void hash_join(Hash *hash, Hash other) {
  Hash both[] = {*hash, other};
  *hash = plain_hash(both, sizeof both);
}

void hash_bytes(Hash *hash, const void *bytes, size_t size) {
  hash_join(hash, plain_hash(bytes, size));
}

void hash_text(Hash *hash, const char *text) {
  hash_join(hash, hash_of(text));
}

// The sign of a zero or a NaN depends on the compiler and the CPU, so each has one spelling here.
void hash_numbers(Hash *hash, const double *numbers, size_t count) {
  enum { BLOCK = 512 };
  double block[BLOCK];
  for (size_t done = 0; done < count; done += BLOCK) {
    size_t size = count - done < BLOCK ? count - done : BLOCK;
    for (size_t i = 0; i < size; i++) {
      double number = numbers[done + i];
      block[i] = isnan(number) ? INFINITY : number + 0.0;
    }
    hash_bytes(hash, block, size * sizeof(double));
  }
}

void hash_print(Hash hash, char text[HASH_TEXT_SIZE]) {
  snprintf(text, HASH_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, hash.high, hash.low);
}
