#include "field/filter.h"

#include "base/block_cache.h"
#include "base/threads.h"
#include "field/kernels.h"

enum { BAND = 64, MOST_TAPS = 16, MOST_BYTES = 80 << 20 };

// A filtered block has a rim of one node, so that a point needs only one block.
struct Filter {
  Object object;
  FilterSpec spec;
  void *owned;
  int shift; // The block's side is 2 to this power.
  BlockCache *raw, *filtered;
};

static void make_raw(const void *owner, int64_t col, int64_t row, void *block) {
  const FilterSpec *spec = &((const Filter *)owner)->spec;
  size_t side = (size_t)spec->block, count = side * side;
  PixelSpan spans[TILE_SPANS];
  for (size_t i = 0; i < count / SPAN; i++)
    spans[i] = (PixelSpan){(uint8_t)(i / side * SPAN), (uint8_t)(i % side)};
  double *places = memory_resize(NULL, 2 * count, sizeof(double)), step = spec->step;
  FilterValue *values = memory_resize(NULL, count, sizeof(FilterValue)), *nodes = block;
  memset(nodes, 0, count * sizeof *nodes);
  int n = spec->subsamples;
  for (int k = 0, across = 0; k < n * n; k++, across = k / n) {
    // Sheared, so that no two subsamples share a row or a column.
    Vec offset = {(across + (k % n + 0.5) / n) / n - 0.5,
                  (k % n + 1 - (across + 0.5) / n) / n - 0.5};
    Samples samples = {.count = count,
                       .x = places,
                       .y = places + count,
                       .pixel = step / n,
                       .spans = spans,
                       .to_page = {step, 0, 0, step, ((double)col * spec->block + offset.x) * step,
                                   ((double)row * spec->block + offset.y) * step}};
    CPU_PICK(samples_place)(&samples, places, places + count);
    spec->sample(spec, &samples, values);
    for (size_t i = 0; i < count; i++)
      nodes[spans[i / SPAN].row * side + spans[i / SPAN].col + i % SPAN] +=
          values[i] * (1.0F / (float)(n * n));
  }
  memory_free(values);
  memory_free(places);
}

static void make_filtered(const void *owner, int64_t col, int64_t row, void *block) {
  const Filter *filter = owner;
  int64_t side = filter->spec.block, rim = filter->spec.margin + 1, width = side + 2 * rim;
  int64_t left = col * side - rim, top = row * side - rim;
  FilterValue *window = memory_resize(NULL, (size_t)(width * width), sizeof(FilterValue));
  BlockReader reader = {.cache = filter->raw};
  for (int64_t x = 0, run = 0; x < width; x += run) {
    int64_t within = (left + x) & (side - 1);
    run = side - within < width - x ? side - within : width - x;
    for (int64_t y = 0; y < width; y++) {
      const FilterValue *raw =
          block_read(&reader, (left + x) >> filter->shift, (top + y) >> filter->shift);
      memcpy(window + y * width + x, raw + ((top + y) & (side - 1)) * side + within,
             (size_t)run * sizeof *raw);
    }
  }
  block_reader_close(&reader);
  filter->spec.apply(&filter->spec, window, (int)side + 2, block);
  memory_free(window);
}

static void destroy(void *object) {
  Filter *filter = object;
  block_cache_free(filter->raw);
  block_cache_free(filter->filtered);
  object_drop(filter->owned);
}

Filter *filter_new(FilterSpec spec, void *owned, Box area, double pixel) {
  static const ObjectType TYPE = {"filter", destroy};
  Filter *filter = object_new(&TYPE, sizeof(Filter));
  filter->spec = spec;
  filter->owned = owned;
  filter->shift = __builtin_ctz((unsigned)spec.block);
  size_t side = (size_t)spec.block + 2, size = side * side * sizeof(FilterValue);
  double length = spec.block * spec.step, across = box_size(area) / length + 3;
  double down = threads_count() * BAND * pixel / length + 1,
         most = (double)MOST_BYTES / (double)size;
  size_t raw_size = (size_t)spec.block * (size_t)spec.block * sizeof(FilterValue);
  filter->raw =
      block_cache_new(raw_size, (size_t)clamp(across * (down + 2), 64, most), make_raw, filter);
  filter->filtered =
      block_cache_new(size, (size_t)clamp(across * down, 64, most), make_filtered, filter);
  return filter;
}

