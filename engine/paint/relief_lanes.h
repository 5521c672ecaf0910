// Lighting a surface. A colour's square stands for its light, which is near enough to sRGB's curve
// and leaves level ground exactly as it was.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

static inline Lanes fade_between(double low, double high, Lanes value) {
  Lanes t = lanes_clamp((value - low) * (1 / (high - low)), 0, 1);
  return t * t * (3 - 2 * t);
}

typedef struct {
  Lanes x, y, z;
} Directions;

// The shares of the light and of the sky that reach the points.
typedef struct {
  Lanes sun, sky;
} Exposure;

static inline Exposure exposure_at(const FilterValue *around, Lanes height, const Light *light) {
  Lanes parts[4] = {0};
  _Pragma("GCC unroll 4") for (int k = 0; k < 4; k++) {
    _Pragma("GCC unroll 8") for (int i = 0; i < LANES; i++) parts[k][i] = around[i][k];
  }
  // The light has a width, so a shadow fades out between two slopes, with the light's own halfway.
  Lanes rise = (parts[0] - parts[1] * height) * (light->cosine / light->sine);
  Lanes zero = {0};
  Lanes buried = lanes_greater(parts[2] - height, zero) * (0.35 / OCCLUSION_NEAR / light->reach) +
                 lanes_greater(parts[3] - height, zero) * (0.55 / OCCLUSION_FAR / light->reach);
  return (Exposure){1 - fade_between(0.6, 1.4, rise), 1 / (1 + buried * (1 + buried * 0.3))};
}

// The brightness that a mirror shows: a dome that is brighter toward the light, a wide lamp, and a
// low fill from the other side. A point alone would look like plastic.
static inline Lanes room_at(Directions normal, const Light *light, Exposure exposure) {
  Lanes up = 2 * normal.z * normal.z - 1;
  Lanes toward = 2 * normal.z * (normal.x * light->heading.x + normal.y * light->heading.y);
  Lanes to_lamp = toward * light->cosine + up * light->sine;
  Lanes dome = 0.05 + 0.27 * fade_between(-0.1, 1, up) + 0.5 * fade_between(0.35, 1, to_lamp);
  Lanes fill = 0.5 * fade_between(0.35, 1.05, 0.34 * up - 0.94 * toward);
  return (dome + fill) * exposure.sky + 2.9 * fade_between(0.866, 0.978, to_lamp) * exposure.sun;
}

void LANES_NAME(relief_tones)(const ReliefSurface *surface, const Light *light, size_t count,
                              Tone *tones) {
  // The direct light's share of each channel. It is a little warm, and the sky a little cool.
  static const double DIRECT[] = {0.655, 0.645, 0.63};
  const Lanes zero = {0}, one = zero + 1;
  Vec toward = vec_scale(light->heading, light->cosine / light->sine);
  for (size_t at = 0; at < count; at += LANES) {
    Lanes height = lanes_load(surface->heights + at);
    Lanes dx = lanes_load(surface->slopes_x + at), dy = lanes_load(surface->slopes_y + at);
    LaneMask has_slope = lanes_abs(dx) + lanes_abs(dy) < 1e100;
    dx = lanes_pick(has_slope, dx, zero);
    dy = lanes_pick(has_slope, dy, zero);
    Lanes up = 1 / lanes_sqrt(1 + dx * dx + dy * dy);
    Directions normal = {-dx * up, -dy * up, up};
    Exposure exposure = surface->surroundings
                            ? exposure_at(surface->surroundings + at, height, light)
                            : (Exposure){one, one};
    Lanes direct =
        lanes_greater(normal.x * toward.x + normal.y * toward.y + up, zero) * exposure.sun;
    Lanes sky = (0.7 + 0.3 * up) * exposure.sky, metal = zero, room = zero, sheen = zero;
    if (surface->metal) {
      metal = lanes_clamp(lanes_load(surface->metal + at), 0, 1);
      room = room_at(normal, light, exposure);
      sheen = 0.075 * room * lanes_clamp(lanes_load(surface->gloss + at), 0, 1);
    }
    LaneColors colors = tones_load(surface->colors + at);
    _Pragma("GCC unroll 3") for (int i = 0; i < 3; i++) {
      Lanes own = colors.channels[i] * colors.channels[i];
      Lanes matt = sky + (direct - sky) * DIRECT[i];
      Lanes lit = own * (matt + (room - matt) * metal) + sheen;
      // Highlights roll off toward white, from a knee that is never below the colour itself.
      Lanes knee = lanes_greater(own, zero + 0.8), over = lanes_greater(lit - knee, zero);
      colors.channels[i] =
          lanes_sqrt(lanes_lesser(lit, knee) + (1 - knee) * over / (over + (1.001 - knee)));
    }
    colors.alpha = lanes_pick(height * 0 == 0, colors.alpha, zero);
    colors_store(tones + at, colors);
  }
}
