#include "fractal/density/attractor.h"

#include "base/cpu.h"
#include "base/random.h"

enum { SETTLING = 300 }; // Steps that an orbit takes to reach the attractor.

typedef struct {
  Spray spray;
  Program step;
  Vec start;
} Attractor;

static void make(const Spray *spray, size_t batch, Speck *specks) {
  const Attractor *self = (const Attractor *)spray;
  Random random = random_from(random_scramble(spray->seed) + batch);
  ProgramRunner *run = CPU_PICK(program_run);
  Block slots[PROGRAM_MAX_SLOTS], *z = &slots[INPUT_Z];
  program_prepare(&self->step, slots);
  for (int i = 0; i < BLOCK_POINTS; i++) {
    z->x[i] = self->start.x + random_between(&random, -0.05, 0.05);
    z->y[i] = self->start.y + random_between(&random, -0.05, 0.05);
  }
  for (int round = -SETTLING; round < SPRAY_BATCH / BLOCK_POINTS; round++) {
    run(&self->step, slots, BLOCK_POINTS);
    for (int i = 0; round >= 0 && i < BLOCK_POINTS; i++)
      *specks++ = fabs(z->x[i]) + fabs(z->y[i]) < 1e10
                      ? (Speck){(float)z->x[i], (float)z->y[i], 0xffffffff}
                      : (Speck){0};
  }
}

Spray *attractor_new(const Program *step, Vec start, uint64_t seed) {
  Attractor *self = object_new(&SPRAY_TYPE, sizeof(Attractor));
  self->spray.digest = hash_of("attractor");
  self->spray.seed = seed;
  self->spray.make = make;
  self->step = *step;
  self->start = start;
  program_digest(step, &self->spray.digest);
  HASH_NUMBERS(&self->spray.digest, start.x, start.y);
  return &self->spray;
}
