// Line i has the ends 2i and 2i + 1. Ends that meet are paired, and the pairs then followed.
#include "geom/join.h"

#include "base/sort.h"
#include "geom/weld.h"

static const double STRAIGHT = 1 - 1e-9, GENTLE = 0.866;

static Vec end_point(const Shapes *lines, uint32_t end, uint32_t steps_in) {
  const Contour *line = &lines->contours.at[end / 2];
  if (steps_in >= line->count) steps_in = 0;
  return contour_points(lines, line)[end % 2 ? line->count - 1 - steps_in : steps_in];
}

static Vec end_direction(const Shapes *lines, uint32_t end) {
  return vec_unit(vec_sub(end_point(lines, end, 1), end_point(lines, end, 0)));
}

static void pair_ends(const Shapes *lines, const uint32_t *ends, size_t count, JoinRule rule,
                      const uint32_t *groups, uint32_t *partners) {
  if (count > 32) count = 32; // More than this at one point is a star, not a set of chains.
  for (;;) {
    double best = rule == JOIN_STRAIGHT ? STRAIGHT : rule == JOIN_GENTLE ? GENTLE : -2;
    uint32_t pair[2] = {NONE, NONE};
    for (size_t i = 0; i < count; i++) {
      for (size_t k = i + 1; k < count && partners[ends[i]] == NONE; k++) {
        if (partners[ends[k]] != NONE || (groups && groups[ends[i] / 2] != groups[ends[k] / 2]))
          continue;
        double straightness =
            -vec_dot(end_direction(lines, ends[i]), end_direction(lines, ends[k]));
        if (straightness <= best) continue;
        best = straightness + 1e-12;
        pair[0] = ends[i];
        pair[1] = ends[k];
      }
    }
    if (pair[0] == NONE) return;
    partners[pair[0]] = pair[1];
    partners[pair[1]] = pair[0];
  }
}

static uint32_t *find_partners(const Shapes *lines, JoinRule rule, const uint32_t *groups) {
  size_t count = 2 * lines->contours.count;
  Welder welder = {.reach = weld_reach(box_around(lines->points.at, lines->points.count))};
  uint32_t *places = NEW(uint32_t, count);
  uint64_t *keys = NEW(uint64_t, count);
  for (uint32_t end = 0; end < count; end++)
    keys[end] = places[end] = welder_add(&welder, end_point(lines, end, 0));
  uint32_t *ends = sort_order(keys, count);
  uint32_t *partners = memset(NEW(uint32_t, count), 0xff, count * sizeof(uint32_t));
  for (size_t first = 0, next = 0; first < count; first = next) {
    while (next < count && places[ends[next]] == places[ends[first]]) next++;
    pair_ends(lines, ends + first, next - first, rule, groups, partners);
  }
  memory_free(ends);
  memory_free(keys);
  memory_free(places);
  welder_free(&welder);
  return partners;
}

static void extend_straight(Shapes *chain, Vec to) {
  size_t count = chain->points.count;
  bool follows_edge =
      array_last(&chain->contours).count >= 2 && !(count >= 3 && shapes_curve_at(chain, count - 3));
  Vec at = array_last(&chain->points);
  if (follows_edge && vec_dot(vec_unit(vec_sub(at, chain->points.at[count - 2])),
                              vec_unit(vec_sub(to, at))) > 1 - 1e-14)
    array_last(&chain->points) = to;
  else
    shapes_line_to(chain, to);
}

static void extend(Shapes *chain, const Shapes *lines, uint32_t end) {
  const Contour *line = &lines->contours.at[end / 2];
  for (uint32_t i = 1; i < line->count; i++) {
    size_t index = line->first + (end % 2 ? line->count - 1 - i : i);
    if (index < lines->controls.count && lines->controls.at[index]) {
      shapes_curve_to(chain, end_point(lines, end, i), end_point(lines, end, i + 1),
                      end_point(lines, end, i + 2));
      i += 2;
    } else {
      extend_straight(chain, end_point(lines, end, i));
    }
  }
}

Shapes *lines_join(const Shapes *lines, JoinRule rule, const uint32_t *groups, Indices *firsts) {
  uint32_t *partners = find_partners(lines, rule, groups);
  bool *used = NEW(bool, lines->contours.count);
  Shapes *chains = shapes_new();
  chains->tidy = true;
  // Chains with a free end come first. What is left over is loops, which stay open lines.
  for (int loops = 0; loops < 2; loops++) {
    for (uint32_t start = 0; start < 2 * lines->contours.count; start++) {
      if (used[start / 2] || (!loops && partners[start] != NONE)) continue;
      shapes_move_to(chains, end_point(lines, start, 0));
      for (uint32_t end = start; end != NONE && !used[end / 2]; end = partners[end ^ 1]) {
        used[end / 2] = true;
        extend(chains, lines, end);
      }
      shapes_end_item(chains);
      if (firsts) array_push(firsts, start / 2);
    }
  }
  memory_free(used);
  memory_free(partners);
  return chains;
}
