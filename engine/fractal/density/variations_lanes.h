// The variations, numbered as in Draves and Reckase's paper. Where the paper and their program
// flam3 differ, these follow flam3, because that is what flame files were made with.
#pragma once

#include "base/reals.h"
#include "fractal/density/chaos.h"
#include "fractal/density/variation_names.h"

#define TINY 1e-10F
#define HALF_TURN ((float)M_PI)

typedef struct {
  Reals x, y;
} Pair;

// From 0 up to 1. Each lane's state begins from its point's index, so the width does not matter.
static inline Reals draw(RealBits *state) {
  RealBits bits = *state += 0x9e3779b9;
  bits = (bits ^ bits >> 16) * 0x7feb352d;
  bits = (bits ^ bits >> 15) * 0x846ca68b;
  return __builtin_convertvector((RealMask)((bits ^ bits >> 16) >> 8), Reals) * 0x1p-24F;
}

static inline Reals draw_bell(RealBits *state) {
  Reals sum = reals_of(-2);
  for (int i = 0; i < 4; i++) sum += draw(state);
  return sum;
}

static inline Pair scale(Reals x, Reals y, Reals factor) {
  return (Pair){x * factor, y * factor};
}

static inline Pair polar(Reals radius, Reals angle) {
  __auto_type turn = REALS_SLEEF(sincos, u35)(reals_reduce(angle));
  return scale(turn.y, turn.x, radius);
}

static inline Pair swap(Pair pair) {
  return (Pair){pair.y, pair.x};
}

static inline Reals fan_angle(Reals angle, float width, float shift) {
  float sector = HALF_TURN * (width * width + TINY);
  return angle + reals_pick(reals_remainder(angle + shift, sector) > sector / 2,
                            reals_of(-sector / 2), reals_of(sector / 2));
}

static inline Reals ring_radius(Reals r, float width) {
  float ring = width * width + TINY;
  return reals_remainder(r + ring, 2 * ring) - ring + r * (1 - ring);
}

static inline Reals mirror_in_tiles(Reals x, float tile) {
  return tile == 0 ? x : (2 * reals_floor(x / tile) + 1) * tile - x;
}

// Those that use the angle from the y axis, `theta`.
static inline Pair vary_by_angle(const Variation *v, const Matrix *m, Reals x, Reals y, Reals r,
                                 RealBits *state) {
  const float *p = v->parameters;
  Reals theta = reals_atan2(x, y), a, b;
  switch (v->kind) {
  case POLAR: return (Pair){theta / HALF_TURN, r - 1};
  case HANDKERCHIEF: return scale(reals_sin(theta + r), reals_cos(theta - r), r);
  case HEART: return swap(polar(-r, -theta * r));
  case DISC: return swap(polar(theta / HALF_TURN, HALF_TURN * r));
  case EX:
    a = reals_sin(theta + r);
    b = reals_cos(theta - r);
    return scale(a * a * a + b * b * b, a * a * a - b * b * b, r);
  case JULIA:
    return polar(reals_pick(draw(state) < 0.5F, reals_sqrt(r), -reals_sqrt(r)), theta / 2);
  case FAN: return polar(r, fan_angle(theta, (float)m->dx, (float)m->dy));
  case BLOB: return scale(x, y, p[0] + (p[1] - p[0]) * (0.5F + 0.5F * reals_sin(p[2] * theta)));
  default: return swap(polar(r, fan_angle(theta, p[0], p[1])));
  }
}

