// For painting, the coarse octaves are sampled on a lattice and interpolated.
#include "field/noise.h"

#include "base/random.h"
#include "field/kernels.h"

// Bounds on one octave at a frequency of 1: its size, its slope, and the error of a cubic through
// points that lie 1 apart, which goes as the fourth power of that distance.
static const double MOST_HEIGHT = 1.05, MOST_SLOPE = 7.5, CUBIC_ERROR = 250;

// The height's own rounding, with room to spare.
static const double ROUNDING = 1e-5;

enum { COARSEST_STEP = 32, LATTICE_MAX = (TILE_COLS / 2 + 4) * (TILE_ROWS / 2 + 4) + SPAN };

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

// `spans` is the box round their pixels. The lattice is fixed to the picture, not to the tile.
static Lattice lattice_round(Box spans, int step) {
  int left = (int)floor(spans.left / step) - 1, top = (int)floor(spans.top / step) - 1;
  return (Lattice){step,
                   left,
                   top,
                   (int)floor(spans.right / step) + 3 - left,
                   (int)floor(spans.bottom / step) + 3 - top,
                   NULL};
}

// Chooses the lattice that leaves the least work, and returns how many octaves go on it.
static int choose_lattice(const Noise *noise, const FieldQuery *query, Lattice *chosen) {
  const Samples *samples = query->samples;
  if (!samples->spans || !smooth_octaves(noise, 2 * samples->pixel, query->tolerance)) return 0;
  Box spans = BOX_EMPTY;
  for (size_t i = 0; i < samples->count / SPAN; i++)
    spans = box_with(
        spans, (Vec){samples->left + samples->spans[i].col, samples->top + samples->spans[i].row});
  spans.right += SPAN - 1;
  int all = noise->octaves.count, pushes = noise->warp != 0 ? 4 : 0, coarse = 0;
  double least = (double)samples->count * (all + pushes);
  for (int step = 2; step <= COARSEST_STEP; step *= 2) {
    Lattice lattice = lattice_round(spans, step);
    int smooth = smooth_octaves(noise, step * samples->pixel, query->tolerance);
    double work = lattice.cols * lattice.rows * (smooth + pushes + 1) +
                  (double)samples->count * (smooth < all ? all - smooth + pushes : 0);
    if (!smooth || work >= least) continue;
    least = work;
    coarse = smooth;
    *chosen = lattice;
  }
  return coarse;
}

static void interpolate_heights(const Noise *noise, const Samples *samples, Lattice lattice,
                                int octaves, double *values) {
  double x[LATTICE_MAX], y[LATTICE_MAX], heights[LATTICE_MAX];
  Samples points = {.x = x, .y = y};
  for (int col = 0, row = 0; row < lattice.rows || points.count % SPAN; points.count++) {
    Vec at = matrix_apply(&samples->to_page, (Vec){(lattice.left + col) * lattice.step + 0.5,
                                                   (lattice.top + row) * lattice.step + 0.5});
    x[points.count] = at.x;
    y[points.count] = at.y;
    heights[points.count] = 0;
    if (++col < lattice.cols) continue;
    col = 0;
    row++;
  }
  CPU_PICK(noise_add_heights)(noise, &points, 0, octaves, heights);
  lattice.values = heights;
  CPU_PICK(lattice_interpolate)(&lattice, samples, values);
}

// About as a pixel's mean would weaken each octave, but with no aliasing left.
static const Noise *faded(const Noise *noise, double pixel, Noise *copy) {
  *copy = *noise;
  for (int i = noise->octaves.count; i-- > 0;) {
    double cycles = noise->frequency / 0.7 * (1 << i) * pixel;
    float share = (float)(1 - smoothstep((cycles - 0.2) / 0.7));
    copy->octaves.at[i].strength *= share;
    for (int k = 0; k < noise->other_count; k++) copy->others[k].at[i].strength *= share;
    if (share == 0) copy->octaves.count = i;
  }
  return copy;
}

static void fill_noise(const Field *field, const FieldQuery *query, double *values) {
  const Samples *samples = query->samples;
  Noise copy;
  const Noise *noise = (const Noise *)field;
  if (field->is_textured) noise = faded(noise, samples->pixel, &copy);
  Lattice lattice = {0};
  int coarse = choose_lattice(noise, query, &lattice);
  if (coarse)
    interpolate_heights(noise, samples, lattice, coarse, values);
  else
    memset(values, 0, samples->count * sizeof *values);
  if (coarse < noise->octaves.count)
    CPU_PICK(noise_add_heights)(noise, samples, coarse, noise->octaves.count, values);
  CPU_PICK(noise_squeeze_heights)(values, samples->count);
  if (coarse) CPU_PICK(clamp_values)(values, samples->count, query->bounds);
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
  static const FieldKind KIND = {.bound = bound_noise, .fill = fill_noise, .uses_tolerance = true};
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
