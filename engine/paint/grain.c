#include "paint/grain.h"

#include "field/noise.h"

typedef struct {
  Paint paint;
  double size, amount;
} Grain;

static void shade_grain(const Paint *paint, const Vec *points, size_t count, double pixel,
                        Tone *tones) {
  const Grain *grain = (const Grain *)paint;
  const Field *specks = paint->owns[0];
  double values[FIELD_BATCH];
  specks->sample(specks, points, count, values);
  // Specks finer than a pixel average out, as they would in a print seen from afar.
  double strength = 2 * TONE_FULL * grain->amount * lesser(1, grain->size / pixel);
  for (size_t i = 0; i < count; i++) {
    uint16_t alpha = (uint16_t)(fabs(values[i] - 0.5) * strength),
             light = values[i] > 0.5 ? alpha : 0;
    tones[i] = (Tone){light, light, light, alpha};
  }
}

Paint *paint_grain(uint64_t seed, double size, double amount) {
  Grain *grain = paint_shaded(sizeof(Grain), "grain", shade_grain);
  Field *specks =
      field_noise((Noise){.seed = seed, .scale = 2 * size, .octaves = 2, .roughness = 0.9});
  grain->size = size;
  grain->amount = amount;
  grain->paint.owns[0] = specks;
  hash_join(&grain->paint.digest, specks->digest);
  HASH_NUMBERS(&grain->paint.digest, amount);
  return &grain->paint;
}