// Those that draw random numbers. Some use their weight `w` within, too.
static inline Pair vary_by_chance(const Variation *v, Reals x, Reals y, Reals r, RealBits *state) {
  const float *p = v->parameters, w = v->weight;
  const Reals one = reals_of(1);
  Reals lot = draw(state), a, b;
  Pair turn;
  switch (v->kind) {
  case NOISE: turn = polar(draw(state), 2 * HALF_TURN * lot); return (Pair){x * turn.x, y * turn.y};
  case JULIAN:
  case JULIASCOPE:
    a = reals_floor(fabsf(p[0]) * lot);
    b = reals_atan2(y, x);
    if (v->kind == JULIASCOPE) b = reals_pick(reals_floor(a / 2) == a / 2, b, -b);
    return polar(reals_exp(reals_log(r) * (p[1] / p[0])), (b + 2 * HALF_TURN * a) / p[0]);
  case BLUR: return polar(draw(state), 2 * HALF_TURN * lot);
  case GAUSSIAN_BLUR: return polar(draw_bell(state), 2 * HALF_TURN * lot);
  case RADIAL_BLUR:
    turn = polar(w * draw_bell(state), reals_of(p[0] * HALF_TURN / 2));
    a = turn.x - 1;
    turn = polar(r, reals_atan2(y, x) + turn.y);
    return scale(turn.x + a * x, turn.y + a * y, one / w);
  case PIE:
    a = reals_floor(lot * p[0] + 0.5F) + draw(state) * p[2];
    return polar(draw(state), p[1] + 2 * HALF_TURN * a / p[0]);
  case ARCH:
    turn = polar(one, lot * w * HALF_TURN);
    return (Pair){turn.y, turn.y * turn.y / turn.x};
  case SQUARE: return (Pair){lot - 0.5F, draw(state) - 0.5F};
  case RAYS:
    return scale(reals_cos(x), reals_sin(y), w * reals_tan(lot * w * HALF_TURN) / (r * r + TINY));
  case BLADE: turn = polar(x, lot * w * r); return (Pair){turn.x + turn.y, turn.x - turn.y};
  default:
    turn = polar(one, lot * w * r);
    a = reals_log(turn.y * turn.y + 1e-30F) * (float)M_LOG10E + turn.x;
    return scale(a, a - turn.y * HALF_TURN, x);
  }
}

static inline Pair vary(const Variation *v, const Matrix *m, Reals x, Reals y, RealBits *state) {
  if (v->kind == LINEAR) return (Pair){x, y};
  const float *p = v->parameters, e = (float)m->dx, f = (float)m->dy;
  const Reals one = reals_of(1), rr = x * x + y * y, r = reals_sqrt(rr);
  Reals a, b;
  Pair turn;
  switch (v->kind) {
  case SINUSOIDAL: return (Pair){reals_sin(x), reals_sin(y)};
  case SPHERICAL: return scale(x, y, 1 / (rr + TINY));
  case SWIRL:
    turn = polar(one, rr);
    return (Pair){turn.y * x - turn.x * y, turn.x * x + turn.y * y};
  case HORSESHOE: return scale((x - y) * (x + y), 2 * x * y, 1 / (r + TINY));
  case SPIRAL: turn = polar(one, r); return scale(y / r + turn.y, x / r - turn.x, 1 / (r + TINY));
  case HYPERBOLIC: return (Pair){x / (rr + TINY), y};
  case DIAMOND: turn = polar(1 / r, r); return (Pair){x * turn.x, y * turn.y};
  case BENT: return (Pair){reals_pick(x < 0, 2 * x, x), reals_pick(y < 0, y / 2, y)};
  case WAVES:
    return (Pair){x + (float)m->xy * reals_sin(y / (e * e + TINY)),
                  y + (float)m->yy * reals_sin(x / (f * f + TINY))};
  case FISHEYE: return scale(y, x, 2 / (r + 1));
  case POPCORN:
    return (Pair){x + e * reals_sin(reals_tan(3 * y)), y + f * reals_sin(reals_tan(3 * x))};
  case EXPONENTIAL: return polar(reals_exp(x - 1), HALF_TURN * y);
  case POWER: return scale(y, x, reals_exp(reals_log(r) * x / r) / r);
  case COSINE:
    a = reals_exp(y);
    turn = polar(one / 2, HALF_TURN * x);
    return (Pair){turn.x * (a + 1 / a), turn.y * (1 / a - a)};
  case RINGS: return scale(y, x, ring_radius(r, e) / r);
  case PDJ:
    return (Pair){reals_sin(p[0] * y) - reals_cos(p[1] * x),
                  reals_sin(p[2] * x) - reals_cos(p[3] * y)};
  case RINGS2: return scale(x, y, ring_radius(r, p[0]) / r);
  case EYEFISH: return scale(x, y, 2 / (r + 1));
  case BUBBLE: return scale(x, y, 4 / (rr + 4));
  case CYLINDER: return (Pair){reals_sin(x), y};
  case PERSPECTIVE:
    turn = polar(y, reals_of(p[0] * HALF_TURN / 2));
    return scale(x, turn.x, p[1] / (p[1] - turn.y));
  case NGON:
    a = reals_atan2(y, x) * (p[0] / 2 / HALF_TURN);
    a = (a - reals_floor(a + 0.5F)) * (2 * HALF_TURN / p[0]);
    return scale(x, y,
                 (p[3] * (1 / (reals_cos(a) + TINY) - 1) + p[2]) /
                     (reals_exp(reals_log(r) * p[1]) + TINY));
  case CURL:
    a = 1 + p[0] * x + p[1] * (x * x - y * y);
    b = p[0] * y + 2 * p[1] * x * y;
    return scale(x * a + y * b, y * a - x * b, 1 / (a * a + b * b));
  case RECTANGLES: return (Pair){mirror_in_tiles(x, p[0]), mirror_in_tiles(y, p[1])};
  case TANGENT: return (Pair){reals_sin(x) / reals_cos(y), reals_tan(y)};
  case SECANT: return (Pair){x, 1 / (v->weight * reals_cos(v->weight * r))};
  case SECANT2:
    a = reals_cos(v->weight * r);
    return (Pair){x, 1 / a + reals_pick(a < 0, one, -one)};
  case CROSS: a = x * x - y * y; return scale(x, y, 1 / reals_sqrt(a * a + TINY));
  case POLAR:
  case HANDKERCHIEF:
  case HEART:
  case DISC:
  case EX:
  case JULIA:
  case FAN:
  case BLOB:
  case FAN2: return vary_by_angle(v, m, x, y, r, state);
  default: return vary_by_chance(v, x, y, r, state);
  }
}