// The node whose cell holds a place, and the weights of a quadratic B-spline round it.
static inline int64_t locate(double place, float weights[3]) {
  place = clamp(place, -1e15, 1e15);
  int64_t node = (int64_t)place - (place < (double)(int64_t)place);
  float t = (float)(place - (double)node);
  weights[0] = 0.5F * (1 - t) * (1 - t);
  weights[2] = 0.5F * t * t;
  weights[1] = 1 - weights[0] - weights[2];
  return node;
}

static inline FilterValue weigh(const FilterValue *at, int64_t stride, const float weights[3]) {
  return at[0] * weights[0] + at[stride] * weights[1] + at[2 * stride] * weights[2];
}

void filter_read(const Filter *filter, const Samples *samples, FilterValue *values) {
  BlockReader reader = {.cache = filter->filtered};
  double rate = 1 / filter->spec.step;
  int64_t mask = filter->spec.block - 1, stride = mask + 3, row = 0, known = INT64_MIN;
  FilterValue columns[3] = {0}; // Neighbours in a row of pixels share these.
  float across[3], down[3] = {0};
  for (size_t i = 0; i < samples->count; i++) {
    if (!i || samples->y[i] != samples->y[i - 1]) {
      row = locate(samples->y[i] * rate, down);
      known = INT64_MIN;
    }
    int64_t col = locate(samples->x[i] * rate, across);
    if (col != known) {
      const FilterValue *at = block_read(&reader, col >> filter->shift, row >> filter->shift);
      at += (row & mask) * stride + (col & mask);
      for (int k = 0; k < 3; k++) columns[k] = weigh(at + k, stride, down);
      known = col;
    }
    values[i] = weigh(columns, 1, across);
  }
  block_reader_close(&reader);
}

FilterValue filter_at(const Filter *filter, Vec point) {
  double rate = 1 / filter->spec.step;
  float across[3], down[3];
  int64_t col = locate(point.x * rate, across), row = locate(point.y * rate, down);
  int64_t mask = filter->spec.block - 1, stride = mask + 3;
  const FilterValue *at =
      block_cache_at(filter->filtered, col >> filter->shift, row >> filter->shift);
  at += (row & mask) * stride + (col & mask);
  return weigh(at, stride, down) * across[0] + weigh(at + 1, stride, down) * across[1] +
         weigh(at + 2, stride, down) * across[2];
}

FilterWindow filter_window(const Filter *filter, Box box) {
  double rate = 1 / filter->spec.step;
  Box nodes = {floor(box.left * rate), floor(box.top * rate), floor(box.right * rate),
               floor(box.bottom * rate)};
  if (!(box_size(nodes) + 3 <= GRID_MOST_SIDE && fabs(nodes.left) + fabs(nodes.top) < 1e15))
    return (FilterWindow){0};
  FilterWindow window = {NULL,
                         (int)box_width(nodes) + 3,
                         (int)box_height(nodes) + 3,
                         {rate, 0, 0, rate, -nodes.left, -nodes.top}};
  window.nodes =
      memory_resize(NULL, (size_t)window.cols * (size_t)window.rows, sizeof(FilterValue));
  int64_t left = (int64_t)nodes.left, top = (int64_t)nodes.top, side = filter->spec.block;
  BlockReader reader = {.cache = filter->filtered};
  for (int64_t row = top >> filter->shift; row * side <= (int64_t)nodes.bottom; row++)
    for (int64_t col = left >> filter->shift; col * side <= (int64_t)nodes.right; col++) {
      const FilterValue *block = block_read(&reader, col, row);
      int64_t x = col * side - left, first = x < 0 ? -x : 0,
              end = x + side + 2 < window.cols ? side + 2 : window.cols - x;
      for (int64_t i = 0, y = row * side - top; i < side + 2 && y < window.rows; i++, y++)
        if (y >= 0)
          memcpy(window.nodes + y * window.cols + x + first, block + i * (side + 2) + first,
                 (size_t)(end - first) * sizeof *block);
    }
  block_reader_close(&reader);
  return window;
}

float *filter_window_plane(const FilterWindow *window) {
  size_t count = (size_t)window->cols * (size_t)window->rows;
  float *plane = memory_resize(NULL, count + GRID_PADDING, sizeof(float));
  memset(plane + count, 0, GRID_PADDING * sizeof *plane);
  return plane;
}

