// A viewer mixes sRGB and alpha apart, and a ramp mixes in a space of its own, weighed by alpha. So
// each span of the ramp is halved until the two agree.
#include "render/gradient.h"

#include "render/pen.h"

enum { MOST_HALVINGS = 7 };

typedef struct {
  cairo_pattern_t *pattern;
  const Ramp *ramp;
  double opacity;
} Stops;

// Whole levels of alpha keep cairo's list of distinct steps short, which it searches for each.
static void add_stop(const Stops *stops, double position, Color c) {
  cairo_pattern_add_color_stop_rgba(stops->pattern, position, c.r, c.g, c.b,
                                    color_byte(c.a * stops->opacity) / 255.0);
}

static bool is_straight(const Ramp *ramp, Stop from, Stop to) {
  for (int quarter = 1; quarter < 4; quarter++) {
    double t = quarter / 4.0;
    Color a = from.color, b = to.color,
          c = ramp_color_roughly(ramp, lerp(from.position, to.position, t));
    double gap = greater(fabs(lerp(a.r, b.r, t) - c.r),
                         greater(fabs(lerp(a.g, b.g, t) - c.g), fabs(lerp(a.b, b.b, t) - c.b)));
    if (gap * c.a > 0.6 / 255) return false;
  }
  return true;
}

static void add_stops_between(const Stops *stops, Stop from, Stop to, int halvings) {
  if (halvings == MOST_HALVINGS || is_straight(stops->ramp, from, to)) return;
  Stop middle = {.position = (from.position + to.position) / 2};
  middle.color = ramp_color(stops->ramp, middle.position);
  add_stops_between(stops, from, middle, halvings + 1);
  add_stop(stops, middle.position, middle.color);
  add_stops_between(stops, middle, to, halvings + 1);
}

// A clear stop has no hue of its own. Within a span it takes that of the span's other end.
static Stop beside(const Ramp *ramp, Stop stop, Stop other) {
  if (stop.color.a == 0 && ramp->space != RAMP_SVG)
    stop.color = (Color){other.color.r, other.color.g, other.color.b, 0};
  return stop;
}

static cairo_pattern_t *pattern_of(const Gradient *gradient, double scale) {
  static const cairo_extend_t EXTENDS[] = {[SPREAD_PAD] = CAIRO_EXTEND_PAD,
                                           [SPREAD_REFLECT] = CAIRO_EXTEND_REFLECT,
                                           [SPREAD_REPEAT] = CAIRO_EXTEND_REPEAT};
  Vec at = vec_scale(gradient->from, scale), to = vec_scale(gradient->to, scale),
      start = vec_step(at, gradient->focus, scale);
  cairo_pattern_t *pattern =
      gradient->radius > 0
          ? cairo_pattern_create_radial(start.x, start.y, gradient->focal_radius * scale, at.x,
                                        at.y, gradient->radius * scale)
          : cairo_pattern_create_linear(at.x, at.y, to.x, to.y);
  cairo_pattern_set_extend(pattern, EXTENDS[gradient->spread]);
  return pattern;
}

void gradient_set_source(cairo_t *cr, const Gradient *gradient, const Matrix *to_device,
                         double opacity) {
  const Ramp *ramp = gradient->ramp;
  // Viewers that use pixman round a gradient's matrix to 1/65536. That would shift a gradient of
  // unit size by a pixel, so its size goes into its geometry, and the matrix stays near 1.
  Matrix placing = matrix_then(gradient->matrix, *to_device);
  double scale = matrix_stretch(&placing);
  placing = matrix_then((Matrix){1 / scale, 0, 0, 1 / scale, 0, 0}, placing);
  Stops stops = {pattern_of(gradient, scale), ramp, opacity};
  // Without stops at both ends, cairo would mix the last colour into the next round's first, and
  // its PDF would lose the colour before a step at the first stop.
  bool needs_ends = gradient->spread != SPREAD_PAD || ramp->has_step;
  const Stop *first = ramp->stops, *last = first + ramp->count - 1;
  if (first == last || (needs_ends && first->position > 0)) add_stop(&stops, 0, first->color);
  for (size_t i = 1; i < ramp->count; i++) {
    Stop from = beside(ramp, ramp->stops[i - 1], ramp->stops[i]),
         to = beside(ramp, ramp->stops[i], ramp->stops[i - 1]);
    if (i == 1 || from.color.a == 0) add_stop(&stops, from.position, from.color);
    if (from.position < to.position) add_stops_between(&stops, from, to, 0);
    add_stop(&stops, to.position, to.color);
  }
  if (needs_ends && last->position < 1) add_stop(&stops, 1, last->color);
  cairo_matrix_t back = pen_matrix(matrix_inverse(&placing));
  cairo_pattern_set_matrix(stops.pattern, &back);
  cairo_set_source(cr, stops.pattern);
  cairo_pattern_destroy(stops.pattern);
}
