#include "paint/channels.h"

const char *const CHANNEL_SPACE_NAMES[] = {"rgb", "oklch", NULL};

enum { CHROMA = 1, HUE = 2, ALPHA = 3 };

// The most that an sRGB channel changes for each unit of Oklab, within the gamut. That is where a
// bright colour has one channel near 0, at which sRGB's curve is steepest.
static const double OKLAB_SLOPE = 400;

static double limited(ChannelSpace space, int channel, double value) {
  return space == CHANNELS_OKLCH && channel == HUE ? value : clamp(value, 0, 1);
}

Color channels_color(ChannelSpace space, const double values[CHANNEL_COUNT]) {
  double at[CHANNEL_COUNT];
  for (int i = 0; i < CHANNEL_COUNT; i++) {
    if (!isfinite(values[i])) return (Color){0};
    at[i] = limited(space, i, values[i]);
  }
  if (space == CHANNELS_RGB) return (Color){at[0], at[1], at[2], at[ALPHA]};
  Vec tint = vec_scale(vec_heading(at[HUE]), at[CHROMA]);
  return color_fit_oklab((Oklab){at[0], tint.x, tint.y, at[ALPHA]});
}

Paint *paint_channel_columns(ChannelSpace space, const PerItem columns[CHANNEL_COUNT],
                             size_t count) {
  Rgba *colors = NEW(Rgba, count);
  float *alphas = NEW(float, count);
  for (size_t item = 0; item < count; item++) {
    double values[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) values[i] = per_item(columns[i], item);
    Color color = channels_color(space, values);
    colors[item] = color_pack(color);
    alphas[item] = (float)color.a;
  }
  Paint *paint = paint_per_item(colors, count);
  paint->alphas = alphas;
  return paint;
}

typedef struct {
  Paint paint;
  ChannelSpace space;
} ChannelPaint;

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  for (size_t sample = 0; sample < input->samples->count; sample++) {
    double values[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) values[i] = value_at(input->fields[i], sample);
    tones[sample] = tone_of(channels_color(((const ChannelPaint *)paint)->space, values));
  }
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  ChannelSpace space = ((const ChannelPaint *)paint)->space;
  double low[CHANNEL_COUNT], high[CHANNEL_COUNT];
  bool may_miss = false, is_constant = true, is_missing = false;
  for (int i = 0; i < CHANNEL_COUNT; i++) {
    low[i] = limited(space, i, bounds->fields[i].low);
    high[i] = limited(space, i, bounds->fields[i].high);
    may_miss |= bounds->fields[i].may_miss;
    is_missing |= interval_is_none(bounds->fields[i]);
    is_constant &= low[i] == high[i];
  }
  bool is_clear = is_missing || high[ALPHA] == 0;
  bounds->is_opaque = !may_miss && low[ALPHA] == 1;
  bounds->is_flat = is_clear || (is_constant && !may_miss);
  if (bounds->is_flat) {
    bounds->tone = tone_of(is_clear ? (Color){0} : channels_color(space, low));
    return;
  }
  // The colour and the alpha each get half of the allowed error. A faint paint may be piled up, and
  // its errors with it, so the alpha's half shrinks with the alpha.
  double half = 0.5 * TONE_TOLERANCE / TONE_FULL;
  for (int i = 0; i < ALPHA; i++)
    bounds->tolerances[i] = space == CHANNELS_RGB ? half : half / 3 / OKLAB_SLOPE;
  if (space == CHANNELS_OKLCH) bounds->tolerances[HUE] /= greater(high[CHROMA], 1e-3) * M_PI / 180;
  bounds->tolerances[ALPHA] = half * high[ALPHA];
}

Paint *paint_channel_fields(ChannelSpace space, const Field *const fields[CHANNEL_COUNT]) {
  static const PaintKind KIND = {.name = "channels", .shade = shade, .bound = bound};
  ChannelPaint *self = paint_shaded(sizeof(ChannelPaint), &KIND);
  self->space = space;
  for (int i = 0; i < CHANNEL_COUNT; i++) paint_include_field(&self->paint, i, fields[i]);
  HASH_NUMBERS(&self->paint.digest, space);
  return &self->paint;
}
