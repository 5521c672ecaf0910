#include "bind/spare_blocks.h"

#include <stdlib.h>

// Sizes are rounded up to 8 more than a multiple of 16, as malloc rounds them anyway.
enum { GRAIN = 16, OVERHANG = 8, LISTS = 8, MOST_KEPT_BYTES = 4 << 20 };

typedef struct Spare {
  struct Spare *next;
} Spare;

static Spare *spares[LISTS];
static size_t kept_bytes;

static size_t list_for(size_t size) {
  return (size + GRAIN - 1 - OVERHANG) / GRAIN;
}

static size_t size_of(size_t list) {
  return list * GRAIN + OVERHANG;
}

void *spare_blocks_resize(void *block, size_t size) {
  size_t list = list_for(size);
  if (list >= LISTS) return realloc(block, size);
  Spare *spare = spares[list];
  if (block || !spare) return realloc(block, size_of(list));
  spares[list] = spare->next;
  kept_bytes -= size_of(list);
  return spare;
}

void spare_blocks_free(void *block, size_t size) {
  size_t list = list_for(size);
  if (!block || list >= LISTS || kept_bytes > MOST_KEPT_BYTES) {
    free(block);
    return;
  }
  *(Spare *)block = (Spare){spares[list]};
  spares[list] = block;
  kept_bytes += size_of(list);
}

void spare_blocks_release(void) {
  for (size_t list = 0; list < LISTS; list++)
    while (spares[list]) {
      Spare *spare = spares[list];
      spares[list] = spare->next;
      free(spare);
    }
  kept_bytes = 0;
}
