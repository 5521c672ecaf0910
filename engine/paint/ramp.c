#include "paint/ramp.h"

static void destroy(void *object) {
  object_drop(((Ramp *)object)->table);
}

const ObjectType RAMP_TYPE = {"ramp", destroy};

Ramp *ramp_new(const Stop *stops, size_t count) {
  Ramp *ramp = object_new(&RAMP_TYPE, sizeof(Ramp) + count * sizeof(Stop));
  ramp->count = count;
  ramp->is_opaque = true;
  ramp->digest = hash_of("ramp");
  for (size_t i = 0; i < count; i++) {
    Color color = stops[i].color;
    ramp->stops[i] = (Stop){stops[i].position, color, color_to_oklab(color)};
    ramp->is_opaque &= color.a == 1;
    ramp->has_step |= i > 0 && stops[i].position == stops[i - 1].position;
    HASH_NUMBERS(&ramp->digest, stops[i].position, color_pack(color));
  }
  return ramp;
}

// The stop that gives the colour as it is, or NULL with the mixture in `mixed`.
static const Stop *look_up(const Ramp *ramp, double position, Oklab *mixed) {
  const Stop *before = ramp->stops;
  for (size_t count = ramp->count; count > 1; count -= count / 2)
    if (before[count / 2].position <= position) before += count / 2;
  if (position <= before->position || before == ramp->stops + ramp->count - 1) return before;
  const Stop *after = before + 1;
  if (color_pack(before->color) == color_pack(after->color)) return before;
  *mixed = oklab_mix(before->lab, after->lab,
                     (position - before->position) / (after->position - before->position));
  return NULL;
}

Color ramp_color(const Ramp *ramp, double position) {
  Oklab mixed;
  const Stop *stop = look_up(ramp, position, &mixed);
  return stop ? stop->color : color_from_oklab(mixed);
}

Rgba ramp_rgba(const Ramp *ramp, double position) {
  Oklab mixed;
  const Stop *stop = look_up(ramp, position, &mixed);
  return stop ? color_pack(stop->color) : color_pack_oklab(mixed);
}

Color ramp_color_roughly(const Ramp *ramp, double position) {
  Oklab mixed;
  const Stop *stop = look_up(ramp, position, &mixed);
  return stop ? stop->color : color_from_oklab_roughly(mixed);
}
