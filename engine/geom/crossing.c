#include "geom/crossing.h"

bool edges_cross(const Region *lines, bool or_touch, Vec *at) {
  const Edge *edges = lines->edges.at;
  size_t count = lines->edges.count;
  for (size_t i = 0; i < count; i++) {
    BoxSearch search = box_search(lines->tree, box_between(edges[i].from, edges[i].to));
    for (uint32_t k; (k = box_search_next(&search)) != NONE;) {
      double own = 0, other = 0;
      if (k <= i ||
          !lines_meet(edges[i].from, edges[i].to, edges[k].from, edges[k].to, &own, &other))
        continue;
      *at = vec_lerp(edges[i].from, edges[i].to, own);
      bool is_joint = vec_distance(*at, edges[i].to) < 1e-9 &&
                      vec_distance(*at, edges[k].from) < 1e-9 && k - i < 3;
      bool counts_touch = or_touch && k > i + 1 && !is_joint && (i > 0 || k < count - 1);
      if (greater(fabs(own - 0.5), fabs(other - 0.5)) < (counts_touch ? 0.5 + 1e-9 : 0.499))
        return true;
    }
  }
  return false;
}
