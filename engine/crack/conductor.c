#include "crack/conductor.h"

#include "field/kernels.h"

// The width is fixed, so that sums come out the same on every machine.
enum { QUADS = 4, STRIDE = 4 * QUADS };
typedef float Quad __attribute__((vector_size(16), aligned(4)));

static size_t padded(size_t count) {
  return (count + STRIDE - 1) / STRIDE * STRIDE;
}

// One of the two is 0 from `count` to the end of its padding.
static float dot(const float *a, const float *b, size_t count) {
  Quad first = {0}, second = {0}, third = {0}, fourth = {0};
  for (size_t i = 0; i < count; i += STRIDE) {
    const Quad *left = (const Quad *)(a + i), *right = (const Quad *)(b + i);
    first += left[0] * right[0];
    second += left[1] * right[1];
    third += left[2] * right[2];
    fourth += left[3] * right[3];
  }
  Quad sum = first + second + (third + fourth);
  return sum[0] + sum[1] + (sum[2] + sum[3]);
}

// The potential that a unit charge on each of the first discs makes at the point. The caller frees
// them.
static double *influences(const Conductor *conductor, Vec point, size_t count) {
  double least = conductor->radius * conductor->radius,
         *all = memory_resize(NULL, count, sizeof(double));
  for (size_t i = 0; i < count; i++)
    all[i] = conductor->extent * conductor->extent /
             greater(least, box_squared_gap(box_at(point), conductor->discs.at[i]));
  CPU_PICK(logs)(all, count);
  for (size_t i = 0; i < count; i++) all[i] *= 0.5;
  return all;
}

void conductor_add(Conductor *conductor, Vec point, double outer) {
  size_t n = conductor->discs.count;
  array_push(&conductor->discs, point);
  array_push(&conductor->rows, (uint32_t)conductor->factor.count);
  for (size_t i = 0; i < padded(n + 1); i++) array_push(&conductor->factor, 0);
  while (conductor->level.count < padded(n + 1)) {
    array_push(&conductor->level, 0);
    array_push(&conductor->bias, 0);
  }
  double *with = influences(conductor, point, n + 1);
  float *row = conductor->factor.at + conductor->rows.at[n];
  for (size_t i = 0; i < n; i++) {
    const float *earlier = conductor->factor.at + conductor->rows.at[i];
    row[i] = ((float)with[i] - dot(row, earlier, i)) / earlier[i];
  }
  float pivot = (float)sqrt(greater(0.05, with[n] - dot(row, row, n)));
  conductor->level.at[n] = (1 - dot(row, conductor->level.at, n)) / pivot;
  conductor->bias.at[n] = ((float)outer - dot(row, conductor->bias.at, n)) / pivot;
  row[n] = pivot;
  memory_free(with);
}

void conductor_settle(Conductor *conductor) {
  size_t n = conductor->discs.count;
  const float *level = conductor->level.at, *bias = conductor->bias.at;
  if (!conductor->is_held) conductor->potential = (1 + dot(level, bias, n)) / dot(level, level, n);
  float *rest = NEW(float, padded(n));
  for (size_t i = 0; i < n; i++) rest[i] = (float)conductor->potential * level[i] - bias[i];
  array_reserve(&conductor->charges, n - conductor->charges.count);
  conductor->charges.count = n;
  for (size_t i = n; i-- > 0;) {
    const float *row = conductor->factor.at + conductor->rows.at[i];
    float charge = rest[i] / row[i];
    conductor->charges.at[i] = charge;
    for (size_t k = 0; k < i; k += 4) *(Quad *)(rest + k) -= charge * *(const Quad *)(row + k);
  }
  memory_free(rest);
}

double conductor_drop(const Conductor *conductor, Vec point, double outer) {
  double drop = conductor->potential - outer,
         *with = influences(conductor, point, conductor->charges.count);
  for (size_t i = 0; i < conductor->charges.count; i++) drop -= conductor->charges.at[i] * with[i];
  memory_free(with);
  return drop;
}

void conductor_free(Conductor *conductor) {
  array_free(&conductor->discs);
  array_free(&conductor->factor);
  array_free(&conductor->rows);
  array_free(&conductor->level);
  array_free(&conductor->bias);
  array_free(&conductor->charges);
}
