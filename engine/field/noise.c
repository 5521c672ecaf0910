// For painting, the coarse octaves are sampled on a lattice and interpolated.
#include "field/noise.h"

#include "base/random.h"
#include "field/kernels.h"

// Bounds on one octave at a frequency of 1: its size, its slope, and the error of a cubic through
// points that lie 1 apart, which goes as the fourth power of that distance.
static const double MOST_HEIGHT = 1.05, MOST_SLOPE = 7.5, CUBIC_ERROR = 250;

// The height's own rounding, with room to spare.
static const double ROUNDING = 1e-5;

enum { COARSEST_STEP = 32, LATTICE_MAX = (TILE_COLS / 2 + 4) * (TILE_ROWS / 2 + 4) + 2 * GROUP };

static Octaves octaves_new(uint64_t seed, int count, double roughness) {
  Octaves all = {.count = count};
  double strength = 1, power = 0;
  for (int i = 0; i < count; i++) {
    seed = random_scramble(seed + 0x9e3779b97f4a7c15);
    all.at[i] = (Octave){{(double)(seed >> 56) / 37, (double)(seed >> 48 & 255) / 41},
                         (uint32_t)seed,
                         (float)strength};
    power += strength * strength;
    strength *= roughness;
  }
  all.gain = 1 / sqrt(power);
  return all;
}

// The highest frequency in an octave, on the page. A warp can crowd its features together.
static double frequency_of(const Noise *noise, int octave) {
  double stretch = 1 + 0.7 * noise->warp * 0.6 * 1.8 * noise->pushes[0].gain * MOST_SLOPE;
  return noise->frequency * stretch * (1 << octave);
}

static double amplitude_of(const Noise *noise, int octave) {
  return (noise->octaves.gain + noise->others[0].gain + noise->others[1].gain) *
         noise->octaves.at[octave].strength;
}

static double squeeze(double height) {
  return 0.5 + 0.5 * height / sqrt(NOISE_SQUEEZE + height * height);
}

static Interval bound_noise(const Field *field, Box box) {
  const Noise *noise = (const Noise *)field;
  if (!noise->octaves.count) return interval_of(0.5);
  double radius = vec_length((Vec){box_width(box), box_height(box)}) / 2, most = 0,
         change = ROUNDING;
  for (int i = 0; i < noise->octaves.count; i++) {
    most += amplitude_of(noise, i) * MOST_HEIGHT;
    change += amplitude_of(noise, i) *
              lesser(2 * MOST_HEIGHT, MOST_SLOPE * frequency_of(noise, i) * radius);
  }
  double value = change < 2 * most ? 2 * field_at(field, box_center(box)) - 1 : 0;
  double height = value * sqrt(NOISE_SQUEEZE / (1 - value * value));
  return (Interval){squeeze(greater(height - change, -most)),
                    squeeze(lesser(height + change, most)), false};
}

// How many octaves can be interpolated between points that lie `spacing` apart.
static int smooth_octaves(const Noise *noise, double spacing, double tolerance) {
  double left = tolerance * 2 * sqrt(NOISE_SQUEEZE) - ROUNDING;
  for (int i = 0; i < noise->octaves.count; i++) {
    double cycles = spacing * frequency_of(noise, i);
    left -= amplitude_of(noise, i) *
            lesser(3 * MOST_HEIGHT, CUBIC_ERROR * cycles * cycles * cycles * cycles);
    if (left < 0) return i;
  }
  return noise->octaves.count;
}

// Nodes at every `step`th pixel of the picture, from the pixel (left, top) * step on. It is fixed
// to the picture, not to the tile, and reaches one node before the pixels and two after.
typedef struct {
  int step, left, top, cols, rows;
} Lattice;

static Lattice lattice_round(Box pixels, int step) {
  int left = (int)floor(pixels.left / step) - 1, top = (int)floor(pixels.top / step) - 1;
  return (Lattice){step, left, top, (int)floor(pixels.right / step) + 3 - left,
                   (int)floor(pixels.bottom / step) + 3 - top};
}

