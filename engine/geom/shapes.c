#include "geom/shapes.h"

#include "base/error.h"
#include "geom/measure.h"

static void destroy(void *object) {
  Shapes *shapes = object;
  array_free(&shapes->points);
  array_free(&shapes->controls);
  array_free(&shapes->contours);
  array_free(&shapes->ends);
  object_drop(shapes->merged);
  object_drop(shapes->tidied);
  object_drop(shapes->region);
  object_drop(shapes->item_index);
  object_drop(shapes->edge_lengths);
}

const ObjectType SHAPES_TYPE = {"shapes", destroy};

Shapes *shapes_new(void) {
  Shapes *shapes = object_new(&SHAPES_TYPE, sizeof(Shapes));
  array_reserve(&shapes->contours, 1); // FOR_CONTOURS must not add to a null pointer.
  return shapes;
}

Shapes *shapes_new_like(const Shapes *model) {
  Shapes *shapes = shapes_new();
  shapes->tidy = model->tidy;
  shapes->disjoint = model->disjoint;
  shapes->lettering = model->lettering;
  return shapes;
}

static void begin_contour(Shapes *shapes, size_t count, bool closed) {
  if (shapes->points.count + count > INT32_MAX) give_up("a shape has over 2 billion points");
  array_push(&shapes->contours,
             (Contour){(uint32_t)shapes->points.count, (uint32_t)count, closed, false});
}

void shapes_move_to(Shapes *shapes, Vec point) {
  begin_contour(shapes, 0, false);
  shapes_line_to(shapes, point);
}

void shapes_curve_to(Shapes *shapes, Vec leaving, Vec arriving, Vec point) {
  while (shapes->controls.count < shapes->points.count) array_push(&shapes->controls, 0);
  array_append(&shapes->controls, "\1\1", 2);
  shapes_line_to(shapes, leaving);
  shapes_line_to(shapes, arriving);
  shapes_line_to(shapes, point);
  array_last(&shapes->contours).curved = true;
}

void shapes_close(Shapes *shapes) {
  Contour *contour = &array_last(&shapes->contours);
  contour->closed = true;
  bool ends_in_curve = contour->count >= 4 && shapes_curve_at(shapes, shapes->points.count - 3);
  if (contour->count < 2 || ends_in_curve) return;
  if (!vec_equal(array_last(&shapes->points), shapes->points.at[contour->first])) return;
  contour->count--;
  shapes->points.count--;
}

void shapes_end_item(Shapes *shapes) {
  array_push(&shapes->ends, (uint32_t)shapes->contours.count);
}

void shapes_add_points(Shapes *shapes, const Vec *points, size_t count, bool closed) {
  if (count == 0) return;
  begin_contour(shapes, count, false);
  array_append(&shapes->points, points, count);
  if (closed) shapes_close(shapes);
}

static void add_run(Shapes *shapes, const Shapes *from, const Contour *contour, bool reversed) {
  const Vec *points = contour_points(from, contour);
  int64_t step = reversed ? -1 : 1;
  int64_t last = reversed ? 0 : contour->count - 1;
  int64_t at = contour->count - 1 - last;
  shapes_move_to(shapes, points[at]);
  while (at != last) {
    size_t next = contour->first + (size_t)(at + step);
    if (next < from->controls.count && from->controls.at[next]) {
      shapes_curve_to(shapes, points[at + step], points[at + 2 * step], points[at + 3 * step]);
      at += 3 * step;
    } else {
      shapes_line_to(shapes, points[at += step]);
    }
  }
  array_last(&shapes->contours).closed = contour->closed;
}

void shapes_add_contour(Shapes *shapes, const Shapes *from, const Contour *contour) {
  if (contour->curved) {
    add_run(shapes, from, contour, false);
    return;
  }
  begin_contour(shapes, contour->count, contour->closed);
  array_append(&shapes->points, contour_points(from, contour), contour->count);
}

void shapes_add_reversed(Shapes *shapes, const Shapes *from, const Contour *contour) {
  add_run(shapes, from, contour, true);
}

void shapes_add_contours(Shapes *shapes, const Shapes *from, size_t item) {
  FOR_CONTOURS (contour, from, item) shapes_add_contour(shapes, from, contour);
}

void shapes_add_items(Shapes *shapes, const Shapes *from) {
  shapes->tidy &= from->tidy;
  for (size_t item = 0; item < shapes_count(from); item++) {
    shapes_add_contours(shapes, from, item);
    shapes_end_item(shapes);
  }
}

void shapes_move_item(Shapes *shapes, size_t item, const Matrix *matrix) {
  FOR_CONTOURS (contour, shapes, item) {
    Vec *points = shapes->points.at + contour->first;
    for (uint32_t i = 0; i < contour->count; i++) points[i] = matrix_apply(matrix, points[i]);
  }
}

Shapes *shapes_select(const Shapes *shapes, const uint32_t *items, size_t count) {
  Shapes *chosen = shapes_new_like(shapes);
  for (size_t i = 0; i < count; i++) {
    shapes_add_contours(chosen, shapes, items[i]);
    shapes_end_item(chosen);
  }
  return chosen;
}

Shapes *shapes_copy(const Shapes *shapes) {
  Shapes *copy = shapes_new_like(shapes);
  array_append(&copy->points, shapes->points.at, shapes->points.count);
  array_append(&copy->controls, shapes->controls.at, shapes->controls.count);
  array_append(&copy->contours, shapes->contours.at, shapes->contours.count);
  array_append(&copy->ends, shapes->ends.at, shapes->ends.count);
  return copy;
}

Shapes *shapes_moved(const Shapes *shapes, const Matrix *matrix) {
  Shapes *moved = shapes_copy(shapes);
  for (size_t item = 0; item < shapes_count(moved); item++) shapes_move_item(moved, item, matrix);
  return moved;
}

Shapes *shapes_upright(const Shapes *shapes) {
  size_t item = 0;
  while (item < shapes_count(shapes) && item_signed_area(shapes, item) >= 0) item++;
  if (item == shapes_count(shapes)) return object_keep(shapes);
  Shapes *upright = shapes_new_like(shapes);
  for (item = 0; item < shapes_count(shapes); item++) {
    bool reversed = item_signed_area(shapes, item) < 0;
    FOR_CONTOURS (contour, shapes, item) add_run(upright, shapes, contour, reversed);
    shapes_end_item(upright);
  }
  return upright;
}

Hash shapes_digest(const Shapes *shapes) {
  if (shapes->has_digest) return shapes->digest;
  Hash digest = hash_of("shapes");
  uint32_t *sizes = NEW(uint32_t, shapes->contours.count);
  for (size_t i = 0; i < shapes->contours.count; i++)
    sizes[i] = shapes->contours.at[i].count * 2 + shapes->contours.at[i].closed;
  hash_numbers(&digest, (const double *)shapes->points.at, 2 * shapes->points.count);
  hash_bytes(&digest, shapes->controls.at, shapes->controls.count);
  hash_bytes(&digest, sizes, shapes->contours.count * sizeof *sizes);
  hash_bytes(&digest, shapes->ends.at, shapes->ends.count * sizeof(uint32_t));
  memory_free(sizes);
  Shapes *cache = (Shapes *)shapes;
  cache->digest = digest;
  cache->has_digest = true;
  return digest;
}
