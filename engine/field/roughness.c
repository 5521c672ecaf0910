// Each noise knows what it loses. Going back along the tape gives the result's derivative by each,
// and since the noises are unrelated, their variances add.
#include "field/roughness.h"

#include "base/reals.h"
#include "field/moved.h"

typedef struct {
  const Evaluator *evaluator;
  size_t count;
  float **rates; // By node: the result's derivative by it, or NULL for 0.
  float *a, *b;
} Pass;

static Reals derivative(Operator operation, int side, Reals a, Reals b) {
  Reals one = reals_of(1), zero = reals_of(0);
  switch (operation) {
  case OPERATOR_ADD: return one;
  case OPERATOR_SUBTRACT: return side ? -one : one;
  case OPERATOR_MULTIPLY: return side ? a : b;
  case OPERATOR_DIVIDE: return side ? -a / (b * b) : 1 / b;
  case OPERATOR_MODULO: return side ? zero : one;
  case OPERATOR_POWER: {
    Reals log = reals_log(reals_abs(a));
    return reals_exp(log * b) * (side ? log : b / a);
  }
  case OPERATOR_LESSER: return reals_pick(side ? b < a : a <= b, one, zero);
  case OPERATOR_GREATER: return reals_pick(side ? b > a : a >= b, one, zero);
  case OPERATOR_DEFAULT: return reals_pick(a * 0 == 0, side ? zero : one, side ? one : zero);
  case OPERATOR_ABS: return reals_pick(a < 0, -one, one);
  case OPERATOR_EASE: return reals_greater(6 * a * (1 - a), zero);
  case OPERATOR_LOG: return 1 / a;
  case OPERATOR_SINE: return reals_cos(a * (float)(M_PI / 180)) * (float)(M_PI / 180);
  default: return zero;
  }
}

static void pass_back(const Pass *pass, const TapeInstruction *one, const float *rates) {
  const Evaluator *evaluator = pass->evaluator;
  if (one->operation != OPERATOR_ADD && one->operation != OPERATOR_SUBTRACT) {
    evaluator_read(evaluator, one->a, pass->count, pass->a);
    evaluator_read(evaluator, one->b, pass->count, pass->b);
  }
  for (int side = 0; side < 2; side++) {
    uint32_t operand = side ? one->b : one->a;
    if (!evaluator->tape->instructions.at[operand].has_detail) continue;
    float *sums = pass->rates[operand] ? pass->rates[operand] : NEW(float, pass->count);
    RealMask any = {0};
    for (size_t i = 0; i < pass->count; i += REALS) {
      Reals more = reals_load(rates + i) * derivative(one->operation, side, reals_load(pass->a + i),
                                                      reals_load(pass->b + i));
      Reals sum = reals_load(sums + i) + reals_pick(more * 0 == 0, more, reals_of(0));
      reals_store(sums + i, sum);
      any |= sum != 0;
    }
    pass->rates[operand] = reals_bits(any) ? sums : NULL;
    if (!pass->rates[operand]) memory_free(sums);
  }
}

// In the page's lengths. A frame that is stretched one way has less slope that way.
static LostDetail lost_by(const Evaluator *evaluator, const TapeInstruction *leaf,
                          const Samples *samples, double print_pixel) {
  const TapeInstruction *all = evaluator->tape->instructions.at;
  Matrix back = MATRIX_IDENTITY;
  for (const TapeInstruction *frame = &all[leaf->frame]; frame->field; frame = &all[frame->frame])
    if (frame->a == NONE) back = matrix_then(((const MovedField *)frame->field)->back, back);
  double stretch = matrix_stretch(&back), pixel = samples->pixel * stretch;
  LostDetail lost = leaf->field->kind->lost_detail(
      leaf->field, pixel, samples->side ? pixel / (2 * samples->side) : pixel,
      print_pixel * stretch);
  lost.slope *= (back.xx * back.xx + back.xy * back.xy + back.yx * back.yx + back.yy * back.yy) / 2;
  return lost;
}

void roughness_want_factors(Evaluator *evaluator, uint32_t result) {
  const TapeInstruction *all = evaluator->tape->instructions.at;
  bool *matters = NEW(bool, result + 1);
  matters[result] = true;
  for (uint32_t node = result; node > 0; node--) {
    const TapeInstruction *one = &all[node];
    if (!matters[node] || one->kind != TAPE_OPERATION || !one->has_detail) continue;
    for (int side = 0; side < 2; side++) {
      uint32_t operand = side ? one->b : one->a, other = side ? one->a : one->b;
      double size = interval_size(evaluator->states[other].bounds);
      bool is_factor = one->operation == OPERATOR_MULTIPLY && all[operand].has_detail;
      matters[operand] |= !is_factor || size > 0;
      if (is_factor && isfinite(size) && interval_is_constant(evaluator->states[operand].bounds))
        evaluator_want(evaluator, other, size / 10);
    }
  }
  memory_free(matters);
}

bool roughness_find(const Evaluator *evaluator, uint32_t result, const Samples *samples,
                    double print_pixel, float *values, float *slopes) {
  size_t count = samples->count;
  Pass pass = {evaluator, count, NEW(float *, result + 1), NEW(float, count), NEW(float, count)};
  pass.rates[result] = NEW(float, count);
  for (size_t i = 0; i < count; i++) {
    pass.rates[result][i] = 1;
    values[i] = slopes[i] = 0;
  }
  RealMask is_rough = {0};
  for (uint32_t node = result; node > 0; node--) {
    const TapeInstruction *one = &evaluator->tape->instructions.at[node];
    float *rates = pass.rates[node];
    if (!rates) continue;
    if (one->kind == TAPE_OPERATION) pass_back(&pass, one, rates);
    LostDetail lost = one->kind == TAPE_LEAF && one->has_detail
                          ? lost_by(evaluator, one, samples, print_pixel)
                          : (LostDetail){0, 0};
    for (size_t i = 0; i < count && lost.slope > 0; i += REALS) {
      Reals square = reals_lesser(reals_load(rates + i) * reals_load(rates + i), reals_of(1e15F));
      reals_store(values + i, reals_load(values + i) + square * (float)lost.value);
      reals_store(slopes + i, reals_load(slopes + i) + square * (float)lost.slope);
      is_rough |= reals_load(slopes + i) > 1e-3F;
    }
    memory_free(rates);
  }
  memory_free((void *)pass.rates);
  memory_free(pass.a);
  memory_free(pass.b);
  return reals_bits(is_rough);
}
