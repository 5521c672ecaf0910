#include "geom/clear_corners.h"

#include "geom/buckets.h"

// How far the triangle can be scaled about its corner, triangle[1], before it holds a point: 1 if
// it holds none now.
static double room_in(const Vec triangle[3], const Vec *points, const Buckets *buckets) {
  Vec before = vec_sub(triangle[0], triangle[1]), after = vec_sub(triangle[2], triangle[1]);
  double area = vec_cross(before, after), room = 1;
  BucketSearch search = buckets_search(buckets, box_around(triangle, 3));
  for (uint32_t other; area != 0 && (other = buckets_next(&search)) != NONE;) {
    Vec off = vec_sub(points[other], triangle[1]);
    double u = vec_cross(off, after) / area, v = vec_cross(before, off) / area;
    if (u > 0 && v > 0) room = lesser(room, u + v);
  }
  return room;
}

static void add_line(const Shapes *lines, const Contour *line, const Buckets *buckets,
                     Points *out) {
  const Vec *points = lines->points.at + line->first;
  size_t count = line->count;
  for (size_t i = 0; i < count; i++) {
    if (!line->closed && (i == 0 || i + 1 == count)) {
      array_push(out, points[i]);
      continue;
    }
    // An open line's curve runs right up to its ends.
    Vec triangle[] = {
        vec_lerp(points[i], points[(i + count - 1) % count], !line->closed && i == 1 ? 1 : 0.5),
        points[i],
        vec_lerp(points[i], points[(i + 1) % count], !line->closed && i + 2 == count ? 1 : 0.5)};
    double room = room_in(triangle, lines->points.at, buckets);
    if (room < 1) array_push(out, vec_lerp(points[i], triangle[0], room));
    array_push(out, points[i]);
    if (room < 1) array_push(out, vec_lerp(points[i], triangle[2], room));
  }
}

Shapes *lines_with_clear_corners(const Shapes *lines) {
  size_t count = lines->points.count;
  Box bounds = box_around(lines->points.at, count);
  Buckets buckets =
      buckets_new(bounds, box_size(bounds) / sqrt((double)count), 4.0 * (double)count);
  for (uint32_t i = 0; i < count; i++) buckets_add(&buckets, box_at(lines->points.at[i]), i);
  Shapes *made = shapes_new();
  Points points = {0};
  for (size_t item = 0; item < shapes_count(lines); item++) {
    FOR_CONTOURS (line, lines, item) {
      points.count = 0;
      add_line(lines, line, &buckets, &points);
      shapes_add_points(made, points.at, points.count, line->closed);
    }
    shapes_end_item(made);
  }
  array_free(&points);
  buckets_free(&buckets);
  return made;
}
