// Packed geometry: items made of contours made of points. A single shape is a Shapes of one item.
//
// An item covers the points that its closed contours wind round. A Shapes is built once, by the
// functions here, and never changes after it is shared.
#pragma once

#include "base/hash.h"
#include "base/object.h"
#include "geom/vec.h"

// A closed contour does not repeat its first point, unless a curve ends there.
typedef struct {
  uint32_t first, count;
  bool closed, curved;
} Contour;

typedef struct Shapes {
  Object object;
  Points points;
  Bytes controls; // 1 at the two inner points of each cubic curve. May be shorter than `points`.
  ARRAY(Contour) contours;
  Indices ends; // For each item, one past its last contour.

  // Promises of the maker, which let later work take short cuts.
  bool tidy;     // No item's closed contours cross, and holes run against their outlines.
  bool disjoint; // No two items' areas overlap.

  bool lettering; // They are glyphs, which a print must not cut.

  // Worked out on first use.
  bool has_digest;
  Hash digest;
  struct Shapes *merged, *tidied;
  struct Region *region;
  struct ItemIndex *item_index;
  struct EdgeLengths *edge_lengths;
} Shapes;

extern const ObjectType SHAPES_TYPE;

// No coordinate may be larger. Doubles still resolve a thousandth of a unit there.
#define COORDINATE_LIMIT 1e12

static inline size_t shapes_count(const Shapes *shapes) {
  return shapes->ends.count;
}

static inline uint32_t shapes_first_contour(const Shapes *shapes, size_t item) {
  return item ? shapes->ends.at[item - 1] : 0;
}

static inline uint32_t shapes_contour_count(const Shapes *shapes, size_t item) {
  return shapes->ends.at[item] - shapes_first_contour(shapes, item);
}

static inline bool shapes_item_is_empty(const Shapes *shapes, size_t item) {
  return shapes_contour_count(shapes, item) == 0;
}

#define FOR_CONTOURS(contour, shapes, item)                                                        \
  for (const Contour *contour = (shapes)->contours.at + shapes_first_contour(shapes, item),        \
                     *contour##_end = (shapes)->contours.at + (shapes)->ends.at[item];             \
       contour < contour##_end; contour++)

static inline const Vec *contour_points(const Shapes *shapes, const Contour *contour) {
  return shapes->points.at + contour->first;
}

// How many straight edges a flat contour has.
static inline uint32_t contour_edges(const Contour *contour) {
  return contour->count - !contour->closed;
}

// Whether the four points from this index on are a cubic curve.
static inline bool shapes_curve_at(const Shapes *shapes, size_t point) {
  return point + 1 < shapes->controls.count && shapes->controls.at[point + 1];
}

Shapes *shapes_new(void);

// An empty Shapes with the promises of `model`.
Shapes *shapes_new_like(const Shapes *model);

void shapes_move_to(Shapes *shapes, Vec point);
void shapes_curve_to(Shapes *shapes, Vec leaving, Vec arriving, Vec point);
void shapes_close(Shapes *shapes);
void shapes_end_item(Shapes *shapes);

static inline void shapes_line_to(Shapes *shapes, Vec point) {
  array_push(&shapes->points, point);
  array_last(&shapes->contours).count++;
}

// These add to the item being built.
void shapes_add_points(Shapes *shapes, const Vec *points, size_t count, bool closed);
void shapes_add_contour(Shapes *shapes, const Shapes *from, const Contour *contour);
void shapes_add_reversed(Shapes *shapes, const Shapes *from, const Contour *contour);
void shapes_add_contours(Shapes *shapes, const Shapes *from, size_t item);

// Adds whole items, after the last that was ended. It stays tidy only if they are.
void shapes_add_items(Shapes *shapes, const Shapes *from);

// Moves the points of one item of a Shapes that is still being built.
void shapes_move_item(Shapes *shapes, size_t item, const Matrix *matrix);

// The listed items, in that order.
Shapes *shapes_select(const Shapes *shapes, const uint32_t *items, size_t count);
Shapes *shapes_copy(const Shapes *shapes);
Shapes *shapes_moved(const Shapes *shapes, const Matrix *matrix);

// The same items, each with a positive signed area, so that none cancels another in one path.
Shapes *shapes_upright(const Shapes *shapes);

Hash shapes_digest(const Shapes *shapes);
