// Finding the item at a point is slow. But two points have the same value unless an edge passes
// between them, so for painting a few points answer for all the rest.
#include "field/items.h"

#include "field/kernels.h"
#include "geom/curve.h"
#include "geom/item_index.h"

enum { RUN = 16 * SPAN, MOST_EDGES = 24, MOST_KNOWN = 6 };

// It owns the shapes, their values, and a Region of all their edges.
typedef struct {
  Field field;
  Interval extent;
} Items;

static double value_at(const Field *field, Vec point) {
  uint32_t item = shapes_item_at(field->owns[0], point);
  return item == NONE ? NAN : ((const Column *)field->owns[1])->at[item];
}

static void sample_items(const Field *field, const Vec *points, size_t count, double *values) {
  for (size_t i = 0; i < count; i++) values[i] = value_at(field, points[i]);
}

// Lists the edges that pass through the box, and stops counting after `most`.
static size_t edges_in(const Region *region, Box box, const Edge **edges, size_t most) {
  size_t count = 0;
  box = box_grown(box, 1e-8);
  BoxSearch search = box_search(region->tree, box);
  for (uint32_t index; count <= most && (index = box_search_next(&search)) != NONE;) {
    const Edge *edge = &region->edges.at[index];
    Vec along = vec_sub(edge->to, edge->from);
    if (2 * fabs(vec_cross(along, vec_sub(box_center(box), edge->from))) >
        fabs(along.x) * box_height(box) + fabs(along.y) * box_width(box))
      continue;
    if (count < most) edges[count] = edge;
    count++;
  }
  return count;
}

static Interval bound_items(const Field *field, Box box) {
  return edges_in(field->owns[2], box, NULL, 0) ? ((const Items *)field)->extent
                                                : interval_of(value_at(field, box_center(box)));
}

// Touching counts.
static bool any_between(const Edge *const *edges, size_t count, Vec a, Vec b) {
  Vec way = vec_sub(b, a);
  for (size_t i = 0; i < count; i++) {
    Vec from = edges[i]->from, to = edges[i]->to, along = vec_sub(to, from);
    if (vec_cross(along, vec_sub(a, from)) * vec_cross(along, vec_sub(b, from)) <= 0 &&
        vec_cross(way, vec_sub(from, a)) * vec_cross(way, vec_sub(to, a)) <= 0)
      return true;
  }
  return false;
}

static void fill_run(const Field *field, const Samples *samples, size_t first, size_t end,
                     double *values) {
  const Edge *edges[MOST_EDGES];
  size_t count =
      edges_in(field->owns[2], CPU_PICK(samples_box)(samples, first, end), edges, MOST_EDGES);
  if (count > MOST_EDGES && end - first > SPAN) {
    size_t middle = first + (end - first) / SPAN / 2 * SPAN;
    fill_run(field, samples, first, middle, values);
    fill_run(field, samples, middle, end, values);
    return;
  }
  size_t known[MOST_KNOWN], found = 0; // The latest to be of use comes first.
  for (size_t i = first; i < end; i++) {
    Vec point = samples_point(samples, i);
    size_t k = 0;
    while (k < found && (count > MOST_EDGES ||
                         any_between(edges, count, samples_point(samples, known[k]), point)))
      k++;
    values[i] = k < found ? values[known[k]] : value_at(field, point);
    if (k == found) k = found < MOST_KNOWN ? found++ : MOST_KNOWN - 1;
    for (; k; k--) known[k] = known[k - 1];
    known[0] = i;
  }
}

static void fill_items(const Field *field, const FieldQuery *query, double *values) {
  size_t count = query->samples->count;
  for (size_t at = 0; at < count; at += RUN)
    fill_run(field, query->samples, at, count - at < RUN ? count : at + RUN, values);
}

Field *field_of_items(const Shapes *shapes, const Column *values) {
  static const FieldKind KIND = {.bound = bound_items, .fill = fill_items};
  Items *self = field_new(sizeof(Items), "items", sample_items, &KIND);
  Shapes *flat = shapes_flat(shapes);
  shapes_index_items(shapes);
  self->field.owns[0] = object_keep(shapes);
  self->field.owns[1] = object_keep(values);
  self->field.owns[2] = region_of_contours(flat, true);
  object_drop(flat);
  self->extent = (Interval){column_summary(values)->low, column_summary(values)->high, true};
  self->field.sharp = true;
  hash_join(&self->field.digest, shapes_digest(shapes));
  hash_numbers(&self->field.digest, values->at, values->count);
  return &self->field;
}
