#include "fractal/escape/reference.h"

#include <mpfr.h>

// How small d is against Z when its square may be dropped, as a power of two.
enum { NEGLIGIBLE = -44 };

static void destroy(void *object) {
  Reference *reference = object;
  array_free(&reference->narrow);
  array_free(&reference->wide);
  for (int tier = 0; tier < LEAP_TIERS; tier++) array_free(&reference->tiers[tier]);
}

static const ObjectType REFERENCE_TYPE = {"reference orbit", destroy};

static Wide wide_of(const mpfr_t value) {
  long power = 0;
  double digits = mpfr_get_d_2exp(&power, value, MPFR_RNDN);
  return wide_make((Vec){digits, 0}, power);
}

static bool read_decimal(mpfr_t value, const char *text) {
  return !mpfr_set_str(value, text, 10, MPFR_RNDN) && mpfr_number_p(value);
}

Wide wide_of_decimal(const char *text) {
  MPFR_DECL_INIT(value, 53);
  return read_decimal(value, text) ? wide_of(value) : (Wide){{NAN, NAN}, 0};
}

Reference *reference_new(const EscapeSpec *spec, const char *re, const char *im, long bits,
                         bool is_wide) {
  Reference *reference = object_new(&REFERENCE_TYPE, sizeof(Reference));
  mpfr_t cx, cy, x, y, xx, yy;
  mpfr_inits2(bits, cx, cy, x, y, xx, yy, (mpfr_ptr)NULL);
  read_decimal(cx, re);
  read_decimal(cy, im);
  mpfr_set_zero(x, 1);
  mpfr_set_zero(y, 1);
  for (uint32_t step = 0; step <= spec->iterations; step++) {
    Wide z = wide_add(wide_of(x), wide_times(wide_of(y), (Wide){{0, 1}, 0}));
    array_push(&reference->narrow, wide_narrow(z));
    if (is_wide) array_push(&reference->wide, z);
    if (vec_length(wide_narrow(z)) > lesser(spec->bailout, 4)) break;
    mpfr_sqr(xx, x, MPFR_RNDN);
    mpfr_sqr(yy, y, MPFR_RNDN);
    mpfr_mul(y, x, y, MPFR_RNDN);
    mpfr_mul_2ui(y, y, 1, MPFR_RNDN);
    mpfr_add(y, y, cy, MPFR_RNDN);
    mpfr_sub(x, xx, yy, MPFR_RNDN);
    mpfr_add(x, x, cx, MPFR_RNDN);
  }
  mpfr_clears(cx, cy, x, y, xx, yy, (mpfr_ptr)NULL);
  mpfr_free_cache();
  return reference;
}

static Leap join_leaps(const Leap *first, const Leap *second, double farthest) {
  double used = wide_log(first->b) + farthest - second->reach;
  double room = used < -1 ? second->reach - 1 - wide_log(first->a) : -INFINITY;
  Leap leap = {.a = wide_times(second->a, first->a),
               .b = wide_add(wide_times(second->a, first->b), second->b),
               .reach = lesser(first->reach, room)};
  leap.narrow_a = wide_narrow(leap.a);
  leap.narrow_b = wide_narrow(leap.b);
  leap.narrow_reach = exp2(leap.reach);
  return leap;
}

static Leap leap_over(const Reference *reference, size_t step, int tier, double farthest) {
  if (tier > 0) {
    Leap first = leap_over(reference, step, tier - 1, farthest),
         second = leap_over(reference, step + ((size_t)1 << (tier - 1)), tier - 1, farthest);
    return join_leaps(&first, &second, farthest);
  }
  Wide z =
      reference->wide.count ? reference->wide.at[step] : wide_make(reference->narrow.at[step], 0);
  return (Leap){
      .a = wide_times(z, (Wide){{1, 0}, 1}), .b = {{1, 0}, 0}, .reach = wide_log(z) + NEGLIGIBLE};
}

void reference_list_leaps(Reference *reference, double farthest) {
  for (size_t step = 1; step + (1 << SHORTEST_LEAP) + 1 < reference->narrow.count;
       step += 1 << SHORTEST_LEAP)
    array_push(&reference->tiers[0], leap_over(reference, step, SHORTEST_LEAP, farthest));
  for (int tier = 1; tier < LEAP_TIERS; tier++)
    for (size_t i = 0; i + 1 < reference->tiers[tier - 1].count; i += 2)
      array_push(&reference->tiers[tier],
                 join_leaps(&reference->tiers[tier - 1].at[i],
                            &reference->tiers[tier - 1].at[i + 1], farthest));
}
