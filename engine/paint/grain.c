#include "paint/grain.h"

#include "field/noise.h"
#include "paint/kernels.h"

typedef struct {
  Paint paint;
  double size, amount;
  double period; // 0 unless it repeats.
} Grain;

// Specks finer than a pixel average out, as they would in a print seen from afar.
static double strength_of(const Grain *grain, double pixel) {
  return 2 * TONE_FULL * grain->amount * lesser(1, grain->size / pixel);
}

// Near the start of a period the specks fade in from those that follow its end. The weights'
// squares sum to 1, which keeps the contrast.
static double repeating_value(const Grain *grain, Vec point, double value) {
  Vec inside = {clamp(point.x / (8 * grain->size), 0, 1), clamp(point.y / (8 * grain->size), 0, 1)};
  double sum = (value - 0.5) * sqrt(inside.x * inside.y);
  for (int corner = 1; corner < 4; corner++) {
    double weight = (corner & 1 ? 1 - inside.x : inside.x) * (corner & 2 ? 1 - inside.y : inside.y);
    Vec beyond = vec_step(point, (Vec){corner & 1, corner > 1}, grain->period);
    if (weight > 0) sum += (field_at(grain->paint.fields[0], beyond) - 0.5) * sqrt(weight);
  }
  return 0.5 + sum;
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const Grain *grain = (const Grain *)paint;
  const Samples *samples = input->samples;
  Values values = input->fields[0];
  double repeated[SAMPLES_MAX];
  for (size_t i = 0; grain->period > 0 && i < samples->count; i++)
    repeated[i] = repeating_value(grain, samples_point(samples, i), value_at(values, i));
  if (grain->period > 0) values = (Values){repeated, true};
  CPU_PICK_FOR(values.is_double, speck_tones)
  (values.at, strength_of(grain, samples->pixel), samples->count, tones);
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  bounds->is_grey = true;
  bounds->tolerances[0] = TONE_TOLERANCE / strength_of((const Grain *)paint, bounds->pixel);
}

static Paint *repeating(const Paint *paint, double period) {
  const Grain *model = (const Grain *)paint;
  if (period < 100 * model->size) return NULL; // The eye would find so short a repeat.
  Grain *grain = paint_shaded(sizeof(Grain), paint->kind);
  grain->size = model->size;
  grain->amount = model->amount;
  grain->period = period;
  grain->paint.fields[0] = object_keep(paint->fields[0]);
  return &grain->paint;
}

Paint *paint_grain(uint64_t seed, double size, double amount) {
  static const PaintKind KIND = {
      .name = "grain", .shade = shade, .bound = bound, .repeating = repeating};
  Grain *grain = paint_shaded(sizeof(Grain), &KIND);
  Field *specks =
      field_noise((NoiseSpec){.seed = seed, .scale = 2 * size, .octaves = 2, .roughness = 0.9});
  grain->size = size;
  grain->amount = amount;
  grain->paint.fields[0] = specks;
  hash_join(&grain->paint.digest, specks->digest);
  HASH_NUMBERS(&grain->paint.digest, amount);
  return &grain->paint;
}
