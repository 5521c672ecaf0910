#include "field/distance.h"

#include "field/kernels.h"

// Points come in runs of neighbours, and each bounds the next one's distance and often its side.
static void sample_distance(const Field *field, const Vec *points, size_t count, double *values) {
  const Region *region = field->owns[0];
  double last = INFINITY;
  bool inside = false;
  for (size_t i = 0; i < count; i++) {
    double moved = i ? vec_distance(points[i - 1], points[i]) : INFINITY;
    if (!(moved * 1.001 < last)) inside = region_contains(region, points[i]);
    last = region_nearest_within(region, points[i], (last + moved) * 1.001 + 1e-3, NULL);
    values[i] = !region->edges.count ? NAN : inside ? -last : last;
  }
}

static double box_radius(Box box) {
  return vec_length((Vec){box_width(box), box_height(box)}) / 2;
}

static Interval bound_distance(const Field *field, Box box) {
  const Region *region = field->owns[0];
  if (!region->edges.count) return INTERVAL_NONE;
  double middle = field_at(field, box_center(box)), radius = box_radius(box) * (1 + 1e-9);
  return (Interval){greater(middle - radius, region->has_area ? -INFINITY : 0), middle + radius,
                    false};
}

static FieldBounds bound_painted(const Field *field, const FieldArea *area) {
  Interval values = bound_distance(field, area->box);
  double reach = interval_size(values) + box_radius(area->box);
  return (FieldBounds){.values = values, .steepness = 1, .rounding = 3 * FLOAT_ROUNDING * reach};
}

static void fill_doubles(const Field *field, const FieldQuery *query, double *values) {
  CPU_PICK(distances_doubles)(field->owns[0], query, values);
}

static void fill_singles(const Field *field, const FieldQuery *query, float *values) {
  CPU_PICK(distances_singles)(field->owns[0], query, values);
}

Field *field_distance(const Shapes *shapes) {
  static const FieldKind KIND = {.bound = bound_distance,
                                 .bound_painted = bound_painted,
                                 .fill = fill_doubles,
                                 .fill_singles = fill_singles,
                                 .uses_tolerance = true};
  Field *field = field_new(sizeof(Field), "distance", sample_distance, &KIND);
  field->owns[0] = object_keep(shapes_region(shapes));
  field->sharp = true; // It is measured in lengths, so a ramp's 0..1 may be less than a pixel.
  hash_join(&field->digest, shapes_digest(shapes));
  return field;
}
