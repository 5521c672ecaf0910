#include "paint/field_paint.h"

#include "paint/gradient.h"
#include "paint/kernels.h"

enum { STEPS_IN_GROUP = 32 };

// A ramp as a lookup table, fine enough to need no interpolation. It is made once for each ramp.
typedef struct {
  Object object;
  Tone at[RAMP_STEPS + 1];
  uint16_t changes[RAMP_STEPS + 1]; // How many entries up to this one differ from their last.
  uint16_t steepest[RAMP_STEPS /
                    STEPS_IN_GROUP]; // The largest change of a channel in each group of steps.
  double most_alpha;                 // A faint paint may be piled up, and its errors with it.
} ToneTable;

static const ObjectType TONE_TABLE_TYPE = {"tone table", NULL};

static void compile(const Paint *paint) {
  Ramp *ramp = paint->owned;
  if (ramp->table) return;
  ToneTable *table = object_new(&TONE_TABLE_TYPE, sizeof(ToneTable));
  for (int i = 0; i <= RAMP_STEPS; i++)
    table->at[i] = tone_of(ramp_color_roughly(ramp, (double)i / RAMP_STEPS));
  for (int i = 0; i < RAMP_STEPS; i++) {
    double change = 0;
    for (int channel = 0; channel < 4; channel++)
      change = greater(change, abs(table->at[i + 1][channel] - table->at[i][channel]));
    table->most_alpha = greater(table->most_alpha, (double)table->at[i][3] / TONE_FULL);
    table->changes[i + 1] = table->changes[i] + (change > 0);
    uint16_t *steepest = &table->steepest[i / STEPS_IN_GROUP];
    *steepest = (uint16_t)greater(change, *steepest);
  }
  ramp->table = table;
}

typedef struct {
  Paint paint;
  RampLookup lookup;
  Gradient gradient;
} FieldPaint;

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const ToneTable *table = ((const Ramp *)paint->owned)->table;
  RampLookup lookup = ((const FieldPaint *)paint)->lookup;
  // Within one turn, rounding must not carry a value round to the ramp's other end.
  if (lookup.wrap && input->bounds->period == 0) {
    lookup.wrap = false;
    lookup.turns = floor((input->bounds->fields[0].low - lookup.low) * lookup.rate);
  }
  CPU_PICK_FOR(input->fields[0].is_double, ramp_tones)
  (table->at, &lookup, input->fields[0].at, input->samples->count, tones);
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  const FieldPaint *self = (const FieldPaint *)paint;
  const RampLookup *lookup = &self->lookup;
  const ToneTable *table = ((const Ramp *)paint->owned)->table;
  Interval values = bounds->fields[0];
  bounds->is_opaque = ((const Ramp *)paint->owned)->is_opaque &&
                      (!values.may_miss || lookup->missing[3] == TONE_FULL);
  if (interval_is_none(values)) {
    bounds->is_flat = true;
    bounds->tone = lookup->missing;
    return;
  }
  double from = (values.low - lookup->low) * lookup->rate,
         to = (values.high - lookup->low) * lookup->rate;
  if (from > to) SWAP(from, to);
  bool wraps = lookup->wrap && !(floor(from) == floor(to));
  if (wraps) bounds->period = 1 / fabs(lookup->rate);
  if (isnan(from) || isnan(to) ||
      (wraps && (uint64_t)table->at[0] != (uint64_t)table->at[RAMP_STEPS]))
    return;
  double turns = lookup->wrap ? floor(from) : 0;
  int first = wraps ? 0 : (int)(clamp(from - turns, 0, 1) * RAMP_STEPS + 0.5);
  int last = wraps ? RAMP_STEPS : (int)(clamp(to - turns, 0, 1) * RAMP_STEPS + 0.5);
  bounds->tone = table->at[first];
  bounds->is_flat = table->changes[first] == table->changes[last] &&
                    (!values.may_miss || (uint64_t)bounds->tone == (uint64_t)lookup->missing);
  double steepest = 1;
  for (int group = first / STEPS_IN_GROUP; group * STEPS_IN_GROUP < last; group++)
    steepest = greater(steepest, table->steepest[group]);
  // A float cannot hold the place of a ramp that is narrow and far from 0.
  if (needs_doubles(fabs(lookup->low * lookup->rate), 1.0 / RAMP_STEPS) ||
      needs_doubles(fabs(lookup->rate), 1e20))
    return;
  // Any error at all may reach the next entry.
  bounds->tolerances[0] = greater(0, TONE_TOLERANCE * table->most_alpha / steepest - 1) /
                          RAMP_STEPS / fabs(lookup->rate);
}

Paint *paint_field(const Ramp *ramp, const Mapping *mapping, const Field *field) {
  static const PaintKind KIND = {
      .name = "field", .shade = shade, .bound = bound, .compile = compile, .locates_itself = true};
  FieldPaint *self = paint_shaded(sizeof(FieldPaint), &KIND);
  self->lookup = (RampLookup){
      tone_of(mapping->missing), mapping->low,
      mapping->high != mapping->low ? 1 / (mapping->high - mapping->low) : 0, mapping->wrap, 0};
  Paint *paint = &self->paint;
  paint_include_field(paint, 0, field);
  Hash fine = {0};
  for (size_t i = 0; i < ramp->count; i++) HASH_NUMBERS(&fine, ramp->stops[i].color.a);
  paint->fine_digest = fine.low;
  paint->owned = object_keep(ramp);
  // A ramp given a range of its own may be as steep as any step.
  paint->sharp |= ramp->has_step || mapping->wrap || mapping->low != 0 || mapping->high != 1;
  hash_join(&paint->digest, ramp->digest);
  HASH_NUMBERS(&paint->digest, mapping->low, mapping->high, mapping->wrap,
               color_pack(mapping->missing));
  return paint;
}

Paint *paint_gradient(Gradient gradient) {
  Field *field = gradient_field(&gradient);
  Mapping mapping = {.high = 1, .wrap = gradient.spread == SPREAD_REPEAT};
  FieldPaint *self = (FieldPaint *)paint_field(gradient.ramp, &mapping, field);
  object_drop(field);
  self->gradient = gradient;
  self->paint.gradient = &self->gradient;
  return &self->paint;
}
