// The blend modes of CSS's "Compositing and Blending", on colours whose alpha is not multiplied in.
#pragma once

#include "base/reals.h"

enum {
  MULTIPLY = 1,
  SCREEN,
  OVERLAY,
  DARKEN,
  LIGHTEN,
  COLOR_DODGE,
  COLOR_BURN,
  HARD_LIGHT,
  SOFT_LIGHT,
  DIFFERENCE,
  EXCLUSION,
  HUE,
  SATURATION,
  COLOR,
  LUMINOSITY,
  ADD
};

// Blue, green, red and alpha.
typedef struct {
  Reals at[4];
} Pixels;

#define FOR_CHANNELS(k, count) _Pragma("GCC unroll 4") for (int k = 0; k < (count); k++)

// Below this, what a division leaves is only rounding.
static const float TINY = 1e-6F;

static inline Reals hard_light(Reals under, Reals over) {
  return reals_pick(over <= 0.5F, 2 * under * over, 1 - 2 * (1 - under) * (1 - over));
}

static inline Reals dodge(Reals under, Reals over) {
  return reals_pick(under < TINY, reals_of(0),
                    reals_lesser(under / reals_greater(1 - over, reals_of(TINY)), reals_of(1)));
}

static inline Reals soft_light(Reals under, Reals over) {
  Reals lifted =
      reals_pick(under <= 0.25F, ((16 * under - 12) * under + 4) * under, reals_sqrt(under));
  return under + (2 * over - 1) * reals_pick(over <= 0.5F, under * (1 - under), lifted - under);
}

static inline Reals blend_channel(Reals under, Reals over, int blend) {
  switch (blend) {
  case MULTIPLY: return under * over;
  case SCREEN: return under + over - under * over;
  case OVERLAY: return hard_light(over, under); // NOLINT(readability-suspicious-call-argument)
  case DARKEN: return reals_lesser(under, over);
  case LIGHTEN: return reals_greater(under, over);
  case COLOR_DODGE: return dodge(under, over);
  case COLOR_BURN: return 1 - dodge(1 - under, 1 - over);
  case HARD_LIGHT: return hard_light(under, over);
  case SOFT_LIGHT: return soft_light(under, over);
  case DIFFERENCE: return reals_abs(under - over);
  default: return under + over - 2 * under * over;
  }
}

static inline Reals luminosity(Pixels c) {
  return 0.11F * c.at[0] + 0.59F * c.at[1] + 0.3F * c.at[2];
}

static inline Reals least_channel(Pixels c) {
  return reals_lesser(reals_lesser(c.at[0], c.at[1]), c.at[2]);
}

static inline Reals most_channel(Pixels c) {
  return reals_greater(reals_greater(c.at[0], c.at[1]), c.at[2]);
}

// A colour that would leave the range is drawn toward its grey.
static inline Pixels with_luminosity(Pixels c, Pixels of) {
  Reals own = luminosity(c), wanted = luminosity(of), tiny = reals_of(TINY);
  Reals room = reals_lesser(wanted / reals_greater(own - least_channel(c), tiny),
                            (1 - wanted) / reals_greater(most_channel(c) - own, tiny));
  FOR_CHANNELS(k, 3) c.at[k] = wanted + (c.at[k] - own) * reals_lesser(room, reals_of(1));
  return c;
}

static inline Pixels with_saturation(Pixels c, Pixels of) {
  Reals least = least_channel(c), own = most_channel(c) - least;
  Reals rate =
      reals_pick(own > 100 * TINY, (most_channel(of) - least_channel(of)) / own, reals_of(0));
  FOR_CHANNELS(k, 3) c.at[k] = (c.at[k] - least) * rate;
  return c;
}

static inline Pixels blend_colors(Pixels under, Pixels over, int blend) {
  switch (blend) {
  case HUE: return with_luminosity(with_saturation(over, under), under);
  case SATURATION: return with_luminosity(with_saturation(under, over), under);
  case COLOR: return with_luminosity(over, under);
  case LUMINOSITY: return with_luminosity(under, over);
  default:
    FOR_CHANNELS(k, 3) over.at[k] = blend_channel(under.at[k], over.at[k], blend);
    return over;
  }
}
