#include "field/blur.h"

#include "field/compiled.h"
#include "field/filter.h"
#include "field/kernels.h"

enum { STEPS_PER_DEVIATION = 2, SHARP_SUBSAMPLES = 5, EXTRA_DEPTH = 20 };

// In deviations: how far the taps, the spline and a cell reach together.
static const double REACH = 4.6;
static const float LEAST_WEIGHT = 0.01F;
static const Box ENDLESS = {0, 0, INFINITY, 0};

// It owns its source, and the grid of its exact sampler.
typedef struct {
  Field field;
  double deviation;
} Blurred;

// For painting, the source is compiled and its settings are the field.
static void sample_source(const FilterSpec *spec, const Samples *samples, FilterValue *values) {
  double *numbers = memory_resize(NULL, samples->count, sizeof(double));
  if (spec->settings)
    compiled_field_run(spec->source, samples, 1e-9, numbers);
  else
    field_fill_exactly(spec->source, samples, numbers);
  for (size_t i = 0; i < samples->count; i++) values[i] = filter_weighted(numbers[i]);
  memory_free(numbers);
}

static double mean_of(FilterValue sum) {
  return sum[1] > LEAST_WEIGHT ? sum[0] / sum[1] : NAN;
}

static void read_means(const Filter *filter, const Samples *samples, double *values) {
  FilterValue *sums = memory_resize(NULL, samples->count, sizeof(FilterValue));
  filter_read(filter, samples, sums);
  for (size_t i = 0; i < samples->count; i++) values[i] = mean_of(sums[i]);
  memory_free(sums);
}

static void sample_blurred(const Field *field, const Vec *points, size_t count, double *values) {
  for (size_t i = 0; i < count; i++) values[i] = mean_of(filter_at(field->owns[1], points[i]));
}

static Interval bound_blurred(const Field *field, Box box) {
  return field_bound(field->owns[0], box_grown(box, REACH * ((const Blurred *)field)->deviation));
}

static void *prepare_blurred(const void *owner, Box area, double pixel) {
  const Blurred *self = owner;
  const Field *source = self->field.owns[0];
  double step = greater(self->deviation / STEPS_PER_DEVIATION, pixel);
  int subsamples = (int)lesser(ceil(2 * step / pixel), source->sharp ? SHARP_SUBSAMPLES : 2);
  CompiledField *compiled = field_compile(
      source, box_grown(area, REACH * self->deviation + 2 * pixel), step / subsamples);
  FilterSpec spec = {.step = step,
                     .block = 32,
                     .subsamples = subsamples,
                     .sample = sample_source,
                     .source = compiled,
                     .settings = self};
  return filter_new(filter_blur(spec, self->deviation), compiled, area, pixel);
}

// A grid that is much finer than the pixels would cost more than the picture.
static void *prepare_resampled(const void *owner, Box area, double pixel) {
  const Blurred *self = owner;
  if (pixel <= 4 * self->deviation) return NULL;
  CompiledField *compiled = field_compile(self->field.owns[0], box_grown(area, 3 * pixel), pixel);
  FilterSpec spec = {.step = pixel,
                     .block = 32,
                     .subsamples = 1,
                     .sample = sample_source,
                     .source = compiled,
                     .settings = self};
  return filter_new(filter_blur(spec, 0), compiled, area, pixel);
}

// NULL for a blur that is not prepared yet.
static const Filter *filter_for(const Field *field, const void *prepared, bool is_exact) {
  bool has_own = field->kind->prepare == prepare_resampled;
  return has_own && (is_exact || !prepared) ? field->owns[1] : prepared;
}

// NULL if a value is missing, or counts for less than the others.
static float *whole_means(const FilterWindow *window) {
  float *means = filter_window_plane(window), least = 1;
  for (int i = 0; i < window->cols * window->rows; i++) {
    means[i] = window->nodes[i][0] / window->nodes[i][1];
    least = window->nodes[i][1] < least ? window->nodes[i][1] : least;
  }
  if (least > 0.99999F) return means;
  memory_free(means);
  return NULL;
}

