#include "geom/inside.h"

#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/region.h"

// A cell's outline, clockwise.
typedef ARRAY(Edge) Outline;

static Outline outline_of(const Shapes *cells, uint32_t item) {
  Outline outline = {0};
  Points ring = {0};
  bool reversed = item_signed_area(cells, item) < 0;
  FOR_CONTOURS (contour, cells, item) {
    if (!contour->closed) continue;
    contour_flatten(cells, contour, &ring);
    for (size_t i = 0; reversed && i < ring.count / 2; i++)
      SWAP(ring.at[i], ring.at[ring.count - 1 - i]);
    for (size_t i = 0; i < ring.count; i++)
      array_push(&outline, (Edge){ring.at[i], ring.at[(i + 1) % ring.count], true});
  }
  array_free(&ring);
  return outline;
}

// The distance to the outline, negative outside it. It may stop early, at any value up to `enough`.
static double clearance(const Outline *outline, Vec point, double enough) {
  double least = INFINITY;
  int winding = 0;
  for (size_t i = 0; i < outline->count; i++) {
    Box box = box_between(outline->at[i].from, outline->at[i].to);
    if (box_squared_gap(box, point) <= least * least * 1.001 + 1e-18)
      least = lesser(least, segment_distance(outline->at[i].from, outline->at[i].to, point));
    if (least <= enough) return least;
    winding += edge_winding(outline->at[i].from, outline->at[i].to, point);
  }
  return winding ? least : -least;
}

// How far a ray from a point of the outline goes before it meets the outline again.
static double room_ahead(const Outline *outline, Vec from, Vec direction, double size) {
  double room = size;
  for (size_t i = 0; i < outline->count; i++) {
    double distance = 0, along = 0;
    double left = vec_cross(direction, vec_sub(outline->at[i].from, from)),
           right = vec_cross(direction, vec_sub(outline->at[i].to, from));
    if (lesser(left, right) > 1e-6 * size || greater(left, right) < -1e-6 * size)
      continue; // It passes by.
    if (lines_meet(from, vec_add(from, direction), outline->at[i].from, outline->at[i].to,
                   &distance, &along) &&
        along >= 0 && along <= 1 && distance > size * 1e-4)
      room = lesser(room, distance);
  }
  return room;
}

Vec inside_point(const Shapes *cells, uint32_t item) {
  Vec best = items_centroid(cells, item, item + 1);
  Outline outline = outline_of(cells, item);
  double size = box_size(item_bounds(cells, item));
  double most = clearance(&outline, best, -1);
  // Any convex cell passes: its centroid has a third of its least width on every side.
  if (outline.count &&
      most < 0.5 * fabs(item_signed_area(cells, item)) / item_length(cells, item)) {
    for (size_t i = 0; i < outline.count; i += 1 + outline.count / 48) {
      Vec middle = vec_lerp(outline.at[i].from, outline.at[i].to, 0.5);
      Vec inward = vec_right(vec_unit(vec_sub(outline.at[i].to, outline.at[i].from)));
      Vec tried = vec_step(middle, inward, room_ahead(&outline, middle, inward, size) / 2);
      double room = clearance(&outline, tried, most);
      if (room <= most) continue;
      most = room;
      best = tried;
    }
  }
  array_free(&outline);
  return best;
}

// Touching the outline at either end does not count.
static int crossings(const Outline *outline, Vec from, Vec to) {
  int count = 0;
  double last = -1; // Passing through a corner meets two edges at once.
  double spared = 1e-4 / vec_distance(from, to);
  for (size_t i = 0; i < outline->count; i++) {
    double s = 0, t = 0;
    if (!lines_meet(from, to, outline->at[i].from, outline->at[i].to, &s, &t)) continue;
    if (s <= spared || s >= 1 - spared || t < -1e-9 || t > 1 + 1e-9 || fabs(s - last) < 1e-9)
      continue;
    last = s;
    count++;
  }
  return count;
}

// Places to turn at: the two ends, then a point off each corner that juts into the cell.
static Points waypoints(const Outline *outline, Vec from, Vec to, double size) {
  Points stops = {0};
  array_push(&stops, from);
  array_push(&stops, to);
  for (size_t i = 0, ring = 0; i < outline->count; i++) {
    Edge edge = outline->at[i];
    bool ends_ring = i + 1 == outline->count || !vec_equal(outline->at[i + 1].from, edge.to);
    Edge next = outline->at[ends_ring ? ring : i + 1];
    if (ends_ring) ring = i + 1;
    Vec arriving = vec_unit(vec_sub(edge.to, edge.from)),
        leaving = vec_unit(vec_sub(next.to, next.from));
    if (vec_cross(arriving, leaving) > -1e-9 || stops.count > 400) continue;
    Vec inward = vec_unit(vec_sub(arriving, leaving));
    array_push(&stops,
               vec_step(edge.to, inward,
                        lesser(size / 8, room_ahead(outline, edge.to, inward, size) / 2.5)));
  }
  return stops;
}

