// Mixing tones. Oklab is linear in the cube roots of the cones' responses, so those are mixed.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

// The fifth root of a number from 0.008 to 1, by one step of Halley's method from its fourth root.
static inline Lanes fifth_root(Lanes value) {
  Lanes root = lanes_sqrt(lanes_sqrt(value));
  root *= 1.2 - 0.2 * root;
  Lanes fifth = root * root * (root * root) * root;
  return root * (2 * fifth + 3 * value) / (3 * fifth + 2 * value);
}

static inline Lanes decoded(Lanes channel) {
  Lanes square = (channel + 0.055) * (1 / 1.055);
  square *= square;
  return lanes_pick(channel > 0.04045, square * fifth_root(square), channel * (1 / 12.92));
}

// The power 5/12 is that of a cube root, times its own fourth root.
static inline Lanes encoded(Lanes light) {
  Lanes root = LANES_SLEEF(cbrt, u35)(lanes_clamp(light, 0.003, 1));
  return lanes_pick(light > 0.0031308, 1.055 * root * lanes_sqrt(lanes_sqrt(root)) - 0.055,
                    light * 12.92);
}

static inline LaneColors to_cones(const Tone *tones) {
  LaneColors c = tones_load(tones);
  Lanes r = decoded(c.channels[0]), g = decoded(c.channels[1]), b = decoded(c.channels[2]);
  return (LaneColors){
      {LANES_SLEEF(cbrt, u35)(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b),
       LANES_SLEEF(cbrt, u35)(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b),
       LANES_SLEEF(cbrt, u35)(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b)},
      c.alpha};
}

void LANES_NAME(tones_mix)(const Tone *from, const Tone *to, const double *shares, size_t count,
                           Tone *tones) {
  const Tone *ends[] = {from, to}, *known[] = {NULL, NULL};
  LaneColors cones[2];
  for (size_t at = 0; at < count; at += LANES) {
    Lanes t = lanes_clamp(lanes_load(shares + at), 0, 1);
    if (lanes_any((t > 0) & (t < 1))) {
      // One end is often a plain colour.
      for (int i = 0; i < 2; i++)
        if (!known[i] ||
            memcmp((const void *)known[i], (const void *)(ends[i] + at), LANES * sizeof(Tone)) != 0)
          cones[i] = to_cones(known[i] = ends[i] + at);
      Lanes alpha = cones[0].alpha + (cones[1].alpha - cones[0].alpha) * t, cubes[3];
      Lanes weight = t * cones[1].alpha / lanes_greater(alpha, lanes_of(1e-12));
      for (int i = 0; i < 3; i++) {
        Lanes root = cones[0].channels[i] + (cones[1].channels[i] - cones[0].channels[i]) * weight;
        cubes[i] = root * root * root;
      }
      Lanes l = cubes[0], m = cubes[1], s = cubes[2];
      colors_store(tones + at,
                   (LaneColors){{encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                                 encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                                 encoded(-0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s)},
                                alpha});
    }
    for (size_t i = 0; i < LANES; i++)
      if (t[i] == 0 || t[i] == 1) tones[at + i] = ends[t[i] == 1][at + i];
  }
}
