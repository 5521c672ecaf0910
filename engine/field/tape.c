#include "field/tape.h"

#include "field/arithmetic.h"

// What is prepared depends on more than a digest holds.
uint64_t field_identity(const Field *field) {
  return field->is_prepared ? (uintptr_t)field : field->digest.low;
}

static uint32_t add_once(Tape *tape, uint64_t identity, TapeInstruction instruction) {
  uint32_t index = map_get(&tape->known, identity);
  if (index != NONE) return index;
  array_push(&tape->instructions, instruction);
  map_put(&tape->known, identity, (uint32_t)tape->instructions.count - 1);
  return (uint32_t)tape->instructions.count - 1;
}

static uint32_t add_leaf(Tape *tape, const Field *field, Preparations *preparations) {
  const FieldKind *kind = field->kind;
  // Any leaf gets a little tolerance, which lets it stand still where it hardly changes.
  TapeInstruction leaf = {.field = field,
                          .weight = kind->uses_tolerance     ? 1
                                    : kind == &CONSTANT_KIND ? 0
                                                             : 0.05};
  if (kind->prepare) leaf.preparation = preparations_find(preparations, field, kind->prepare);
  return add_once(tape, field_identity(field), leaf);
}

static uint32_t add_node(Tape *tape, const Field *field, Preparations *preparations) {
  if (field->equivalent) return add_node(tape, field->equivalent, preparations);
  if (field->kind != &ARITHMETIC_KIND) return add_leaf(tape, field, preparations);
  uint32_t index = map_get(&tape->known, (uintptr_t)field);
  if (index != NONE) return index;
  TapeInstruction made = {.operation = ((const Arithmetic *)field)->operation};
  made.a = add_node(tape, field->owns[0], preparations);
  made.b = add_node(tape, field->owns[1], preparations);
  made.weight = tape->instructions.at[made.a].weight + tape->instructions.at[made.b].weight;
  Hash identity = {0};
  HASH_NUMBERS(&identity, made.operation, made.a, made.b);
  index = add_once(tape, identity.low, made);
  map_put(&tape->known, (uintptr_t)field, index);
  return index;
}

uint32_t tape_add(Tape *tape, const Field *field, Preparations *preparations) {
  uint32_t index = add_node(tape, field, preparations);
  tape->instructions.at[index].is_result = true;
  return index;
}

// Going backward, a slot is taken at its values' last use, and is free before they are made.
void tape_finish(Tape *tape) {
  TapeInstruction *all = tape->instructions.at;
  Indices unused = {0};
  for (size_t i = 0; i < tape->instructions.count; i++)
    all[i].slot = all[i].is_result ? tape->slot_count++ : NONE;
  for (size_t i = tape->instructions.count; i-- > 0;) {
    array_push(&unused, all[i].slot);
    for (int side = 0; side < 2 && !all[i].field; side++) {
      TapeInstruction *operand = &all[side ? all[i].b : all[i].a];
      if (operand->slot == NONE)
        operand->slot = unused.count ? unused.at[--unused.count] : tape->slot_count++;
    }
  }
  array_free(&unused);
  map_free(&tape->known);
}

void tape_free(Tape *tape) {
  array_free(&tape->instructions);
  map_free(&tape->known);
}