static inline Pair map_pair_by(const Matrix *m, Pair p) {
  return (Pair){(float)m->xx * p.x + (float)m->xy * p.y + (float)m->dx,
                (float)m->yx * p.x + (float)m->yy * p.y + (float)m->dy};
}

static inline Pair add_singly(Pair sum, const Variation *v, Pair point, RealBits *state) {
  Reals lots[6];
  for (size_t k = 0; k < COUNT_OF(lots); k++) lots[k] = draw(state);
  for (int i = 0; i < REALS; i++) {
    float own[COUNT_OF(lots)];
    for (size_t k = 0; k < COUNT_OF(lots); k++) own[k] = lots[k][i];
    Vec moved = vary_singly(v, (Vec){point.x[i], point.y[i]}, own);
    sum.x[i] += fabs(moved.x) < 1e30 ? (float)moved.x : NAN;
    sum.y[i] += fabs(moved.y) < 1e30 ? (float)moved.y : NAN;
  }
  return sum;
}

void LANES_NAME(transform_run)(const Transform *transform, PointArrays from, PointArrays to,
                               uint32_t salt) {
  RealBits offsets;
  for (int i = 0; i < REALS; i++) offsets[i] = (uint32_t)i;
  for (size_t at = 0; at < from.count; at += REALS) {
    Pair point, sum = {0};
    memcpy(&point.x, from.x + at, sizeof(Reals));
    memcpy(&point.y, from.y + at, sizeof(Reals));
    point = map_pair_by(&transform->affine, point);
    RealBits state = (offsets + (uint32_t)at) * 0x2c1b3c6d + salt;
    const Variation *end = transform->variations + transform->variation_count;
    while (end > transform->variations && variation_comes_first(end[-1].kind))
      point = add_singly(point, --end, point, &state);
    for (const Variation *v = transform->variations; v < end; v++) {
      if (v->kind > SECANT2) {
        sum = add_singly(sum, v, point, &state);
        continue;
      }
      Pair moved = vary(v, &transform->affine, point.x, point.y, &state);
      sum = (Pair){sum.x + v->weight * moved.x, sum.y + v->weight * moved.y};
    }
    sum = map_pair_by(&transform->post, sum);
    memcpy(to.x + at, &sum.x, sizeof(Reals));
    memcpy(to.y + at, &sum.y, sizeof(Reals));
  }
}
