#include "geom/boolean.h"

#include <pthread.h>

#include "base/threads.h"
#include "geom/cut.h"
#include "geom/each_item.h"
#include "geom/geos.h"
#include "geom/measure.h"

#include "geom/overlay.h"

const char *const BOOLEAN_NAMES[] = {"union", "intersect", "subtract", NULL};

typedef struct {
  const Shapes *shapes;
  Boolean operation;
  const Shapes *other; // One tidy item.
  const Region *region;
  bool other_has_lines;
  // Every item after the first that fails meets a mended `other`.
  uint32_t first_failed, mended_after;
  pthread_mutex_t lock;
  GEOSGeometry *areas[THREADS_MAX][2]; // `other` as it is and mended, made when first needed. GEOS
                                       // writes to what it reads.
} Combining;

static GEOSGeometry *overlay(Combining *all, size_t item, bool distrust) {
  bool mends = distrust || item > all->mended_after;
  GEOSGeometry **kept = &all->areas[threads_own_number()][mends];
  if (!*kept) *kept = geos_area(all->other, 0, mends);
  GEOSGeometry *other = *kept;
  GEOSGeometry *area = geos_area(all->shapes, item, distrust);
  GEOSGeometry *result = all->operation == BOOLEAN_UNION ? GEOSUnion_r(geos(), area, other)
                         : all->operation == BOOLEAN_INTERSECT
                             ? GEOSIntersection_r(geos(), area, other)
                             : GEOSDifference_r(geos(), area, other);
  geos_free(area);
  return result;
}

static void add_area(Shapes *out, Combining *all, size_t item) {
  // Rounding may have left an earlier result touching itself.
  GEOSGeometry *result = overlay(all, item, false);
  if (!result) {
    result = geos_checked(overlay(all, item, true));
    pthread_mutex_lock(&all->lock);
    if (item < all->first_failed) all->first_failed = item;
    pthread_mutex_unlock(&all->lock);
  }
  geos_add_area(out, result);
  geos_free(result);
}

static void add_lines(Shapes *out, const Shapes *shapes, size_t item, const Region *region,
                      bool inside) {
  FOR_CONTOURS (contour, shapes, item)
    if (!contour->closed) cut_contour(out, shapes, contour, region, inside);
}

static void add_item(void *context, uint32_t item, Shapes *out) {
  Combining *all = context;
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
  if (all->operation == BOOLEAN_SUBTRACT || !all->other_has_lines) return;
  Shapes *alone = shapes_select(shapes, &item, 1);
  add_lines(out, all->other, 0, shapes_region(alone), inside);
  object_drop(alone);
}

Shapes *shapes_combined(const Shapes *shapes, const Shapes *other, Boolean operation) {
  Combining all = {shapes,
                   operation,
                   shapes_merged(other),
                   shapes_region(other),
                   .first_failed = NONE,
                   .mended_after = NONE,
                   .lock = PTHREAD_MUTEX_INITIALIZER};
  all.other_has_lines = item_has_contour(all.other, 0, false);
  size_t count = shapes_count(shapes),
         work = shapes->points.count + count * all.region->edges.count;
  Shapes *out = shapes_make_each(count, work, add_item, &all);
  if (all.first_failed != NONE) {
    object_drop(out);
    all.mended_after = all.first_failed;
    out = shapes_make_each(count, work, add_item, &all);
  }
  out->disjoint = shapes->disjoint && operation != BOOLEAN_UNION;
  for (int i = 0; i < 2 * threads_count(); i++)
    if (all.areas[i / 2][i % 2]) geos_free(all.areas[i / 2][i % 2]);
  return out;
}
