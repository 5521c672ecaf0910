#include "base/cpu.h"
#include "fractal/escape/typed_lanes.h"

static Typed *typed_new(const char *kind, const EscapeSpec *spec, const Formula *formula,
                        const int results[INPUT_COUNT], int start, Error *error) {
  Typed *self = escape_new(sizeof(Typed), kind, CPU_PICK(typed_sample), spec);
  if (!program_compile(&self->step, formula, results, error) ||
      !program_compile(&self->start, formula, (int[]){start, INPUT_C, INPUT_ACROSS, INPUT_DOWN},
                       error)) {
    object_drop(self);
    return NULL;
  }
  program_digest(&self->step, &self->escape.field.digest);
  program_digest(&self->start, &self->escape.field.digest);
  return self;
}

// Found by trying two large numbers, in two directions that must agree.
static double degree_of(const Program *step) {
  double degrees[2];
  for (int i = 0; i < 2; i++) {
    Vec way = vec_heading(37 + 71 * i), c = {0.3, 0.2};
    degrees[i] = log(vec_length(program_apply(step, vec_scale(way, 1e7), c)) /
                     vec_length(program_apply(step, vec_scale(way, 1e6), c))) /
                 log(10);
  }
  return degrees[0] > 1.05 && fabs(degrees[0] - degrees[1]) < 0.05 ? round(degrees[0] * 1000) / 1000
                                                                   : 0;
}

Typed *typed_escape(const EscapeSpec *spec, Formula *formula, int term, int start, Error *error) {
  int results[] = {term, INPUT_C, INPUT_ACROSS, INPUT_DOWN};
  double scale = spec->is_julia ? 0 : spec->span / box_width(spec->frame);
  for (int input = INPUT_ACROSS; spec->measure == MEASURE_DISTANCE && input <= INPUT_DOWN; input++)
    results[input] = formula_slope(
        formula, term, input,
        formula_constant(formula, input == INPUT_ACROSS ? (Vec){scale, 0} : (Vec){0, scale}));
  Typed *self = typed_new("escape", spec, formula, results, start, error);
  if (self) self->degree = degree_of(&self->step);
  return self;
}

static void seek_root(Typed *self, Vec z) {
  for (int i = 0; i < 150 && self->root_count < MOST_ROOTS && isfinite(z.x + z.y); i++) {
    Vec last = z;
    z = program_apply(&self->step, z, self->escape.spec.c);
    if (!(box_squared_gap(box_at(z), last) < NEWTON_ARRIVED) || !isfinite(z.x + z.y)) continue;
    for (int k = 0; k < self->root_count; k++)
      if (typed_is_same_root(self->roots[k], z)) return;
    // Rounding must not put a real root just below the axis, where it would be numbered last.
    self->roots[self->root_count++] = (Vec){fabs(z.x) < 1e-6 ? 0 : z.x, fabs(z.y) < 1e-6 ? 0 : z.y};
    return;
  }
}

static int compare_roots(const void *left, const void *right) {
  Vec a = *(const Vec *)left, b = *(const Vec *)right;
  int order =
      ORDER(round(1e4 * fmod(vec_angle(a) + 360, 360)), round(1e4 * fmod(vec_angle(b) + 360, 360)));
  return order ? order : ORDER(vec_length(a), vec_length(b));
}

Typed *typed_newton(const EscapeSpec *spec, Formula *formula, int term, Error *error) {
  int zero = formula_constant(formula, (Vec){0, 0}),
      slope = formula_slope(formula, term, formula_constant(formula, (Vec){1, 0}), zero);
  if (slope == zero) {
    fail(error, "the formula does not depend on z, so it has no roots; try \"z^3 - 1\"");
    return NULL;
  }
  int next = formula_term(formula, TERM_SUBTRACT, INPUT_Z,
                          formula_term(formula, TERM_DIVIDE, term, slope));
  int across = spec->measure == MEASURE_DISTANCE ? formula_slope(formula, next, INPUT_ACROSS, zero)
                                                 : INPUT_ACROSS;
  Typed *self = typed_new("newton", spec, formula, (int[]){next, INPUT_C, across, INPUT_DOWN},
                          INPUT_Z, error);
  if (!self) return NULL;
  self->is_newton = true;
  // Starting points on a golden-angle spiral, from the middle outward.
  for (int i = 0; i < 1500; i++)
    seek_root(self, vec_scale(vec_heading(137.508 * i), 0.02 * pow(1.005, i)));
  for (int i = 0; i < 300; i++)
    seek_root(self, vec_step(spec->center, vec_heading(137.508 * i), spec->span * sqrt(i / 300.0)));
  qsort(self->roots, (size_t)self->root_count, sizeof(Vec), compare_roots);
  return self;
}
