#include "field/samples.h"

#include "field/kernels.h"

void samples_locate(Samples *samples, double *room) {
  if (samples->x) return;
  CPU_PICK(samples_place)(samples, room, room + samples->count);
  samples->x = room;
  samples->y = room + samples->count;
}

Box samples_extent(const Samples *samples) {
  if (!samples->spans) return CPU_PICK(samples_box)(samples, 0, samples->count);
  int left = TILE_COLS, top = TILE_ROWS, right = 0, bottom = 0;
  for (const PixelSpan *span = samples->spans; span < samples->spans + samples->count / SPAN;
       span++) {
    left = span->col < left ? span->col : left;
    right = span->col > right ? span->col : right;
    top = span->row < top ? span->row : top;
    bottom = span->row > bottom ? span->row : bottom;
  }
  return matrix_apply_box(&samples->to_page,
                          (Box){samples->left + left + 0.5, samples->top + top + 0.5,
                                samples->left + right + SPAN - 0.5, samples->top + bottom + 0.5});
}

Samples samples_moved(const Samples *samples, const Matrix *matrix, double *room) {
  Samples moved = *samples;
  moved.near_x = moved.near_y = NULL;
  moved.x = moved.y = NULL;
  moved.pixel *= matrix_stretch(matrix);
  moved.to_page = matrix_then(moved.to_page, *matrix);
  if (moved.spans) return moved;
  CPU_PICK(samples_move)(samples, matrix, room, room + samples->count);
  moved.x = room;
  moved.y = room + samples->count;
  return moved;
}

Samples samples_pushed(const Samples *samples, const double *dx, const double *dy, double *room) {
  size_t count = samples->count;
  CPU_PICK(samples_push)(samples->x, dx, count, room);
  CPU_PICK(samples_push)(samples->y, dy, count, room + count);
  return (Samples){.count = count,
                   .is_exact = samples->is_exact,
                   .x = room,
                   .y = room + count,
                   .pixel = samples->pixel};
}
