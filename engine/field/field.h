// A field is a number at every point, or NaN where it has none. It holds only its definition, and
// is sampled when and where it is needed, from any thread.
#pragma once

#include "base/hash.h"
#include "geom/column.h"

// The most points in one call of a sampler.
enum { FIELD_BATCH = 256 };

// How deep arithmetic may nest: sampling recurses, on a thread's small stack.
enum { FIELD_MAX_DEPTH = 100 };

// Some things cannot be sampled point by point, and must be worked out whole before they are drawn.
// The renderer says where and how finely, and then calls `develop`.
typedef struct Lens {
  Object object;
  Box area;
  double pixel;
  void (*develop)(struct Lens *lens);
} Lens;

typedef struct Field Field;
typedef void FieldSampler(const Field *field, const Vec *points, size_t count, double *values);

// Each kind of field begins with this.
struct Field {
  Object object;
  FieldSampler *sample;
  Hash digest;
  bool sharp;    // It has detail finer than any pixel, so a picture of it needs anti-aliasing.
  bool has_lens; // It, or a field that it is made from.
  Lens *lens;    // Its own, or NULL.
  int depth;     // Of the fields that it is made from.
  double cost;   // How many plain fields one sample reads.
  void *owns[3]; // Objects that are dropped with it.
};

extern const ObjectType FIELD_TYPE;

// `size` is that of the kind's own struct. The caller adds its settings to the digest.
void *field_new(size_t size, const char *kind, FieldSampler *sample);

// Makes `field` own `part`, in the given slot, and counts it in the field's digest and traits.
void field_include(Field *field, int slot, const Field *part);

Field *field_constant(double value);
Field *field_operate(Operator operation, const Field *left, const Field *right);

// Any number of points, shared among threads when there are many.
void field_sample(const Field *field, const Vec *points, size_t count, double *values);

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
