// Vectors of doubles, as wide as the including file is compiled for. See cpu.h.
#pragma once

#include <math.h>
#include <sleef.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __aarch64__
#include <arm_neon.h>
#endif

#if defined __AVX512F__
#define LANES 8
#define LANES_NAME(name) name##_avx512
#define LANES_SLEEF(name, accuracy) Sleef_cinz_##name##d8_##accuracy##avx512fnofma
#elif defined __AVX2__
#define LANES 4
#define LANES_NAME(name) name##_avx2
#define LANES_SLEEF(name, accuracy) Sleef_cinz_##name##d4_##accuracy##avx
#else
#define LANES 2
#define LANES_NAME(name) name##_baseline
#ifdef __x86_64__
#define LANES_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
#else
#define LANES_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##advsimdnofma
#endif
#endif

typedef double Lanes __attribute__((vector_size(LANES * 8)));

// All ones in the lanes where a comparison holds.
typedef int64_t LaneMask __attribute__((vector_size(LANES * 8)));

static inline Lanes lanes_of(double value) {
  return value - (Lanes){0};
}

static inline Lanes lanes_pick(LaneMask mask, Lanes where_set, Lanes elsewhere) {
  return (Lanes)((mask & (LaneMask)where_set) | (~mask & (LaneMask)elsewhere));
}

static inline bool lanes_any(LaneMask mask) {
#if LANES == 8
  return _mm512_test_epi64_mask((__m512i)mask, (__m512i)mask);
#elif LANES == 4
  return _mm256_movemask_pd((__m256d)mask);
#elif defined __aarch64__
  return vmaxvq_u32((uint32x4_t)mask);
#else
  return mask[0] | mask[1];
#endif
}

// Bit n is set where lane n is.
static inline unsigned lanes_bits(LaneMask mask) {
#if LANES == 8
  return _mm512_movepi64_mask((__m512i)mask);
#elif LANES == 4
  return (unsigned)_mm256_movemask_pd((__m256d)mask);
#else
  return (unsigned)((mask[0] & 1) | (mask[1] & 2));
#endif
}

// As lanes_bits(values <= limit), which with AVX-512 would turn the bits into a vector and back.
static inline unsigned lanes_bits_at_most(Lanes values, double limit) {
#if LANES == 8
  return _mm512_cmp_pd_mask(values, lanes_of(limit), _CMP_LE_OQ);
#else
  return lanes_bits(values <= limit);
#endif
}

static inline Lanes lanes_sqrt(Lanes value) {
#if LANES == 8
  return _mm512_sqrt_pd(value);
#elif LANES == 4
  return _mm256_sqrt_pd(value);
#elif defined __aarch64__
  return vsqrtq_f64(value);
#else
  return (Lanes){sqrt(value[0]), sqrt(value[1])};
#endif
}

static inline Lanes lanes_load(const double *from) {
  Lanes value;
  memcpy(&value, from, sizeof value);
  return value;
}

static inline void lanes_store(double *to, Lanes value) {
  memcpy(to, &value, sizeof value);
}

// As `lesser` and `greater` are: with a NaN on either side they give `b`.
static inline Lanes lanes_lesser(Lanes a, Lanes b) {
#if LANES == 8
  return _mm512_min_pd(a, b);
#elif LANES == 4
  return _mm256_min_pd(a, b);
#else
  return lanes_pick(a < b, a, b);
#endif
}

static inline Lanes lanes_greater(Lanes a, Lanes b) {
#if LANES == 8
  return _mm512_max_pd(a, b);
#elif LANES == 4
  return _mm256_max_pd(a, b);
#else
  return lanes_pick(a > b, a, b);
#endif
}

// NaN gives `low`.
static inline Lanes lanes_clamp(Lanes value, double low, double high) {
  return lanes_lesser(lanes_greater(value, lanes_of(low)), lanes_of(high));
}

static inline Lanes lanes_abs(Lanes value) {
  return (Lanes)((LaneMask)value & INT64_MAX);
}

static inline Lanes lanes_floor(Lanes value) {
#if LANES == 8
  return _mm512_floor_pd(value);
#elif LANES == 4
  return _mm256_floor_pd(value);
#elif defined __aarch64__
  return vrndmq_f64(value);
#else
  return (Lanes){floor(value[0]), floor(value[1])};
#endif
}

static inline Lanes lanes_log2(Lanes value) {
  return LANES_SLEEF(log2, u35)(value);
}

typedef struct {
  Lanes x, y;
} Complexes;

static inline Complexes complexes_pick(LaneMask mask, Complexes a, Complexes b) {
  return (Complexes){lanes_pick(mask, a.x, b.x), lanes_pick(mask, a.y, b.y)};
}

static inline Complexes complexes_add(Complexes a, Complexes b) {
  return (Complexes){a.x + b.x, a.y + b.y};
}

static inline Complexes complexes_times(Complexes a, Complexes b) {
  return (Complexes){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static inline Complexes complexes_square_add(Complexes z, Complexes c) {
  return (Complexes){z.x * z.x - z.y * z.y + c.x, z.x * z.y * 2 + c.y};
}

static inline Lanes complexes_norm(Complexes z) {
  return z.x * z.x + z.y * z.y;
}
