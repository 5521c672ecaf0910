#include "fractal/density/exposure.h"

#include "base/sort.h"
#include "base/threads.h"
#include "fractal/density/histogram.h"
#include "fractal/density/tone_map.h"

typedef struct {
  Lens lens;
  ExposureSpec spec;
  bool is_flame;
  double faint, dense; // For a field: the densities where the scale bends, and where it ends.
  ToneMap fixed;       // For a field: what scripts sample.
  ToneMap drawn;
  double drawn_pixel;
  float gain; // For a flame: what makes `drawn` as bright as a picture at `resolution`.
} Exposure;

// How many cells of a print have each level of alpha.
enum { CENSUS_LEVELS = 1024 };
typedef struct {
  _Atomic uint64_t cells[CENSUS_LEVELS + 1];
} Census;

static void destroy(void *object) {
  Exposure *self = object;
  object_drop(self->spec.source);
  tone_map_free(&self->fixed);
  tone_map_free(&self->drawn);
}

static const ObjectType EXPOSURE_TYPE = {"exposure", destroy};

// Below the threshold the curve fades into a straight line, so that stray points stay dim.
static double lift(const ExposureSpec *spec, double level) {
  double lifted = pow(level, 1 / spec->gamma), share = level / spec->gamma_threshold;
  return share < 1 ? lerp(share * pow(spec->gamma_threshold, 1 / spec->gamma), lifted, share)
                   : lifted;
}

// `density` is the share of all points for each unit of the plane's area.
static Tone flame_tone(const ExposureSpec *spec, Cell cell, double density) {
  double level = spec->brightness * 268 / 256 * log1p(density), lifted = lift(spec, level),
         alpha = lesser(lifted, 1);
  Tone tone = {0, 0, 0, (uint16_t)(alpha * TONE_FULL + 0.5)};
  for (int i = 0; i < 3; i++) {
    double share = cell[i] / cell[3],
           dull = spec->vibrancy < 1 ? pow(level * share, 1 / spec->gamma) : 0;
    tone[2 - i] =
        (uint16_t)(clamp(lerp(dull, lifted * share, spec->vibrancy), 0, alpha) * TONE_FULL + 0.5);
  }
  return tone;
}

typedef struct {
  const Exposure *self;
  const Histogram *histogram;
  const ToneMap *map;
  size_t first_row;
  double per_point; // The density of a cell that has one.
  Census *census;
} Developing;

static void develop_rows(void *context, size_t index, int thread) {
  (void)thread;
  const Developing *all = context;
  const Exposure *self = all->self;
  size_t row = all->first_row + index * TONE_MAP_TILE,
         count = all->map->cols *
                 (all->map->rows - row < TONE_MAP_TILE ? all->map->rows - row : TONE_MAP_TILE);
  const Cell *cells =
      all->histogram->cells + (row - all->histogram->first_row) * all->histogram->cols;
  Tone *tones = NEW(Tone, count);
  double full = self->is_flame ? 1 : log1p(self->dense / self->faint);
  for (size_t i = 0; i < count; i++) {
    double density = cells[i][3] * all->per_point;
    if (cells[i][3] < 1e-6F) continue;
    if (self->is_flame)
      tones[i] = flame_tone(&self->spec, cells[i], density);
    else
      tones[i][3] = (uint16_t)(clamp(log1p(density / self->faint) / full, 0, 1) * TONE_FULL + 0.5);
  }
  uint32_t cells_at[CENSUS_LEVELS + 1] = {0};
  for (size_t i = 0; i < count; i++)
    cells_at[(tones[i][3] * CENSUS_LEVELS + TONE_FULL / 2) / TONE_FULL]++;
  for (int level = 0; level <= CENSUS_LEVELS; level++) all->census->cells[level] += cells_at[level];
  tone_map_store(all->map, row, tones);
  memory_free(tones);
}

// Sets a field's scale from the cells that have anything.
static void meter(Exposure *self, const Histogram *histogram, double per_point) {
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
  self->faint = 0.35 * per_point * (double)median;
  self->dense = per_point * (double)high;
  memory_free(order);
  memory_free(keys);
  array_free(&counts);
}

