#include "render/formats/png_rows.h"

#ifdef __AVX2__
#include <immintrin.h>

void png_pack_avx2(const uint32_t *row, const uint32_t *above, size_t count, uint8_t *out) {
  const __m256i to_rgb = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0));
  const __m256i close_gap = _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7);
  size_t x = 0;
  for (; x + 8 <= count; x += 8) {
    __m256i pixels = _mm256_loadu_si256((const __m256i *)(row + x));
    if (above) pixels = _mm256_sub_epi8(pixels, _mm256_loadu_si256((const __m256i *)(above + x)));
    _mm256_storeu_si256(
        (__m256i *)(out + 3 * x),
        _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(pixels, to_rgb), close_gap));
  }
  png_pack_baseline(row + x, above ? above + x : NULL, count - x, out + 3 * x);
}
#endif
