// Finding the item at a point is slow. But two points have the same value unless an edge passes
// between them, so for painting a few points answer for all the rest.
#include "field/items.h"

#include "field/kernels.h"
#include "geom/curve.h"
#include "geom/item_index.h"

enum { RUN = 16 * SPAN, MOST_EDGES = 24 };

static double number_at(const Shapes *shapes, Vec point) {
  uint32_t item = shapes_item_at(shapes, point);
  return item == NONE ? NAN : (double)item;
}

// The field of the items' numbers owns the shapes, and a Region of all their edges.
static void sample_numbers(const Field *field, const Vec *points, size_t count, double *values) {
  for (size_t i = 0; i < count; i++) values[i] = number_at(field->owns[0], points[i]);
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

static Interval bound_numbers(const Field *field, Box box) {
  return edges_in(field->owns[1], box, NULL, 0)
             ? (Interval){0, (double)shapes_count(field->owns[0]), true}
             : interval_of(number_at(field->owns[0], box_center(box)));
}

typedef struct {
  Vec point;
  double number;
} Known;

// `known` is a point near these samples. It becomes the last that was looked up.
static void fill_run(const Field *field, const Samples *samples, size_t first, size_t end,
                     Known *known, double *values) {
  const Edge *edges[MOST_EDGES];
  Box box = box_with(CPU_PICK(samples_box)(samples, first, end), known->point);
  size_t count = edges_in(field->owns[1], box, edges, MOST_EDGES);
  if (count > MOST_EDGES && end - first > SPAN) {
    size_t middle = first + (end - first) / SPAN / 2 * SPAN;
    fill_run(field, samples, first, middle, known, values);
    fill_run(field, samples, middle, end, known, values);
    return;
  }
  for (size_t i = first; i < end; i++) values[i] = NOT_KNOWN;
  for (size_t next = first;; next++) {
    if (count <= MOST_EDGES) CPU_PICK(items_spread)
    (edges, count, known->point, known->number, samples, next / SPAN * SPAN, end, values);
    while (next < end && values[next] != NOT_KNOWN) next++;
    if (next == end) break;
    known->point = samples_point(samples, next);
    values[next] = known->number = number_at(field->owns[0], known->point);
    if (next + 1 == end) break;
  }
  *known = (Known){samples_point(samples, end - 1), values[end - 1]};
}

static void fill_numbers(const Field *field, const FieldQuery *query, double *values) {
  const Samples *samples = query->samples;
  Known known = {samples_point(samples, 0), number_at(field->owns[0], samples_point(samples, 0))};
  for (size_t at = 0; at < samples->count; at += RUN)
    fill_run(field, samples, at, samples->count - at < RUN ? samples->count : at + RUN, &known,
             values);
}

static Field *item_numbers(const Shapes *shapes) {
  static const FieldKind KIND = {.bound = bound_numbers, .fill = fill_numbers};
  Field *field = field_new(sizeof(Field), "item numbers", sample_numbers, &KIND);
  Shapes *flat = shapes_flat(shapes);
  shapes_index_items(shapes);
  field->owns[0] = object_keep(shapes);
  field->owns[1] = region_of_contours(flat, true);
  object_drop(flat);
  hash_join(&field->digest, shapes_digest(shapes));
  return field;
}

static void sample_items(const Field *field, const Vec *points, size_t count, double *values) {
  sample_numbers(field->owns[0], points, count, values);
  for (size_t i = 0; i < count; i++) values[i] = items_look_up(field, values[i]);
}

Interval items_bound(const Field *field, Interval numbers) {
  if (interval_is_none(numbers)) return numbers;
  const ColumnSummary *all = column_summary(field->owns[1]);
  return interval_is_constant(numbers) ? interval_of(items_look_up(field, numbers.low))
                                       : (Interval){all->low, all->high, true};
}

static Interval bound_items(const Field *field, Box box) {
  return items_bound(field, bound_numbers(field->owns[0], box));
}

const FieldKind ITEMS_KIND = {.bound = bound_items};

Field *field_of_items(const Shapes *shapes, const Column *values) {
  Field *self = field_new(sizeof(Field), "items", sample_items, &ITEMS_KIND);
  self->owns[0] = item_numbers(shapes);
  self->owns[1] = object_keep(values);
  column_summary(values); // Other threads must find it made.
  self->sharp = true;
  hash_join(&self->digest, shapes_digest(shapes));
  hash_numbers(&self->digest, values->at, values->count);
  return self;
}
