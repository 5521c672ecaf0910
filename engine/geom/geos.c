#include "geom/geos.h"

#include <pthread.h>

#include "base/error.h"
#include "base/threads.h"
#include "geom/box_tree.h"
#include "geom/curve.h"
#include "geom/measure.h"

static _Thread_local Error last_error;

static void remember_error(const char *message, void *unused) {
  (void)unused;
  if (strstr(message, "bad_alloc")) memory_exhausted();
  fail(&last_error, "%s", message);
}

GEOSContextHandle_t geos(void) {
  static GEOSContextHandle_t contexts[THREADS_MAX];
  static pthread_mutex_t lock =
      PTHREAD_MUTEX_INITIALIZER; // Starting one resets a global of GEOS's.
  GEOSContextHandle_t *context = &contexts[threads_own_number()];
  if (!*context) {
    pthread_mutex_lock(&lock);
    *context = GEOS_init_r();
    pthread_mutex_unlock(&lock);
    GEOSContext_setErrorMessageHandler_r(*context, remember_error, NULL);
  }
  return *context;
}

GEOSGeometry *geos_checked(GEOSGeometry *result) {
  if (!result)
    give_up("cannot work out this geometry (%s); try :simplify() first", last_error.text);
  return result;
}

void geos_free(GEOSGeometry *geometry) {
  GEOSGeom_destroy_r(geos(), geometry);
}

GEOSGeometry *geos_collect(int type, Geometries *parts) {
  GEOSGeometry *all = GEOSGeom_createCollection_r(geos(), type, parts->at, (unsigned)parts->count);
  array_free(parts);
  return geos_checked(all);
}

static GEOSCoordSequence *sequence(const Vec *points, size_t count, bool closed) {
  GEOSCoordSequence *made = GEOSCoordSeq_create_r(geos(), (unsigned)(count + closed), 2);
  for (unsigned i = 0; i < count + closed; i++) {
    Vec point = points[i < count ? i : 0];
    GEOSCoordSeq_setXY_r(geos(), made, i, point.x, point.y);
  }
  return made;
}

GEOSGeometry *geos_line(const Vec *points, size_t count, bool closed) {
  return geos_checked(
      GEOSGeom_createLineString_r(geos(), sequence(points, count, closed || count == 1)));
}

// The item's closed contours that could hold an area, flat, as the contours of one item.
static Shapes *rings_of(const Shapes *shapes, size_t item) {
  Shapes *rings = shapes_new();
  Points line = {0};
  FOR_CONTOURS (contour, shapes, item) {
    if (!contour->closed) continue;
    contour_flatten(shapes, contour, &line);
    if (line.count >= 3) shapes_add_points(rings, line.at, line.count, false);
  }
  shapes_end_item(rings);
  array_free(&line);
  return rings;
}

static BoxTree *ring_tree(const Shapes *rings) {
  ARRAY(Box) boxes = {0};
  FOR_CONTOURS (ring, rings, 0)
    array_push(&boxes, box_around(contour_points(rings, ring), ring->count));
  BoxTree *tree = box_tree_new(boxes.at, boxes.count);
  array_free(&boxes);
  return tree;
}

static GEOSGeometry *linear_ring(const Shapes *rings, size_t index) {
  const Contour *ring = &rings->contours.at[index];
  return geos_checked(GEOSGeom_createLinearRing_r(
      geos(), sequence(contour_points(rings, ring), ring->count, true)));
}

// The smallest outline round a hole. Outlines have positive `areas`.
static uint32_t outline_round(const Shapes *rings, const BoxTree *tree, const double *areas,
                              size_t hole) {
  const Vec *points = contour_points(rings, &rings->contours.at[hole]);
  Vec probe = vec_lerp(points[0], points[1], 0.5); // A hole may touch its outline at a corner.
  uint32_t best = NONE;
  BoxSearch search = box_search(tree, box_at(probe));
  for (uint32_t i; (i = box_search_next(&search)) != NONE;) {
    const Contour *ring = &rings->contours.at[i];
    if (areas[i] < -areas[hole] || (best != NONE && areas[i] >= areas[best])) continue;
    if (ring_winding(contour_points(rings, ring), ring->count, probe)) best = i;
  }
  return best;
}

