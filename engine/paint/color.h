// Colours in sRGB, mixed in Oklab.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/exact.h"

// Each from 0 to 1. Alpha is not multiplied in.
typedef struct {
  double r, g, b, a;
} Color;

typedef struct {
  double l, a, b, alpha;
} Oklab;

// Eight bits each: red at the top, alpha at the bottom.
typedef uint32_t Rgba;

static inline Rgba color_byte(double share) {
  return (Rgba)(clamp(share, 0, 1) * 255 + 0.5);
}

static inline Rgba color_pack(Color c) {
  return color_byte(c.r) << 24 | color_byte(c.g) << 16 | color_byte(c.b) << 8 | color_byte(c.a);
}

static inline Color color_unpack(Rgba c) {
  return (Color){(c >> 24) / 255.0, (c >> 16 & 255) / 255.0, (c >> 8 & 255) / 255.0,
                 (c & 255) / 255.0};
}

static inline bool rgba_is_opaque(Rgba c) {
  return (c & 255) == 255;
}

static inline bool rgba_is_grey(Rgba c) {
  return c >> 16 == (c >> 8 & 0xffff);
}

// From an sRGB channel to linear light.
double color_decode(double channel);
double color_encode(double light);

Oklab color_to_oklab(Color color);

// These clip each channel to sRGB, as browsers do.
Color color_from_oklab(Oklab lab);
Color color_from_xyz(const double xyz[3], bool d50, double alpha);
Color color_from_cielab(double l, double a, double b, double alpha);

// color_pack(color_from_oklab(lab)), but without the powers.
Rgba color_pack_oklab(Oklab lab);

// color_from_oklab(lab) to within 0.00002, and many times quicker.
Color color_from_oklab_roughly(Oklab lab);

// Gives up chroma, keeping lightness and hue, until the colour fits in sRGB.
Color color_fit_oklab(Oklab lab);

// Weighs each by its alpha, so that fading to transparent does not darken.
Oklab oklab_mix(Oklab from, Oklab to, double t);
