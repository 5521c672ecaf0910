// While a double stays between two powers of two it is a whole number of units, and each amount
// takes off its own size rounded to those. Only an amount that lies halfway depends on what is
// left.
#include "base/countdown.h"

#include <math.h>

#include "base/array.h"

enum { BLOCK = 32 };

// Of all the amounts before a block.
typedef struct {
  __uint128_t units;
  size_t irregular; // How many lie halfway, or are too large.
} Total;

typedef struct {
  int exponent;
  Total *totals;
} Binade;

struct Countdown {
  Object object;
  const double *amounts;
  size_t count; // Up to the last that is above 0.
  size_t runs;
  Numbers sums; // Of the amounts up to and with each.
  ARRAY(Binade) binades;
};

static void destroy(void *object) {
  Countdown *self = object;
  for (size_t i = 0; i < self->binades.count; i++) memory_free(self->binades.at[i].totals);
  array_free(&self->binades);
  array_free(&self->sums);
}

static const ObjectType COUNTDOWN_TYPE = {"countdown", destroy};

Countdown *countdown_new(const double *amounts, size_t count) {
  Countdown *self = object_new(&COUNTDOWN_TYPE, sizeof(Countdown));
  self->amounts = amounts;
  for (self->count = count; self->count && !(amounts[self->count - 1] > 0);) self->count--;
  return self;
}

static const Total *totals_for(Countdown *self, int exponent) {
  for (size_t i = 0; i < self->binades.count; i++)
    if (self->binades.at[i].exponent == exponent) return self->binades.at[i].totals;
  Total *totals = NEW(Total, self->count / BLOCK + 1), total = {0};
  double per_unit = ldexp(1, 52 - exponent);
  for (size_t i = 0; i < self->count; i++) {
    if (i % BLOCK == 0) totals[i / BLOCK] = total;
    double units = self->amounts[i] > 0 ? self->amounts[i] * per_unit : 0, whole = nearbyint(units);
    if (units < 0x1p52 && fabs(units - whole) != 0.5)
      total.units += (uint64_t)whole;
    else
      total.irregular++;
  }
  array_push(&self->binades, (Binade){exponent, totals});
  return totals;
}

// Takes off as many whole blocks as leave `left` above the power of two below it.
static size_t skip_blocks(Countdown *self, size_t block, double *left) {
  int exponent = ilogb(*left);
  const Total *totals = totals_for(self, exponent), *start = &totals[block];
  uint64_t spare = (uint64_t)ldexp(*left, 52 - exponent) - (1ULL << 52);
  for (size_t beyond = (self->count - 1) / BLOCK + 1; block + 1 < beyond;) {
    size_t middle = (block + beyond) / 2;
    if (totals[middle].irregular == start->irregular && totals[middle].units - start->units < spare)
      block = middle;
    else
      beyond = middle;
  }
  *left -= ldexp((double)(uint64_t)(totals[block].units - start->units), exponent - 52);
  return block;
}

size_t countdown_run(Countdown *self, double *left) {
  bool skips = ++self->runs > 8; // The tables cost as much as several plain runs.
  for (size_t i = 0; i < self->count; i++) {
    if (skips && i % BLOCK == 0 && *left > 1e-200 && *left < INFINITY)
      i = BLOCK * skip_blocks(self, i / BLOCK, left);
    double amount = self->amounts[i];
    if (!(amount > 0)) continue;
    if (*left < amount || i + 1 == self->count) return i;
    *left -= amount;
  }
  return SIZE_MAX;
}

// Running totals give the index wherever no rounding could carry `left` across one of them.
size_t countdown_find(Countdown *self, double left) {
  if (self->runs < 8 || !self->count) return countdown_run(self, &left);
  for (size_t i = self->sums.count; i < self->count; i++)
    array_push(&self->sums,
               (i ? self->sums.at[i - 1] : 0) + (self->amounts[i] > 0 ? self->amounts[i] : 0));
  const double *sums = self->sums.at;
  size_t index = 0;
  for (size_t count = self->count; count > 1; count -= count / 2)
    if (sums[index + count / 2 - 1] <= left) index += count / 2;
  double rounding = 0x1p-51 * (double)self->count * array_last(&self->sums);
  return sums[index] - left > rounding && left - (index ? sums[index - 1] : 0) > rounding
             ? index
             : countdown_run(self, &left);
}
