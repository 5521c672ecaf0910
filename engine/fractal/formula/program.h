// A formula compiled into steps, each of which works on a whole block of points.
#pragma once

#include "base/hash.h"
#include "fractal/formula/block.h"
#include "fractal/formula/formula.h"

enum { PROGRAM_MAX_SLOTS = 160 };

typedef struct {
  uint8_t kind, a, b, result; // A TermKind, and slots.
} Instruction;

// The first slots are the formula's inputs.
typedef struct {
  Instruction steps[PROGRAM_MAX_SLOTS];
  int step_count, slot_count;
  Vec constants[PROGRAM_MAX_SLOTS]; // What each slot begins with.
} Program;

// A program that replaces each input with the term that `results` has for it.
bool program_compile(Program *program, const Formula *formula, const int results[INPUT_COUNT],
                     Error *error);

// Fills in the constants.
void program_prepare(const Program *program, Block *slots);

// The result for one z and c.
Vec program_apply(const Program *program, Vec z, Vec c);

void program_digest(const Program *program, Hash *digest);

// Runs it once on the first `count` points, and perhaps on a few more.
typedef void ProgramRunner(const Program *program, Block *slots, int count);
ProgramRunner program_run_baseline, program_run_avx2, program_run_avx512;
