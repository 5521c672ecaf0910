#include "fractal/density/tone_map.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"

typedef float Sum __attribute__((vector_size(16)));
typedef Tone Tile[PRINT_TILE * PRINT_TILE];

static _Noreturn void refuse_file(void) {
  give_up("cannot keep a large fractal in a temporary file: %s; free some disk, or raise --memory",
          strerror(errno));
}

Print print_new(Box box, size_t cols, size_t rows, bool in_memory) {
  static uint64_t serial;
  Print print = {
      box,     cols, rows, in_memory ? NEW(Tone, cols * rows) : NULL, in_memory ? NULL : tmpfile(),
      ++serial};
  if (!in_memory && !print.file) refuse_file();
  return print;
}

void print_free(Print *print) {
  memory_free(print->tones);
  if (print->file) fclose(print->file);
  *print = (Print){0};
}

static off_t tile_offset(const Print *print, size_t col, size_t row) {
  return (
      off_t)((row / PRINT_TILE * ((print->cols + PRINT_TILE - 1) / PRINT_TILE) + col / PRINT_TILE) *
             sizeof(Tile));
}

void print_store(const Print *print, size_t first_row, const Tone *tones) {
  size_t rows = print->rows - first_row < PRINT_TILE ? print->rows - first_row : PRINT_TILE;
  if (print->tones)
    memcpy(print->tones + first_row * print->cols, tones, rows * print->cols * sizeof(Tone));
  for (size_t col = 0; print->file && col < print->cols; col += PRINT_TILE) {
    Tile tile = {0};
    for (size_t row = 0; row < rows; row++)
      memcpy(tile + row * PRINT_TILE, tones + row * print->cols + col,
             (print->cols - col < PRINT_TILE ? print->cols - col : PRINT_TILE) * sizeof(Tone));
    if (pwrite(fileno(print->file), tile, sizeof tile, tile_offset(print, col, first_row)) !=
        sizeof tile)
      refuse_file();
  }
}

static Tone tone_at(const Print *print, size_t col, size_t row) {
  static _Thread_local struct {
    uint64_t serial;
    off_t offset;
    Tile tile;
  } kept[2][2];
  if (print->tones) return print->tones[row * print->cols + col];
  __auto_type entry = &kept[row / PRINT_TILE % 2][col / PRINT_TILE % 2];
  off_t offset = tile_offset(print, col, row);
  if (entry->serial != print->serial || entry->offset != offset) {
    if (pread(fileno(print->file), entry->tile, sizeof(Tile), offset) != sizeof(Tile))
      refuse_file();
    entry->serial = print->serial;
    entry->offset = offset;
  }
  return entry->tile[row % PRINT_TILE * PRINT_TILE + col % PRINT_TILE];
}

Tone print_sample(const Print *print, Vec point, double size) {
  if (!print->cols || !box_touches(print->box, box_at(point))) return (Tone){0};
  double cols = (double)print->cols, rows = (double)print->rows;
  Vec at = {(point.x - print->box.left) / box_width(print->box) * cols,
            (point.y - print->box.top) / box_height(print->box) * rows};
  Box square = box_intersection(
      box_grown(box_at(at), clamp(round(size / box_width(print->box) * cols), 1, 256) / 2),
      (Box){0, 0, cols, rows});
  Sum sum = {0};
  float total = 0;
  for (size_t row = (size_t)(square.top + 1e-3); (double)row < square.bottom - 1e-3; row++) {
    double height = lesser(square.bottom, (double)row + 1) - greater(square.top, (double)row);
    for (size_t col = (size_t)(square.left + 1e-3); (double)col < square.right - 1e-3; col++) {
      float share = (float)(height * (lesser(square.right, (double)col + 1) -
                                      greater(square.left, (double)col)));
      sum += share * __builtin_convertvector(tone_at(print, col, row), Sum);
      total += share;
    }
  }
  return __builtin_convertvector(sum / total + 0.5F, Tone);
}
