#include "geom/along.h"

#include "base/countdown.h"
#include "geom/curve.h"
#include "geom/measure.h"

// The straight edges of all the items, measured once.
typedef struct EdgeLengths {
  Object object;
  Vec start;
  Points ends; // Two for each edge.
  Numbers of_edges, of_items;
  Countdown *countdown;
} EdgeLengths;

static void destroy(void *object) {
  EdgeLengths *lengths = object;
  array_free(&lengths->ends);
  array_free(&lengths->of_edges);
  array_free(&lengths->of_items);
  object_drop(lengths->countdown);
}

static const ObjectType EDGE_LENGTHS_TYPE = {"edge lengths", destroy};

static EdgeLengths *measure_edges(const Shapes *shapes) {
  Shapes *flat = shapes_flat(shapes);
  EdgeLengths *lengths = object_new(&EDGE_LENGTHS_TYPE, sizeof(EdgeLengths));
  lengths->start = flat->points.count ? flat->points.at[0] : (Vec){NAN, NAN};
  for (size_t item = 0; item < shapes_count(flat); item++) {
    array_push(&lengths->of_items, item_length(flat, item));
    FOR_CONTOURS (contour, flat, item) {
      const Vec *points = contour_points(flat, contour);
      for (uint32_t i = 0; i < contour_edges(contour); i++) {
        Vec ends[] = {points[i], points[(i + 1) % contour->count]};
        array_append(&lengths->ends, ends, 2);
        array_push(&lengths->of_edges, vec_distance(ends[0], ends[1]));
      }
    }
  }
  lengths->countdown = countdown_new(lengths->of_edges.at, lengths->of_edges.count);
  object_drop(flat);
  return lengths;
}

Vec shapes_along(const Shapes *shapes, double share, double *heading) {
  if (!shapes->edge_lengths) ((Shapes *)shapes)->edge_lengths = measure_edges(shapes);
  const EdgeLengths *lengths = shapes->edge_lengths;
  double left = 0;
  for (size_t item = 0; item < lengths->of_items.count; item++)
    left += share * lengths->of_items.at[item];
  size_t edge = countdown_run(lengths->countdown, &left);
  *heading = 0;
  if (edge == SIZE_MAX) return lengths->start;
  Vec from = lengths->ends.at[2 * edge], to = lengths->ends.at[2 * edge + 1];
  double length = lengths->of_edges.at[edge];
  *heading = vec_angle(vec_sub(to, from));
  return left >= length ? to : vec_lerp(from, to, left / length);
}
