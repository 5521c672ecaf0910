#include "fractal/density/develop.h"

#include "base/threads.h"
#include "fractal/density/smoothing.h"

DensityGrid density_grid(const ExposureSpec *spec, Box area, size_t cols, size_t rows,
                         double samples) {
  Vec scale = {(double)cols / box_width(area), (double)rows / box_height(area)};
  Matrix to_grid = matrix_then(
      spec->to_page, (Matrix){scale.x, 0, 0, scale.y, -area.left * scale.x, -area.top * scale.y});
  size_t batches = (size_t)ceil(samples / POINT_BATCH);
  return (DensityGrid){
      area,    cols,    rows,
      batches, to_grid, fabs(matrix_determinant(&to_grid)) / (double)(batches * POINT_BATCH)};
}

// The tone curve is tabulated by the top bits of a cell's weight as a float, from 2^-20 to 2^44.
enum {
  CURVE_SHIFT = 17,
  CURVE_FIRST = (127 - 20) << (23 - CURVE_SHIFT),
  CURVE_STEPS = 64 << (23 - CURVE_SHIFT)
};

typedef struct {
  const ExposureSpec *spec;
  const DensityScale *scale;
  const DensityGrid *grid;
  Census *census;
  float curve[CURVE_STEPS + 1];
  ToneMap map;
  Smoothing smoothing;
  size_t first_row;
  Tone **bands; // By band, modulo the threads' window.
  Tone *held;   // The band before the last one that was delivered.
} Developing;

static double flame_level(const Developing *all, double weight) {
  return all->spec->brightness * 268 / 256 * log1p(weight * all->grid->per_point);
}

// Below the threshold the curve fades into a straight line, so that stray points stay dim.
static double lift(const ExposureSpec *spec, double level) {
  double lifted = pow(level, 1 / spec->gamma), share = level / spec->gamma_threshold;
  return share < 1 ? lerp(share * pow(spec->gamma_threshold, 1 / spec->gamma), lifted, share)
                   : lifted;
}

static void tabulate_curve(Developing *all) {
  for (uint32_t i = 0; i <= CURVE_STEPS; i++) {
    float weight = 0;
    memcpy(&weight, &(uint32_t){(CURVE_FIRST + i) << CURVE_SHIFT}, sizeof weight);
    all->curve[i] = (float)(all->scale ? density_alpha(*all->scale, weight * all->grid->per_point)
                                       : TONE_FULL * lift(all->spec, flame_level(all, weight)));
  }
}

static inline Tone cell_tone(const Developing *all, Cell cell) {
  float weight = cell[3];
  if (weight < 1e-6F) return (Tone){0};
  uint32_t bits = 0;
  memcpy(&bits, &weight, sizeof bits);
  const float *curve = all->curve + (bits >> CURVE_SHIFT) - CURVE_FIRST;
  float lifted = curve[0] + (curve[1] - curve[0]) *
                                ((float)(bits & ((1 << CURVE_SHIFT) - 1)) / (1 << CURVE_SHIFT));
  if (all->scale) return (Tone){0, 0, 0, (uint16_t)(lifted + 0.5F)};
  Cell color = cell * (lifted / weight),
       alpha = (Cell){0} + (lifted < TONE_FULL ? lifted : TONE_FULL);
  const ExposureSpec *spec = all->spec;
  for (int i = 0; spec->vibrancy != 1 && i < 3; i++) {
    double dull = spec->vibrancy < 1 ? TONE_FULL * pow(flame_level(all, weight) * cell[i] / weight,
                                                       1 / spec->gamma)
                                     : 0;
    color[i] = (float)greater(lerp(dull, color[i], spec->vibrancy), 0);
  }
  typedef int32_t Mask __attribute__((vector_size(16)));
  Mask fits = color < alpha;
  color = (Cell)(((Mask)color & fits) | ((Mask)alpha & ~fits));
  return __builtin_convertvector((Cell){color[2], color[1], color[0], alpha[3]} + 0.5F, Tone);
}

static void develop_band(void *context, size_t index, int thread) {
  (void)thread;
  const Developing *all = context;
  size_t cols = all->grid->cols, first = all->first_row + index * TONE_MAP_TILE;
  size_t end = first + TONE_MAP_TILE < all->grid->rows ? first + TONE_MAP_TILE : all->grid->rows;
  Histogram band = smoothing_band(&all->smoothing, first, end);
  const Cell *cells = band.cells + (first - band.first_row) * cols;
  Tone *tones = all->bands[index % threads_window()] =
      memory_resize(NULL, (end - first) * cols, sizeof(Tone));
  uint32_t cells_at[CENSUS_LEVELS + 1] = {0};
  for (size_t i = 0; i < (end - first) * cols; i++) {
    tones[i] = cell_tone(all, cells[i]);
    cells_at[(tones[i][3] * CENSUS_LEVELS + TONE_FULL / 2) / TONE_FULL]++;
  }
  for (int level = 0; level <= CENSUS_LEVELS; level++) all->census->cells[level] += cells_at[level];
  memory_free(band.cells);
}

// The tones may take the counts' place, so a band is stored only when the next has read its margin.
static bool store_previous_band(void *context, size_t index) {
  Developing *all = context;
  if (index) tone_map_store(&all->map, all->first_row + (index - 1) * TONE_MAP_TILE, all->held);
  memory_free(all->held);
  all->held = all->bands[index % threads_window()];
  all->bands[index % threads_window()] = NULL;
  return true;
}

// The most rows that memory allows at once, in whole tiles.
static size_t strip_rows(size_t cols, size_t rows, size_t margin) {
  size_t strip = (rows + TONE_MAP_TILE - 1) / TONE_MAP_TILE * TONE_MAP_TILE;
  size_t working = 10 * (size_t)threads_count() * TONE_MAP_TILE;
  while (strip > TONE_MAP_TILE &&
         (cols * (strip + 2 * margin) >= UINT32_MAX ||
          !memory_allows(2 * cols * (strip + 2 * margin + working) * sizeof(PackedCell))))
    strip = (strip / TONE_MAP_TILE * 3 / 4) * TONE_MAP_TILE;
  return strip;
}

ToneMap develop(const ExposureSpec *spec, const DensityScale *scale, const DensityGrid *grid,
                int levels, Census *census) {
  Developing all = {.spec = spec,
                    .scale = scale,
                    .grid = grid,
                    .census = census,
                    .bands = NEW(Tone *, threads_window())};
  tabulate_curve(&all);
  size_t cols = grid->cols, rows = grid->rows, margin = smoothing_margin(levels),
         strip = strip_rows(cols, rows, margin);
  for (size_t first = 0; first < rows; first += strip) {
    size_t end = first + strip < rows ? first + strip : rows;
    PackedHistogram packed = {.cols = cols, .first_row = first > margin ? first - margin : 0};
    packed.rows = (end + margin < rows ? end + margin : rows) - packed.first_row;
    packed.cells = NEW(PackedCell, cols * packed.rows);
    if (!first) all.map = tone_map_new(grid->area, cols, rows, strip >= rows ? packed.cells : NULL);
    histogram_count_packed(&packed, spec->source, grid->batches, &grid->to_grid);
    all.smoothing = smoothing_new(&packed, levels);
    all.first_row = first;
    size_t bands = (end - first + TONE_MAP_TILE - 1) / TONE_MAP_TILE;
    threads_for_ordered(bands, develop_band, store_previous_band, &all);
    store_previous_band(&all, bands);
    memory_free(all.smoothing.coarse.cells);
    array_free(&packed.overflows);
    if (strip < rows) memory_free(packed.cells);
  }
  memory_free(all.bands);
  return all.map;
}
