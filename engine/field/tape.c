#include "field/tape.h"

#include "base/random.h"
#include "base/sort.h"
#include "field/arithmetic.h"
#include "field/items.h"
#include "field/moved.h"

// What is prepared depends on more than a digest holds.
uint64_t field_identity(const Field *field) {
  return field->is_prepared ? (uintptr_t)field : field->digest.low;
}

// `identity` tells apart instructions of one kind with the same inputs.
static uint32_t add_once(Tape *tape, uint64_t identity, TapeInstruction made) {
  Hash key = {identity, 0};
  HASH_NUMBERS(&key, made.kind, made.a, made.b, made.frame);
  uint32_t index = map_get(&tape->known, key.low);
  if (index != NONE) return index;
  bool is_odd = made.kind == TAPE_OPERATION || made.kind == TAPE_LOOKUP;
  const uint32_t inputs[] = {made.a, made.b, made.frame};
  for (size_t i = 0; i < COUNT_OF(inputs); i++) {
    if (inputs[i] == NONE) continue;
    const TapeInstruction *input = &tape->instructions.at[inputs[i]];
    made.weight += input->weight;
    made.has_detail |= is_odd && input->has_detail;
    if (input->stage > made.stage) made.stage = input->stage;
  }
  made.stage += made.stage % 2 != is_odd;
  array_push(&tape->instructions, made);
  map_put(&tape->known, key.low, (uint32_t)tape->instructions.count - 1);
  return (uint32_t)tape->instructions.count - 1;
}

static uint32_t add_leaf(Tape *tape, const Field *field, uint32_t frame,
                         Preparations *preparations) {
  const FieldKind *kind = field->kind;
  bool is_constant = kind == &CONSTANT_KIND;
  // Any leaf gets a little tolerance, which lets it stand still where it hardly changes.
  TapeInstruction leaf = {.kind = TAPE_LEAF,
                          .field = field,
                          .a = NONE,
                          .b = NONE,
                          .frame = is_constant ? 0 : frame,
                          .weight = kind->uses_tolerance ? 1
                                    : is_constant        ? 0
                                                         : 0.05,
                          .has_detail = kind->lost_detail};
  if (kind->prepare) leaf.preparation = preparations_find(preparations, field, kind->prepare);
  return add_once(tape, field_identity(field), leaf);
}

static uint32_t add_node(Tape *tape, const Field *field, uint32_t frame,
                         Preparations *preparations);

static uint32_t add_frame(Tape *tape, const Field *field, uint32_t outer,
                          Preparations *preparations) {
  TapeInstruction frame = {
      .kind = TAPE_FRAME, .field = field, .a = NONE, .b = NONE, .frame = outer};
  Hash identity = {0};
  if (field->kind == &MOVED_KIND) {
    hash_numbers(&identity, (const double *)&((const MovedField *)field)->back, 6);
  } else {
    frame.a = add_node(tape, field->owns[1], outer, preparations);
    frame.b = add_node(tape, field->owns[2], outer, preparations);
  }
  return add_once(tape, identity.low, frame);
}

static uint32_t add_new_node(Tape *tape, const Field *field, uint32_t frame,
                             Preparations *preparations) {
  if (field->equivalent) return add_node(tape, field->equivalent, frame, preparations);
  if (field->kind == &MOVED_KIND || field->kind == &WARPED_KIND)
    return add_node(tape, field->owns[0], add_frame(tape, field, frame, preparations),
                    preparations);
  if (field->kind != &ARITHMETIC_KIND && field->kind != &ITEMS_KIND)
    return add_leaf(tape, field, frame, preparations);
  TapeInstruction made = {.kind = TAPE_LOOKUP, .field = field, .b = NONE, .frame = NONE};
  made.a = add_node(tape, field->owns[0], frame, preparations);
  if (field->kind == &ITEMS_KIND) return add_once(tape, field_identity(field), made);
  made.kind = TAPE_OPERATION;
  made.field = NULL;
  made.operation = ((const Arithmetic *)field)->operation;
  made.b = add_node(tape, field->owns[1], frame, preparations);
  tape->is_periodic |= made.operation == OPERATOR_SINE || made.operation == OPERATOR_MODULO;
  return add_once(tape, made.operation, made);
}

static uint32_t add_node(Tape *tape, const Field *field, uint32_t frame,
                         Preparations *preparations) {
  uint64_t key = random_scramble((uintptr_t)field) + frame;
  uint32_t index = map_get(&tape->known, key);
  if (index == NONE)
    map_put(&tape->known, key, index = add_new_node(tape, field, frame, preparations));
  return index;
}

uint32_t tape_add(Tape *tape, const Field *field, Preparations *preparations) {
  add_once(tape, 0, (TapeInstruction){.kind = TAPE_FRAME, .a = NONE, .b = NONE, .frame = NONE});
  return add_node(tape, field, 0, preparations);
}

void tape_finish(Tape *tape) {
  uint64_t *stages = NEW(uint64_t, tape->instructions.count);
  for (size_t i = 0; i < tape->instructions.count; i++) stages[i] = tape->instructions.at[i].stage;
  tape->order = sort_order(stages, tape->instructions.count);
  memory_free(stages);
  map_free(&tape->known);
}

void tape_free(Tape *tape) {
  array_free(&tape->instructions);
  memory_free(tape->order);
  map_free(&tape->known);
}

static void request_in(const Tape *tape, const TapeInstruction *frame, Box *area, double *pixel) {
  if (!frame->field) return;
  request_in(tape, &tape->instructions.at[frame->frame], area, pixel);
  if (frame->a != NONE) {
    *area = warp_area(frame->field->owns[1], frame->field->owns[2], *area);
    return;
  }
  const Matrix *back = &((const MovedField *)frame->field)->back;
  *area = matrix_apply_box(back, *area);
  *pixel *= matrix_stretch(back);
}

void tape_request(const Tape *tape, Box area, double pixel) {
  for (size_t i = 0; i < tape->instructions.count; i++) {
    const TapeInstruction *leaf = &tape->instructions.at[i];
    if (!leaf->preparation) continue;
    Box own_area = area;
    double own_pixel = pixel;
    request_in(tape, &tape->instructions.at[leaf->frame], &own_area, &own_pixel);
    preparation_request(leaf->preparation, own_area, own_pixel);
  }
}
