#include "fractal/density/histogram.h"

#include "base/map.h"
#include "base/threads.h"

typedef struct {
  uint32_t cell;
  Rgba color;
  uint32_t order; // Within its batch.
} Landing;

enum { AHEAD = 32 }; // How many landings ahead their cells are prefetched.

typedef struct {
  size_t cols, rows, first_row;
  void *histogram;
  Map overflows; // By cell.
  const PointSource *source;
  Matrix to_grid;
  ColoredPoint *points[THREADS_MAX];
  ARRAY(Landing) *landings; // By batch, modulo the threads' window.
} Counting;

static void place_batch(void *context, size_t batch, int thread) {
  Counting *all = context;
  if (!all->points[thread]) all->points[thread] = NEW(ColoredPoint, POINT_BATCH);
  const ColoredPoint *points = all->points[thread];
  all->source->make(all->source, batch, all->points[thread]);
  __auto_type landings = &all->landings[batch % threads_window()];
  landings->count = 0;
  array_reserve(landings, POINT_BATCH + AHEAD);
  Matrix to_grid = all->to_grid;
  uint32_t stride = (uint32_t)all->cols, first_row = (uint32_t)all->first_row;
  double cols = stride, top = first_row, bottom = top + (double)all->rows;
  Landing *out = landings->at;
  size_t count = 0;
  for (size_t i = 0; i < POINT_BATCH; i++) {
    Vec at = matrix_apply(&to_grid, (Vec){points[i].x, points[i].y});
    bool lands = (at.x >= 0) + (at.x < cols) + (at.y >= top) + (at.y < bottom) == 4;
    uint32_t col = (uint32_t)(int)clamp(at.x, 0, cols),
             row = (uint32_t)(int)clamp(at.y, top, bottom);
    out[count] = (Landing){(row - first_row) * stride + col, points[i].color, (uint32_t)i};
    count += lands; // A branch here would be mispredicted.
  }
  memset(landings->at + count, 0, AHEAD * sizeof(Landing));
  landings->count = count;
}

static bool land(void *context, size_t batch) {
  typedef int32_t Channels __attribute__((vector_size(16)));
  Counting *all = context;
  __auto_type landings = all->landings[batch % threads_window()];
  Cell *cells = ((Histogram *)all->histogram)->cells;
  for (const Landing *one = landings.at; one < landings.at + landings.count; one++) {
    __builtin_prefetch(&cells[one[AHEAD].cell], 1);
    Channels color = {(int32_t)(one->color >> 24), (int32_t)(one->color >> 16 & 255),
                      (int32_t)(one->color >> 8 & 255), 255};
    cells[one->cell] +=
        __builtin_convertvector(color, Cell) * ((float)(one->color & 255) * (1.0F / 255 / 255));
  }
  return true;
}

static void overflow(Counting *all, uint32_t cell) {
  PackedHistogram *packed = all->histogram;
  if (map_get(&all->overflows, cell) == NONE) {
    map_put(&all->overflows, cell, (uint32_t)packed->overflows.count);
    array_push(&packed->overflows, (Overflow){.cell = cell});
  }
  packed->overflows.at[map_get(&all->overflows, cell)].sums +=
      __builtin_convertvector(packed->cells[cell], Cell);
  packed->cells[cell] = (PackedCell){0};
}

static bool land_packed(void *context, size_t batch) {
  Counting *all = context;
  __auto_type landings = all->landings[batch % threads_window()];
  PackedCell *cells = ((PackedHistogram *)all->histogram)->cells;
  for (const Landing *one = landings.at; one < landings.at + landings.count; one++) {
    __builtin_prefetch(&cells[one[AHEAD].cell], 1);
    uint64_t color = one->color, alpha = color & 255;
    PackedCell added =
        (PackedCell)(color >> 24 | (color & 0xff0000) | (color & 0xff00) << 24 | 255ULL << 48);
    // The rounding varies, so that a faint colour keeps its hue on average.
    if (alpha < 255) added = (added * (uint16_t)alpha + (uint16_t)(one->order % 255)) / 255;
    if ((cells[one->cell] += added)[3] > UINT16_MAX - 255) overflow(all, one->cell);
  }
  return true;
}

static void count(Counting all, size_t batches, bool (*add)(void *, size_t)) {
  all.landings = memory_new(threads_window(), sizeof *all.landings);
  threads_for_ordered(batches, place_batch, add, &all);
  for (size_t i = 0; i < threads_window(); i++) array_free(&all.landings[i]);
  for (size_t i = 0; i < THREADS_MAX; i++) memory_free(all.points[i]);
  memory_free(all.landings);
  map_free(&all.overflows);
}

void histogram_count(Histogram *histogram, const PointSource *source, size_t batches,
                     const Matrix *to_grid) {
  count((Counting){histogram->cols, histogram->rows, histogram->first_row, histogram,
                   .source = source, .to_grid = *to_grid},
        batches, land);
}

static int compare_overflows(const void *a, const void *b) {
  return ORDER(((const Overflow *)a)->cell, ((const Overflow *)b)->cell);
}

void histogram_count_packed(PackedHistogram *histogram, const PointSource *source, size_t batches,
                            const Matrix *to_grid) {
  count((Counting){histogram->cols, histogram->rows, histogram->first_row, histogram,
                   .source = source, .to_grid = *to_grid},
        batches, land_packed);
  array_sort(&histogram->overflows, compare_overflows);
}

Histogram histogram_unpack(const PackedHistogram *packed, size_t first, size_t end) {
  if (first < packed->first_row) first = packed->first_row;
  if (end > packed->first_row + packed->rows) end = packed->first_row + packed->rows;
  size_t skipped = (first - packed->first_row) * packed->cols, size = (end - first) * packed->cols;
  Cell *cells = memory_resize(NULL, size, sizeof(Cell));
  for (size_t i = 0; i < size; i++)
    cells[i] = __builtin_convertvector(packed->cells[skipped + i], Cell) * (1.0F / 255);
  size_t at = 0;
  for (size_t beyond = packed->overflows.count; at < beyond;) {
    size_t middle = (at + beyond) / 2;
    if (packed->overflows.at[middle].cell < skipped)
      at = middle + 1;
    else
      beyond = middle;
  }
  for (; at < packed->overflows.count && packed->overflows.at[at].cell < skipped + size; at++)
    cells[packed->overflows.at[at].cell - skipped] += packed->overflows.at[at].sums * (1.0F / 255);
  return (Histogram){packed->cols, end - first, first, cells};
}
