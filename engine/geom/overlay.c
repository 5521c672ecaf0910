#include "geom/overlay.h"

#include "geom/curve.h"
#include "geom/each_item.h"
#include "geom/geos.h"
#include "geom/measure.h"

static void add_open_contours(Shapes *to, const Shapes *shapes, size_t item) {
  FOR_CONTOURS (contour, shapes, item)
    if (!contour->closed) shapes_add_contour(to, shapes, contour);
}

// Whether the item is one ring that does not cross itself, or has no ring at all.
static bool is_plain(const Shapes *shapes, size_t item) {
  if (!item_has_contour(shapes, item, true)) return true;
  const Contour *ring = &shapes->contours.at[shapes_first_contour(shapes, item)];
  return shapes_contour_count(shapes, item) == 1 && !ring->curved &&
         ring_is_surely_simple(contour_points(shapes, ring), ring->count);
}

static void add_resolved(Shapes *to, const Shapes *shapes, size_t item) {
  GEOSGeometry *area = geos_area(shapes, item, false);
  geos_add_area(to, area);
  geos_free(area);
  add_open_contours(to, shapes, item);
}

static void add_tidied(void *shapes, uint32_t item, Shapes *out) {
  (is_plain(shapes, item) ? shapes_add_contours : add_resolved)(out, shapes, item);
}

Shapes *shapes_tidied(const Shapes *shapes) {
  if (shapes->tidy) return object_keep(shapes);
  if (shapes->tidied) return object_keep(shapes->tidied);
  Shapes *tidied = ((Shapes *)shapes)->tidied =
      shapes_make_each(shapes_count(shapes), shapes->points.count, add_tidied, (Shapes *)shapes);
  tidied->disjoint = shapes->disjoint;
  tidied->lettering = shapes->lettering;
  return object_keep(tidied);
}

// The rings turned so that those at an odd depth are holes. That is right unless they cross.
static Shapes *rings_by_depth(const Shapes *shape) {
  Shapes *flat = shapes_flat(shape), *turned = shapes_new();
  for (size_t i = 0; i < flat->contours.count; i++) {
    const Contour *ring = &flat->contours.at[i];
    const Vec *points = contour_points(flat, ring);
    if (!ring->closed || ring->count < 3) continue;
    bool is_hole = false;
    FOR_CONTOURS (other, flat, 0)
      if (other != ring && other->closed)
        is_hole ^= ring_winding(contour_points(flat, other), other->count,
                                vec_lerp(points[0], points[1], 0.5)) != 0;
    bool agrees = is_hole == (ring_signed_area(points, ring->count) < 0);
    (agrees ? shapes_add_contour : shapes_add_reversed)(turned, shape, &shape->contours.at[i]);
  }
  shapes_end_item(turned);
  object_drop(flat);
  return turned;
}

Shapes *shapes_from_even_odd(const Shapes *shape) {
  GEOSGeometry *area = geos_area_even_odd(shape, 0);
  Shapes *resolved = shapes_new();
  resolved->tidy = true;
  geos_add_area(resolved, area);
  shapes_end_item(resolved);
  geos_free(area);
  if (shape->contours.count > 500) return resolved;
  Shapes *turned = rings_by_depth(shape), *covered = shapes_tidied(turned);
  double wanted = item_signed_area(resolved, 0);
  if (fabs(fabs(item_signed_area(covered, 0)) - wanted) <= 1e-5 * wanted) SWAP(resolved, turned);
  object_drop(covered);
  object_drop(turned);
  return resolved;
}

static GEOSGeometry *union_of_items(const Shapes *shapes, bool distrust) {
  Geometries areas = {0};
  for (size_t item = 0; item < shapes_count(shapes); item++)
    if (item_has_contour(shapes, item, true)) array_push(&areas, geos_area(shapes, item, distrust));
  GEOSGeometry *all = geos_collect(GEOS_GEOMETRYCOLLECTION, &areas);
  // In floating point, GEOS may drop a whole item whose edges nearly coincide with its neighbours'.
  GEOSGeometry *covered =
      distrust ? GEOSUnaryUnion_r(geos(), all) : GEOSUnaryUnionPrec_r(geos(), all, geos_grid(all));
  geos_free(all);
  return covered;
}

const Shapes *shapes_merged(const Shapes *shapes) {
  if (shapes_count(shapes) == 1 && shapes->tidy) return shapes;
  if (shapes->merged) return shapes->merged;
  if (shapes_count(shapes) == 1) return ((Shapes *)shapes)->merged = shapes_tidied(shapes);
  GEOSGeometry *covered = union_of_items(shapes, false);
  if (!covered) covered = geos_checked(union_of_items(shapes, true));
  Shapes *merged = shapes_new();
  merged->tidy = true;
  geos_add_area(merged, covered);
  geos_free(covered);
  for (size_t item = 0; item < shapes_count(shapes); item++)
    add_open_contours(merged, shapes, item);
  shapes_end_item(merged);
  return ((Shapes *)shapes)->merged = merged;
}

Shapes *shapes_parts(const Shapes *shapes, Indices *owners) {
  Shapes *parts = shapes_new();
  parts->tidy = true;
  parts->disjoint = shapes->disjoint || shapes_count(shapes) == 1;
  for (uint32_t item = 0; item < shapes_count(shapes); item++) {
    Shapes *one = shapes_new();
    if (shapes->tidy && shapes_contour_count(shapes, item) == 1)
      shapes_add_contours(one, shapes, item);
    else
      add_resolved(one, shapes, item);
    for (size_t i = 0; i < one->contours.count; i++) {
      const Contour *next = &one->contours.at[i + 1];
      shapes_add_contour(parts, one, next - 1);
      if (i + 1 < one->contours.count && next->closed &&
          ring_signed_area(contour_points(one, next), next->count) < 0)
        continue;
      shapes_end_item(parts);
      array_push(owners, item);
    }
    object_drop(one);
  }
  return parts;
}
