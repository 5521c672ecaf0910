// Fields compiled for painting: a flat list of instructions, with equal nodes once.
#pragma once

#include "field/field.h"

typedef enum {
  TAPE_FRAME,     // Places at which leaves are sampled: the page's, or another frame's, moved or
                  // warped.
  TAPE_LEAF,      // A field that works out its own values.
  TAPE_OPERATION, // Arithmetic on `a` and `b`.
  TAPE_LOOKUP,    // The entries of an items field's column, by the numbers in `a`.
} TapeKind;

// The other instructions that it names come before it. The first is the page's frame.
typedef struct {
  TapeKind kind;
  const Field *field; // NULL for an operation, and for the page's frame.
  Operator operation;
  uint32_t a, b;            // Its operands, or a warped frame's pushes. NONE where it has none.
  uint32_t frame;           // Of a leaf, or that a frame is made from.
  uint32_t stage;           // Leaves and frames have even stages, and all the rest odd ones.
  double weight;            // Its claim on a tolerance that it shares.
  bool has_detail;          // It comes from a leaf that may lose detail in a small picture.
  Preparation *preparation; // May be NULL.
} TapeInstruction;

// A zeroed one is empty. It borrows its fields.
typedef struct {
  ARRAY(TapeInstruction) instructions;
  uint32_t *order;  // By stage, so that operations come in long runs.
  bool is_periodic; // It has a sine or a remainder.
  Map known;        // Instructions by what they do.
} Tape;

// Returns the instruction that gives the field's values.
uint32_t tape_add(Tape *tape, const Field *field, Preparations *preparations);

// Call it after the last tape_add.
void tape_finish(Tape *tape);
void tape_free(Tape *tape);

// Requests what its leaves need prepared, for painting `area` with pixels that wide.
void tape_request(const Tape *tape, Box area, double pixel);

// Fields with the same identity have the same values.
uint64_t field_identity(const Field *field);