// The most rows that memory allows at once, in whole tiles.
static size_t strip_rows(size_t cols, size_t rows, size_t margin) {
  size_t strip = (rows + TONE_MAP_TILE - 1) / TONE_MAP_TILE * TONE_MAP_TILE;
  while (strip > TONE_MAP_TILE && (cols * (strip + 2 * margin) >= UINT32_MAX ||
                                   !memory_allows(2 * cols * (strip + 2 * margin) * sizeof(Cell))))
    strip = (strip / TONE_MAP_TILE * 3 / 4) * TONE_MAP_TILE;
  return strip;
}

static ToneMap expose(Exposure *self, Box area, size_t cols, size_t rows, double samples,
                      int levels, Census *census) {
  const ExposureSpec *spec = &self->spec;
  Vec scale = {(double)cols / box_width(area), (double)rows / box_height(area)};
  Matrix to_grid = matrix_then(
      spec->to_page, (Matrix){scale.x, 0, 0, scale.y, -area.left * scale.x, -area.top * scale.y});
  size_t batches = (size_t)ceil(samples / POINT_BATCH),
         margin = levels ? (size_t)HISTOGRAM_MARGIN << levels : 0;
  double per_point = fabs(matrix_determinant(&to_grid)) / (double)(batches * POINT_BATCH);
  ToneMap map = tone_map_new(area, cols, rows, memory_allows(4 * cols * rows * sizeof(Tone)));
  // A field's scale is set from all of its first picture.
  size_t strip = self->is_flame || self->dense > 0 ? strip_rows(cols, rows, margin) : rows;
  for (size_t first = 0; first < rows; first += strip) {
    size_t end = first + strip < rows ? first + strip : rows;
    Histogram histogram = {.cols = cols, .first_row = first > margin ? first - margin : 0};
    histogram.rows = (end + margin < rows ? end + margin : rows) - histogram.first_row;
    histogram.cells = NEW(Cell, cols * histogram.rows);
    histogram_count(&histogram, spec->source, batches, &to_grid);
    if (!self->is_flame && self->dense == 0) meter(self, &histogram, per_point);
    histogram_smooth(&histogram, levels);
    threads_for((end - first + TONE_MAP_TILE - 1) / TONE_MAP_TILE, develop_rows,
                &(Developing){self, &histogram, &map, first, per_point, census});
    memory_free(histogram.cells);
  }
  return map;
}

static double mean_alpha(const Census *census, double gain) {
  double sum = 0, count = 0;
  for (int level = 0; level <= CENSUS_LEVELS; level++) {
    sum += (double)census->cells[level] * lesser(1, gain * level / CENSUS_LEVELS);
    count += (double)census->cells[level];
  }
  return sum / count;
}

// Finer cells draw thinner threads, which the logarithm does not make brighter in return. So a
// fine picture is metered against one at `resolution`.
static double gain_for(Exposure *self, const Census *fine, double fineness) {
  Census coarse = {0};
  ToneMap map = expose(self, self->drawn.box, (size_t)ceil((double)self->drawn.cols / fineness),
                       (size_t)ceil((double)self->drawn.rows / fineness), self->spec.samples,
                       self->spec.smooths ? 2 : 0, &coarse);
  tone_map_free(&map);
  double wanted = mean_alpha(&coarse, 1), gain = 1;
  for (int halvings = 0; halvings < 12; halvings++)
    if (mean_alpha(fine, gain + 1.0 / (1 << halvings)) < wanted) gain += 1.0 / (1 << halvings);
  return gain;
}

