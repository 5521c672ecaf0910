// Two items overlap if their edges cross, or if a point just inside an edge of one is in the other.
#include "geom/disjoint.h"

#include "geom/curve.h"
#include "geom/item_index.h"
#include "geom/measure.h"
#include "geom/region.h"

enum { MOST_POINTS = 200000 };

static bool straddles(const Edge *line, const Edge *other, double hair) {
  Vec along = vec_unit(vec_sub(line->to, line->from));
  double from = vec_cross(along, vec_sub(other->from, line->from)),
         to = vec_cross(along, vec_sub(other->to, line->from));
  return lesser(from, to) < -hair && greater(from, to) > hair;
}

static bool item_overlaps(const Shapes *flat, uint32_t item, const Region *all) {
  double area = item_signed_area(flat, item), hair = 0.01 * fabs(area) / item_length(flat, item);
  FOR_CONTOURS (contour, flat, item) {
    const Vec *points = contour_points(flat, contour);
    for (uint32_t i = 0; area != 0 && contour->closed && i < contour->count; i++) {
      Edge edge = {points[i], points[(i + 1) % contour->count], true};
      if (vec_distance(edge.from, edge.to) < 4 * hair) continue;
      Vec inward = vec_right(vec_unit(vec_sub(edge.to, edge.from)));
      if (shapes_other_item_at(
              flat, vec_step(vec_lerp(edge.from, edge.to, 0.5), inward, copysign(hair, area)),
              item) != NONE)
        return true;
      BoxSearch search = box_search(all->tree, box_between(edge.from, edge.to));
      for (uint32_t k; (k = box_search_next(&search)) != NONE;)
        if (straddles(&edge, &all->edges.at[k], hair) && straddles(&all->edges.at[k], &edge, hair))
          return true;
    }
  }
  return false;
}

bool shapes_tile_an_area(const Shapes *shapes) {
  if (!shapes->tidy || shapes->points.count + 4 * shapes->controls.count > MOST_POINTS)
    return false;
  double area = 0;
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    if (item_has_contour(shapes, item, false)) return false;
    area += fabs(item_signed_area(shapes, item));
  }
  Box box = shapes_bounds(shapes);
  double share = area / box_width(box) / box_height(box);
  if (!(share > 0.15 && share < 1.001)) return false;
  Shapes *flat = shapes_flat(shapes);
  Region *all = region_of_contours(flat, true);
  uint32_t item = 0;
  while (item < shapes_count(flat) && !item_overlaps(flat, item, all)) item++;
  object_drop(all);
  object_drop(flat);
  return item == shapes_count(shapes);
}
