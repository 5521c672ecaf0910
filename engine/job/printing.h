// The flags that prepare a job's pictures for a press, a printer or a plotter.
#pragma once

#include "render/formats/format.h"

typedef struct {
  bool marks, plates, plot;
  int quality; // Of JPEG, or 0.
  int depth;   // Bits to a channel, or 0 for the default.
  const char *paper, *tile, *profile, *proof, *black, *intent, *pens;
  Box crop;                         // In the canvas's units. Empty unless it is given.
  double overlap, hatch, ink_limit; // NaN unless they are given.
  // printing_prepare fills these in.
  Page paper_size;
  Vec tile_size; // In millimetres.
  CmykProfile *cmyk, *proofing;
} Printing;

// Opens the profiles, and refuses what cannot be done, or what no output can hold. Call it from a
// worker.
bool printing_prepare(Printing *printing, const char *const *outputs, size_t count, Error *error);
void printing_free(Printing *printing);

// Whether solid greys print in black ink alone. `format` is NULL for a check.
bool printing_keeps_black(const Printing *printing, const Format *format);

// The scene on the paper that was asked for, or NULL if none was.
Scene *printing_on_paper(const Printing *printing, const Scene *scene);

// The format for an output's name, which is one of ours.
const Format *printing_format(const Printing *printing, const char *name);
