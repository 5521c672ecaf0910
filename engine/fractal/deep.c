// One reference orbit Z is worked out in full precision. Each pixel follows only its small
// difference d from that: d -> (2Z + d)d + dc. When the pixel comes nearer to 0 than to Z, it
// starts again along the reference, which is Zhuoran's rebasing. While d² is too small to matter,
// many steps are one linear map, d -> ad + b dc, and a table of such leaps skips them.
#include "fractal/deep.h"

#include <mpfr.h>

#include "fractal/wide.h"

enum {
  SHORTEST_LEAP = 3, // As a power of two.
  LEAP_TIERS = 28,
  NEGLIGIBLE = -44,   // How small d is against Z when its square may be dropped, as a power of two.
  FRAMES_SERVED = 64, // How many frames' widths from the centre the leaps hold.
};

typedef struct {
  Wide a, b;
  double reach; // The base-2 logarithm of the largest d that it holds for.
  Vec narrow_a, narrow_b;
  double narrow_reach; // That d itself.
} Leap;

typedef struct {
  Object object;
  ARRAY(Vec) narrow;
  ARRAY(Wide) wide;              // Only when the zoom needs it.
  ARRAY(Leap) tiers[LEAP_TIERS]; // Leap n of tier t starts at step 1 + n 2^(t + SHORTEST_LEAP).
} Reference;

typedef struct {
  Escape escape;
  Wide scale; // From the page to the plane.
} Deep;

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

static Wide wide_of_decimal(const char *text) {
  MPFR_DECL_INIT(value, 53);
  return read_decimal(value, text) ? wide_of(value) : (Wide){{NAN, NAN}, 0};
}

double deep_magnitude(const char *decimal) {
  Wide value = wide_of_decimal(decimal);
  return isnan(value.digits.x) ? NAN : wide_log(value) * log10(2);
}

static void follow_center(Reference *reference, const EscapeSpec *spec, const char *re,
                          const char *im, long bits, bool is_wide) {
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
}

// `farthest` is the logarithm of the largest dc.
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

static void list_leaps(Reference *reference, double farthest) {
  for (size_t step = 1; step + (1 << SHORTEST_LEAP) + 1 < reference->narrow.count;
       step += 1 << SHORTEST_LEAP)
    array_push(&reference->tiers[0], leap_over(reference, step, SHORTEST_LEAP, farthest));
  for (int tier = 1; tier < LEAP_TIERS; tier++)
    for (size_t i = 0; i + 1 < reference->tiers[tier - 1].count; i += 2)
      array_push(&reference->tiers[tier],
                 join_leaps(&reference->tiers[tier - 1].at[i],
                            &reference->tiers[tier - 1].at[i + 1], farthest));
}

#define Number Vec
#define NAMED(name) name##_narrow
#define FROM_WIDE(a) wide_narrow(a)
#define TO_NARROW(a) (a)
#define ADD(a, b) vec_add(a, b)
#define TIMES(a, b) vec_turn(a, b)
#define IS_SMALLER(a, b) (fabs((a).x) + fabs((a).y) < fabs((b).x) + fabs((b).y))
#define IS_EQUAL(a, b) vec_equal(a, b)
#define HOLDS(leap, d) (fabs((d).x) + fabs((d).y) < (leap)->narrow_reach)
#define OF(leap, part) ((leap)->narrow_##part)
#define ORBIT narrow
#include "fractal/deep_orbit.h"

#define Number Wide
#define NAMED(name) name##_wide
#define FROM_WIDE(a) (a)
#define TO_NARROW(a) wide_narrow(a)
#define ADD(a, b) wide_add(a, b)
#define TIMES(a, b) wide_times(a, b)
#define IS_SMALLER(a, b) wide_is_smaller(a, b)
#define IS_EQUAL(a, b) (vec_equal((a).digits, (b).digits) && (a).power == (b).power)
#define HOLDS(leap, d) ((double)(d).power + 2 < (leap)->reach)
#define OF(leap, part) ((leap)->part)
#define ORBIT wide
#include "fractal/deep_orbit.h"

Field *deep_field(const EscapeSpec *spec, const char *re, const char *im, const char *span) {
  Wide width = wide_of_decimal(span);
  bool is_wide = width.power < -880;
  // The plane that `escape_place` knows is then the page's own offset from the centre.
  EscapeSpec offsets = *spec;
  offsets.center = (Vec){0, 0};
  offsets.span = box_width(spec->frame);
  Deep *self = escape_new(sizeof(Deep), "deep", is_wide ? sample_wide : sample_narrow, &offsets);
  self->scale = wide_times(width, wide_make((Vec){1 / offsets.span, 0}, 0));
  hash_text(&self->escape.field.digest, re);
  hash_text(&self->escape.field.digest, im);
  hash_text(&self->escape.field.digest, span);
  Reference *reference = self->escape.field.owns[1] =
      object_new(&REFERENCE_TYPE, sizeof(Reference));
  follow_center(reference, spec, re, im, 80 - width.power, is_wide);
  // A leap would skip the points that a trap or stripes must see.
  if (spec->measure != MEASURE_TRAP && spec->measure != MEASURE_STRIPE)
    list_leaps(reference, wide_log(width) + log2(FRAMES_SERVED));
  return &self->escape.field;
}
