// Random streams: Blackman and Vigna's xoshiro256**, seeded through SplitMix64.
//
// Take one draw per statement: compilers disagree on the order of a call's arguments.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/exact.h"

typedef struct {
  uint64_t state[4];
} Random;

// A bijection that spreads every bit over all the others.
static inline uint64_t random_scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

static inline Random random_from(uint64_t seed) {
  Random random;
  for (uint64_t i = 0; i < 4; i++)
    random.state[i] = random_scramble(seed + (i + 1) * 0x9e3779b97f4a7c15);
  return random;
}

static inline uint64_t random_bits(Random *random) {
  uint64_t *s = random->state;
  uint64_t scaled = s[1] * 5;
  uint64_t shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = s[3] << 45 | s[3] >> 19;
  return (scaled << 7 | scaled >> 57) * 9;
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
  return (double)(int64_t)(random_bits(random) >> 11) * 0x1p-53;
}

// From 0 to count - 1. The bias is count / 2^64.
static inline uint64_t random_below(Random *random, uint64_t count) {
  return (uint64_t)((__uint128_t)random_bits(random) * count >> 64);
}

static inline double random_between(Random *random, double low, double high) {
  return low + (high - low) * random_unit(random);
}

static inline bool random_chance(Random *random, double chance) {
  return random_unit(random) < chance;
}

static inline double random_sign(Random *random) {
  return random_bits(random) >> 63 ? -1 : 1;
}

// Box and Muller's method. Its second value is thrown away, so that a stream has no hidden state.
static inline double random_normal(Random *random, double deviation) {
  double radius = sqrt(-2 * log(1 - random_unit(random)));
  return deviation * radius * cos(2 * M_PI * random_unit(random));
}
