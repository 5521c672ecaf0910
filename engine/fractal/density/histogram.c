#include "fractal/density/histogram.h"

#include "base/threads.h"

typedef struct {
  uint32_t grain;
  Rgba color;
} Landing;

typedef struct {
  Film *film;
  const Spray *spray;
  Matrix to_grid;
  Speck *specks[THREADS_MAX];
  ARRAY(Landing) *landings; // By batch, modulo the threads' window.
} Exposing;

static void aim(void *context, size_t batch, int thread) {
  Exposing *all = context;
  if (!all->specks[thread]) all->specks[thread] = NEW(Speck, SPRAY_BATCH);
  const Speck *specks = all->specks[thread];
  all->spray->make(all->spray, batch, all->specks[thread]);
  __auto_type landings = &all->landings[batch % threads_window()];
  landings->count = 0;
  array_reserve(landings, SPRAY_BATCH + 16);
  Matrix to_grid = all->to_grid;
  uint32_t stride = (uint32_t)all->film->cols, first_row = (uint32_t)all->film->first_row;
  double cols = stride, top = first_row, bottom = top + (double)all->film->rows;
  size_t count = 0;
  for (size_t i = 0; i < SPRAY_BATCH; i++) {
    Vec at = matrix_apply(&to_grid, (Vec){specks[i].x, specks[i].y});
    if (at.x >= 0 && at.x < cols && at.y >= top && at.y < bottom)
      landings->at[count++] =
          (Landing){((uint32_t)at.y - first_row) * stride + (uint32_t)at.x, specks[i].color};
  }
  memset(landings->at + count, 0, 16 * sizeof(Landing));
  landings->count = count;
}

static bool land(void *context, size_t batch) {
  typedef int32_t Channels __attribute__((vector_size(16)));
  Exposing *all = context;
  __auto_type landings = all->landings[batch % threads_window()];
  Grain *grains = all->film->grains;
  for (const Landing *one = landings.at; one < landings.at + landings.count; one++) {
    __builtin_prefetch(&grains[one[16].grain], 1);
    Channels color = {(int32_t)(one->color >> 24), (int32_t)(one->color >> 16 & 255),
                      (int32_t)(one->color >> 8 & 255), 255};
    grains[one->grain] +=
        __builtin_convertvector(color, Grain) * ((float)(one->color & 255) * (1.0F / 255 / 255));
  }
  return true;
}

void film_expose(Film *film, const Spray *spray, size_t batches, const Matrix *to_grid) {
  Exposing all = {.film = film, .spray = spray, .to_grid = *to_grid};
  all.landings = memory_new(threads_window(), sizeof *all.landings);
  threads_for_ordered(batches, aim, land, &all);
  for (size_t i = 0; i < threads_window(); i++) array_free(&all.landings[i]);
  for (size_t i = 0; i < THREADS_MAX; i++) memory_free(all.specks[i]);
  memory_free(all.landings);
}

// A grain keeps none of so few specks, and all of so many.
static const float FEW = 2, MANY = 40;

// What a grain does not keep goes to a film half the size, is smoothed there, and is spread back.
void film_smooth(Film *film, int levels) {
  if (levels == 0) return;
  Film half = {.cols = (film->cols + 1) / 2, .rows = (film->rows + 1) / 2};
  half.grains = NEW(Grain, half.cols * half.rows);
  for (size_t row = 0; row < film->rows; row++) {
    for (size_t col = 0; col < film->cols; col++) {
      Grain *grain = &film->grains[row * film->cols + col];
      Grain given = *grain * (float)clamp((MANY - (*grain)[3]) / (MANY - FEW), 0, 1);
      half.grains[row / 2 * half.cols + col / 2] += given;
      *grain -= given;
    }
  }
  film_smooth(&half, levels - 1);
  for (size_t row = 0; row < film->rows; row++) {
    size_t other_row = row % 2 ? row / 2 + (row / 2 + 1 < half.rows) : row / 2 - (row > 0);
    const Grain *near = half.grains + row / 2 * half.cols,
                *far = half.grains + other_row * half.cols;
    for (size_t col = 0; col < film->cols; col++) {
      size_t own = col / 2, other = col % 2 ? own + (own + 1 < half.cols) : own - (col > 0);
      film->grains[row * film->cols + col] +=
          (9 * near[own] + 3 * (near[other] + far[own]) + far[other]) * (1.0F / 64);
    }
  }
  memory_free(half.grains);
}
