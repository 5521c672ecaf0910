// Compiled once for each width of vector.
#pragma once

#define SINGLES
#include "crack/wash_strip.h"
#include "paint/lanes.h"

static inline void add_to(float *sums, Reals more) {
  reals_store(sums, reals_load(sums) + more);
}

typedef struct {
  float x, y, along_x, along_y, depth;
} NearPost;

static inline NearPost near_post(Post post, Vec origin) {
  return (NearPost){(float)(post.at.x - origin.x), (float)(post.at.y - origin.y),
                    (float)post.along.x, (float)post.along.y, (float)post.depth};
}

void LANES_NAME(coats_add)(Coats *coats, const Strip *strip) {
  NearPost from = near_post(strip->from, coats->origin), to = near_post(strip->to, coats->origin);
  float red = (float)strip->color.r, green = (float)strip->color.g, blue = (float)strip->color.b,
        most = (float)strip->color.a;
  for (size_t i = 0; i < coats->count; i += REALS) {
    Reals x = reals_load(coats->x + i), y = reals_load(coats->y + i);
    Reals past = (x - from.x) * from.along_x + (y - from.y) * from.along_y;
    Reals short_of = (to.x - x) * to.along_x + (to.y - y) * to.along_y;
    RealMask covers = (past >= 0) & (short_of > 0);
    if (!reals_bits(covers)) continue;
    Reals t = past / (past + short_of);
    Reals out =
        (from.along_x + (to.along_x - from.along_x) * t) * (y - from.y - (to.y - from.y) * t) -
        (from.along_y + (to.along_y - from.along_y) * t) * (x - from.x - (to.x - from.x) * t);
    Reals depth = from.depth + (to.depth - from.depth) * t;
    covers &= (out >= 0) & (out < depth);
    if (!reals_bits(covers)) continue;
    Reals left = 1 - out / depth,
          alpha = (Reals)(covers & (RealMask)(most * left * reals_sqrt(left)));
    add_to(coats->red + i, alpha * red);
    add_to(coats->green + i, alpha * green);
    add_to(coats->blue + i, alpha * blue);
    add_to(coats->weight + i, alpha);
    add_to(coats->alpha + i, alpha * (1 - reals_load(coats->alpha + i)));
  }
}

void LANES_NAME(coats_finish)(const Coats *coats, Tone *tones) {
  Tone all[WASH_RUN]; // Exact samples may not fill the last vector.
  for (size_t i = 0; i < coats->count; i += REALS) {
    Reals alpha = reals_load(coats->alpha + i) * (float)TONE_FULL,
          scale = alpha / (reals_load(coats->weight + i) + 1e-20F);
    tones_store(all + i, reals_load(coats->red + i) * scale, reals_load(coats->green + i) * scale,
                reals_load(coats->blue + i) * scale, alpha);
  }
  memcpy(tones, all, coats->count * sizeof *tones);
}
