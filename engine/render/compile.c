#include "render/plan.h"

static void count_costly_uses(Plan *plan, const Tape *tape) {
  for (size_t i = 0; i < tape->instructions.count; i++) {
    const Field *leaf = tape->instructions.at[i].field;
    if (!leaf || !leaf->kind->is_costly) continue;
    uint32_t uses = map_get(&plan->costly_uses, field_identity(leaf));
    map_put(&plan->costly_uses, field_identity(leaf), uses == NONE ? 1 : uses + 1);
  }
}

void plan_compile(Plan *plan, Matrix to_pixels, Preparations *shared) {
  Preparations *preparations = shared ? shared : &plan->preparations;
  ARRAY(Box) areas = {0}; // Of the steps with a shader.
  Map known = {0};        // Indices of the plan's objects, by paint.
  for (Step *step = plan->steps.at; step && step < plan->steps.at + plan->steps.count; step++) {
    const Paint *paint = step->draw.paint;
    if (step->kind != STEP_DRAW || !paint->kind) continue;
    if (map_get(&known, paint_identity(paint)) == NONE) {
      map_put(&known, paint_identity(paint), (uint32_t)plan->objects.count);
      array_push(&plan->objects, shader_new(paint, preparations));
    }
    step->shader = plan->objects.at[map_get(&known, paint_identity(paint))];
    count_costly_uses(plan, &step->shader->tape);
    Matrix forward = matrix_then(step->matrix, to_pixels), back = matrix_inverse(&forward);
    Box box = matrix_apply_box(&to_pixels, step->box);
    box = (Box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
    box = matrix_apply_box(&back, box);
    shader_request(step->shader, box, matrix_stretch(&back));
    array_push(&areas, box);
  }
  map_free(&known);
  preparations_make(preparations);
  for (size_t i = plan->steps.count; areas.count;) {
    Step *step = &plan->steps.at[--i];
    if (!step->shader) continue;
    Box box = areas.at[--areas.count];
    step->is_opaque = shader_bounds_in(step->shader, box, box_size(box)).is_opaque;
  }
  array_free(&areas);
}
