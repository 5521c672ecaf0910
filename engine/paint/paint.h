// What a fill or a stroke is painted with.
#pragma once

#include "field/field.h"
#include "paint/ramp.h"

// Blue, green, red and alpha as cairo keeps them, premultiplied, with eight more bits to dither.
typedef uint16_t Tone __attribute__((vector_size(8)));

enum { TONE_FULL = 255 * 256 };

Tone tone_of(Color color);
Color tone_color(Tone tone); // It is not clear.

// A gradient that vector formats can keep as one.
typedef struct {
  const Ramp *ramp;
  Vec from, to;  // A radial gradient is centred on `from`.
  double radius; // 0 for a linear gradient.
} Gradient;

typedef struct Paint Paint;

// Colours at most FIELD_BATCH points, from any thread. `pixel` is the distance between samples.
typedef void Shader(const Paint *paint, const Vec *points, size_t count, double pixel, Tone *tones);

// A paint with a shader varies from place to place, and each such kind begins with this.
struct Paint {
  Object object;
  Hash digest;
  Rgba color;   // For every item, unless there is one of the next two.
  Rgba *colors; // One for each item.
  size_t count;
  Shader *shade;
  bool sharp;   // The shader needs anti-aliasing.
  double texel; // For an image: the size of one of its pixels.
  const Gradient *gradient;
  Lens *lens;    // May be NULL.
  void *owns[2]; // Objects that are dropped with it.
};

extern const ObjectType PAINT_TYPE;

Paint *paint_solid(Rgba color);

// Takes over `colors`.
Paint *paint_per_item(Rgba *colors, size_t count);
Paint *paint_column(const Ramp *ramp, const Mapping *mapping, const Column *column);

// `size` is that of the kind's own struct. The caller adds its settings to the digest.
void *paint_shaded(size_t size, const char *kind, Shader *shade);
Paint *paint_field(const Ramp *ramp, const Mapping *mapping, const Field *field);
Paint *paint_gradient(Gradient gradient);