// A spline stays between its nodes, which bounds it far more tightly than its source's bounds do.
static FieldBounds bound_painted(const Field *field, const FieldArea *area) {
  const Filter *filter = filter_for(field, area->prepared, area->is_exact);
  FilterWindow window =
      filter && !area->is_exact ? filter_window(filter, area->box) : (FilterWindow){0};
  float *means = window.nodes ? whole_means(&window) : NULL;
  memory_free(window.nodes);
  if (!means) return (FieldBounds){bound_blurred(field, area->box), INFINITY, INFINITY, false};
  Interval values = CPU_PICK(floats_extent)(means, (size_t)window.cols * (size_t)window.rows);
  memory_free(means);
  double range = values.high - values.low,
         rounding = FLOAT_ROUNDING * (2 * interval_size(values) + 4 * range);
  if (range > 0) values = (Interval){values.low - rounding, values.high + rounding, false};
  return (FieldBounds){values, M_SQRT2 * range * window.to_nodes.xx, rounding,
                       area->pixel * window.to_nodes.xx < 0.5};
}

static void fill_doubles(const Field *field, const FieldQuery *query, double *values) {
  read_means(filter_for(field, query->prepared, query->samples->is_exact), query->samples, values);
  Interval bounds = query->bounds;
  for (size_t i = 0; i < query->samples->count; i++)
    if (!isnan(values[i]) || !bounds.may_miss)
      values[i] = clamp(values[i], bounds.low, bounds.high);
}

static void fill_singles(const Field *field, const FieldQuery *query, float *values) {
  const Samples *samples = query->samples;
  FilterWindow window = filter_window(filter_for(field, query->prepared, false), query->box);
  float *means = whole_means(&window);
  filter_window_read(&window, means, samples, values);
  memory_free(means);
  memory_free(window.nodes);
}

Field *field_blurred(const Field *field, double deviation) {
  static const FieldKind KIND = {.bound = bound_blurred,
                                 .bound_painted = bound_painted,
                                 .fill = fill_doubles,
                                 .fill_singles = fill_singles,
                                 .prepare = prepare_blurred};
  Blurred *self = field_new(sizeof(Blurred), "blurred", sample_blurred, &KIND);
  self->deviation = deviation;
  field_include(&self->field, 0, field);
  self->field.depth += EXTRA_DEPTH;
  HASH_NUMBERS(&self->field.digest, deviation);
  // Small blocks, since a script may ask for points that lie far apart.
  FilterSpec spec = {.step = deviation / STEPS_PER_DEVIATION,
                     .block = SPAN,
                     .subsamples = field->sharp ? SHARP_SUBSAMPLES : 2,
                     .sample = sample_source,
                     .source = field};
  self->field.owns[1] = filter_new(filter_blur(spec, deviation), NULL, ENDLESS, 0);
  return &self->field;
}

Field *field_resampled(const Field *field, double step) {
  static const FieldKind KIND = {.bound = bound_blurred,
                                 .bound_painted = bound_painted,
                                 .fill = fill_doubles,
                                 .fill_singles = fill_singles,
                                 .prepare = prepare_resampled};
  Blurred *self = field_new(sizeof(Blurred), "resampled", sample_blurred, &KIND);
  self->deviation = step / 2;      // The blur that the spline itself adds.
  self->field.is_prepared = false; // Unlike a blur, it can be painted without being prepared.
  field_include(&self->field, 0, field);
  self->field.depth += EXTRA_DEPTH;
  HASH_NUMBERS(&self->field.digest, step);
  FilterSpec spec = {
      .step = step, .block = SPAN, .subsamples = 1, .sample = sample_source, .source = field};
  self->field.owns[1] = filter_new(filter_blur(spec, 0), NULL, ENDLESS, 0);
  return &self->field;
}
