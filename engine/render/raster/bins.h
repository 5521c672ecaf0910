// Sorts a plan's geometry into tiles once, so that a tile draws only what touches it.
#pragma once

#include "render/plan.h"

// A contour, or a stretch of a long stroked one. A layer's opening or closing has no points.
typedef struct {
  uint32_t step, item;
  Contour contour;
} BinEntry;

typedef ARRAY(BinEntry) Bin;

typedef struct {
  int width, height; // Of a tile, in pixels.
  int cols, rows;
  Bin *at;
  uint32_t *waiting; // For each step, how many tiles have yet to draw it.
} Bins;

// Each bin is in drawing order. An opening step's clip follows it.
Bins bins_fill(const Plan *plan, int width, int height);
void bins_free(Bins *bins);

static inline Bin *bins_at(const Bins *bins, int col, int row) {
  return &bins->at[(size_t)row * (size_t)bins->cols + (size_t)col];
}

// What one step has in a bin.
typedef struct {
  const Step *step;
  const BinEntry *first, *end;
} Run;

// The run that begins at an entry. Past the last, its step is NULL.
static inline Run bin_run(const Plan *plan, const Bin *bin, const BinEntry *first) {
  if (!bin->count || first == bin->at + bin->count) return (Run){0};
  Run run = {&plan->steps.at[first->step], first, first};
  while (run.end < bin->at + bin->count && run.end->step == first->step) run.end++;
  return run;
}
