#include "fractal/density/attractor.h"

#include "base/cpu.h"
#include "base/random.h"

enum { SETTLING = 300 }; // Steps that an orbit takes to reach the attractor.

typedef struct {
  PointSource source;
  Program step;
  Vec start;
} Attractor;

static void make(const PointSource *source, size_t batch, ColoredPoint *points) {
  const Attractor *self = (const Attractor *)source;
  Random random = random_from(random_scramble(source->seed) + batch);
  ProgramRunner *run = CPU_PICK(program_run);
  Block slots[PROGRAM_MAX_SLOTS], *z = &slots[INPUT_Z];
  program_prepare(&self->step, slots);
  for (int i = 0; i < BLOCK_POINTS; i++) {
    z->x[i] = self->start.x + random_between(&random, -0.05, 0.05);
    z->y[i] = self->start.y + random_between(&random, -0.05, 0.05);
  }
  for (int round = -SETTLING; round < POINT_BATCH / BLOCK_POINTS; round++) {
    run(&self->step, slots, BLOCK_POINTS);
    for (int i = 0; round >= 0 && i < BLOCK_POINTS; i++)
      *points++ = fabs(z->x[i]) + fabs(z->y[i]) < 1e10
                      ? (ColoredPoint){(float)z->x[i], (float)z->y[i], 0xffffffff}
                      : (ColoredPoint){0};
  }
}

PointSource *attractor_new(const Program *step, Vec start, uint64_t seed) {
  Attractor *self = object_new(&POINT_SOURCE_TYPE, sizeof(Attractor));
  self->source.digest = hash_of("attractor");
  self->source.seed = seed;
  self->source.make = make;
  self->step = *step;
  self->start = start;
  program_digest(step, &self->source.digest);
  HASH_NUMBERS(&self->source.digest, start.x, start.y);
  return &self->source;
}