// Dijkstra's search among the waypoints, backward from the end. Each turn costs a little too.
static void route_inside(const Outline *outline, Vec from, Vec to, double size, Shapes *out) {
  if (crossings(outline, from, to)) {
    Points stops = waypoints(outline, from, to, size);
    struct Visit {
      double cost;
      size_t next;
      bool settled;
    } *visits = NEW(struct Visit, stops.count);
    for (size_t i = 0; i < stops.count; i++)
      visits[i] = (struct Visit){i == 1 ? 0 : INFINITY, 1, false};
    for (size_t at = 1; at != 0;) {
      visits[at].settled = true;
      size_t cheapest = 0;
      for (size_t i = 0; i < stops.count; i++) {
        double cost = visits[at].cost + vec_distance(stops.at[at], stops.at[i]) + size / 20;
        if (!visits[i].settled && cost < visits[i].cost &&
            !crossings(outline, stops.at[at], stops.at[i]))
          visits[i] = (struct Visit){cost, at, false};
        if (!visits[i].settled && visits[i].cost < visits[cheapest].cost) cheapest = i;
      }
      at = cheapest;
    }
    for (size_t at = visits[0].next; at != 1; at = visits[at].next)
      shapes_line_to(out, stops.at[at]);
    memory_free(visits);
    array_free(&stops);
  }
  shapes_line_to(out, to);
}

// Whether from..to crosses the gate away from its posts. Also finds the gate's middle.
static bool passes_gate(Gate gate, Vec from, Vec to, Vec *middle) {
  bool passes = false;
  double walked = 0;
  for (size_t i = 1; i < gate.count; i++) {
    double length = vec_distance(gate.points[i - 1], gate.points[i]);
    double s = 0, t = 0;
    if (lines_meet(from, to, gate.points[i - 1], gate.points[i], &s, &t) && s >= 0 && s <= 1 &&
        t >= -1e-9 && t <= 1 + 1e-9)
      passes |= fabs((walked + t * length) / gate.length - 0.5) < 0.45;
    if (walked <= gate.length / 2)
      *middle = vec_lerp(gate.points[i - 1], gate.points[i], (gate.length / 2 - walked) / length);
    walked += length;
  }
  return passes;
}

// Whether a line through these points passes the gate, and meets no other wall of the two cells.
static bool is_clear_way(const Outline *here, const Outline *there, Gate gate, const Vec *points,
                         size_t count, Vec *middle) {
  bool passes = false;
  for (size_t i = 1; i < count; i++) passes |= passes_gate(gate, points[i - 1], points[i], middle);
  size_t leaves = 0, enters = 0;
  for (size_t i = 1; passes && i < count; i++) {
    leaves += (size_t)crossings(here, points[i - 1], points[i]);
    enters += (size_t)crossings(there, points[i - 1], points[i]);
  }
  return leaves == 1 && enters == 1;
}

void inside_cross(const Shapes *cells, const uint32_t items[2], const Vec centers[2],
                  const Vec *bends, Gate gate, Shapes *out) {
  Outline here = outline_of(cells, items[0]);
  Outline there = outline_of(cells, items[1]);
  Vec middle = gate.points[0];
  if (is_clear_way(&here, &there, gate, centers, 2, &middle)) {
    // An even count, since a symmetrical curve would have its middle point on the gate itself.
    enum { POINTS = 8 };
    Vec along[POINTS];
    for (size_t i = 0; bends && i < POINTS; i++)
      along[i] = curve_point((Vec[]){centers[0], bends[0], bends[1], centers[1]},
                             (double)i / (POINTS - 1));
    if (bends && is_clear_way(&here, &there, gate, along, POINTS, &middle))
      shapes_curve_to(out, bends[0], bends[1], centers[1]);
    else
      shapes_line_to(out, centers[1]);
  } else {
    route_inside(&here, centers[0], middle, box_size(item_bounds(cells, items[0])), out);
    route_inside(&there, middle, centers[1], box_size(item_bounds(cells, items[1])), out);
  }
  array_free(&here);
  array_free(&there);
}
