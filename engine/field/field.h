// A field is a number at every point, or NaN where it has none. It is an immutable graph that holds
// only its definition, and any thread may sample it.
//
// There are two ways to its values. The exact sampler serves scripts and generators, and its bits
// never change. Painting goes through a Tape, and may be off by a tolerance that cannot be seen.
#pragma once

#include "base/hash.h"
#include "field/interval.h"
#include "field/prepared.h"
#include "field/samples.h"

// The most points in one call of a sampler.
enum { FIELD_BATCH = 256 };

// How deep arithmetic may nest: sampling recurses, on a thread's small stack.
enum { FIELD_MAX_DEPTH = 100 };

typedef struct Field Field;
typedef void FieldSampler(const Field *field, const Vec *points, size_t count, double *values);

// What one operation on floats may lose, as a share of their size.
#define FLOAT_ROUNDING 0x1p-23

// A box in which a leaf is about to be painted.
typedef struct {
  Box box;
  double pixel;
  bool is_exact;
  const void *prepared;
} FieldArea;

// What is known of it there.
typedef struct {
  Interval values;
  double steepness; // The most that it changes for each unit of length. Infinite if it may jump.
  double rounding;  // How far `fill_singles` may be off. Infinite if that cannot serve.
  bool is_smooth;   // Within a pixel it can be interpolated between the pixels' centres.
} FieldBounds;

// What a tape asks of a leaf.
typedef struct {
  const Samples *samples;
  Box box;          // Round them, as it was bounded.
  Interval bounds;  // Over that box.
  double tolerance; // How far a value may lie from the exact one.
  const void *prepared;
} FieldQuery;

// The detail that a print shows and a smaller picture does not, as variances.
typedef struct {
  double value, slope; // The slope is along one axis.
} LostDetail;

// How a kind of field is painted. Any member may be left out.
typedef struct {
  Interval (*bound)(const Field *field, Box box);
  FieldBounds (*bound_painted)(const Field *field, const FieldArea *area);
  // Quicker ways to many values than the exact sampler's. The first gets located samples, and the
  // second their near places.
  void (*fill)(const Field *field, const FieldQuery *query, double *values);
  void (*fill_singles)(const Field *field, const FieldQuery *query, float *values);
  // Slopes are taken between samples that lie twice `spacing` apart.
  LostDetail (*lost_detail)(const Field *field, double pixel, double spacing, double print_pixel);
  Preparer *prepare;
  bool uses_tolerance;
  bool is_costly; // Paints that share it should share its values too.
} FieldKind;

// Each kind of field begins with this.
struct Field {
  Object object;
  FieldSampler *sample;
  const FieldKind *kind;
  Field *equivalent; // The same in plain arithmetic, which is painted in its place. May be NULL.
  Hash digest;
  bool sharp;       // It has detail finer than any pixel, so a picture of it needs anti-aliasing.
  bool is_textured; // It has fine detail that fades by itself, and needs no anti-aliasing.
  bool is_prepared; // It, or a field that it is made from, has a Preparer.
  bool reads_cells; // It, or one that it is made from, has a meaning only within a rule (evolve.h).
  int depth;        // Of the fields that it is made from.
  double cost;      // How many plain fields one sample reads.
  void *owns[3];    // Objects that are dropped with it.
};

extern const ObjectType FIELD_TYPE;

// `size` is that of the kind's own struct, and `kind` may be NULL. The caller adds its settings to
// the digest.
void *field_new(size_t size, const char *name, FieldSampler *sample, const FieldKind *kind);

// Makes `field` own `part`, in the given slot, and counts it in the field's digest and traits.
void field_include(Field *field, int slot, const Field *part);

// Any number of points, shared among threads when there are many.
void field_sample(const Field *field, const Vec *points, size_t count, double *values);

// The exact values, on this thread.
void field_fill_exactly(const Field *field, const Samples *samples, double *values);

static inline double field_at(const Field *field, Vec point) {
  double value = NAN;
  field->sample(field, &point, 1, &value);
  return value;
}

// A generator's option that is one number everywhere, or a field.
typedef struct {
  const Field *field;
  double constant; // Also stands in where the field has no value.
} PerPlace;

static inline bool per_place_is_set(PerPlace option) {
  return option.field || option.constant != 0;
}

static inline double per_place(PerPlace option, Vec point) {
  double value = option.field ? field_at(option.field, point) : NAN;
  return isnan(value) ? option.constant : value;
}
