#include "scene/cover.h"

#include "geom/curve.h"
#include "geom/measure.h"
#include "geom/overlay.h"
#include "paint/shader.h"
#include "scene/extent.h"

Shapes *fill_outlines(const Shapes *shapes) {
  bool has_open = false;
  for (size_t i = 0; i < shapes->contours.count; i++) has_open |= !shapes->contours.at[i].closed;
  if (!has_open) return object_keep(shapes);
  Shapes *outlines = shapes_new_like(shapes);
  outlines->tidy = outlines->disjoint = false; // These were promised only of the closed contours.
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    FOR_CONTOURS (contour, shapes, item) {
      if (!contour->closed && contour->count < 3) continue;
      shapes_add_contour(outlines, shapes, contour);
      array_last(&outlines->contours).closed = true;
    }
    shapes_end_item(outlines);
  }
  return outlines;
}

Shapes *fill_areas(const Draw *draw, const Matrix *matrix) {
  Shapes *moved = shapes_moved(draw->shapes, matrix);
  Shapes *areas = draw->even_odd ? shapes_new() : shapes_tidied(moved);
  for (uint32_t item = 0; draw->even_odd && item < shapes_count(moved); item++) {
    Shapes *one = shapes_select(moved, &item, 1), *area = shapes_from_even_odd(one);
    shapes_add_contours(areas, area, 0);
    shapes_end_item(areas);
    object_drop(area);
    object_drop(one);
  }
  object_drop(moved);
  return areas;
}

bool draw_item_covers(const Draw *draw, uint32_t item, Vec point, double slack) {
  const Stroke *stroke = draw->stroke;
  double radius = stroke ? stroke_radius(stroke, per_item(stroke->width, item)) + slack : 0;
  if (box_squared_gap(item_bounds(draw->shapes, item), point) > radius * radius) return false;
  Shapes *one = shapes_select(draw->shapes, &item, 1), *flat = shapes_flat(one);
  int winding = 0;
  bool is_near = false;
  FOR_CONTOURS (contour, flat, 0) {
    const Vec *points = contour_points(flat, contour);
    winding += ring_winding(points, contour->count, point);
    for (uint32_t i = 0; stroke && i < contour_edges(contour); i++)
      is_near |= segment_distance(points[i], points[(i + 1) % contour->count], point) <= radius;
  }
  object_drop(flat);
  object_drop(one);
  return stroke ? is_near : draw->even_odd ? winding % 2 : winding;
}

bool draw_items_are_opaque(const Draw *draw) {
  bool varies = draw_items_vary(draw);
  for (size_t item = 0; item < shapes_count(draw->shapes) && (varies || item == 0); item++) {
    double alpha = draw_item_alpha(draw, item);
    if (alpha > 0 && color_byte(alpha) < 255) return false;
  }
  return true;
}

bool draw_shade_is_opaque(const Draw *draw) {
  if (!draw->paint->kind) return true;
  Box box = draw_extent(draw);
  return box_is_empty(box) || paint_is_opaque_in(draw->paint, box);
}
