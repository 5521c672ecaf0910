// Pages that hold an artwork, or a part of it, with marks to cut by.
#pragma once

#include "scene/scene.h"

// The artwork with a slug round its bleed, which holds crop marks and a line of text.
Scene *scene_with_marks(const Scene *scene, const char *text);

// In millimetres: what a home printer leaves blank.
#define TILE_MARGIN 10.0

// How a poster's trim is spread over sheets. Lengths are millimetres.
typedef struct {
  Vec paper, step;
  double overlap;
  size_t cols, rows;
} Tiling;

// Turns the paper whichever way takes fewer sheets. False when there would be too many.
bool tiling_make(Tiling *tiling, const Page *page, Vec paper, double overlap, Error *error);

// One sheet, counted in reading order.
Scene *scene_tile(const Scene *scene, const Tiling *tiling, size_t index, const char *text);
