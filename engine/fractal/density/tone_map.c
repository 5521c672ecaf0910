#include "fractal/density/tone_map.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"

typedef float Sum __attribute__((vector_size(16)));
typedef Tone Tile[TONE_MAP_TILE * TONE_MAP_TILE];

static _Noreturn void refuse_file(void) {
  give_up("cannot keep a large fractal in a temporary file: %s; free some disk, or raise --memory",
          strerror(errno));
}

ToneMap tone_map_new(Box box, size_t cols, size_t rows, Tone *tones) {
  static uint64_t serial;
  ToneMap map = {box,
                 cols,
                 rows,
                 tones,
                 tones ? NULL : tmpfile(),
                 ++serial,
                 {(double)cols / box_width(box), (double)rows / box_height(box)}};
  if (!tones && !map.file) refuse_file();
  return map;
}

void tone_map_free(ToneMap *map) {
  memory_free(map->tones);
  if (map->file) fclose(map->file);
  *map = (ToneMap){0};
}

static off_t tile_offset(const ToneMap *map, size_t col, size_t row) {
  return (off_t)((row / TONE_MAP_TILE * ((map->cols + TONE_MAP_TILE - 1) / TONE_MAP_TILE) +
                  col / TONE_MAP_TILE) *
                 sizeof(Tile));
}

void tone_map_store(const ToneMap *map, size_t first_row, const Tone *tones) {
  size_t rows = map->rows - first_row < TONE_MAP_TILE ? map->rows - first_row : TONE_MAP_TILE;
  if (map->tones)
    memcpy(map->tones + first_row * map->cols, tones, rows * map->cols * sizeof(Tone));
  for (size_t col = 0; map->file && col < map->cols; col += TONE_MAP_TILE) {
    Tile tile = {0};
    for (size_t row = 0; row < rows; row++)
      memcpy(tile + row * TONE_MAP_TILE, tones + row * map->cols + col,
             (map->cols - col < TONE_MAP_TILE ? map->cols - col : TONE_MAP_TILE) * sizeof(Tone));
    if (pwrite(fileno(map->file), tile, sizeof tile, tile_offset(map, col, first_row)) !=
        sizeof tile)
      refuse_file();
  }
}

static Tone tone_at(const ToneMap *map, size_t col, size_t row) {
  static _Thread_local struct {
    uint64_t serial;
    off_t offset;
    Tile tile;
  } kept[2][2];
  if (map->tones) return map->tones[row * map->cols + col];
  __auto_type entry = &kept[row / TONE_MAP_TILE % 2][col / TONE_MAP_TILE % 2];
  off_t offset = tile_offset(map, col, row);
  if (entry->serial != map->serial || entry->offset != offset) {
    if (pread(fileno(map->file), entry->tile, sizeof(Tile), offset) != sizeof(Tile)) refuse_file();
    entry->serial = map->serial;
    entry->offset = offset;
  }
  return entry->tile[row % TONE_MAP_TILE * TONE_MAP_TILE + col % TONE_MAP_TILE];
}

Tone tone_map_sample(const ToneMap *map, Vec point, double size) {
  if (!map->cols || !box_touches(map->box, box_at(point))) return (Tone){0};
  double cols = (double)map->cols, rows = (double)map->rows;
  Vec at = {(point.x - map->box.left) / box_width(map->box) * cols,
            (point.y - map->box.top) / box_height(map->box) * rows};
  Box square = box_intersection(
      box_grown(box_at(at), clamp(round(size / box_width(map->box) * cols), 1, 256) / 2),
      (Box){0, 0, cols, rows});
  Sum sum = {0};
  float total = 0;
  for (size_t row = (size_t)(square.top + 1e-3); (double)row < square.bottom - 1e-3; row++) {
    double height = lesser(square.bottom, (double)row + 1) - greater(square.top, (double)row);
    for (size_t col = (size_t)(square.left + 1e-3); (double)col < square.right - 1e-3; col++) {
      float share = (float)(height * (lesser(square.right, (double)col + 1) -
                                      greater(square.left, (double)col)));
      sum += share * __builtin_convertvector(tone_at(map, col, row), Sum);
      total += share;
    }
  }
  return __builtin_convertvector(sum / total + 0.5F, Tone);
}

static inline Sum sum_at(const ToneMap *map, size_t col, size_t row) {
  return __builtin_convertvector(
      map->tones ? map->tones[row * map->cols + col] : tone_at(map, col, row), Sum);
}

void tone_map_shade(const ToneMap *map, const Samples *samples, Tone *tones) {
  bool is_fine = map->cols && samples->pixel * map->per_unit.x < 1.5;
  for (size_t i = 0; i < samples->count; i++) {
    double x = (samples->x[i] - map->box.left) * map->per_unit.x - 0.5,
           y = (samples->y[i] - map->box.top) * map->per_unit.y - 0.5;
    if (!(is_fine && x >= 0 && y >= 0 && x + 1 < (double)map->cols && y + 1 < (double)map->rows)) {
      tones[i] = tone_map_sample(map, samples_point(samples, i), samples->pixel);
      continue;
    }
    // The mean over a square one cell across is bilinear.
    size_t col = (size_t)(int)x, row = (size_t)(int)y;
    float across = (float)(x - (int)x), down = (float)(y - (int)y);
    Sum upper = sum_at(map, col, row), lower = sum_at(map, col, row + 1);
    upper += (sum_at(map, col + 1, row) - upper) * across;
    lower += (sum_at(map, col + 1, row + 1) - lower) * across;
    tones[i] = __builtin_convertvector(upper + (lower - upper) * down + 0.5F, Tone);
  }
}
