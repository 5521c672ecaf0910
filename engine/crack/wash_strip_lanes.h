// Compiled once for each width of vector.
#pragma once

#include "crack/wash_strip.h"
#include "paint/lanes.h"

static inline void add_to(double *sums, Lanes more) {
  lanes_store(sums, lanes_load(sums) + more);
}

void LANES_NAME(coats_add)(Coats *coats, const Strip *strip) {
  Post from = strip->from, to = strip->to;
  for (size_t i = 0; i < coats->count; i += LANES) {
    Lanes x = lanes_load(coats->x + i), y = lanes_load(coats->y + i);
    Lanes past = (x - from.at.x) * from.along.x + (y - from.at.y) * from.along.y;
    Lanes short_of = (to.at.x - x) * to.along.x + (to.at.y - y) * to.along.y;
    LaneMask covers = (past >= 0) & (short_of > 0);
    if (!lanes_any(covers)) continue;
    Lanes t = past / (past + short_of);
    Lanes out = (from.along.x + (to.along.x - from.along.x) * t) *
                    (y - from.at.y - (to.at.y - from.at.y) * t) -
                (from.along.y + (to.along.y - from.along.y) * t) *
                    (x - from.at.x - (to.at.x - from.at.x) * t);
    Lanes depth = from.depth + (to.depth - from.depth) * t;
    covers &= (out >= 0) & (out < depth);
    if (!lanes_any(covers)) continue;
    Lanes left = 1 - out / depth,
          alpha = (Lanes)(covers & (LaneMask)(strip->color.a * left * lanes_sqrt(left)));
    add_to(coats->red + i, alpha * strip->color.r);
    add_to(coats->green + i, alpha * strip->color.g);
    add_to(coats->blue + i, alpha * strip->color.b);
    add_to(coats->weight + i, alpha);
    add_to(coats->alpha + i, alpha * (1 - lanes_load(coats->alpha + i)));
  }
}

void LANES_NAME(coats_finish)(const Coats *coats, Tone *tones) {
  for (size_t i = 0; i < coats->count; i += LANES) {
    Lanes alpha = lanes_load(coats->alpha + i) * TONE_FULL,
          scale = alpha / (lanes_load(coats->weight + i) + 1e-300);
    tones_store(tones + i, lanes_load(coats->red + i) * scale, lanes_load(coats->green + i) * scale,
                lanes_load(coats->blue + i) * scale, alpha);
  }
}
