#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

static CpuLevel find_level(void) {
#ifdef __x86_64__
  const char *wanted = getenv("CRAZE_SIMD");
  if (!wanted) wanted = "";
  if (!strcmp(wanted, "baseline") || !__builtin_cpu_supports("avx2")) return CPU_BASELINE;
  if (!strcmp(wanted, "avx2") || !__builtin_cpu_supports("avx512f") ||
      !__builtin_cpu_supports("avx512dq"))
    return CPU_AVX2;
  return CPU_AVX512;
#else
  return CPU_BASELINE;
#endif
}

CpuLevel cpu_level(void) {
  static _Atomic int known = -1;
  if (known < 0) known = (int)find_level();
  return (CpuLevel)known;
}
