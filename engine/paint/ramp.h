// A ramp turns numbers into colours.
#pragma once

#include "base/hash.h"
#include "base/object.h"
#include "paint/color.h"

// Where a ramp mixes its stops. Each colour is weighed by its alpha, as in CSS, so that fading to
// transparent does not darken. Only RAMP_SVG differs: it mixes sRGB and alpha apart.
typedef enum { RAMP_OKLAB, RAMP_OKLCH, RAMP_SRGB, RAMP_LINEAR, RAMP_SVG } RampSpace;

// Those that a script can ask for, in the order of RampSpace, ending in NULL.
extern const char *const RAMP_SPACE_NAMES[];

typedef struct {
  double position;
  Color color;
  Oklab lab;
  Rgba packed; // The ramp fills in this too.
} Stop;

typedef struct {
  Object object;
  Hash digest;
  RampSpace space;
  bool is_opaque;
  bool has_step; // Two stops share a position.
  void *table;   // Worked out when a field is first painted with it.
  size_t count;
  Stop stops[]; // In ascending order.
} Ramp;

extern const ObjectType RAMP_TYPE;

// How values are laid along a ramp.
typedef struct {
  double low, high; // The values at positions 0 and 1.
  bool wrap;
  Color missing;
} Mapping;

static inline double mapping_position(const Mapping *mapping, double value) {
  double position =
      mapping->high != mapping->low ? (value - mapping->low) / (mapping->high - mapping->low) : 0;
  return clamp(mapping->wrap ? position - floor(position) : position, 0, 1);
}

// There is at least one stop, and their `lab` is filled in here.
Ramp *ramp_new_in(RampSpace space, const Stop *stops, size_t count);

static inline Ramp *ramp_new(const Stop *stops, size_t count) {
  return ramp_new_in(RAMP_OKLAB, stops, count);
}

Color ramp_color(const Ramp *ramp, double position);
Rgba ramp_rgba(const Ramp *ramp, double position);
Color ramp_color_roughly(const Ramp *ramp, double position);
