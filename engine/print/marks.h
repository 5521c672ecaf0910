// Pages that hold an artwork, or a part of it, with marks to cut by.
#pragma once

#include "scene/scene.h"

// What marks are printed in. A press needs them on every plate: a CMYK PDF has a spot colour for
// that, and a CMYK raster gets a black that is made of all four inks.
typedef enum { MARKS_BLACK, MARKS_RICH_BLACK, MARKS_REGISTRATION } MarksInk;

// The artwork with a slug round its bleed, which holds crop marks and a line of text.
Scene *scene_with_marks(const Scene *scene, const char *text, MarksInk ink);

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
