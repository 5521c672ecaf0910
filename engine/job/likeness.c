#include "job/likeness.h"

#include "render/formats/format.h"
#include "render/raster/raster.h"

enum { THUMBNAIL_PIXELS = 96, SIDE = 48 };

// Lightness and two opponent channels, straight from sRGB: near enough to Oklab for this, and
// quick.
typedef struct {
  double l, a, b;
} Shade;

typedef Shade Grid[SIDE][SIDE];

static void average(const uint32_t *pixels, size_t width, size_t height, Grid grid) {
  for (size_t row = 0; row < SIDE; row++)
    for (size_t col = 0; col < SIDE; col++) {
      size_t top = row * height / SIDE, left = col * width / SIDE;
      double r = 0, g = 0, b = 0, most = 0;
      for (size_t y = top; y == top || y < (row + 1) * height / SIDE; y++)
        for (size_t x = left; x == left || x < (col + 1) * width / SIDE; x++, most += 255) {
          r += pixels[y * width + x] >> 16 & 255;
          g += pixels[y * width + x] >> 8 & 255;
          b += pixels[y * width + x] & 255;
        }
      grid[row][col] = (Shade){(0.3 * r + 0.59 * g + 0.11 * b) / most, (r - g) / 4 / most,
                               (r + g - 2 * b) / 8 / most};
    }
}

static double apart(Shade one, Shade other) {
  double l = one.l - other.l, a = one.a - other.a, b = one.b - other.b;
  return sqrt(l * l + a * a + b * b);
}

// The colour along the border that the rest of the border is nearest to.
static Shade ground_of(Grid grid) {
  Shade border[SIDE], ground = grid[0][0];
  for (size_t i = 0; i < SIDE; i += 4) {
    border[i] = grid[0][i];
    border[i + 1] = grid[i][SIDE - 1];
    border[i + 2] = grid[SIDE - 1][SIDE - 1 - i];
    border[i + 3] = grid[SIDE - 1 - i][0];
  }
  double least = INFINITY;
  for (size_t i = 0; i < SIDE; i++) {
    double sum = 0;
    for (size_t k = 0; k < SIDE; k++) sum += apart(border[i], border[k]);
    if (sum < least) ground = border[i];
    least = lesser(least, sum);
  }
  return ground;
}

static size_t cell_of(size_t row, size_t col, size_t side) {
  return row * side / SIDE * side + col * side / SIDE;
}

static void store(uint8_t *bytes, const double *sums, size_t count, double scale) {
  for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)color_byte(sums[i] * scale);
}

static void describe(Grid grid, Signature *signature) {
  static const int WAYS[EDGE_WAYS][2] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}};
  double figure[sizeof signature->figure] = {0}, edges[sizeof signature->edges] = {0},
                       colors[sizeof signature->colors] = {0}, contrast = 0.05;
  Shade ground = ground_of(grid);
  for (size_t row = 0; row < SIDE; row++)
    for (size_t col = 0; col < SIDE; col++) {
      Shade here = grid[row][col];
      contrast = greater(contrast, apart(here, ground));
      figure[cell_of(row, col, FIGURE_SIDE)] += apart(here, ground);
      for (size_t way = 0; way < EDGE_WAYS; way++) {
        size_t y = row + (size_t)WAYS[way][0], x = col + (size_t)WAYS[way][1];
        if (y < SIDE && x < SIDE)
          edges[cell_of(row, col, EDGE_SIDE) * EDGE_WAYS + way] += apart(here, grid[y][x]);
      }
      double *color = &colors[3 * cell_of(row, col, COLOR_SIDE)];
      color[0] += here.l;
      color[1] += 0.5 + 1.5 * here.a;
      color[2] += 0.5 + 1.5 * here.b;
    }
  double each = 1.0 / (SIDE * SIDE);
  store(signature->figure, figure, COUNT_OF(figure), each * FIGURE_SIDE * FIGURE_SIDE / contrast);
  store(signature->edges, edges, COUNT_OF(edges), 2 * each * EDGE_SIDE * EDGE_SIDE / contrast);
  store(signature->colors, colors, COUNT_OF(colors), each * COLOR_SIDE * COLOR_SIDE);
}

bool signature_of(const Scene *scene, Signature *signature, Error *error) {
  Picture picture = {.scene = scene};
  if (!picture_measure(&picture, &(Resolution){.pixels = THUMBNAIL_PIXELS, .samples = 1},
                       &PNG_FORMAT, error))
    return false;
  Bytes pixels = raster_pixels(&picture);
  pixels_on_white((uint32_t *)(void *)pixels.at, pixels.count / sizeof(uint32_t));
  Grid grid;
  average((const uint32_t *)(void *)pixels.at, (size_t)picture.width, (size_t)picture.height, grid);
  array_free(&pixels);
  describe(grid, signature);
  return true;
}

static uint32_t distance(const Signature *one, const Signature *other) {
  const uint8_t *a = (const uint8_t *)one, *b = (const uint8_t *)other;
  uint32_t sum = 0;
  for (size_t i = 0; i < sizeof(Signature); i++) sum += (uint32_t)((a[i] - b[i]) * (a[i] - b[i]));
  return sum;
}

bool *signatures_choose(const Signature *all, size_t count, size_t wanted) {
  bool *is_chosen = NEW(bool, count);
  uint32_t *gaps = NEW(uint32_t, count); // To the nearest that is chosen.
  memset(gaps, 255, count * sizeof *gaps);
  size_t next = 0; // It starts from the one least like the first, which lies at an extreme.
  for (size_t i = 1; i < count; i++)
    if (distance(&all[i], all) > distance(&all[next], all)) next = i;
  for (size_t taken = 0; taken < wanted && taken < count; taken++) {
    const Signature *latest = &all[next];
    is_chosen[next] = true;
    for (size_t i = 0; i < count; i++) {
      if (is_chosen[i]) continue;
      uint32_t gap = distance(&all[i], latest);
      if (gap < gaps[i]) gaps[i] = gap;
      if (is_chosen[next] || gaps[i] > gaps[next]) next = i;
    }
  }
  memory_free(gaps);
  return is_chosen;
}