// Chooses the lattice that leaves the least work, and returns how many octaves go on it.
static int choose_lattice(const Noise *noise, const FieldQuery *query, Lattice *chosen) {
  const Samples *samples = query->samples;
  if (!samples->spans || !smooth_octaves(noise, 2 * samples->pixel, query->tolerance)) return 0;
  Samples pixels = *samples;
  pixels.to_page = (Matrix){1, 0, 0, 1, -0.5, -0.5};
  Box extent = samples_extent(&pixels);
  int all = noise->octaves.count, pushes = noise->warp != 0 ? 4 : 0, coarse = 0;
  double least = (double)samples->count * (all + pushes);
  for (int step = 2; step <= COARSEST_STEP; step *= 2) {
    Lattice lattice = lattice_round(extent, step);
    int smooth = smooth_octaves(noise, step * samples->pixel, query->tolerance);
    double work = lattice.cols * lattice.rows * (smooth + pushes + 1) + 300 +
                  (double)samples->count * (0.2 + (smooth < all ? all - smooth + pushes : 0));
    if (!smooth || work >= least) continue;
    least = work;
    coarse = smooth;
    *chosen = lattice;
  }
  return coarse;
}

static void interpolate_heights(const Noise *noise, const Samples *samples, Lattice lattice,
                                int octaves, float *values) {
  float x[LATTICE_MAX], y[LATTICE_MAX], heights[LATTICE_MAX];
  double step = lattice.step;
  Matrix to_pixels = {step, 0, 0, step, lattice.left * step + 0.5, lattice.top * step + 0.5},
         to_page = matrix_then(to_pixels, samples->to_page);
  Vec first = vec_sub((Vec){to_page.dx, to_page.dy}, samples->origin);
  Samples nodes = {.near_x = x, .near_y = y, .origin = samples->origin};
  for (int row = 0; row < lattice.rows; row++, nodes.count += (size_t)lattice.cols)
    for (int col = 0; col < lattice.cols; col += SPAN) {
      SpanFloats cols = (SpanFloats){0, 1, 2, 3, 4, 5, 6, 7} + (float)col;
      SPAN_AT(x + nodes.count + col) =
          cols * (float)to_page.xx + (float)(first.x + to_page.xy * row);
      SPAN_AT(y + nodes.count + col) =
          cols * (float)to_page.yx + (float)(first.y + to_page.yy * row);
    }
  for (; nodes.count % GROUP; nodes.count++) x[nodes.count] = y[nodes.count] = 0;
  memset(heights, 0, (nodes.count + GRID_PADDING) * sizeof *heights);
  CPU_PICK(noise_add_heights)(noise, &nodes, 0, octaves, heights);
  CPU_PICK(grid_read_pixels)
  (&(NodeGrid){heights, lattice.cols, lattice.rows, 4}, samples,
   matrix_then(matrix_inverse(&to_pixels), (Matrix){1, 0, 0, 1, -1, -1}), values);
}

// How many of an octave's features fit in a pixel.
static double features_in(const Noise *noise, int octave, double pixel) {
  return noise->frequency / 0.7 * (1 << octave) * pixel;
}

// About as a pixel's mean would weaken the octave, but with no aliasing left.
static float share_shown(const Noise *noise, int octave, double pixel) {
  return noise->field.is_textured
             ? (float)(1 - smoothstep((features_in(noise, octave, pixel) - 0.2) / 0.7))
             : 1;
}

// The noise as a picture shows it. `copy` is room for that.
static const Noise *shown(const Field *field, double pixel, Noise *copy) {
  const Noise *noise = (const Noise *)field;
  if (share_shown(noise, noise->octaves.count - 1, pixel) == 1) return noise;
  *copy = *noise;
  for (int i = noise->octaves.count; i-- > 0;) {
    float share = share_shown(noise, i, pixel);
    copy->octaves.at[i].strength *= share;
    for (int k = 0; k < noise->other_count; k++) copy->others[k].at[i].strength *= share;
    if (share == 0) copy->octaves.count = copy->others[0].count = copy->others[1].count = i;
  }
  return copy;
}

static FieldBounds bound_painted(const Field *field, const FieldArea *area) {
  Noise copy;
  const Noise *noise = shown(field, area->pixel, &copy);
  double reach = box_size(area->box) / 2 + 2 * noise->warp / noise->frequency, all = 0, fine = 0;
  FieldBounds bounds = {.values = bound_noise(&noise->field, area->box),
                        .rounding = FLOAT_ROUNDING};
  for (int i = 0; i < noise->octaves.count; i++) {
    double amplitude = amplitude_of(noise, i), frequency = frequency_of(noise, i);
    double slope = amplitude * MOST_SLOPE * 0.5 / sqrt(NOISE_SQUEEZE);
    bounds.steepness += slope * frequency;
    bounds.rounding += FLOAT_ROUNDING * slope * (1 + frequency * reach);
    all += amplitude * frequency;
    if (frequency * area->pixel > 0.15) fine += amplitude * frequency;
  }
  bounds.is_smooth = field->is_textured || fine <= 0.1 * all;
  return bounds;
}

