// The rest of flam3's variations, and some of Apophysis's plug-ins. They branch too much to gain
// from vectors. Those in three dimensions act on the plane z = 0.
#include "fractal/density/chaos.h"
#include "fractal/density/variation_names.h"

static const double TURN = 2 * M_PI, EPSILON = 1e-10;

static Vec polar(double radius, double angle) {
  return (Vec){radius * cos(angle), radius * sin(angle)};
}

static Vec product(Vec a, Vec b) {
  return (Vec){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static Vec quotient(Vec a, Vec b) {
  return vec_scale(product(a, (Vec){b.x, -b.y}), 1 / vec_dot(b, b));
}

static double bell(const float *lots) {
  return lots[1] + lots[2] + lots[3] + lots[4] - 2;
}

static double side_of(double value) {
  return value >= 0 ? 1 : -1;
}

// The complex functions, as flam3 has them: its coth is the conjugate of the true one.
static Vec complex_function(int kind, Vec z) {
  bool is_hyperbolic = kind >= COMPLEX_SINH;
  double round = is_hyperbolic ? z.y : z.x, steep = is_hyperbolic ? z.x : z.y;
  double s = sin(round), c = cos(round), sh = sinh(steep), ch = cosh(steep);
  Vec sine = is_hyperbolic ? (Vec){sh * c, ch * s} : (Vec){s * ch, c * sh},
      cosine = {c * ch, is_hyperbolic ? s * sh : -s * sh};
  switch (is_hyperbolic ? kind - COMPLEX_SINH + COMPLEX_SIN : kind) {
  case COMPLEX_SIN: return sine;
  case COMPLEX_COS: return cosine;
  case COMPLEX_TAN: return quotient(sine, cosine);
  case COMPLEX_SEC: return quotient((Vec){1, 0}, cosine);
  case COMPLEX_CSC: return quotient((Vec){1, 0}, sine);
  default: z = quotient(cosine, sine); return (Vec){z.x, is_hyperbolic ? -z.y : z.y};
  }
}

static double wedged(double angle, double gap, double count) {
  return angle * (1 - gap * count / TURN) + gap * floor((count * angle + M_PI) / TURN);
}

static double folded(double x, double half) {
  return fabs(x) > half ? side_of(x) * (fmod(fabs(x) + half, 2 * half) - half) : x;
}

static double separated(double x, double gap, double inside) {
  return (x > 0 ? 1 : -1) * sqrt(x * x + gap * gap) - x * inside;
}

// Cells on the far side of an axis are interleaved with those on the near side.
static double interleaved(double x, double size) {
  double cell = floor(x / size);
  return x - cell * size + (cell >= 0 ? 2 * cell : -(2 * cell + 1)) * size;
}

// Those that work on the coordinates apart.
static Vec vary_by_parts(const Variation *v, double x, double y, const float *lots) {
  const float *p = v->parameters;
  Vec whole = {rint(x), rint(y)}, rest = {x - whole.x, y - whole.y};
  double a = 0;
  switch (v->kind) {
  case BENT2: return (Vec){x < 0 ? x * p[0] : x, y < 0 ? y * p[1] : y};
  case BOARDERS:
    return vec_step(whole, rest,
                    lots[0] < 0.75F ? 0.5 + 0.25 / greater(fabs(rest.x), fabs(rest.y)) : 0.5);
  case BUTTERFLY:
    return vec_scale((Vec){x, 2 * y},
                     4 / sqrt(3 * M_PI) * sqrt(fabs(x * y) / (EPSILON + x * x + 4 * y * y)));
  case CELL: return (Vec){interleaved(x, p[0]), -interleaved(y, p[0])};
  case CURVE:
    return (Vec){x + p[0] * exp(-y * y / greater(p[2] * p[2], 1e-20)),
                 y + p[1] * exp(-x * x / greater(p[3] * p[3], 1e-20))};
  case FOCI: return vec_scale((Vec){sinh(x), sin(y)}, 1 / (cosh(x) - cos(y)));
  case MODULUS: return (Vec){folded(x, p[0]), folded(y, p[1])};
  case OSCILLOSCOPE:
    return (Vec){x, fabs(y) <= p[2] * exp(-fabs(x) * p[3]) * cos(TURN * p[1] * x) + p[0] ? -y : y};
  case POPCORN2: return (Vec){x + p[0] * sin(tan(y * p[2])), y + p[1] * sin(tan(x * p[2]))};
  case SEPARATION: return (Vec){separated(x, p[0], p[1]), separated(y, p[2], p[3])};
  case SPLIT: return (Vec){x * side_of(cos(y * p[1] * M_PI)), y * side_of(cos(x * p[0] * M_PI))};
  case SPLITS: return (Vec){x + side_of(x) * p[0], y + side_of(y) * p[1]};
  case STRIPES: a = x - floor(x + 0.5); return (Vec){x - a * p[0], y + a * a * p[1]};
  case WAVES2: return (Vec){x + p[0] * sin(y * p[2]), y + p[1] * sin(x * p[3])};
  case AUGER:
    return (Vec){x + p[0] * p[1] * (p[3] / 2 + fabs(x)) * sin(p[2] * y),
                 y + p[1] * (p[3] / 2 + fabs(y)) * sin(p[2] * x)};
  case COMPLEX_EXP: return polar(exp(x), y);
  case MOBIUS:
    return quotient(vec_add(product((Vec){p[0], p[1]}, (Vec){x, y}), (Vec){p[2], p[3]}),
                    vec_add(product((Vec){p[4], p[5]}, (Vec){x, y}), (Vec){p[6], p[7]}));
  case FLATTEN: return (Vec){0, 0};
  case SINEBLUR:
    return polar(acos(2 * pow((double)lots[1], (double)p[0]) - 1) / M_PI, TURN * lots[0]);
  case BLUR3D: return polar(bell(lots) * sin(M_PI * lots[5]), TURN * lots[0]);
  case PRE_BLUR:
  case PRE_GAUSSIAN_BLUR: return polar(bell(lots), TURN * lots[0]);
  default: return complex_function(v->kind, (Vec){x, y});
  }
}

// Those that work on the distances to (-1, 0) and (1, 0).
static Vec vary_by_foci(const Variation *v, double x, double y) {
  double left = sqrt((x + 1) * (x + 1) + y * y), right = sqrt((x - 1) * (x - 1) + y * y),
         mean = (left + right) / 2, across = clamp(x / mean, -1, 1),
         out = log(mean + sqrt(greater(0, mean - 1)));
  if (v->kind == ELLIPTIC) return vec_scale((Vec){asin(across), y > 0 ? out : -out}, M_2_PI);
  if (v->kind == EDISC)
    return vec_scale(
        (Vec){cosh(acos(across)) * cos(out), sinh(acos(across)) * sin(out) * (y > 0 ? 1 : -1)},
        1 / 11.57034632);
  double angle = (atan2(2 * y, x * x + y * y - 1) - M_PI * v->parameters[0]) / 2;
  return (Vec){log(left / right) / M_PI, M_2_PI * (angle - M_PI * floor(angle / M_PI + 0.5))};
}

static Vec spin_within(const float *p, double weight, Vec point) {
  Vec center = {p[0], -p[1]}, own = vec_sub(point, center);
  double r = vec_length(own);
  own = r < weight ? polar(r, atan2(own.y, own.x) + p[2] + p[4] * (weight - r))
                   : vec_scale(own, 1 + p[3] / r);
  return vec_step(center, own, weight);
}

// Those that work on the radius and the angle. Some use their weight `w` within, too.
static Vec vary_round(const Variation *v, Vec point, const float *lots) {
  const float *p = v->parameters;
  double x = point.x, y = point.y, w = v->weight, rr = x * x + y * y, r = sqrt(rr), a = 0, b = 0;
  switch (v->kind) {
  case DISC2:
    a = p[0] * M_PI * (x + y);
    b = fabs((double)p[1]) > TURN ? 1 + p[1] - side_of(p[1]) * TURN : 1;
    return vec_scale((Vec){sin(a) + (cos((double)p[1]) - 1) * b, cos(a) + sin((double)p[1]) * b},
                     atan2(x, y) / M_PI);
  case SUPER_SHAPE:
    a = (p[1] * atan2(y, x) + M_PI) / 4;
    b = pow(pow(fabs(cos(a)), p[3]) + pow(fabs(sin(a)), p[4]), -1 / p[2]);
    return vec_scale(point, (lerp(r, lots[0], p[0]) - p[5]) * b / r);
  case FLOWER: return vec_scale(point, (lots[0] - p[1]) * cos(p[0] * atan2(y, x)) / r);
  case CONIC: return vec_scale(point, (lots[0] - p[1]) * p[0] / (r + p[0] * x));
  case PARABOLA: return (Vec){p[0] * sin(r) * sin(r) * lots[0], p[1] * cos(r) * lots[1]};
  case CPOW:
  case ESCHER:
    a = v->kind == CPOW ? TURN / p[2] * floor((double)(p[2] * lots[0])) : 0;
    point = product(v->kind == CPOW ? (Vec){p[0] / p[2], p[1] / p[2]}
                                    : (Vec){(1 + cos((double)p[0])) / 2, sin((double)p[0]) / 2},
                    (Vec){log(r), atan2(y, x)});
    return polar(exp(point.x), point.y + a);
  case LOONIE: return vec_scale(point, rr < w * w ? sqrt(w * w / rr - 1) : 1);
  case POLAR2: return (Vec){atan2(x, y) / M_PI, log(r) / M_PI};
  case SCRY: return vec_scale(point, 1 / (w * r * (rr + 1 / (w + EPSILON))));
  case WEDGE:
  case WEDGE_SPH:
    a = v->kind == WEDGE ? r : 1 / (r + EPSILON);
    return polar(a + p[1], wedged(atan2(y, x) + p[3] * a, p[0], p[2]));
  case WEDGE_JULIA:
    a = (atan2(y, x) + TURN * floor(fabs((double)p[2]) * lots[0])) / p[2];
    return polar(pow(r, p[3] / p[2]), wedged(a, p[0], p[1]));
  case WHORL: return polar(r, atan2(y, x) + p[r >= w] / (w - r));
  case COMPLEX_LOG: return (Vec){log(r), atan2(y, x)};
  case FLUX:
    a = sqrt(sqrt((y * y + (x + w) * (x + w)) / (y * y + (x - w) * (x - w))));
    return polar((2 + p[0]) * a, (atan2(y, x - w) - atan2(y, x + w)) / 2);
  case HEMISPHERE: return vec_scale(point, 1 / sqrt(rr + 1));
  case SPHERICAL3D: return vec_scale(point, 1 / (rr + EPSILON));
  case CURL3D:
    a = rr * (p[0] * p[0] + p[1] * p[1] + p[2] * p[2]) + 2 * p[0] * x - 2 * p[1] * y + 1;
    return (Vec){(x + p[0] * rr) / a, (y - p[1] * rr) / a};
  case JULIA3D:
    return polar(pow(r, 1 / p[0]),
                 (atan2(y, x) + TURN * floor(fabs((double)p[0]) * lots[0])) / p[0]);
  case BIPOLAR:
  case EDISC:
  case ELLIPTIC: return vary_by_foci(v, x, y);
  default: return vary_by_parts(v, x, y, lots);
  }
}

Vec vary_singly(const Variation *variation, Vec point, const float *lots) {
  if (variation->kind == LAZYSUSAN)
    return spin_within(variation->parameters, variation->weight, point);
  return vec_scale(vary_round(variation, point, lots), variation->weight);
}