static bool is_upright(const Samples *samples) {
  return samples->spans && samples->to_page.xy == 0 && samples->to_page.yx == 0;
}

void filter_window_read(const FilterWindow *window, const float *plane, const Samples *samples,
                        float *values) {
  NodeGrid grid = {plane, window->cols, window->rows, 3};
  if (is_upright(samples)) CPU_PICK(grid_read_pixels)
  (&grid, samples, matrix_then(samples->to_page, window->to_nodes), values);
  else CPU_PICK(grid_read_points)(&grid, samples, window->to_nodes, values);
}

void filter_read_planes(const Filter *filter, const Samples *samples, float *const planes[4]) {
  FilterWindow window = is_upright(samples) && !samples->is_exact
                            ? filter_window(filter, samples_extent(samples))
                            : (FilterWindow){0};
  if (window.nodes) {
    float *plane = filter_window_plane(&window);
    for (int k = 0; k < 4; k++) {
      for (int i = 0; i < window.cols * window.rows; i++) plane[i] = window.nodes[i][k];
      filter_window_read(&window, plane, samples, planes[k]);
    }
    memory_free(plane);
    memory_free(window.nodes);
    return;
  }
  Samples located = *samples;
  FilterValue *values = memory_resize(NULL, 2 * samples->count, sizeof(FilterValue));
  samples_locate(&located, (double *)(values + samples->count));
  filter_read(filter, &located, values);
  for (size_t i = 0; i < samples->count; i++)
    for (int k = 0; k < 4; k++) planes[k][i] = values[i][k];
  memory_free(values);
}

void *filter_forget(const Filter *filter) {
  block_cache_clear(filter->raw);
  block_cache_clear(filter->filtered);
  return filter->owned;
}

// Four nodes at a time, whose sums do not wait on one another. The last four may overlap others.
static void convolve_row(const FilterValue *centres, ptrdiff_t gap, const float *weights, int taps,
                         ptrdiff_t count, FilterValue *out) {
  for (ptrdiff_t next = 0; next < count; next += 4) {
    ptrdiff_t x = next + 4 <= count ? next : count - 4;
    const FilterValue *at = centres + x;
    FilterValue sums[4];
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++) sums[i] = at[i] * weights[0];
    for (ptrdiff_t k = 1; k <= taps; k++) {
      _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++) sums[i] +=
          (at[i - k * gap] + at[i + k * gap]) * weights[k];
    }
    memcpy(out + x, sums, sizeof sums);
  }
}

void filter_convolve(const FilterValue *in, int side, double deviation, int taps, int stride,
                     FilterValue *out) {
  double exact[MOST_TAPS + 1] = {1}, sum = 1;
  for (int k = 1; k <= taps; k++) {
    exact[k] = exp(-0.5 * k * k * stride * stride / (deviation * deviation));
    sum += 2 * exact[k];
  }
  float weights[MOST_TAPS + 1];
  for (int k = 0; k <= taps; k++) weights[k] = (float)(exact[k] / sum);
  ptrdiff_t reach = (ptrdiff_t)taps * stride, width = side - 2 * reach;
  FilterValue *rows = memory_resize(NULL, (size_t)(side * width), sizeof(FilterValue));
  for (ptrdiff_t y = 0; y < side; y++)
    convolve_row(in + y * side + reach, stride, weights, taps, width, rows + y * width);
  for (ptrdiff_t y = 0; y < width; y++)
    convolve_row(rows + (y + reach) * width, stride * width, weights, taps, width, out + y * width);
  memory_free(rows);
}

static void blur(const FilterSpec *spec, FilterValue *window, int side, FilterValue *out) {
  filter_convolve(window, side + 2 * spec->margin, spec->deviation, spec->margin, 1, out);
}

// The mean over a cell and the spline already blur by a third of a step squared.
FilterSpec filter_blur(FilterSpec spec, double deviation) {
  double steps = deviation / spec.step;
  spec.deviation = sqrt(greater(0, steps * steps - 1.0 / 3));
  spec.margin = (int)lesser(ceil(3.3 * spec.deviation), MOST_TAPS);
  spec.apply = blur;
  return spec;
}
