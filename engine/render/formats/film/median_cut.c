#include "render/formats/film/median_cut.h"

#include "base/array.h"
#include "base/exact.h"

typedef struct {
  ColorCell *cells;
  size_t count;
  double mean[3];
  int channel;  // The one that varies most.
  double error; // The weighted sum of its squared deviations.
} ColorBox;

static double level_of(const ColorCell *cell, int channel) {
  return (double)cell->sums[channel] / (double)cell->count;
}

// The square root keeps a large background from taking the entries that a small subject needs.
static double weight_of(const ColorCell *cell) {
  return sqrt((double)cell->count);
}

static ColorBox box_of(ColorCell *cells, size_t count) {
  ColorBox box = {.cells = cells, .count = count};
  for (int k = 0; k < 3; k++) {
    double weight = 0, sum = 0, error = 0;
    for (size_t i = 0; i < count; i++) {
      weight += weight_of(&cells[i]);
      sum += weight_of(&cells[i]) * level_of(&cells[i], k);
    }
    box.mean[k] = sum / weight;
    for (size_t i = 0; i < count && count > 1; i++) {
      double deviation = level_of(&cells[i], k) - box.mean[k];
      error += weight_of(&cells[i]) * deviation * deviation;
    }
    if (error <= box.error) continue;
    box.error = error;
    box.channel = k;
  }
  return box;
}

// Cuts at the mean, which needs no sorting. The lower part stays, and the upper is returned.
static ColorBox cut(ColorBox *box) {
  size_t lower = 0;
  for (size_t i = 0; i < box->count; i++) {
    if (level_of(&box->cells[i], box->channel) >= box->mean[box->channel]) continue;
    SWAP(box->cells[i], box->cells[lower]);
    lower++;
  }
  ColorBox upper = box_of(box->cells + lower, box->count - lower);
  *box = box_of(box->cells, lower);
  return upper;
}

int median_cut(ColorCell *cells, size_t count, int most, int (*colors)[3]) {
  if (!count) return 0;
  ColorBox *boxes = NEW(ColorBox, (size_t)most);
  boxes[0] = box_of(cells, count);
  int made = 1;
  while (made < most) {
    ColorBox *worst = boxes;
    for (int i = 1; i < made; i++)
      if (boxes[i].error > worst->error) worst = &boxes[i];
    if (worst->error == 0) break;
    boxes[made++] = cut(worst);
  }
  for (int i = 0; i < made; i++)
    for (int k = 0; k < 3; k++) colors[i][k] = (int)lround(boxes[i].mean[k]);
  memory_free(boxes);
  return made;
}
