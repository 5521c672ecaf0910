// The interpreter, compiled once for each width of vector.
#pragma once

#include "fractal/formula/block_lanes.h"
#include "fractal/formula/program.h"

static inline Complexes complexes_divide(Complexes a, Complexes b) {
  Lanes size = complexes_norm(b);
  return (Complexes){(a.x * b.x + a.y * b.y) / size, (a.y * b.x - a.x * b.y) / size};
}

static inline Lanes with_sign_of(Lanes sign, Lanes value) {
  return lanes_pick(sign < 0, -value, value);
}

static inline Complexes complexes_exp(Complexes a) {
  Lanes size = LANES_SLEEF(exp, u10)(a.x);
  __auto_type turn = LANES_SLEEF(sincos, u35)(a.y);
  return (Complexes){size * (Lanes)turn.y, size * (Lanes)turn.x};
}

// The logarithm of 0 is merely very negative, so that 0 to a power is 0.
static inline Complexes complexes_log(Complexes a) {
  return (Complexes){0.5 * (Lanes)LANES_SLEEF(log, u35)(complexes_norm(a) + 1e-300),
                     LANES_SLEEF(atan2, u35)(a.y + 0.0, a.x)};
}

static inline Complexes complexes_sqrt(Complexes a) {
  Lanes larger = lanes_sqrt((lanes_sqrt(complexes_norm(a)) + with_sign_of(a.x, a.x)) / 2);
  Lanes smaller = with_sign_of(a.y, a.y) / (2 * larger + 1e-300);
  return (Complexes){lanes_pick(a.x < 0, smaller, larger),
                     with_sign_of(a.y, lanes_pick(a.x < 0, larger, smaller))};
}

#define EACH_POINT(...)                                                                            \
  for (int i = 0; i < count; i += LANES) {                                                         \
    Complexes a = block_load(left, i);                                                             \
    __attribute__((unused)) Complexes b = block_load(right, i);                                    \
    Complexes made = __VA_ARGS__;                                                                  \
    block_store(out, i, made);                                                                     \
  }                                                                                                \
  break

void LANES_NAME(program_run)(const Program *program, Block *slots, int count) {
  const Lanes zero = {0};
  for (const Instruction *step = program->steps; step < program->steps + program->step_count;
       step++) {
    const Block *left = &slots[step->a], *right = &slots[step->b];
    Block *out = &slots[step->result];
    switch (step->kind) {
    case TERM_ADD: EACH_POINT(complexes_add(a, b));
    case TERM_SUBTRACT: EACH_POINT({a.x - b.x, a.y - b.y});
    case TERM_MULTIPLY: EACH_POINT(complexes_times(a, b));
    case TERM_DIVIDE: EACH_POINT(complexes_divide(a, b));
    case TERM_SQUARE: EACH_POINT({a.x * a.x - a.y * a.y, a.x * a.y * 2});
    case TERM_SQUARE_ADD: EACH_POINT(complexes_square_add(a, b));
    case TERM_CONJUGATE: EACH_POINT({a.x, -a.y});
    case TERM_REAL: EACH_POINT({a.x, zero});
    case TERM_IMAGINARY: EACH_POINT({a.y, zero});
    case TERM_ABS: EACH_POINT({lanes_sqrt(complexes_norm(a)), zero});
    case TERM_SIGNS: EACH_POINT({with_sign_of(a.x, b.x), with_sign_of(a.y, b.y)});
    case TERM_EXP: EACH_POINT(complexes_exp(a));
    case TERM_LOG: EACH_POINT(complexes_log(a));
    case TERM_SQRT: EACH_POINT(complexes_sqrt(a));
    case TERM_SINE: EACH_POINT({LANES_SLEEF(sin, u35)(a.x), zero});
    default: EACH_POINT(a);
    }
  }
}
