// Hides the seams between touching fills in a vector file.
//
// A viewer anti-aliases each fill alone, so the background shows where two meet. A line beneath
// each shared border covers it, and stops short of the outer edge so as to change no outline.
#pragma once

#include "render/plan.h"

typedef struct {
  Step step; // To draw before the fills.
  Stroke stroke;
} Underlay;

void underlay_make(Underlay *underlay, const Step *fills);
void underlay_free(Underlay *underlay);
