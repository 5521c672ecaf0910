#include "fractal/formula/program_lanes.h"

static void add_step(Program *program, TermKind kind, int a, int b, int result) {
  program->steps[program->step_count++] =
      (Instruction){(uint8_t)kind, (uint8_t)a, (uint8_t)b, (uint8_t)result};
}

bool program_compile(Program *program, const Formula *formula, const int results[INPUT_COUNT],
                     Error *error) {
  int slots[FORMULA_MAX_TERMS] = {0}, needed = 0, changed = 0;
  for (int i = 0; i < INPUT_COUNT; i++) {
    slots[results[i]] = 1;
    changed += results[i] != i;
  }
  for (int i = formula->count; i-- > INPUT_COUNT;) {
    needed += slots[i];
    if (slots[i] && formula->terms[i].kind != TERM_CONSTANT)
      slots[formula->terms[i].a] = slots[formula->terms[i].b] = 1;
  }
  if (formula->overflowed || needed + 2 * INPUT_COUNT > PROGRAM_MAX_SLOTS)
    return fail(error, "the formula is too long; use fewer operations");

  *program = (Program){.slot_count = INPUT_COUNT};
  for (int i = 0; i < formula->count; i++) {
    const Term *term = &formula->terms[i];
    if (i < INPUT_COUNT) slots[i] = i;
    if (i < INPUT_COUNT || !slots[i]) continue;
    // With one result, the last step can write it straight over its input.
    slots[i] = changed == 1 && i == results[INPUT_Z] && term->kind != TERM_CONSTANT
                   ? INPUT_Z
                   : program->slot_count++;
    if (term->kind == TERM_CONSTANT)
      program->constants[slots[i]] = term->value;
    else
      add_step(program, term->kind, slots[term->a], slots[term->b], slots[i]);
  }
  for (int i = 0; i < INPUT_COUNT; i++)
    if (slots[results[i]] != i) add_step(program, TERM_INPUT, slots[results[i]], 0, i);
  return true;
}

static void fill(const Program *program, Block *slots, int count) {
  bool is_made[PROGRAM_MAX_SLOTS] = {false};
  for (int i = 0; i < program->step_count; i++)
    is_made[program->steps[i].result] = program->steps[i].result >= INPUT_COUNT;
  for (int slot = 0; slot < program->slot_count; slot++)
    for (int i = 0; !is_made[slot] && i < count; i++)
      block_put(&slots[slot], i, program->constants[slot]);
}

void program_prepare(const Program *program, Block *slots) {
  fill(program, slots, BLOCK_POINTS);
}

Vec program_apply(const Program *program, Vec z, Vec c) {
  Block slots[PROGRAM_MAX_SLOTS];
  fill(program, slots, LANES);
  block_put(&slots[INPUT_Z], 0, z);
  block_put(&slots[INPUT_C], 0, c);
  program_run_baseline(program, slots, 1);
  return block_get(&slots[INPUT_Z], 0);
}

void program_digest(const Program *program, Hash *digest) {
  hash_bytes(digest, program->steps, (size_t)program->step_count * sizeof(Instruction));
  hash_numbers(digest, (const double *)program->constants, 2 * (size_t)program->slot_count);
}
