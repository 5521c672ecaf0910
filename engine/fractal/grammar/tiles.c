#include "fractal/grammar/tiles.h"

enum { RED = 1, GREEN = 2, BLUE = 4 };

// Red flips top to bottom, then green left to right, then blue turns clockwise.
static void place_copy(const Tiles *from, long colors, Tiles *to, size_t left, size_t top) {
  size_t last = from->side - 1;
  for (size_t y = 0; y <= last; y++) {
    for (size_t x = 0; x <= last; x++) {
      size_t col = colors & GREEN ? last - x : x;
      size_t row = colors & RED ? last - y : y;
      size_t at = colors & BLUE ? (top + col) * to->side + left + last - row
                                : (top + row) * to->side + left + col;
      to->filled[at] = from->filled[y * from->side + x];
    }
  }
}

Tiles tiles_make(const char *pattern, size_t side, int iterations) {
  static const char LETTERS[] = TILE_LETTERS;
  Tiles tiles = {1, memory_copy("\1", 1, 1)};
  for (int round = 0; round <= iterations; round++) {
    Tiles next = {tiles.side * side, NEW(uint8_t, tiles.side * side * tiles.side * side)};
    for (size_t i = 0; i < side * side; i++) {
      const char *letter = strchr(LETTERS, pattern[i]);
      if (letter)
        place_copy(&tiles, letter - LETTERS, &next, i % side * tiles.side, i / side * tiles.side);
    }
    memory_free(tiles.filled);
    tiles = next;
  }
  return tiles;
}

bool tiles_are_connected(const Tiles *tiles) {
  size_t side = tiles->side, count = side * side;
  uint8_t *unseen = memory_copy(tiles->filled, count, 1);
  const uint8_t *first = memchr(unseen, 1, count);
  ARRAY(size_t) stack = {0};
  if (first) array_push(&stack, (size_t)(first - unseen));
  while (stack.count) {
    size_t at = stack.at[--stack.count];
    if (!unseen[at]) continue;
    unseen[at] = 0;
    if (at % side > 0) array_push(&stack, at - 1);
    if (at % side + 1 < side) array_push(&stack, at + 1);
    if (at >= side) array_push(&stack, at - side);
    if (at + side < count) array_push(&stack, at + side);
  }
  bool connected = !memchr(unseen, 1, count);
  array_free(&stack);
  memory_free(unseen);
  return connected;
}