static GEOSGeometry *nest_rings(const Shapes *rings) {
  size_t count = rings->contours.count;
  double *areas = NEW(double, count);
  double total = 0;
  for (size_t i = 0; i < count; i++) {
    const Contour *ring = &rings->contours.at[i];
    total += areas[i] = ring_signed_area(contour_points(rings, ring), ring->count);
  }
  for (size_t i = 0; i < count && total < 0; i++) areas[i] = -areas[i];
  Geometries *holes = NEW(Geometries, count);
  BoxTree *tree = NULL;
  for (size_t i = 0; i < count; i++) {
    if (areas[i] >= 0) continue;
    if (!tree) tree = ring_tree(rings);
    uint32_t outline = outline_round(rings, tree, areas, i);
    if (outline != NONE) array_push(&holes[outline], linear_ring(rings, i));
  }
  Geometries polygons = {0};
  for (size_t i = 0; i < count; i++) {
    if (areas[i] <= 0) continue;
    array_push(&polygons,
               geos_checked(GEOSGeom_createPolygon_r(geos(), linear_ring(rings, i), holes[i].at,
                                                     (unsigned)holes[i].count)));
    array_free(&holes[i]);
  }
  object_drop(tree);
  memory_free(holes);
  memory_free(areas);
  if (polygons.count != 1) return geos_collect(GEOS_MULTIPOLYGON, &polygons);
  GEOSGeometry *only = polygons.at[0];
  array_free(&polygons);
  return only;
}

static bool face_is_covered(const GEOSGeometry *face, const Shapes *rings, const BoxTree *tree,
                            bool even_odd) {
  GEOSGeometry *inside = geos_checked(GEOSPointOnSurface_r(geos(), face));
  Vec probe = {NAN, NAN};
  GEOSGeomGetX_r(geos(), inside, &probe.x);
  GEOSGeomGetY_r(geos(), inside, &probe.y);
  geos_free(inside);
  int winding = 0;
  BoxSearch search = box_search(tree, box_at(probe));
  for (uint32_t i; (i = box_search_next(&search)) != NONE;) {
    const Contour *ring = &rings->contours.at[i];
    winding += ring_winding(contour_points(rings, ring), ring->count, probe);
  }
  return even_odd ? winding % 2 != 0 : winding != 0;
}

// Cuts the plane along the rings and joins the faces that the fill rule covers. GEOSMakeValid
// would be shorter, but it knows only the even-odd rule.
static GEOSGeometry *resolve_rings(const Shapes *rings, bool even_odd) {
  Geometries parts = {0};
  FOR_CONTOURS (ring, rings, 0)
    array_push(&parts, geos_line(contour_points(rings, ring), ring->count, true));
  GEOSGeometry *lines = geos_collect(GEOS_MULTILINESTRING, &parts);
  GEOSGeometry *noded = geos_checked(GEOSUnaryUnion_r(geos(), lines));
  GEOSGeometry *faces = geos_checked(GEOSPolygonize_r(geos(), (const GEOSGeometry *[]){noded}, 1));
  BoxTree *tree = ring_tree(rings);
  for (int i = 0; i < GEOSGetNumGeometries_r(geos(), faces); i++) {
    const GEOSGeometry *face = GEOSGetGeometryN_r(geos(), faces, i);
    if (face_is_covered(face, rings, tree, even_odd))
      array_push(&parts, geos_checked(GEOSGeom_clone_r(geos(), face)));
  }
  GEOSGeometry *covered = geos_collect(GEOS_MULTIPOLYGON, &parts);
  GEOSGeometry *area = geos_checked(GEOSUnaryUnion_r(geos(), covered));
  object_drop(tree);
  geos_free(covered);
  geos_free(faces);
  geos_free(noded);
  geos_free(lines);
  return area;
}

static GEOSGeometry *polygon_without_holes(const Shapes *rings, size_t index) {
  return geos_checked(GEOSGeom_createPolygon_r(geos(), linear_ring(rings, index), NULL, 0));
}

static bool is_one_straight_ring(const Shapes *shapes, size_t item) {
  if (shapes_contour_count(shapes, item) != 1) return false;
  const Contour *ring = &shapes->contours.at[shapes_first_contour(shapes, item)];
  return ring->closed && !ring->curved && ring->count >= 3 &&
         fabs(ring_signed_area(contour_points(shapes, ring), ring->count)) > 0;
}

GEOSGeometry *geos_area(const Shapes *shapes, size_t item, bool distrust) {
  bool trusted = shapes->tidy && !distrust;
  // Cells and shards come by the thousand, and need no flattening or nesting.
  if (trusted && is_one_straight_ring(shapes, item))
    return polygon_without_holes(shapes, shapes_first_contour(shapes, item));
  Shapes *rings = rings_of(shapes, item);
  GEOSGeometry *area = NULL;
  if (trusted || rings->contours.count == 0) {
    area = nest_rings(rings);
  } else if (rings->contours.count == 1) {
    area = polygon_without_holes(rings, 0);
    if (GEOSisValid_r(geos(), area) != 1) {
      geos_free(area);
      area = NULL;
    }
  }
  if (!area) area = resolve_rings(rings, false);
  object_drop(rings);
  return area;
}

