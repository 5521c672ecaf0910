// Taking amounts off a number, one after another, until it falls below 0.
//
// What is left is rounded after each, and released artworks depend on those roundings. So running
// totals will not do, yet this gives the same bits in logarithmic time.
#pragma once

#include "base/object.h"

typedef struct Countdown Countdown;

// It borrows the amounts. Those that are not above 0 are passed over.
Countdown *countdown_new(const double *amounts, size_t count);

// Returns the index of the amount that takes `left` below 0, or else of the last, or SIZE_MAX when
// there is none. `left` becomes what it was just before that one.
size_t countdown_run(Countdown *self, double *left);

// The index alone, which is quicker.
size_t countdown_find(Countdown *self, double left);
