#include "render/formats/png_rows.h"

#include <string.h>

void png_pack_baseline(const uint32_t *row, const uint32_t *above, size_t count, uint8_t *out) {
  const uint32_t tops = 0x80808080;
  for (size_t x = 0; x < count; x++) {
    uint32_t less = above ? above[x] : 0;
    // Four subtractions in one word, with no borrow from byte to byte.
    uint32_t pixel = ((row[x] | tops) - (less & ~tops)) ^ ((row[x] ^ ~less) & tops);
    uint32_t rgb = __builtin_bswap32(pixel << 8);
    memcpy(out + 3 * x, &rgb, sizeof rgb);
  }
}