static void fill_doubles(const Field *field, const FieldQuery *query, double *values) {
  Noise copy;
  CPU_PICK(noise_fill)(shown(field, query->samples->pixel, &copy), query->samples, values);
}

static void fill_singles(const Field *field, const FieldQuery *query, float *values) {
  const Samples *samples = query->samples;
  Noise copy;
  const Noise *noise = shown(field, samples->pixel, &copy);
  Lattice lattice = {0};
  int coarse = choose_lattice(noise, query, &lattice);
  if (coarse)
    interpolate_heights(noise, samples, lattice, coarse, values);
  else
    memset(values, 0, samples->count * sizeof *values);
  if (coarse < noise->octaves.count)
    CPU_PICK(noise_add_heights)(noise, samples, coarse, noise->octaves.count, values);
  CPU_PICK(noise_squeeze_heights)(values, samples->count);
}

// Of one octave with a strength and a frequency of 1, once it is squeezed. Both are means over
// 100,000 points.
static const double VALUE_VARIANCE = 0.057, SLOPE_VARIANCE = 1.25;

// Between samples that lie far apart, a slope is only the difference of two unrelated values.
static double slope_variance(double frequency, double spacing) {
  double near = SLOPE_VARIANCE * frequency * frequency,
         far = VALUE_VARIANCE / (2 * spacing * spacing);
  return near * far / sqrt(near * near + far * far);
}

static LostDetail lost_detail(const Field *field, double pixel, double spacing,
                              double print_pixel) {
  const Noise *noise = (const Noise *)field;
  double gain = vec_length(
      (Vec){noise->octaves.gain, vec_length((Vec){noise->others[0].gain, noise->others[1].gain})});
  LostDetail lost = {0, 0};
  for (int i = 0; i < noise->octaves.count; i++) {
    double frequency = noise->frequency * (1 << i), strength = gain * noise->octaves.at[i].strength;
    double printed = strength * share_shown(noise, i, print_pixel),
           here = strength * share_shown(noise, i, pixel);
    lost.value += VALUE_VARIANCE * (printed * printed - here * here);
    lost.slope += greater(
        0, printed * printed * slope_variance(frequency, print_pixel) -
               here * here * slope_variance(frequency, field->is_textured ? pixel : spacing));
  }
  return lost;
}

// A quadratic B-spline through a row of unrelated noises, scaled to keep its contrast.
static void set_time(Noise *noise, NoiseSpec spec) {
  const double keys_per_unit = 1.5;
  double keys = spec.loop > 0 ? greater(3, round(keys_per_unit * spec.loop)) : 0x1p52;
  double turns = spec.loop > 0 ? spec.time / spec.loop : 0;
  double place = spec.loop > 0 ? (turns - floor(turns)) * keys : spec.time * keys_per_unit;
  double first = floor(place), t = place - first;
  double weights[] = {0.5 * (1 - t) * (1 - t), 0.5 + t * (1 - t), 0.5 * t * t};
  double size = sqrt(weights[0] * weights[0] + weights[1] * weights[1] + weights[2] * weights[2]);
  for (int i = 0; i < 3; i++) {
    Octaves *one = i ? &noise->others[i - 1] : &noise->octaves;
    uint64_t key = (uint64_t)(first + i - floor((first + i) / keys) * keys);
    *one = octaves_new(spec.seed + random_scramble(key + 1), spec.octaves, spec.roughness);
    one->gain *= weights[i] / size;
  }
  noise->other_count = 2;
  HASH_NUMBERS(&noise->field.digest, place, keys);
}

Field *field_noise(NoiseSpec spec) {
  static const FieldKind KIND = {.bound = bound_noise,
                                 .bound_painted = bound_painted,
                                 .fill = fill_doubles,
                                 .fill_singles = fill_singles,
                                 .lost_detail = lost_detail,
                                 .uses_tolerance = true};
  Noise *noise = field_new(sizeof(Noise), "noise", CPU_PICK(noise_sample), &KIND);
  noise->frequency = 0.7 / spec.scale;
  noise->warp = spec.warp;
  noise->octaves = octaves_new(spec.seed, spec.octaves, spec.roughness);
  for (uint64_t axis = 0; axis < 2; axis++)
    noise->pushes[axis] = octaves_new(spec.seed + 1 + axis, 2, 0.4);
  hash_bytes(&noise->field.digest, &spec.seed, sizeof spec.seed);
  HASH_NUMBERS(&noise->field.digest, spec.scale, spec.octaves, spec.warp, spec.roughness);
  if (spec.flows) set_time(noise, spec);
  noise->field.is_textured = spec.fades;
  if (spec.fades) hash_text(&noise->field.digest, "fades");
  return &noise->field;
}
