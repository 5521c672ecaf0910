#include "paint/mix.h"

#include "paint/kernels.h"

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  (void)paint;
  const Tone *from = input->parts[0], *to = input->parts[1];
  if (from && to) CPU_PICK_FOR(input->fields[0].is_double, tones_mix)
  (from, to, input->fields[0].at, input->samples->count, tones);
  else memcpy(tones, input->parts[!from], input->samples->count * sizeof *tones);
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  (void)paint;
  Interval share = bounds->fields[0];
  bounds->skips[1] = !(share.high > 0);
  bounds->skips[0] = share.low >= 1 && !share.may_miss;
  const PaintBounds *from = bounds->parts[bounds->skips[0]], *to = bounds->parts[!bounds->skips[1]];
  bounds->is_opaque = from->is_opaque && to->is_opaque;
  bounds->is_flat = from->is_flat && to->is_flat && (uint64_t)from->tone == (uint64_t)to->tone;
  bounds->tone = from->tone;
  bounds->tolerances[0] = from == to ? INFINITY : 0.5 * TONE_TOLERANCE / TONE_FULL;
}

Paint *paint_mixed(const Paint *from, const Paint *to, const Field *share) {
  static const PaintKind KIND = {
      .name = "mix", .shade = shade, .bound = bound, .locates_itself = true};
  Paint *paint = paint_shaded(sizeof(Paint), &KIND);
  paint_include(paint, 0, from);
  paint_include(paint, 1, to);
  paint_include_field(paint, 0, share);
  return paint;
}
