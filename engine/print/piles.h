// Finding piles of faint paint. A viewer of a PDF or an SVG rounds to eight bits after every coat,
// so it loses such a pile or turns it grey.
#pragma once

#include "print/survey.h"

enum { PILE_GRID = 24 };

// How many faint coats lie on each square of the page, on average.
typedef struct {
  Box page;
  double coats[PILE_GRID][PILE_GRID];
} Piles;

// Adds one item, which lies on the page within `box`. True when a viewer would go wrong there.
bool piles_add(Piles *piles, Box box, double area, double alpha);
