#include "geom/boolean.h"

#include "geom/cut.h"
#include "geom/geos.h"
#include "geom/measure.h"

#include "geom/overlay.h"

const char *const BOOLEAN_NAMES[] = {"union", "intersect", "subtract", NULL};

typedef struct {
  const Shapes *shapes;
  Boolean operation;
  const Shapes *other; // One tidy item.
  const Region *region;
  GEOSGeometry *area; // Of `other`, made when first needed.
} Combining;

static GEOSGeometry *overlay(Combining *all, size_t item, bool distrust) {
  if (distrust) geos_free(all->area);
  if (distrust || !all->area) all->area = geos_area(all->other, 0, distrust);
  GEOSGeometry *area = geos_area(all->shapes, item, distrust);
  GEOSGeometry *result = all->operation == BOOLEAN_UNION ? GEOSUnion_r(geos(), area, all->area)
                         : all->operation == BOOLEAN_INTERSECT
                             ? GEOSIntersection_r(geos(), area, all->area)
                             : GEOSDifference_r(geos(), area, all->area);
  geos_free(area);
  return result;
}

static void add_area(Shapes *out, Combining *all, size_t item) {
  // Rounding may have left an earlier result touching itself.
  GEOSGeometry *result = overlay(all, item, false);
  if (!result) result = geos_checked(overlay(all, item, true));
  geos_add_area(out, result);
  geos_free(result);
}

static void add_lines(Shapes *out, const Shapes *shapes, size_t item, const Region *region,
                      bool inside) {
  FOR_CONTOURS (contour, shapes, item)
    if (!contour->closed) cut_contour(out, shapes, contour, region, inside);
}

static void add_item(Shapes *out, Combining *all, uint32_t item, bool other_has_lines) {
  const Shapes *shapes = all->shapes;
  bool inside = all->operation == BOOLEAN_INTERSECT;
  if (all->operation != BOOLEAN_UNION) {
    if (shapes_item_is_empty(shapes, item)) return;
    Side side = region_side_of(all->region, box_grown(item_bounds(shapes, item), 1e-9));
    if (side != SIDE_UNSURE) {
      if ((side == SIDE_INSIDE) != inside) return;
      shapes_add_contours(out, shapes, item);
      out->tidy &= shapes->tidy;
      return;
    }
  }
  if (all->operation == BOOLEAN_UNION || item_has_contour(shapes, item, true))
    add_area(out, all, item);
  add_lines(out, shapes, item, all->region, inside);
  if (all->operation == BOOLEAN_SUBTRACT || !other_has_lines) return;
  Shapes *alone = shapes_select(shapes, &item, 1);
  add_lines(out, all->other, 0, shapes_region(alone), inside);
  object_drop(alone);
}

Shapes *shapes_combined(const Shapes *shapes, const Shapes *other, Boolean operation) {
  Combining all = {shapes, operation, shapes_merged(other), shapes_region(other), NULL};
  bool other_has_lines = item_has_contour(all.other, 0, false);
  Shapes *out = shapes_new();
  out->tidy = true;
  out->disjoint = shapes->disjoint && operation != BOOLEAN_UNION;
  for (uint32_t item = 0; item < shapes_count(shapes); item++) {
    add_item(out, &all, item, other_has_lines);
    shapes_end_item(out);
  }
  if (all.area) geos_free(all.area);
  return out;
}
