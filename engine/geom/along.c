#include "geom/along.h"

#include "geom/column.h"
#include "geom/curve.h"

// The straight edges of all the items, measured once.
typedef struct EdgeLengths {
  Object object;
  Vec start;
  Points ends; // Two for each edge.
  Column *of_edges;
} EdgeLengths;

static void destroy(void *object) {
  EdgeLengths *lengths = object;
  array_free(&lengths->ends);
  object_drop(lengths->of_edges);
}

static const ObjectType EDGE_LENGTHS_TYPE = {"edge lengths", destroy};

static EdgeLengths *measure_edges(const Shapes *shapes) {
  Shapes *flat = shapes_flat(shapes);
  EdgeLengths *lengths = object_new(&EDGE_LENGTHS_TYPE, sizeof(EdgeLengths));
  lengths->start = flat->points.count ? flat->points.at[0] : (Vec){NAN, NAN};
  Numbers of_edges = {0};
  for (size_t item = 0; item < shapes_count(flat); item++) {
    FOR_CONTOURS (contour, flat, item) {
      const Vec *points = contour_points(flat, contour);
      for (uint32_t i = 0; i < contour_edges(contour); i++) {
        Vec ends[] = {points[i], points[(i + 1) % contour->count]};
        array_append(&lengths->ends, ends, 2);
        array_push(&of_edges, vec_distance(ends[0], ends[1]));
      }
    }
  }
  lengths->of_edges = column_take(&of_edges);
  object_drop(flat);
  return lengths;
}

Vec shapes_along(const Shapes *shapes, double share, double *heading) {
  if (!shapes->edge_lengths) ((Shapes *)shapes)->edge_lengths = measure_edges(shapes);
  const EdgeLengths *lengths = shapes->edge_lengths;
  // A share that falls on a corner takes the edge that leaves it, whichever way it was rounded.
  size_t edge = column_pick(lengths->of_edges, share + 1e-12);
  *heading = 0;
  if (edge == SIZE_MAX) return lengths->start;
  Vec from = lengths->ends.at[2 * edge], to = lengths->ends.at[2 * edge + 1];
  const double *totals = column_totals(lengths->of_edges);
  double length = lengths->of_edges->at[edge],
         left = greater(0, share * totals[lengths->of_edges->count - 1] -
                               (edge ? totals[edge - 1] : 0));
  *heading = vec_angle(vec_sub(to, from));
  return left >= length || share >= 1 ? to : vec_lerp(from, to, left / length);
}
