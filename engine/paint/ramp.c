#include "paint/ramp.h"

#include "geom/vec.h"

const char *const RAMP_SPACE_NAMES[] = {"oklab", "oklch", "srgb", "linear", NULL};

static void destroy(void *object) {
  object_drop(((Ramp *)object)->table);
}

const ObjectType RAMP_TYPE = {"ramp", destroy};

Ramp *ramp_new_in(RampSpace space, const Stop *stops, size_t count) {
  Ramp *ramp = object_new(&RAMP_TYPE, sizeof(Ramp) + count * sizeof(Stop));
  ramp->count = count;
  ramp->space = space;
  ramp->is_opaque = true;
  ramp->digest = hash_of("ramp");
  if (space != RAMP_OKLAB) HASH_NUMBERS(&ramp->digest, space);
  for (size_t i = 0; i < count; i++) {
    Color color = stops[i].color;
    ramp->stops[i] = (Stop){stops[i].position, color, color_to_oklab(color), color_pack(color)};
    ramp->is_opaque &= color.a == 1;
    ramp->has_step |= i > 0 && stops[i].position == stops[i - 1].position;
    HASH_NUMBERS(&ramp->digest, stops[i].position, color_pack(color));
  }
  return ramp;
}

// The last stop at or before the position, and how far it is from there to the next: 0 when that
// stop gives the colour as it is.
static const Stop *look_up(const Ramp *ramp, double position, double *share) {
  const Stop *before = ramp->stops;
  for (size_t count = ramp->count; count > 1; count -= count / 2)
    before += before[count / 2].position <= position ? count / 2 : 0;
  const Stop *after = before + 1;
  bool is_plain = position <= before->position || after == ramp->stops + ramp->count ||
                  before->packed == after->packed;
  *share = is_plain ? 0 : (position - before->position) / (after->position - before->position);
  return before;
}

// The hue turns the shorter way. A grey or a clear colour has none, and takes the other's.
static Oklab oklch_mix(Oklab from, Oklab to, double t) {
  const double grey = 1e-4;
  Vec one = {from.a, from.b}, other = {to.a, to.b};
  double start = vec_angle(vec_length(one) > grey && from.alpha > 0 ? one : other),
         end = vec_length(other) > grey && to.alpha > 0 ? vec_angle(other) : start;
  Oklab mixed = oklab_mix((Oklab){from.l, vec_length(one), 0, from.alpha},
                          (Oklab){to.l, vec_length(other), 0, to.alpha}, t);
  Vec tint = vec_scale(vec_heading(start + t * remainder(end - start, 360)), mixed.a);
  return (Oklab){mixed.l, tint.x, tint.y, mixed.alpha};
}

static double channel_mix(RampSpace space, double from, double to, double t) {
  if (space != RAMP_LINEAR) return lerp(from, to, t);
  return color_encode(lerp(color_decode(from), color_decode(to), t));
}

// The colour that lies that share of the way from a stop to the next.
static Color mixture(RampSpace space, const Stop *stop, double share) {
  if (share == 0) return stop->color;
  if (space == RAMP_OKLAB) return color_from_oklab(oklab_mix(stop[0].lab, stop[1].lab, share));
  if (space == RAMP_OKLCH) return color_from_oklab(oklch_mix(stop[0].lab, stop[1].lab, share));
  Color from = stop[0].color, to = stop[1].color;
  double alpha = lerp(from.a, to.a, share);
  if (space != RAMP_SVG && alpha > 0) share *= to.a / alpha;
  return (Color){channel_mix(space, from.r, to.r, share), channel_mix(space, from.g, to.g, share),
                 channel_mix(space, from.b, to.b, share), alpha};
}

Color ramp_color(const Ramp *ramp, double position) {
  double share = 0;
  const Stop *stop = look_up(ramp, position, &share);
  return mixture(ramp->space, stop, share);
}

Rgba ramp_rgba(const Ramp *ramp, double position) {
  double share = 0;
  const Stop *stop = look_up(ramp, position, &share);
  if (share == 0) return stop->packed;
  return ramp->space == RAMP_OKLAB ? color_pack_oklab(oklab_mix(stop[0].lab, stop[1].lab, share))
                                   : color_pack(mixture(ramp->space, stop, share));
}

Color ramp_color_roughly(const Ramp *ramp, double position) {
  double share = 0;
  const Stop *stop = look_up(ramp, position, &share);
  return share != 0 && ramp->space == RAMP_OKLAB
             ? color_from_oklab_roughly(oklab_mix(stop[0].lab, stop[1].lab, share))
             : mixture(ramp->space, stop, share);
}
