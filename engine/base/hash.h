// The 128-bit hash behind digests and random streams: XXH3, chained.
//
// Released digests and artworks depend on every byte that is fed in here.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t low, high;
} Hash;

enum { HASH_TEXT_SIZE = 33 };

Hash hash_of(const char *name);
void hash_bytes(Hash *hash, const void *bytes, size_t size);
void hash_text(Hash *hash, const char *text);
void hash_join(Hash *hash, Hash other);
void hash_numbers(Hash *hash, const double *numbers, size_t count);
void hash_print(Hash hash, char text[HASH_TEXT_SIZE]);

#define HASH_NUMBERS(hash, ...)                                                                    \
  hash_numbers(hash, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))
