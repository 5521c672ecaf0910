// Lighting a surface. A colour's square stands for its light, which is near enough to sRGB's curve
// and leaves level ground exactly as it was.
#pragma once

#include "paint/kernels.h"
#include "paint/lanes.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE Vector fade_between(double low, double high, Vector value) {
  Vector t = vector_clamp((value - K(low)) * K(1 / (high - low)), 0, 1);
  return t * t * (3 - 2 * t);
}

typedef struct {
  Vector x, y, z;
} Directions;

// What is known of some points, but for their slopes.
typedef struct {
  ColorVectors colors;
  Vector sun, sky; // The shares of the light and of the sky that reach them.
  Vector metal, gloss;
} Ground;

// How much of the sky is left to ground that lies so far below the mean, near by and farther off.
ALWAYS_INLINE Vector sky_share(const Light *light, Vector near, Vector far) {
  Vector buried =
      near * K(0.35 / OCCLUSION_NEAR / light->reach) + far * K(0.55 / OCCLUSION_FAR / light->reach);
  return 1 / (1 + buried * (1 + buried * K(0.3)));
}

ALWAYS_INLINE void cast_shadows(float *const around[4], size_t at, Vector height,
                                const Light *light, Ground *ground) {
  // The light has a width, so a shadow fades out between two slopes, with the light's own halfway.
  Vector rise = (vector_of_floats(around[0] + at) - vector_of_floats(around[1] + at) * height) *
                K(light->cosine / light->sine);
  ground->sun = 1 - fade_between(0.6, 1.4, rise);
  ground->sky =
      sky_share(light, vector_greater(vector_of_floats(around[2] + at) - height, vector_of(0)),
                vector_greater(vector_of_floats(around[3] + at) - height, vector_of(0)));
}

// The brightness that a mirror shows: a dome that is brighter toward the light, a wide lamp, and a
// low fill from the other side. A point alone would look like plastic.
ALWAYS_INLINE Vector room_at(Directions normal, const Light *light, const Ground *ground) {
  Vector up = 2 * normal.z * normal.z - 1;
  Vector toward = 2 * normal.z * (normal.x * K(light->heading.x) + normal.y * K(light->heading.y));
  Vector to_lamp = toward * K(light->cosine) + up * K(light->sine);
  Vector dome =
      K(0.05) + K(0.27) * fade_between(-0.1, 1, up) + K(0.5) * fade_between(0.35, 1, to_lamp);
  Vector fill = K(0.5) * fade_between(0.35, 1.05, K(0.34) * up - K(0.94) * toward);
  return (dome + fill) * ground->sky + K(2.9) * fade_between(0.866, 0.978, to_lamp) * ground->sun;
}

ALWAYS_INLINE ColorVectors lit(const Ground *ground, Vector dx, Vector dy, const Light *light,
                               Vec toward, bool shines) {
  // The direct light's share of each channel. It is a little warm, and the sky a little cool.
  static const Scalar DIRECT[] = {K(0.655), K(0.645), K(0.63)};
  const Vector zero = {0};
  Vector up = 1 / vector_sqrt(1 + dx * dx + dy * dy);
  Directions normal = {-dx * up, -dy * up, up};
  Vector direct =
      vector_greater(normal.x * K(toward.x) + normal.y * K(toward.y) + up, zero) * ground->sun;
  Vector sky = (K(0.7) + K(0.3) * up) * ground->sky,
         room = shines ? room_at(normal, light, ground) : zero;
  Vector sheen = K(0.075) * room * ground->gloss;
  ColorVectors colors = ground->colors;
  _Pragma("GCC unroll 3") for (int i = 0; i < 3; i++) {
    Vector own = colors.channels[i] * colors.channels[i], matt = sky + (direct - sky) * DIRECT[i];
    Vector all = shines ? own * (matt + (room - matt) * ground->metal) + sheen : own * matt;
    // Highlights roll off toward white, from a knee that is never below the colour itself.
    Vector knee = vector_greater(own, vector_of(0.8)), over = vector_greater(all - knee, zero);
    colors.channels[i] =
        vector_sqrt(vector_lesser(all, knee) + (1 - knee) * over / (over + (K(1.001) - knee)));
  }
  return colors;
}

