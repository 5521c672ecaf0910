#include "render/raster/tile_key.h"

// What is prepared whole, such as a flame, differs with the area for which it was made.
static void hash_preparation(Hash *key, const Preparation *one) {
  if (one)
    HASH_NUMBERS(key, one->area.left, one->area.top, one->area.right, one->area.bottom, one->pixel);
}

static void hash_shader(Hash *key, const Plan *plan, const Shader *shader) {
  for (size_t i = 0; i < shader->stages.count; i++)
    hash_preparation(key, shader->stages.at[i].preparation);
  for (size_t i = 0; i < shader->tape.instructions.count; i++) {
    const TapeInstruction *instruction = &shader->tape.instructions.at[i];
    hash_preparation(key, instruction->preparation);
    // Samples that several paints share may be taken at other places than those of one alone.
    if (instruction->field && instruction->field->kind->is_costly)
      HASH_NUMBERS(key, map_get(&plan->costly_uses, field_identity(instruction->field)));
  }
}

Hash *step_keys(const Plan *plan) {
  Hash *keys = NEW(Hash, plan->steps.count);
  for (size_t i = 0; i < plan->steps.count; i++) {
    const Step *step = &plan->steps.at[i];
    Hash *key = &keys[i];
    if (step->kind == STEP_DRAW) {
      *key = draw_look(&step->draw);
    } else {
      if (step->draw.shapes) *key = shapes_digest(step->draw.shapes);
      HASH_NUMBERS(key, step->layer->opacity, step->layer->blend);
    }
    const Matrix *m = &step->matrix;
    HASH_NUMBERS(key, m->xx, m->yx, m->xy, m->yy, m->dx, m->dy, step->kind, step->joins,
                 step->seams, step->oversampling);
    if (step->shader) hash_shader(key, plan, step->shader);
    if (step->mask) hash_join(key, keys[step->mask - 1]);
  }
  return keys;
}

Hash tile_key(const Plan *plan, const Hash *steps, const Bin *bin, PixelBox box,
              size_t pixel_size) {
  Hash key = {0};
  HASH_NUMBERS(&key, box.left, box.top, box.width, box.height, (double)pixel_size, plan->background,
               plan->device.samples, plan->device.is_deep);
  for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end)) {
    PixelBox part = pixel_box(box_intersection(run.step->box, pixel_box_extent(box)));
    hash_join(&key, steps[run.first->step]);
    hash_bytes(&key, &part, sizeof part);
  }
  return key;
}
