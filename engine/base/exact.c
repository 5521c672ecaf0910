// glibc picks its maths routines by CPU, and they differ in the last bit. SLEEF's "cinz" routines
// do not. The dynamic linker prefers these definitions to libm's for every library that we load.
// Their forms for vectors give the same bits as those for one number, and are quicker even so.
#include "base/exact.h"

#include "base/lanes.h"
#include "base/random.h"

#define UNARY(name)                                                                                \
  double name(double x) {                                                                          \
    return LANES_SLEEF(name, u10)(lanes_of(x))[0];                                                 \
  }

// clang-format off
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(cbrt)
UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)

double pow(double x, double y) { return LANES_SLEEF(pow, u10)(lanes_of(x), lanes_of(y))[0]; }
// clang-format on

static const double PROBE = 0x1.23456789abcdep-1;
static _Thread_local volatile bool was_probed;

bool exact_is_used_by(void (*call)(double y)) {
  was_probed = false;
  call(PROBE);
  return was_probed;
}

double atan2(double y, double x) {
  if (y == PROBE) was_probed = true;
  return LANES_SLEEF(atan2, u10)(lanes_of(y), lanes_of(x))[0];
}

double hypot(double x, double y) {
  return Sleef_cinz_hypotd1_u05purec(x, y);
}

// Recent angles are kept: cairo builds its round pen anew for every stroke, from the same few.
void sincos(double x, double *sine, double *cosine) {
  enum { SLOTS = 256 };
  static _Thread_local struct {
    uint64_t angle;
    double sine, cosine; // No double has a cosine of 0, so that marks an empty slot.
  } recent[SLOTS];
  uint64_t angle = 0;
  memcpy(&angle, &x, sizeof angle);
  __auto_type slot = &recent[random_scramble(angle) % SLOTS];
  if (slot->angle != angle || slot->cosine == 0) {
    slot->angle = angle;
    slot->sine = sin(x);
    slot->cosine = cos(x);
  }
  *sine = slot->sine;
  *cosine = slot->cosine;
}

void sincos_degrees(double degrees, double *sine, double *cosine) {
  if (fabs(degrees) > 360) degrees = fmod(degrees, 360);
  __auto_type both = LANES_SLEEF(sincospi, u05)(lanes_of(degrees / 180));
  *sine = both.x[0] + 0.0;
  *cosine = both.y[0] + 0.0;
}

double atan2_degrees(double y, double x) {
  return atan2(y + 0.0, x + 0.0) / M_PI * 180;
}
