#include "geom/offset.h"

#include "geom/curve.h"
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

Shapes *shapes_offset(const Shapes *shapes, PerItem distance, Join join) {
  Shapes *out = shapes_new();
  out->tidy = true;
  out->disjoint = shapes->disjoint;
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    double by = per_item(distance, item);
    if (by < 0 || by > 0) {
      add_buffer(out, area_and_lines(shapes, item), by, CAP_ROUND, join);
    } else {
      shapes_add_contours(out, shapes, item);
      out->tidy &= shapes->tidy;
    }
    out->disjoint &= !(by > 0);
    shapes_end_item(out);
  }
  return out;
}

Shapes *shapes_outlined(const Shapes *shapes, const Stroke *stroke) {
  // GEOS has one width, and cuts long miters otherwise than a stroke does.
  if (stroke->tapered || stroke->dash_count || stroke->join != JOIN_ROUND) {
    Shapes *crossing = stroke_outlined(shapes, stroke);
    Shapes *out = shapes_tidied(crossing);
    object_drop(crossing);
    return out;
  }
  Shapes *out = shapes_new();
  out->tidy = true;
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    double radius = per_item(stroke->width, item) / 2;
    if (radius > 0) {
      Geometries lines = {0};
      list_lines(&lines, shapes, item, true);
      add_buffer(out, geos_collect(GEOS_MULTILINESTRING, &lines), radius, stroke->cap, JOIN_ROUND);
    }
    shapes_end_item(out);
  }
  return out;
}
