// The inner loops of evolve.c. Their counts are multiples of the widest vector.
#pragma once

#include "base/lanes.h"
#include "field/kernels.h"

#define EACH_PAIR(operator)                                                                        \
  if (!of.left_step)                                                                               \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i += LANES)                              \
        lanes_store(out + i, left operator lanes_load(of.right + i));                              \
  else if (!of.right_step)                                                                         \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i += LANES)                              \
        lanes_store(out + i, lanes_load(of.left + i) operator right);                              \
  else                                                                                             \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i += LANES)                              \
        lanes_store(out + i, lanes_load(of.left + i) operator lanes_load(of.right + i));           \
  return

// Most of a rule is sums and products. Those need not turn an infinity into NaN each time, since
// cells_store finds it at the end.
void LANES_NAME(cells_operate)(Operator operation, const Operands *operands, size_t count,
                               double *out) {
  Operands of = *operands;
  Lanes left = lanes_of(*of.left), right = lanes_of(*of.right);
  switch (of.left_step || of.right_step ? operation : OPERATOR_DEFAULT) {
  case OPERATOR_ADD: EACH_PAIR(+);
  case OPERATOR_SUBTRACT: EACH_PAIR(-);
  case OPERATOR_MULTIPLY: EACH_PAIR(*);
  default: operator_apply_to(operation, of, count, out);
  }
}

void LANES_NAME(cells_laplacian)(const double *cells, size_t stride, size_t count, double *out) {
  for (size_t i = 0; i < count; i += LANES) {
    const double *at = cells + i;
    Lanes own = lanes_load(at), left = lanes_load(at - 1), right = lanes_load(at + 1),
          up = lanes_load(at - stride), down = lanes_load(at + stride);
    Lanes sum = left + right + up + down;
    if (lanes_any(~(sum <= INFINITY)))
      sum = lanes_pick(left <= INFINITY, left, own) + lanes_pick(right <= INFINITY, right, own) +
            lanes_pick(up <= INFINITY, up, own) + lanes_pick(down <= INFINITY, down, own);
    lanes_store(out + i, sum - 4 * own);
  }
}

bool LANES_NAME(cells_store)(const double *values, size_t step, const double *inside, size_t count,
                             double *cells) {
  LaneMask is_lost = {0};
  for (size_t i = 0; i < count; i += LANES) {
    Lanes value = step ? lanes_load(values + i) : lanes_of(*values), zero = lanes_load(inside + i);
    is_lost |= (zero == 0) & ~(lanes_abs(value) < INFINITY);
    // Values that die away would end as subnormal numbers, which are a hundred times slower.
    lanes_store(cells + i, lanes_pick(lanes_abs(value) < 1e-100, zero, value + zero));
  }
  return !lanes_any(is_lost);
}
