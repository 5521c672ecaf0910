// Finding piles of faint paint. A viewer of a PDF or an SVG rounds to eight bits after every coat,
// so it would lose such a pile or turn it grey.
#pragma once

#include "render/device.h"
#include "scene/walk.h"

enum { PILE_GRID = 24 };

// How many faint coats lie on each square of the device, on average.
typedef struct {
  Box view;
  double coats[PILE_GRID][PILE_GRID];
} Piles;

void piles_find(Piles *piles, const Scene *scene, const Device *device);

// Whether a draw is a part of a pile that a viewer would spoil. `box` is round it, on the device.
bool piles_hold(const Piles *piles, const Scope *scope, const Draw *draw, Box box);