// The mean of a surface with detail that is too fine to see: it is lit at slopes that are spread as
// that detail's are, and shades itself as Smith worked out for random surfaces.
static ColorVectors lit_roughly(Ground ground, Vector dx, Vector dy, Vector heights, Vector slopes,
                                const Light *light, Vec toward, bool shines) {
  // With their opposites, these have a variance of 1 along each axis.
  static const Scalar TILTS[][2] = {{K(0.43), 0},        {K(-0.39), K(0.68)}, {K(0.53), K(0.92)},
                                    {K(1.18), K(-0.68)}, {K(1.71), K(0.18)},  {K(0.69), K(2.2)}};
  enum { COUNT = COUNT_OF(TILTS) };
  Vector spread = vector_sqrt(slopes + K(1e-12));
  if (light->reach > 0) {
    // The 1.3 here and the 0.43 below are fitted to prints of noise, whose shadows come from a
    // grid.
    Vector a =
        vector_lesser(K(light->sine / light->cosine / M_SQRT2 / 1.3) / spread, vector_of(1.6));
    ground.sun *= vector_lesser((K(3.535) + K(2.181) * a) * a / (1 + (K(2.276) + K(2.577) * a) * a),
                                vector_of(1));
    // A mean over less than a feature's width follows the ground, which then lies little below it.
    Vector near = slopes * K(OCCLUSION_NEAR * OCCLUSION_NEAR * light->reach * light->reach),
           far = slopes * K(OCCLUSION_FAR * OCCLUSION_FAR * light->reach * light->reach),
           depth = K(0.43) * vector_sqrt(heights);
    ground.sky *= sky_share(light, depth * near / (near + heights + K(1e-20)),
                            depth * far / (far + heights + K(1e-20)));
  }
  ColorVectors mean = {.alpha = ground.colors.alpha};
  for (int k = 0; k < 2 * COUNT; k++) {
    Vector tilt = k < COUNT ? spread : -spread;
    ColorVectors one = lit(&ground, dx + tilt * TILTS[k % COUNT][0],
                           dy + tilt * TILTS[k % COUNT][1], light, toward, shines);
    for (int i = 0; i < 3; i++) mean.channels[i] += one.channels[i] * K(0.5 / COUNT);
  }
  return mean;
}

void VECTOR_NAME(relief_tones)(const ReliefSurface *surface, const Light *light, size_t count,
                               Tone *tones) {
  const Vector zero = {0};
  const Light own = *light;
  const Scalar *metal = surface->metal, *gloss = surface->gloss;
  Vec toward = vec_scale(own.heading, own.cosine / own.sine);
  for (size_t at = 0; at < count; at += WIDTH) {
    Vector height = vector_load((const Scalar *)surface->heights + at);
    Vector dx = vector_load((const Scalar *)surface->slopes_x + at),
           dy = vector_load((const Scalar *)surface->slopes_y + at);
    VectorMask has_slope = vector_abs(dx) + vector_abs(dy) < K(sizeof(Scalar) == 4 ? 1e18 : 1e100);
    dx = (Vector)((VectorMask)dx & has_slope);
    dy = (Vector)((VectorMask)dy & has_slope);
    Ground ground = {colors_load(surface->colors + at), zero + 1, zero + 1, zero, zero};
    if (surface->surroundings[0]) cast_shadows(surface->surroundings, at, height, &own, &ground);
    if (metal) ground.metal = vector_clamp(vector_load(metal + at), 0, 1);
    if (metal) ground.gloss = vector_clamp(vector_load(gloss + at), 0, 1);
    ColorVectors colors =
        surface->lost_slopes
            ? lit_roughly(ground, dx, dy, vector_of_floats(surface->lost_heights + at),
                          vector_of_floats(surface->lost_slopes + at), &own, toward, metal)
        : metal ? lit(&ground, dx, dy, &own, toward, true)
                : lit(&ground, dx, dy, &own, toward, false);
    colors.alpha = (Vector)((VectorMask)colors.alpha & (height * 0 == 0));
    colors_store(tones + at, colors);
  }
}
