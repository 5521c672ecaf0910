#include "fractal/density/exposure.h"

#include "base/sort.h"
#include "base/threads.h"
#include "fractal/density/develop.h"
#include "fractal/density/histogram.h"

// A picture of the density, for one output or, in a field, for scripts to sample.
typedef struct {
  Object object;
  ToneMap map;
  float gain; // For a flame: what makes it as bright as a picture at the spec's resolution.
} Exposure;

static void destroy(void *object) {
  tone_map_free(&((Exposure *)object)->map);
}

static const ObjectType EXPOSURE_TYPE = {"exposure", destroy};

static double mean_alpha(const Census *census, double gain) {
  double sum = 0, count = 0;
  for (int level = 0; level <= CENSUS_LEVELS; level++) {
    sum += (double)census->cells[level] * lesser(1, gain * level / CENSUS_LEVELS);
    count += (double)census->cells[level];
  }
  return sum / count;
}

// Finer cells draw thinner threads, which the logarithm does not make brighter in return. So a
// fine picture is metered against one at the spec's resolution.
static double gain_for(const ExposureSpec *spec, const ToneMap *drawn, const Census *fine,
                       double fineness) {
  Census coarse = {0};
  DensityGrid grid = density_grid(spec, drawn->box, (size_t)ceil((double)drawn->cols / fineness),
                                  (size_t)ceil((double)drawn->rows / fineness), spec->samples);
  ToneMap map = develop(spec, NULL, &grid, spec->smooths ? 2 : 0, &coarse);
  tone_map_free(&map);
  double wanted = mean_alpha(&coarse, 1), gain = 1;
  for (int halvings = 0; halvings < 12; halvings++)
    if (mean_alpha(fine, gain + 1.0 / (1 << halvings)) < wanted) gain += 1.0 / (1 << halvings);
  return gain;
}

// A small picture is made large and averaged down, so that it is as bright as a print.
static Exposure *expose(const ExposureSpec *spec, const DensityScale *scale, Box area,
                        double pixel) {
  double coarsest = box_size(spec->frame) / spec->resolution;
  double each = ceil(pixel / coarsest - 0.01), fineness = coarsest / pixel;
  double cols = round(box_width(area) / pixel) * each,
         rows = round(box_height(area) / pixel) * each;
  if (box_is_empty(area) || cols < 1 || rows < 1 || (scale && fineness <= 1)) return NULL;
  // A tiny frame on a large page must not make the whole page that fine.
  double excess = greater(1, lesser(each, sqrt(cols * rows / 3e7)));
  int levels =
      spec->smooths ? (int)clamp(round(log2(fineness * each)) + (scale ? -1 : 2), 0, 6) : 0;
  Census census = {0};
  DensityGrid grid =
      density_grid(spec, area, (size_t)ceil(cols / excess), (size_t)ceil(rows / excess),
                   spec->samples * clamp(fineness, 1, 12));
  Exposure *made = object_new(&EXPOSURE_TYPE, sizeof(Exposure));
  made->map = develop(spec, scale, &grid, levels, &census);
  made->gain = !scale && fineness > 1.05 ? (float)gain_for(spec, &made->map, &census, fineness) : 1;
  return made;
}

static void hash_spec(Hash *digest, const ExposureSpec *spec) {
  hash_join(digest, spec->source->digest);
  hash_bytes(digest, &spec->source->seed, sizeof spec->source->seed);
  hash_numbers(digest, (const double *)&spec->to_page, 6);
  HASH_NUMBERS(digest, box_size(spec->frame), spec->resolution, spec->samples, spec->brightness,
               spec->gamma, spec->gamma_threshold, spec->vibrancy, spec->smooths,
               color_pack(spec->background));
}

typedef struct {
  Field field;
  ExposureSpec spec;
  DensityScale scale;
  const ToneMap *fixed;
} DensityField;

// A field's scale from the cells that have anything.
static DensityScale meter(const Histogram *histogram, double per_point) {
  ARRAY(uint64_t) counts = {0};
  size_t size = histogram->cols * histogram->rows;
  for (size_t i = 0; i < size; i += 1 + 2 * (size >> 19))
    if (histogram->cells[i][3] > 0.5F)
      array_push(&counts, (uint64_t)(histogram->cells[i][3] + 0.5F));
  array_push(&counts, 1);
  uint64_t *keys = memory_copy(counts.at, counts.count, sizeof(uint64_t));
  uint32_t *order = sort_order(keys, counts.count);
  uint64_t median = counts.at[order[counts.count / 2]],
           high = counts.at[order[counts.count - 1 - counts.count / 150]];
  memory_free(order);
  memory_free(keys);
  array_free(&counts);
  return (DensityScale){0.35 * per_point * (double)median, per_point * (double)high};
}

