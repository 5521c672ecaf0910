// Vectors of floats, as wide as the including file is compiled for. See cpu.h.
#pragma once

#include "base/lanes.h"

enum { REALS = 2 * LANES };

#if LANES == 8
#define REALS_SLEEF(name, accuracy) Sleef_cinz_##name##f16_##accuracy##avx512fnofma
#elif LANES == 4
#define REALS_SLEEF(name, accuracy) Sleef_cinz_##name##f8_##accuracy##avx
#elif defined __x86_64__
#define REALS_SLEEF(name, accuracy) Sleef_cinz_##name##f4_##accuracy##sse2
#else
#define REALS_SLEEF(name, accuracy) Sleef_cinz_##name##f4_##accuracy##advsimdnofma
#endif

typedef float Reals __attribute__((vector_size(REALS * 4)));
typedef int32_t RealMask __attribute__((vector_size(REALS * 4)));
typedef uint32_t RealBits __attribute__((vector_size(REALS * 4)));

static inline Reals reals_of(float value) {
  return value - (Reals){0};
}

static inline Reals reals_pick(RealMask mask, Reals where_set, Reals elsewhere) {
  return (Reals)((mask & (RealMask)where_set) | (~mask & (RealMask)elsewhere));
}

static inline Reals reals_abs(Reals a) {
  return (Reals)((RealMask)a & INT32_MAX);
}

static inline Reals reals_sqrt(Reals a) {
#if LANES == 8
  return _mm512_sqrt_ps(a);
#elif LANES == 4
  return _mm256_sqrt_ps(a);
#elif defined __aarch64__
  return vsqrtq_f32(a);
#else
  return (Reals){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

static inline Reals reals_floor(Reals a) {
  Reals rounded = a + 0x1.8p23F - 0x1.8p23F;
  return reals_pick(reals_abs(a) < 0x1p22F, reals_pick(rounded > a, rounded - 1, rounded), a);
}

// With the sign of `a`, as fmod has it.
static inline Reals reals_remainder(Reals a, float divisor) {
  Reals size = reals_abs(a);
  size -= divisor * reals_floor(size / divisor);
  return reals_pick(a < 0, -size, size);
}

// Whole turns come off first. That is rough for a huge angle, but as quick as for any other.
static inline Reals reals_reduce(Reals angle) {
  Reals turns = angle * (float)(0.5 / M_PI);
  return (turns - reals_floor(turns + 0.5F)) * (float)(2 * M_PI);
}

static inline Reals reals_sin(Reals a) {
  return REALS_SLEEF(sin, u35)(reals_reduce(a));
}

static inline Reals reals_cos(Reals a) {
  return REALS_SLEEF(cos, u35)(reals_reduce(a));
}

static inline Reals reals_tan(Reals a) {
  return REALS_SLEEF(tan, u35)(reals_reduce(a));
}

static inline Reals reals_atan2(Reals y, Reals x) {
  return REALS_SLEEF(atan2, u35)(y, x);
}

static inline Reals reals_exp(Reals a) {
  return REALS_SLEEF(exp, u10)(a);
}

static inline Reals reals_log(Reals a) {
  return REALS_SLEEF(log, u35)(a);
}

static inline Reals reals_log2(Reals a) {
  return REALS_SLEEF(log2, u35)(a);
}

static inline Reals reals_load(const float *from) {
  Reals value;
  memcpy(&value, from, sizeof value);
  return value;
}

static inline void reals_store(float *to, Reals value) {
  memcpy(to, &value, sizeof value);
}

// As `lesser` and `greater` are: with a NaN on either side they give `b`.
static inline Reals reals_lesser(Reals a, Reals b) {
#if LANES == 8
  return _mm512_min_ps(a, b);
#elif LANES == 4
  return _mm256_min_ps(a, b);
#elif defined __x86_64__
  return _mm_min_ps(a, b);
#else
  return reals_pick(a < b, a, b);
#endif
}

static inline Reals reals_greater(Reals a, Reals b) {
#if LANES == 8
  return _mm512_max_ps(a, b);
#elif LANES == 4
  return _mm256_max_ps(a, b);
#elif defined __x86_64__
  return _mm_max_ps(a, b);
#else
  return reals_pick(a > b, a, b);
#endif
}

// NaN gives `low`.
static inline Reals reals_clamp(Reals value, double low, double high) {
  return reals_lesser(reals_greater(value, reals_of((float)low)), reals_of((float)high));
}

// Bit n is set where lane n is.
static inline unsigned reals_bits(RealMask mask) {
#if LANES == 8
  return _mm512_movepi32_mask((__m512i)mask);
#elif LANES == 4
  return (unsigned)_mm256_movemask_ps((__m256)mask);
#elif defined __x86_64__
  return (unsigned)_mm_movemask_ps((__m128)mask);
#else
  return vaddvq_u32((uint32x4_t)(mask & (RealMask){1, 2, 4, 8}));
#endif
}

// gcc would convert a byte at a time.
static inline Reals reals_of_bytes(const uint8_t *bytes) {
#if LANES == 8
  return _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes)));
#elif LANES == 4
  return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes)));
#else
  return __builtin_convertvector((RealMask){bytes[0], bytes[1], bytes[2], bytes[3]}, Reals);
#endif
}
