#include "render/vector/underlay.h"

#include "geom/borders.h"

// In points: two pixels on a screen that shows the page at its true size.
static const double WIDEST = 1.5;

static bool is_opaque(const Step *fills, uint32_t item) {
  return rgba_is_opaque(draw_style(&fills->draw, item).color);
}

static bool is_seam(const Step *fills, const Borders *borders, const Border *border) {
  return border->twin != NONE && is_opaque(fills, border->item) &&
         is_opaque(fills, borders->all.at[border->twin].item);
}

static uint64_t place_key(Vec point) {
  return map_pair((uint32_t)llround(point.x * 1024), (uint32_t)llround(point.y * 1024));
}

static bool has_straight_edge(const Shapes *shapes, const Contour *contour) {
  const Vec *points = contour_points(shapes, contour);
  for (uint32_t i = 0; i + 1 < contour->count; i += 3)
    if (!shapes_curve_at(shapes, contour->first + i)) return true;
  return !vec_equal(points[0], points[contour->count - 1]);
}

// Among many items, one that is all curves is left out unless another has a corner on one of its
// own. Dots and leaves share no borders, and flattening them would take gigabytes.
static Shapes *possible_neighbors(const Shapes *shapes) {
  if (shapes->disjoint || shapes_count(shapes) < 1000 || !shapes->controls.count)
    return object_keep(shapes);
  const uint32_t shared = NONE - 1;
  Map owners = {0};
  Shapes *kept = shapes_new_like(shapes);
  for (int pass = 0; pass < 2; pass++) {
    for (uint32_t item = 0; item < shapes_count(shapes); item++) {
      bool may_touch = false;
      FOR_CONTOURS (contour, shapes, item) {
        may_touch |= has_straight_edge(shapes, contour);
        for (uint32_t at = contour->first; at < contour->first + contour->count;
             at += shapes_curve_at(shapes, at) ? 3 : 1) {
          uint32_t owner = map_get(&owners, place_key(shapes->points.at[at]));
          if (!pass)
            map_put(&owners, place_key(shapes->points.at[at]),
                    owner == NONE || owner == item ? item : shared);
          may_touch |= owner == shared;
        }
      }
      if (pass && may_touch) shapes_add_contours(kept, shapes, item);
      if (pass) shapes_end_item(kept);
    }
  }
  map_free(&owners);
  return kept;
}

void underlay_make(Underlay *underlay, const Step *fills) {
  Shapes *neighbors = possible_neighbors(fills->draw.shapes);
  Borders borders = borders_find(neighbors);
  object_drop(neighbors);
  bool *is_outer = NEW(bool, borders.corners.count);
  for (size_t i = 0; i < borders.all.count; i++) {
    const Border *border = &borders.all.at[i];
    if (!is_seam(fills, &borders, border) && is_opaque(fills, border->item))
      is_outer[border->from] = is_outer[border->to] = true;
  }
  // Small cells take a thinner line, which could otherwise reach across one to the outside.
  double spacing = sqrt(box_width(fills->box) * box_height(fills->box) /
                        (double)shapes_count(fills->draw.shapes));
  double width = lesser(WIDEST, spacing / 2) / matrix_stretch(&fills->matrix);
  Shapes *lines = shapes_new();
  ARRAY(Rgba) colors = {0};
  for (size_t i = 0; i < borders.all.count; i++) {
    const Border *border = &borders.all.at[i];
    if (!is_seam(fills, &borders, border) || border->twin < i) continue;
    Vec from = borders.corners.at[border->from], to = borders.corners.at[border->to];
    double inset = width / 2 / vec_distance(from, to);
    double start = is_outer[border->from] ? inset : 0, end = is_outer[border->to] ? 1 - inset : 1;
    if (start >= end) continue;
    shapes_add_points(lines, (Vec[]){vec_lerp(from, to, start), vec_lerp(from, to, end)}, 2, false);
    shapes_end_item(lines);
    array_push(&colors, draw_style(&fills->draw, border->item).color);
  }
  array_reserve(&colors, 0);
  underlay->stroke = (Stroke){.width = {NULL, width}, .cap = CAP_BUTT, .join = JOIN_BEVEL};
  underlay->step = (Step){
      .draw = {lines, paint_per_item(colors.at, colors.count), {NULL, 1}, &underlay->stroke, false},
      .matrix = fills->matrix,
      .box = fills->box,
      .joins = true};
  underlay->step.order = draw_order_by_style(&underlay->step.draw);
  memory_free(is_outer);
  borders_free(&borders);
}

void underlay_free(Underlay *underlay) {
  object_drop(underlay->step.draw.shapes);
  object_drop(underlay->step.draw.paint);
  memory_free(underlay->step.order);
}
