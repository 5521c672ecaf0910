// What a fill or a stroke is painted with.
#pragma once

#include "field/evaluator.h"
#include "paint/ramp.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Blue, green, red and alpha as cairo keeps them, premultiplied, with eight more bits to dither.
typedef uint16_t Tone __attribute__((vector_size(8)));

enum { TONE_FULL = 255 * 256 };

Tone tone_of(Color color);
Color tone_color(Tone tone); // It is not clear.

// A tone's channels, for arithmetic.
typedef float ToneFloats __attribute__((vector_size(16)));

// gcc would convert a channel at a time.
static inline ToneFloats tone_floats(Tone tone) {
#ifdef __SSE2__
  return _mm_cvtepi32_ps(
      _mm_unpacklo_epi16(_mm_cvtsi64_si128((long long)tone), _mm_setzero_si128()));
#else
  return __builtin_convertvector(tone, ToneFloats);
#endif
}

// They are within half a unit of a tone's range.
static inline Tone tone_of_floats(ToneFloats channels) {
  typedef int32_t Whole __attribute__((vector_size(16)));
  return __builtin_convertvector(__builtin_convertvector(channels + 0.5F, Whole), Tone);
}

// What a gradient does beyond its ends: it holds their colours, runs back and forth, or starts
// anew.
typedef enum { SPREAD_PAD, SPREAD_REFLECT, SPREAD_REPEAT } Spread;

// A gradient that vector formats can keep as one.
typedef struct {
  const Ramp *ramp;
  Vec from, to;  // A radial gradient ends on a circle round `from`.
  double radius; // 0 for a linear gradient.
  Vec focus;     // From there to the centre of the circle on which it starts.
  double focal_radius;
  Spread spread;
  Matrix matrix; // From all of these to the paint's coordinates. It can be inverted.
} Gradient;

typedef struct Paint Paint;

// The most fields, and other paints, that one paint is made from.
enum { PAINT_FIELDS = 4, PAINT_PARTS = 2 };

// What is known of a paint over a box, before any of it is sampled.
typedef struct PaintBounds {
  Box box;
  double pixel;
  Interval fields[PAINT_FIELDS];
  const struct PaintBounds *parts[PAINT_PARTS];
  const void *prepared; // NULL until the plan has made it.
  // These are for the paint to fill in. The tolerances are 0 at first.
  double tolerances[PAINT_FIELDS];
  double period;           // If not 0, the first field's values come round after so much.
  bool reads_detail;       // It asks what detail the first field has lost.
  bool skips[PAINT_PARTS]; // It will not read that part.
  bool is_flat, is_opaque, is_grey;
  Tone tone; // If it is flat.
} PaintBounds;

// For each sample, the values of a paint's fields and the tones of its parts.
typedef struct {
  const Samples *samples;
  Values fields[PAINT_FIELDS]; // All in one precision.
  const Tone *parts[PAINT_PARTS];
  const void *prepared;
  const PaintBounds *bounds;
  const Evaluator *evaluator;
  uint32_t first_node; // The first field's, on the evaluator's tape.
} PaintInput;

// The error that approximate fields may add to a tone. Dithering adds under one more level.
enum { TONE_TOLERANCE = 256 };

// How a paint that varies from place to place is worked out, on any thread. It needs `shade`,
// unless it is always flat.
typedef struct {
  const char *name;
  void (*shade)(const Paint *paint, const PaintInput *input, Tone *tones);
  void (*bound)(const Paint *paint, PaintBounds *bounds);
  Preparer *prepare;
  void (*compile)(const Paint *paint); // Makes its tables, on the main thread, before it is shaded.
  void (*forget)(const void *prepared); // Drops what it keeps for painting more. Any thread may.
  bool takes_doubles;                   // For its fields, whatever their tolerances.
  bool locates_itself;                  // Its samples need not be located.
  // For a texture in which no place matters: a paint like it that repeats after `period`.
  Paint *(*repeating)(const Paint *paint, double period);
} PaintKind;

// Each paint with a kind begins with this.
struct Paint {
  Object object;
  Hash digest;
  Rgba color;   // For every item, unless there is one of the next two.
  Rgba *colors; // One for each item.
  size_t count;
  // Alphas, finer than the colours' eight bits. The second may be NULL even with `colors`.
  float alpha, *alphas;
  uint64_t fine_digest; // Of what the digest has only to eight bits.
  const PaintKind *kind;
  bool sharp;           // It needs anti-aliasing.
  bool is_textured;     // Its fine detail is meant, so only strong edges are anti-aliased.
  bool reads_neighbors; // A pixel's tone depends on the samples round it.
  bool spills;          // Its shape is only a box round it, which it may pass by a pixel or two.
  int weight;       // How many paints it is made from, with those that nest deeply counting more.
  bool is_prepared; // It, or anything that it is made from, has a Preparer.
  double texel;     // For an image: the size of one of its pixels.
  const Gradient *gradient;
  // These are dropped with it.
  Field *fields[PAINT_FIELDS];
  Paint *parts[PAINT_PARTS];
  void *owned;
};

extern const ObjectType PAINT_TYPE;

// Whether a vector file must hold it as an image.
static inline bool paint_is_image(const Paint *paint) {
  return paint->kind && !paint->gradient;
}

// Paints with the same identity look the same.
static inline uint64_t paint_identity(const Paint *paint) {
  return paint->is_prepared ? (uintptr_t)paint : paint->digest.low ^ paint->fine_digest;
}

static inline float paint_alpha(const Paint *paint, size_t item) {
  return !paint->colors  ? paint->alpha
         : paint->alphas ? paint->alphas[item]
                         : (float)(paint->colors[item] & 255) / 255;
}

Paint *paint_solid(Rgba color);

// Takes over `colors`. The caller may then give it `alphas`.
Paint *paint_per_item(Rgba *colors, size_t count);
Paint *paint_column(const Ramp *ramp, const Mapping *mapping, const Column *column);

// `size` is that of the kind's own struct. The caller adds its settings to the digest.
void *paint_shaded(size_t size, const PaintKind *kind);

// These count something in a paint's digest and traits. With a slot of 0 or more it becomes that
// field or part, and otherwise the kind reads it in its own way.
void paint_include_field(Paint *paint, int slot, const Field *field);
void paint_include(Paint *paint, int slot, const Paint *part);
