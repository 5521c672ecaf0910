// One strip of a wash, and laying it on some samples.
#pragma once

#include "base/cpu.h"
#include "paint/paint.h"

// One end of a strip.
typedef struct {
  Vec at, along;
  double depth; // To the right of `along`.
} Post;

typedef struct {
  Post from, to;
  Color color;
} Strip;

enum { WASH_RUN = 128 }; // Samples that share one search for strips.

// What has been laid on each: the sums of the colours by their alphas, and the alpha of the pile.
typedef struct {
  Vec origin; // Places are from here, so that floats can hold them.
  size_t count;
  float x[WASH_RUN], y[WASH_RUN];
  float red[WASH_RUN], green[WASH_RUN], blue[WASH_RUN], weight[WASH_RUN], alpha[WASH_RUN];
} Coats;

CPU_KERNEL(void, coats_add, Coats *coats, const Strip *strip);
CPU_KERNEL(void, coats_finish, const Coats *coats, Tone *tones);
