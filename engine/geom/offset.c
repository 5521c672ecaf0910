#include "geom/offset.h"

#include "geom/curve.h"
#include "geom/each_item.h"
#include "geom/geos.h"
#include "geom/measure.h"
#include "geom/overlay.h"

// Takes over `geometry`.
static void add_buffer(Shapes *out, GEOSGeometry *geometry, double distance, Cap cap, Join join) {
  static const int CAPS[] = {GEOSBUF_CAP_ROUND, GEOSBUF_CAP_FLAT, GEOSBUF_CAP_SQUARE};
  static const int JOINS[] = {GEOSBUF_JOIN_ROUND, GEOSBUF_JOIN_MITRE, GEOSBUF_JOIN_BEVEL};
  // A chord over the angle a strays from its arc by a²/8 of the radius.
  double stray = clamp(0.005 / fabs(distance), 1e-6, 1e-3);
  int per_quarter = (int)ceil(M_PI / 2 / sqrt(8 * stray));
  GEOSGeometry *grown = geos_checked(GEOSBufferWithStyle_r(geos(), geometry, distance, per_quarter,
                                                           CAPS[cap], JOINS[join], MITER_LIMIT));
  geos_add_area(out, grown);
  geos_free(grown);
  geos_free(geometry);
}

static void list_lines(Geometries *parts, const Shapes *shapes, size_t item, bool loops_too) {
  Points line = {0};
  FOR_CONTOURS (contour, shapes, item) {
    if (contour->closed && !loops_too) continue;
    contour_flatten(shapes, contour, &line);
    array_push(parts, geos_line(line.at, line.count, contour->closed));
  }
  array_free(&line);
}

static GEOSGeometry *area_and_lines(const Shapes *shapes, size_t item) {
  GEOSGeometry *area = geos_area(shapes, item, false);
  if (!item_has_contour(shapes, item, false)) return area;
  Geometries parts = {0};
  array_push(&parts, area);
  list_lines(&parts, shapes, item, false);
  return geos_collect(GEOS_GEOMETRYCOLLECTION, &parts);
}

typedef struct {
  const Shapes *shapes;
  PerItem amount;
  Cap cap;
  Join join;
} Buffering;

static void add_offset(void *context, uint32_t item, Shapes *out) {
  const Buffering *all = context;
  double by = per_item(all->amount, item);
  if (by < 0 || by > 0) {
    add_buffer(out, area_and_lines(all->shapes, item), by, all->cap, all->join);
  } else {
    shapes_add_contours(out, all->shapes, item);
    out->tidy &= all->shapes->tidy;
  }
}

static Shapes *buffer_each(Buffering all, ItemMaker *make) {
  enum { GROWTH = 8 }; // Round corners take many points.
  return shapes_make_each(shapes_count(all.shapes), GROWTH * all.shapes->points.count, make, &all);
}

Shapes *shapes_offset(const Shapes *shapes, PerItem distance, Join join) {
  Shapes *out = buffer_each((Buffering){shapes, distance, CAP_ROUND, join}, add_offset);
  out->disjoint = shapes->disjoint;
  for (size_t item = 0; item < shapes_count(shapes); item++)
    out->disjoint &= !(per_item(distance, item) > 0);
  return out;
}

static void add_outline(void *context, uint32_t item, Shapes *out) {
  const Buffering *all = context;
  double radius = per_item(all->amount, item) / 2;
  if (!(radius > 0)) return;
  Geometries lines = {0};
  list_lines(&lines, all->shapes, item, true);
  add_buffer(out, geos_collect(GEOS_MULTILINESTRING, &lines), radius, all->cap, all->join);
}

Shapes *shapes_outlined(const Shapes *shapes, const Stroke *stroke) {
  // GEOS has one width, and cuts long miters otherwise than a stroke does.
  if (stroke_varies(stroke) || stroke->dash_count || stroke->join != JOIN_ROUND) {
    Shapes *crossing = stroke_outlined(shapes, stroke);
    Shapes *out = shapes_tidied(crossing);
    object_drop(crossing);
    return out;
  }
  return buffer_each((Buffering){shapes, stroke->width, stroke->cap, JOIN_ROUND}, add_outline);
}
