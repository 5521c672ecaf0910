#include "base/cpu.h"
#include "field/noise_lanes.h"

Field *field_noise(Noise settings) {
  Noise *noise = field_new(sizeof(Noise), "noise", CPU_PICK(noise_sample));
  settings.field = noise->field;
  *noise = settings;
  hash_bytes(&noise->field.digest, &noise->seed, sizeof noise->seed);
  HASH_NUMBERS(&noise->field.digest, noise->scale, noise->octaves, noise->warp, noise->roughness);
  return &noise->field;
}
