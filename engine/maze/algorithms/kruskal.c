// Kruskal's algorithm: go through the walls in a random order, and open each that joins two pieces.
#include "maze/span.h"

void carve_kruskal(Carver *shared) {
  span_islands(shared, &(Links){0});
}
