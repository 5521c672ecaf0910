// Iterates a 20 x 20 sample of deep.lua's pixels in MPFR. Usage: plain_mpfr RE IM
#include <mpfr.h>
#include <stdio.h>

enum { SIDE = 20, BITS = 192, ITERATIONS = 20000 };

int main(int count, char **arguments) {
  mpfr_t cx, cy, x, y, xx, yy;
  mpfr_inits2(BITS, cx, cy, x, y, xx, yy, (mpfr_ptr)NULL);
  long total = 0;
  for (int pixel = 0; count == 3 && pixel < SIDE * SIDE; pixel++) {
    int row = pixel / SIDE;
    mpfr_set_str(cx, arguments[1], 10, MPFR_RNDN);
    mpfr_set_str(cy, arguments[2], 10, MPFR_RNDN);
    mpfr_add_d(cx, cx, ((pixel % SIDE + 0.5) / SIDE - 0.5) * 1e-50, MPFR_RNDN);
    mpfr_add_d(cy, cy, ((row + 0.5) / SIDE - 0.5) * 1e-50, MPFR_RNDN);
    mpfr_set_zero(x, 1);
    mpfr_set_zero(y, 1);
    for (int step = 0; step < ITERATIONS; step++, total++) {
      mpfr_sqr(xx, x, MPFR_RNDN);
      mpfr_sqr(yy, y, MPFR_RNDN);
      if (mpfr_get_d(xx, MPFR_RNDN) + mpfr_get_d(yy, MPFR_RNDN) > 256 * 256) break;
      mpfr_mul(y, x, y, MPFR_RNDN);
      mpfr_mul_2ui(y, y, 1, MPFR_RNDN);
      mpfr_add(y, y, cy, MPFR_RNDN);
      mpfr_sub(x, xx, yy, MPFR_RNDN);
      mpfr_add(x, x, cx, MPFR_RNDN);
    }
  }
  printf("%ld\n", total);
  return total == 0;
}