// A small picture is made large and averaged down, so that it is as bright as a print.
static void develop(Lens *lens) {
  Exposure *self = (Exposure *)lens;
  const ExposureSpec *spec = &self->spec;
  double coarsest = box_size(spec->frame) / spec->resolution;
  Box area = self->is_flame ? lens->area : box_intersection(lens->area, self->fixed.box);
  double each = ceil(lens->pixel / coarsest - 0.01), fineness = coarsest / lens->pixel;
  double cols = round(box_width(area) / lens->pixel) * each,
         rows = round(box_height(area) / lens->pixel) * each;
  if (fabs(self->drawn_pixel / lens->pixel - 1) < 0.005 &&
      box_holds(box_grown(self->drawn.box, 3 * lens->pixel), area))
    return;
  self->drawn_pixel = lens->pixel;
  tone_map_free(&self->drawn);
  if (box_is_empty(area) || cols < 1 || rows < 1 || (!self->is_flame && fineness <= 1)) return;
  // A tiny frame on a large page must not make the whole page that fine.
  double excess = greater(1, lesser(each, sqrt(cols * rows / 3e7)));
  int levels = spec->smooths
                   ? (int)clamp(round(log2(fineness * each)) + (self->is_flame ? 2 : -1), 0, 6)
                   : 0;
  Census census = {0};
  self->drawn = expose(self, area, (size_t)ceil(cols / excess), (size_t)ceil(rows / excess),
                       spec->samples * clamp(fineness, 1, 12), levels, &census);
  self->gain = self->is_flame && fineness > 1.05 ? (float)gain_for(self, &census, fineness) : 1;
}

static Exposure *exposure_new(const ExposureSpec *spec, Hash *digest) {
  Exposure *self = object_new(&EXPOSURE_TYPE, sizeof(Exposure));
  self->spec = *spec;
  self->lens.develop = develop;
  object_keep(spec->source);
  hash_join(digest, spec->source->digest);
  hash_bytes(digest, &spec->source->seed, sizeof spec->source->seed);
  hash_numbers(digest, (const double *)&spec->to_page, 6);
  HASH_NUMBERS(digest, box_size(spec->frame), spec->resolution, spec->samples, spec->brightness,
               spec->gamma, spec->gamma_threshold, spec->vibrancy, spec->smooths,
               color_pack(spec->background));
  return self;
}

static void sample(const Field *field, const Vec *points, size_t count, double *values) {
  const Exposure *self = (const Exposure *)field->lens;
  const ToneMap *map = self->drawn.cols ? &self->drawn : &self->fixed;
  for (size_t i = 0; i < count; i++)
    values[i] = tone_map_sample(map, points[i], self->lens.pixel)[3] / (double)TONE_FULL;
}

Field *exposure_field(const ExposureSpec *spec) {
  Field *field = field_new(sizeof(Field), "density", sample);
  Exposure *self = field->owns[0] = exposure_new(spec, &field->digest);
  field->lens = &self->lens;
  field->has_lens = true;
  double pitch = box_size(spec->frame) / spec->resolution, margin = ceil(spec->resolution / 50);
  double cols = ceil(box_width(spec->frame) / pitch) + 2 * margin,
         rows = ceil(box_height(spec->frame) / pitch) + 2 * margin;
  Vec corner = {spec->frame.left - margin * pitch, spec->frame.top - margin * pitch};
  self->fixed = expose(self, box_between(corner, vec_step(corner, (Vec){cols, rows}, pitch)),
                       (size_t)cols, (size_t)rows, spec->samples, 0, &(Census){0});
  return field;
}

static void shade(const Paint *paint, const Vec *points, size_t count, double pixel, Tone *tones) {
  typedef uint32_t Product __attribute__((vector_size(16)));
  const Exposure *self = (const Exposure *)paint->lens;
  Product ground = __builtin_convertvector(tone_of(self->spec.background), Product);
  for (size_t i = 0; i < count; i++) {
    Tone tone = tone_map_sample(&self->drawn, points[i], pixel);
    float gain = (float)lesser(self->gain, (double)TONE_FULL / greater(1, tone[3]));
    if (gain > 1) tone = __builtin_convertvector(__builtin_convertvector(tone, Cell) * gain, Tone);
    tones[i] =
        tone + __builtin_convertvector(ground * (uint32_t)(TONE_FULL - tone[3]) / TONE_FULL, Tone);
  }
}

Paint *exposure_paint(const ExposureSpec *spec) {
  Paint *paint = paint_shaded(sizeof(Paint), "flame", shade);
  Exposure *self = paint->owns[0] = exposure_new(spec, &paint->digest);
  self->is_flame = true;
  paint->lens = &self->lens;
  return paint;
}
