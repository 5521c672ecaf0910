#include "render/focus.h"

typedef ARRAY(Lens *) Lenses;

static void request(Lenses *lenses, Lens *lens, Box area, double pixel) {
  size_t at = 0;
  while (at < lenses->count && lenses->at[at] != lens) at++;
  bool is_new = at == lenses->count;
  if (is_new) array_push(lenses, lens);
  lens->area = is_new ? area : box_union(lens->area, area);
  lens->pixel = is_new ? pixel : lesser(lens->pixel, pixel);
}

static void request_within(Lenses *lenses, const Object *object, Box area, double pixel) {
  const Field *field = object && object->type == &FIELD_TYPE ? (const Field *)object : NULL;
  if (!field || !field->has_lens) return;
  if (field->lens) request(lenses, field->lens, area, pixel);
  for (size_t i = 0; i < COUNT_OF(field->owns); i++)
    request_within(lenses, field->owns[i], area, pixel);
}

void plan_focus(const Plan *plan, Matrix to_pixels) {
  Lenses lenses = {0};
  for (size_t i = 0; i < plan->steps.count; i++) {
    const Step *step = &plan->steps.at[i];
    const Paint *paint = step->draw.paint;
    if (step->kind != STEP_DRAW || !paint->shade) continue;
    Matrix forward = matrix_then(step->matrix, to_pixels), back = matrix_inverse(&forward);
    Box box = matrix_apply_box(&to_pixels, step->box);
    Box area = matrix_apply_box(
        &back, (Box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)});
    if (paint->lens) request(&lenses, paint->lens, area, matrix_stretch(&back));
    request_within(&lenses, paint->owns[0], area, matrix_stretch(&back));
  }
  for (size_t i = 0; i < lenses.count; i++) lenses.at[i]->develop(lenses.at[i]);
  array_free(&lenses);
}
