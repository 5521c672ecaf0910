// Which vector instructions to use. Every level gives the same bits.
#pragma once

typedef enum { CPU_BASELINE, CPU_AVX2, CPU_AVX512 } CpuLevel;

// The best that this CPU has. CRAZE_SIMD=baseline or CRAZE_SIMD=avx2 in the environment lowers it.
CpuLevel cpu_level(void);

// A file named *_avx2.c or *_avx512.c is compiled for that level, and so is what it includes.
#ifdef __x86_64__
#define CPU_PICK(name)                                                                             \
  (cpu_level() == CPU_AVX512 ? name##_avx512                                                       \
   : cpu_level() == CPU_AVX2 ? name##_avx2                                                         \
                             : name##_baseline)
#else
#define CPU_PICK(name) name##_baseline
#endif

// Declares a function at every level.
#define CPU_KERNEL(result, name, ...)                                                              \
  result name##_baseline(__VA_ARGS__), name##_avx2(__VA_ARGS__), name##_avx512(__VA_ARGS__)

// The same for a function that is compiled for doubles and for floats: see vector.h.
#define CPU_VECTOR_KERNEL(result, name, ...)                                                       \
  CPU_KERNEL(result, name##_doubles, __VA_ARGS__);                                                 \
  CPU_KERNEL(result, name##_singles, __VA_ARGS__)
#define CPU_PICK_FOR(is_double, name)                                                              \
  ((is_double) ? CPU_PICK(name##_doubles) : CPU_PICK(name##_singles))
