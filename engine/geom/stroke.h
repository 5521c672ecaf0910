// The geometry of strokes: dashes, and the area that a pen covers.
#pragma once

#include "geom/column.h"
#include "geom/shapes.h"

typedef enum { CAP_ROUND, CAP_BUTT, CAP_SQUARE } Cap;
typedef enum { JOIN_ROUND, JOIN_MITER, JOIN_BEVEL } Join;

// In the order of their enums, ending in NULL.
extern const char *const CAP_NAMES[];
extern const char *const JOIN_NAMES[];

// A miter longer than this many half widths is bevelled, as in SVG.
#define MITER_LIMIT 4.0

enum { MAX_DASHES = 16 };

// Factors of a stroke's width that change along each line. It is an object that never changes.
typedef struct {
  Object object;
  Hash source_digest;
  // By place, from an object that it owns. Unless `source` is NULL, lines are sampled at every
  // `step`.
  void (*sample)(const void *source, const Vec *points, size_t count, double *factors);
  void *source;
  double step;
  double most; // No factor is larger.
  // By the share of the length: a smooth curve through these, evenly spaced. There are none,
  // or three or more.
  size_t taper_count;
  double taper[];
} WidthProfile;

extern const ObjectType WIDTH_PROFILE_TYPE;

typedef struct {
  PerItem width;
  Cap cap;
  Join join;
  double dashes[MAX_DASHES]; // Lengths on and off in turn.
  int dash_count;
  double
      dash_offset; // How far into its dashes a line starts. Only outlines heed this and the next.
  double miter_limit;          // 0 for MITER_LIMIT.
  const WidthProfile *profile; // May be NULL.
} Stroke;

// Whether its width changes along a line.
static inline bool stroke_varies(const Stroke *stroke) {
  return stroke->profile;
}

// Each item cut into the stroke's dashes.
Shapes *stroke_dashed(const Shapes *shapes, const Stroke *stroke);

// The same, with square caps as part of the lines, which then take butt caps.
Shapes *stroke_dashed_with_caps(const Shapes *shapes, const Stroke *stroke);

// Each item's stroke as contours to fill. They cross themselves, and always wind clockwise.
Shapes *stroke_outlined(const Shapes *shapes, const Stroke *stroke);

// The same area as many short items, to be merged. Where a pen is wider than a bend, the whole
// outline crosses itself at every pair of the bend's corners, and takes far longer to resolve.
Shapes *stroke_pieces(const Shapes *shapes, const Stroke *stroke);

// Adds to the item being built the stroke of one flat line with a half width at each point.
void stroke_add_line(Shapes *out, const Vec *points, const double *radii, size_t count, bool closed,
                     const Stroke *stroke);
