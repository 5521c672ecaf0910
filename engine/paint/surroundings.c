#include "paint/surroundings.h"

#include "field/compiled.h"

enum { STEPS_IN_REACH = 24 };

static const float NO_GROUND = -1e30F;

static void sample_heights(const FilterSpec *spec, const Samples *samples, FilterValue *values) {
  double *heights = memory_resize(NULL, samples->count, sizeof(double));
  compiled_field_run(spec->source, samples, spec->step / 20, heights);
  for (size_t i = 0; i < samples->count; i++) values[i] = filter_weighted(heights[i]);
  memory_free(heights);
}

typedef float Four __attribute__((vector_size(16), aligned(4)));
typedef int32_t FourMasks __attribute__((vector_size(16)));

static inline Four pick(FourMasks mask, Four where_set, Four elsewhere) {
  return (Four)((mask & (FourMasks)where_set) | (~mask & (FourMasks)elsewhere));
}

// One stop on the way toward the light: between four nodes, at that distance.
typedef struct {
  ptrdiff_t offset;
  float weights[4], nearness;
} Station;

// Takes four nodes at a time. `ground` has the window's heights, with `width` to a row.
static void find_horizons(const FilterSpec *spec, const float *ground, ptrdiff_t width, int side,
                          FilterValue *out) {
  const Light *light = spec->settings;
  int count = (int)clamp(round(light->reach / spec->step), 1, STEPS_IN_REACH);
  Station stations[STEPS_IN_REACH];
  for (int i = 0; i < count; i++) {
    Vec at = vec_scale(light->heading, count - i);
    float x = (float)(at.x - floor(at.x)), y = (float)(at.y - floor(at.y));
    stations[i] = (Station){(ptrdiff_t)floor(at.y) * width + (ptrdiff_t)floor(at.x),
                            {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y},
                            (float)(1 / ((count - i) * spec->step))};
  }
  for (ptrdiff_t y = 0; y < side; y++) {
    for (ptrdiff_t next = 0; next < side; next += 4) {
      ptrdiff_t x = next + 4 <= side ? next : side - 4;
      const float *centre = ground + (y + spec->margin) * width + x + spec->margin;
      Four own = *(const Four *)centre, rise = {0}, nearness = {0};
      for (const Station *one = stations; one < stations + count; one++) {
        const float *at = centre + one->offset, *w = one->weights;
        Four height = *(const Four *)at * w[0] + *(const Four *)(at + 1) * w[1] +
                      (*(const Four *)(at + width) * w[2] + *(const Four *)(at + width + 1) * w[3]);
        Four slope = (height - own) * one->nearness;
        FourMasks is_steeper = slope > rise;
        rise = pick(is_steeper, slope, rise);
        nearness = pick(is_steeper, (Four){0} + one->nearness, nearness);
      }
      for (int i = 0; i < 4; i++)
        out[y * side + x + i] = own[i] == NO_GROUND
                                    ? (FilterValue){0}
                                    : (FilterValue){rise[i] + own[i] * nearness[i], nearness[i]};
    }
  }
}

static void store_means(const FilterValue *sums, int width, int side, int lane, FilterValue *out) {
  ptrdiff_t rim = (width - side) / 2;
  for (ptrdiff_t y = 0; y < side; y++) {
    for (ptrdiff_t x = 0; x < side; x++) {
      FilterValue sum = sums[(y + rim) * width + x + rim];
      out[y * side + x][lane] = sum[1] > 0 ? sum[0] / sum[1] : NO_GROUND;
    }
  }
}

// The far mean is a blur of the near one, which lets its taps lie apart.
static void survey(const FilterSpec *spec, FilterValue *window, int side, FilterValue *out) {
  double steps = ((const Light *)spec->settings)->reach / spec->step;
  int width = side + 2 * spec->margin;
  size_t count = (size_t)width * (size_t)width;
  float *ground = memory_resize(NULL, count, sizeof(float));
  for (size_t i = 0; i < count; i++)
    ground[i] = window[i][1] > 0 ? window[i][0] / window[i][1] : NO_GROUND;
  find_horizons(spec, ground, width, side, out);
  memory_free(ground);
  int near_taps = (int)ceil(2.3 * OCCLUSION_NEAR * steps), stride = (int)ceil(steps / 8);
  int far_taps = (int)lesser(6, floor((double)(spec->margin - near_taps) / stride));
  filter_convolve(window, width, OCCLUSION_NEAR * steps, near_taps, 1, window);
  width -= 2 * near_taps;
  store_means(window, width, side, 2, out);
  filter_convolve(window, width, OCCLUSION_FAR * steps, far_taps, stride, window);
  store_means(window, width - 2 * far_taps * stride, side, 3, out);
}

Filter *surroundings_new(const Field *height, const Light *light, Box area, double pixel) {
  // Small pictures can afford a node for each pixel.
  double step = greater(light->reach / STEPS_IN_REACH, clamp(light->reach / 12, pixel, 2 * pixel));
  CompiledField *compiled = field_compile(height, box_grown(area, light->reach + 4 * step), step);
  return filter_new((FilterSpec){.step = step,
                                 .block = TILE_COLS,
                                 .subsamples = height->sharp && step > 6 * pixel ? 2 : 1,
                                 .sample = sample_heights,
                                 .apply = survey,
                                 .margin = (int)ceil(light->reach / step) + 1,
                                 .source = compiled,
                                 .settings = light},
                    compiled, area, pixel);
}
