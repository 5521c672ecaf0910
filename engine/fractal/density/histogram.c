#include "fractal/density/histogram.h"

#include "base/threads.h"

typedef struct {
  uint32_t cell;
  Rgba color;
} Landing;

typedef struct {
  Histogram *histogram;
  const PointSource *source;
  Matrix to_grid;
  ColoredPoint *points[THREADS_MAX];
  ARRAY(Landing) *landings; // By batch, modulo the threads' window.
} Exposing;

static void aim(void *context, size_t batch, int thread) {
  Exposing *all = context;
  if (!all->points[thread]) all->points[thread] = NEW(ColoredPoint, POINT_BATCH);
  const ColoredPoint *points = all->points[thread];
  all->source->make(all->source, batch, all->points[thread]);
  __auto_type landings = &all->landings[batch % threads_window()];
  landings->count = 0;
  array_reserve(landings, POINT_BATCH + 16);
  Matrix to_grid = all->to_grid;
  uint32_t stride = (uint32_t)all->histogram->cols, first_row = (uint32_t)all->histogram->first_row;
  double cols = stride, top = first_row, bottom = top + (double)all->histogram->rows;
  size_t count = 0;
  for (size_t i = 0; i < POINT_BATCH; i++) {
    Vec at = matrix_apply(&to_grid, (Vec){points[i].x, points[i].y});
    if (at.x >= 0 && at.x < cols && at.y >= top && at.y < bottom)
      landings->at[count++] =
          (Landing){((uint32_t)at.y - first_row) * stride + (uint32_t)at.x, points[i].color};
  }
  memset(landings->at + count, 0, 16 * sizeof(Landing));
  landings->count = count;
}

static bool land(void *context, size_t batch) {
  typedef int32_t Channels __attribute__((vector_size(16)));
  Exposing *all = context;
  __auto_type landings = all->landings[batch % threads_window()];
  Cell *cells = all->histogram->cells;
  for (const Landing *one = landings.at; one < landings.at + landings.count; one++) {
    __builtin_prefetch(&cells[one[16].cell], 1);
    Channels color = {(int32_t)(one->color >> 24), (int32_t)(one->color >> 16 & 255),
                      (int32_t)(one->color >> 8 & 255), 255};
    cells[one->cell] +=
        __builtin_convertvector(color, Cell) * ((float)(one->color & 255) * (1.0F / 255 / 255));
  }
  return true;
}

void histogram_count(Histogram *histogram, const PointSource *source, size_t batches,
                     const Matrix *to_grid) {
  Exposing all = {.histogram = histogram, .source = source, .to_grid = *to_grid};
  all.landings = memory_new(threads_window(), sizeof *all.landings);
  threads_for_ordered(batches, aim, land, &all);
  for (size_t i = 0; i < threads_window(); i++) array_free(&all.landings[i]);
  for (size_t i = 0; i < THREADS_MAX; i++) memory_free(all.points[i]);
  memory_free(all.landings);
}

// A cell with FEW points or fewer is smoothed fully, and one with MANY or more not at all.
static const float FEW = 2, MANY = 40;

// What a cell does not keep goes to a histogram half the size, is smoothed there, and is spread
// back.
void histogram_smooth(Histogram *histogram, int levels) {
  if (levels == 0) return;
  Histogram half = {.cols = (histogram->cols + 1) / 2, .rows = (histogram->rows + 1) / 2};
  half.cells = NEW(Cell, half.cols * half.rows);
  for (size_t row = 0; row < histogram->rows; row++) {
    for (size_t col = 0; col < histogram->cols; col++) {
      Cell *cell = &histogram->cells[row * histogram->cols + col];
      Cell given = *cell * (float)clamp((MANY - (*cell)[3]) / (MANY - FEW), 0, 1);
      half.cells[row / 2 * half.cols + col / 2] += given;
      *cell -= given;
    }
  }
  histogram_smooth(&half, levels - 1);
  for (size_t row = 0; row < histogram->rows; row++) {
    size_t other_row = row % 2 ? row / 2 + (row / 2 + 1 < half.rows) : row / 2 - (row > 0);
    const Cell *near = half.cells + row / 2 * half.cols, *far = half.cells + other_row * half.cols;
    for (size_t col = 0; col < histogram->cols; col++) {
      size_t own = col / 2, other = col % 2 ? own + (own + 1 < half.cols) : own - (col > 0);
      histogram->cells[row * histogram->cols + col] +=
          (9 * near[own] + 3 * (near[other] + far[own]) + far[other]) * (1.0F / 64);
    }
  }
  memory_free(half.cells);
}