static void sample(const Field *field, const Vec *points, size_t count, double *values) {
  for (size_t i = 0; i < count; i++)
    values[i] =
        tone_map_sample(((const DensityField *)field)->fixed, points[i], 0)[3] / (double)TONE_FULL;
}

static void *prepare_field(const void *owner, Box area, double pixel) {
  const DensityField *self = owner;
  return expose(&self->spec, &self->scale, box_intersection(area, self->fixed->box), pixel);
}

static void fill_field(const Field *field, const FieldQuery *query, double *values) {
  const Exposure *finer = query->prepared;
  const ToneMap *fixed = ((const DensityField *)field)->fixed;
  if (!finer && query->samples->pixel * fixed->per_unit.x < 1.5) {
    field_fill_exactly(field, query->samples, values);
    return;
  }
  Tone tones[SAMPLES_MAX];
  tone_map_shade(finer ? &finer->map : fixed, query->samples, tones);
  for (size_t i = 0; i < query->samples->count; i++) values[i] = tones[i][3] / (double)TONE_FULL;
}

static Interval bound_field(const Field *field, Box box) {
  return (Interval){0, box_touches(((const DensityField *)field)->fixed->box, box), false};
}

typedef struct {
  const DensityField *field;
  const Histogram *histogram;
  double per_point;
} Scaling;

static void scale_row(void *context, size_t row, int thread) {
  (void)thread;
  const Scaling *all = context;
  for (size_t i = row * all->histogram->cols; i < (row + 1) * all->histogram->cols; i++) {
    float weight = all->histogram->cells[i][3];
    if (weight >= 1e-6F)
      all->field->fixed->tones[i][3] = density_alpha(all->field->scale, weight * all->per_point);
  }
}

Field *exposure_field(const ExposureSpec *spec) {
  static const FieldKind KIND = {
      .bound = bound_field, .fill = fill_field, .prepare = prepare_field};
  DensityField *self = field_new(sizeof(DensityField), "density", sample, &KIND);
  Exposure *fixed = self->field.owns[0] = object_new(&EXPOSURE_TYPE, sizeof(Exposure));
  self->field.owns[1] = object_keep(spec->source);
  self->spec = *spec;
  self->fixed = &fixed->map;
  hash_spec(&self->field.digest, spec);
  double pitch = box_size(spec->frame) / spec->resolution, margin = ceil(spec->resolution / 50);
  double cols = ceil(box_width(spec->frame) / pitch) + 2 * margin,
         rows = ceil(box_height(spec->frame) / pitch) + 2 * margin;
  Vec corner = {spec->frame.left - margin * pitch, spec->frame.top - margin * pitch};
  DensityGrid grid =
      density_grid(spec, box_between(corner, vec_step(corner, (Vec){cols, rows}, pitch)),
                   (size_t)cols, (size_t)rows, spec->samples);
  Histogram histogram = {grid.cols, grid.rows, 0, NEW(Cell, grid.cols * grid.rows)};
  histogram_count(&histogram, spec->source, grid.batches, &grid.to_grid);
  self->scale = meter(&histogram, grid.per_point);
  fixed->map = tone_map_new(grid.area, grid.cols, grid.rows, NEW(Tone, grid.cols * grid.rows));
  threads_for(grid.rows, scale_row, &(Scaling){self, &histogram, grid.per_point});
  memory_free(histogram.cells);
  return &self->field;
}

typedef struct {
  Paint paint;
  ExposureSpec spec;
} FlamePaint;

static void *prepare_flame(const void *owner, Box area, double pixel) {
  return expose(&((const FlamePaint *)owner)->spec, NULL, area, pixel);
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  static const Exposure NOTHING;
  const Exposure *exposure = input->prepared ? input->prepared : &NOTHING;
  Cell ground =
      __builtin_convertvector(tone_of(((const FlamePaint *)paint)->spec.background), Cell) /
      TONE_FULL;
  tone_map_shade(&exposure->map, input->samples, tones);
  for (size_t i = 0; i < input->samples->count; i++) {
    Cell tone = __builtin_convertvector(tones[i], Cell);
    tone *= exposure->gain * tone[3] <= TONE_FULL ? exposure->gain : TONE_FULL / tone[3];
    tones[i] = __builtin_convertvector(tone + ground * (TONE_FULL - tone[3]) + 0.25F, Tone);
  }
}

Paint *exposure_paint(const ExposureSpec *spec) {
  static const PaintKind KIND = {.name = "flame", .shade = shade, .prepare = prepare_flame};
  FlamePaint *self = paint_shaded(sizeof(FlamePaint), &KIND);
  self->spec = *spec;
  self->paint.owned = object_keep(spec->source);
  hash_spec(&self->paint.digest, spec);
  return &self->paint;
}
