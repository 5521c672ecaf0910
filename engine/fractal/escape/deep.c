// One reference orbit Z is worked out in full precision. Each pixel follows only its small
// difference d from that: d -> (2Z + d)d + dc. When the pixel comes nearer to 0 than to Z, it
// starts again along the reference, which is Zhuoran's rebasing. While d² is too small to matter,
// many steps are one linear map, d -> ad + b dc, and a table of such leaps skips them.
#include "fractal/escape/deep.h"

#include "base/cpu.h"
#include "fractal/escape/orbit_batch.h"
#include "fractal/escape/reference.h"

enum { FRAMES_SERVED = 64 }; // How many frames' widths from the centre the leaps hold.

typedef struct {
  Escape escape;
  Wide scale; // From the page to the plane.
  OrbitBatchRunner *run_batch;
} Deep;

double deep_magnitude(const char *decimal) {
  Wide value = wide_of_decimal(decimal);
  return isnan(value.digits.x) ? NAN : wide_log(value) * log10(2);
}

#define Number Vec
#define Orbit NarrowOrbit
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
#include "fractal/escape/deep_orbit.h"

#define Number Wide
#define Orbit WideOrbit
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
#include "fractal/escape/deep_orbit.h"

_Static_assert(ORBIT_BATCH_STEPS == 1 << SHORTEST_LEAP,
               "a convoy must not pass the start of a leap");

// Whether its next steps are plain ones, unless it escapes or needs rebasing.
static inline bool may_join_batch(const Deep *self, const NarrowOrbit *orbit) {
  const Reference *reference = self->escape.field.owns[1];
  size_t length = 0;
  return orbit->step % ORBIT_BATCH_STEPS == 1 &&
         orbit->step + ORBIT_BATCH_STEPS < reference->narrow.count - 1 &&
         orbit->done + ORBIT_BATCH_STEPS <= self->escape.spec.iterations &&
         !(orbit->may_leap && find_leap_narrow(reference, orbit->step, orbit->d, &length));
}

static void take_seat(OrbitBatch *batch, int seat, const NarrowOrbit *orbit) {
  block_put(&batch->d, seat, orbit->d);
  block_put(&batch->dc, seat, orbit->dc);
  block_put(&batch->slope, seat, orbit->slope);
}

// Follows an orbit until it may join the batch, and adds it there. False if it ended first.
static bool catch_up(const Deep *self, NarrowOrbit *orbit, OrbitBatch *batch, int seat) {
  if (!follow_narrow(self, orbit, may_join_batch)) return false;
  take_seat(batch, seat, orbit);
  return true;
}

static void sample_in_batch(const Field *field, const Vec *points, size_t count, double *values) {
  enum { FEWEST = 3 }; // Fewer orbits go faster alone.
  const Deep *self = (const Deep *)field;
  const EscapeSpec *spec = &self->escape.spec;
  const Vec *centers = ((const Reference *)field->owns[1])->narrow.at;
  if (count < FEWEST) {
    sample_narrow(field, points, count, values);
    return;
  }
  OrbitBatch batch = {.scale = wide_narrow(self->scale),
                      .limit = spec->bailout * spec->bailout,
                      .has_slope = spec->measure == MEASURE_DISTANCE};
  NarrowOrbit orbits[ORBIT_BATCH_SIZE];
  int seated = 0;
  for (size_t next = 0;;) {
    for (; seated < ORBIT_BATCH_SIZE && next < count; next++) {
      orbits[seated] = begin_narrow(self, points[next], &values[next]);
      seated += catch_up(self, &orbits[seated], &batch, seated);
    }
    if (seated < FEWEST) break;
    for (int seat = 0; seat < ORBIT_BATCH_SIZE; seat++)
      batch.reference[seat] = centers + (seat < seated ? orbits[seat].step : 0);
    uint32_t upset = self->run_batch(&batch, seated);
    for (int seat = seated; seat-- > 0;) {
      NarrowOrbit *orbit = &orbits[seat];
      if (!(upset >> seat & 1)) {
        orbit->d = block_get(&batch.d, seat);
        orbit->slope = block_get(&batch.slope, seat);
        orbit->step += ORBIT_BATCH_STEPS;
        orbit->done += ORBIT_BATCH_STEPS;
        if (may_join_batch(self, orbit)) continue;
      }
      if (catch_up(self, orbit, &batch, seat)) continue;
      *orbit = orbits[--seated];
      take_seat(&batch, seat, orbit);
    }
  }
  for (int seat = 0; seat < seated; seat++) follow_narrow(self, &orbits[seat], NULL);
}

Field *deep_field(const EscapeSpec *spec, const char *re, const char *im, const char *span) {
  Wide width = wide_of_decimal(span);
  bool is_wide = width.power < -880;
  // The plane that `escape_place` knows is then the page's own offset from the centre.
  EscapeSpec offsets = *spec;
  offsets.center = (Vec){0, 0};
  offsets.span = box_width(spec->frame);
  FieldSampler *sample = is_wide                 ? sample_wide
                         : tally_is_wanted(spec) ? sample_narrow
                                                 : sample_in_batch;
  Deep *self = escape_new(sizeof(Deep), "deep", sample, &offsets);
  self->run_batch = CPU_PICK(orbit_batch_run);
  self->scale = wide_times(width, wide_make((Vec){1 / offsets.span, 0}, 0));
  hash_text(&self->escape.field.digest, re);
  hash_text(&self->escape.field.digest, im);
  hash_text(&self->escape.field.digest, span);
  Reference *reference = self->escape.field.owns[1] =
      reference_new(spec, re, im, 80 - width.power, is_wide);
  if (!tally_is_wanted(spec))
    reference_list_leaps(reference, wide_log(width) + log2(FRAMES_SERVED));
  return &self->escape.field;
}
