// Gray-Scott as a plain loop on one core. Usage: plain_gray_scott SIDE STEPS
#include <stdio.h>
#include <stdlib.h>

static void step(long side, const double *u, const double *v, double *next_u, double *next_v) {
  for (long y = 0; y < side; y++)
    for (long x = 0; x < side; x++) {
      long at = y * side + x, left = at - (x > 0), right = at + (x < side - 1),
           up = y > 0 ? at - side : at, down = y < side - 1 ? at + side : at;
      double meet = u[at] * v[at] * v[at];
      next_u[at] = u[at] + 0.21 * (u[left] + u[right] + u[up] + u[down] - 4 * u[at]) - meet +
                   0.03 * (1 - u[at]);
      next_v[at] = v[at] + 0.105 * (v[left] + v[right] + v[up] + v[down] - 4 * v[at]) + meet -
                   0.0865 * v[at];
    }
}

int main(int count, char **words) {
  if (count != 3) return 2;
  long side = strtol(words[1], NULL, 10), steps = strtol(words[2], NULL, 10), cells = side * side;
  double *grids = calloc(4 * (size_t)cells, sizeof(double));
  if (!grids) return 1;
  for (long at = 0; at < cells; at++) {
    int is_seeded = at % side % 50 < 10 && at / side % 50 < 10;
    grids[at] = is_seeded ? 0.5 : 1;
    grids[cells + at] = is_seeded ? 0.25 : 0;
  }
  for (long i = 0; i < steps; i++) {
    double *now = grids + i % 2 * 2 * cells, *next = grids + (1 - i % 2) * 2 * cells;
    step(side, now, now + cells, next, next + cells);
  }
  printf("%.12f\n", grids[steps % 2 * 2 * cells + cells]);
  free(grids);
  return 0;
}
