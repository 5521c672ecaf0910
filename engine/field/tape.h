// Fields compiled for painting: a flat list of instructions, with equal nodes once.
#pragma once

#include "field/field.h"

typedef struct {
  const Field *field; // A leaf, or NULL for an operation.
  Operator operation;
  uint32_t a, b; // Its operands, which are earlier instructions.
  uint32_t slot; // Where its values go. Others use it too, once those are done with.
  double weight; // Its claim on a tolerance that it shares.
  bool is_result;
  Preparation *preparation; // May be NULL.
} TapeInstruction;

// A zeroed one is empty. It borrows its fields.
typedef struct {
  ARRAY(TapeInstruction) instructions;
  uint32_t slot_count;
  Map known; // Instructions by their fields' identities.
} Tape;

// Returns the instruction that gives the field's values.
uint32_t tape_add(Tape *tape, const Field *field, Preparations *preparations);

// Call it after the last tape_add.
void tape_finish(Tape *tape);
void tape_free(Tape *tape);

// Fields with the same identity have the same values.
uint64_t field_identity(const Field *field);