GEOSGeometry *geos_area_even_odd(const Shapes *shapes, size_t item) {
  Shapes *rings = rings_of(shapes, item);
  GEOSGeometry *area = resolve_rings(rings, true);
  object_drop(rings);
  return area;
}

double geos_grid(const GEOSGeometry *geometry) {
  Box box = {0};
  if (!GEOSisEmpty_r(geos(), geometry))
    GEOSGeom_getExtent_r(geos(), geometry, &box.left, &box.top, &box.right, &box.bottom);
  // The odd factor keeps the steps between grids away from round sizes.
  return ldexp(1, ilogb(clamp(1.37 * box_size(box_with(box, (Vec){0, 0})), 1e-12, 64)) - 22);
}

static int compare_points(Vec a, Vec b) {
  return a.y != b.y ? ORDER(a.y, b.y) : ORDER(a.x, b.x);
}

// A ring in the order that we keep: clockwise unless a hole, from its top left point.
typedef struct {
  Points points;
  Vec outline_start[2]; // Sorts a polygon's rings together.
  bool is_hole;
} Ring;

typedef ARRAY(Ring) Rings;

static Points read_ring(const GEOSGeometry *ring, bool is_hole, double grid) {
  const GEOSCoordSequence *source = GEOSGeom_getCoordSeq_r(geos(), ring);
  unsigned size = 0;
  GEOSCoordSeq_getSize_r(geos(), source, &size);
  Vec *read = NEW(Vec, size);
  if (size) GEOSCoordSeq_copyToBuffer_r(geos(), source, (double *)read, 0, 0);
  size_t count = 0;
  size_t start = 0;
  for (unsigned i = 0; i < size; i++) {
    Vec point = {nearbyint(read[i].x / grid) * grid + 0.0,
                 nearbyint(read[i].y / grid) * grid + 0.0};
    if (count && vec_equal(point, read[count - 1])) continue;
    read[count] = point;
    if (compare_points(point, read[start]) < 0) start = count;
    count++;
  }
  if (count) count--; // The closing point.
  double area = ring_signed_area(read, count);
  Points points = {0};
  array_reserve(&points, count);
  size_t step = (area < 0) == is_hole ? 1 : count - 1;
  for (size_t at = start; area != 0 && points.count < count;) {
    points.at[points.count++] = read[at];
    at += at + step < count ? step : step - count;
  }
  memory_free(read);
  return points;
}

static void read_polygons(const GEOSGeometry *geometry, double grid, Rings *rings) {
  int type = GEOSGeomTypeId_r(geos(), geometry);
  if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION)
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); i++)
      read_polygons(GEOSGetGeometryN_r(geos(), geometry, i), grid, rings);
  if (type != GEOS_POLYGON) return;
  Ring ring = {0};
  for (int i = -1; i < GEOSGetNumInteriorRings_r(geos(), geometry); i++) {
    ring.is_hole = i >= 0;
    ring.points = read_ring(ring.is_hole ? GEOSGetInteriorRingN_r(geos(), geometry, i)
                                         : GEOSGetExteriorRing_r(geos(), geometry),
                            ring.is_hole, grid);
    if (ring.points.count < 3) {
      array_free(&ring.points);
      if (!ring.is_hole) return;
      continue;
    }
    if (!ring.is_hole) memcpy(ring.outline_start, ring.points.at, sizeof ring.outline_start);
    array_push(rings, ring);
  }
}

static int compare_starts(const Vec *a, const Vec *b) {
  int order = compare_points(a[0], b[0]);
  return order ? order : compare_points(a[1], b[1]);
}

static int compare_rings(const void *left, const void *right) {
  const Ring *a = left;
  const Ring *b = right;
  int order = compare_starts(a->outline_start, b->outline_start);
  if (!order) order = ORDER(a->is_hole, b->is_hole);
  return order ? order : compare_starts(a->points.at, b->points.at);
}

void geos_add_area(Shapes *shapes, const GEOSGeometry *geometry) {
  Rings rings = {0};
  read_polygons(geometry, geos_grid(geometry), &rings);
  array_sort(&rings, compare_rings);
  for (size_t i = 0; i < rings.count; i++) {
    shapes_add_points(shapes, rings.at[i].points.at, rings.at[i].points.count, true);
    array_free(&rings.at[i].points);
  }
  array_free(&rings);
}
