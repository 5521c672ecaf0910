#include "paint/blur.h"

#include "field/filter.h"
#include "paint/kernels.h"
#include "paint/shader.h"

// With fewer, the glow of a thin line that lies nearly along the grid would ripple.
enum { STEPS_PER_DEVIATION = 4 };

// It owns its source.
typedef struct {
  Paint paint;
  double deviation;
} Blurred;

static void sample_source(const FilterSpec *spec, const Samples *samples, FilterValue *values) {
  Tone *tones = memory_resize(NULL, samples->count, sizeof(Tone));
  shader_fill(spec->source, samples, tones);
  for (size_t i = 0; i < samples->count; i++) values[i] = tone_floats(tones[i]);
  memory_free(tones);
}

static void *prepare(const void *owner, Box area, double pixel) {
  const Blurred *self = owner;
  double step = greater(self->deviation / STEPS_PER_DEVIATION, pixel);
  Shader *shader = shader_prepared(self->paint.owned,
                                   box_grown(area, BLUR_REACH * self->deviation + 3 * step), step);
  FilterSpec spec = {.step = step,
                     .block = box_size(area) < 2 * TILE_COLS * step ? GROUP : TILE_COLS,
                     .subsamples = 1,
                     .sample = sample_source,
                     .source = shader};
  return filter_new(filter_blur(spec, self->deviation), shader, area, pixel);
}

static void shade_blurred(const Paint *paint, const PaintInput *input, Tone *tones) {
  (void)paint;
  size_t count = input->samples->count;
  float *all = memory_resize(NULL, 4 * count, sizeof(float)),
        *planes[] = {all, all + count, all + 2 * count, all + 3 * count};
  filter_read_planes(input->prepared, input->samples, planes);
  CPU_PICK(tones_of_planes)(planes, count, tones);
  memory_free(all);
}

static void forget(const void *prepared) {
  shader_forget(filter_forget(prepared));
}

Paint *paint_blurred(const Paint *paint, double deviation) {
  static const PaintKind KIND = {.name = "blurred",
                                 .shade = shade_blurred,
                                 .prepare = prepare,
                                 .forget = forget,
                                 .locates_itself = true};
  Blurred *self = paint_shaded(sizeof(Blurred), &KIND);
  self->deviation = deviation;
  self->paint.owned = object_keep(paint);
  paint_include(&self->paint, -1, paint);
  self->paint.sharp = false;
  return &self->paint;
}

typedef struct {
  Paint paint;
  Tone tone;
} Silhouette;

static void shade_silhouette(const Paint *paint, const PaintInput *input, Tone *tones) {
  ToneFloats color = tone_floats(((const Silhouette *)paint)->tone) / (float)TONE_FULL;
  for (size_t i = 0; i < input->samples->count; i++)
    tones[i] = tone_of_floats(color * (float)input->parts[0][i][3]);
}

static void bound_silhouette(const Paint *paint, PaintBounds *bounds) {
  Tone tone = ((const Silhouette *)paint)->tone;
  bounds->is_grey = tone[0] == tone[1] && tone[1] == tone[2];
  bounds->is_flat = bounds->parts[0]->is_flat && !bounds->parts[0]->tone[3];
}

Paint *paint_silhouette(const Paint *paint, Color color) {
  static const PaintKind KIND = {.name = "silhouette",
                                 .shade = shade_silhouette,
                                 .bound = bound_silhouette,
                                 .locates_itself = true};
  Silhouette *self = paint_shaded(sizeof(Silhouette), &KIND);
  self->tone = tone_of(color);
  paint_include(&self->paint, 0, paint);
  return &self->paint;
}
