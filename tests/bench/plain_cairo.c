// The peer for the two posters: one image surface and cairo's own PNG writer, which is what users
// of cairo's bindings get. Usage: plain_cairo maze|strokes FILE
#include <cairo.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/random.h"

enum { WIDTH = 7016, HEIGHT = 9933, COLS = 500, ROWS = 700 };

static bool open_east[ROWS][COLS], open_south[ROWS][COLS], seen[ROWS][COLS];
static int stack[ROWS * COLS];

static void carve(Random *random) {
  static const int DX[] = {1, 0, -1, 0}, DY[] = {0, 1, 0, -1};
  seen[0][0] = true;
  for (int depth = 1; depth > 0;) {
    int x = stack[depth - 1] % COLS, y = stack[depth - 1] / COLS;
    int ways[4] = {0}, count = 0;
    for (int way = 0; way < 4; way++) {
      int nx = x + DX[way], ny = y + DY[way];
      if (nx >= 0 && ny >= 0 && nx < COLS && ny < ROWS && !seen[ny][nx]) ways[count++] = way;
    }
    if (!count) {
      depth--;
      continue;
    }
    int way = ways[random_below(random, (uint64_t)count)];
    int nx = x + DX[way], ny = y + DY[way];
    (way % 2 ? open_south : open_east)[way < 2 ? y : ny][way < 2 ? x : nx] = true;
    seen[ny][nx] = true;
    stack[depth++] = ny * COLS + nx;
  }
}

static void draw_maze(cairo_t *cr, Random *random) {
  const double margin = 20, across = (594 - 2 * margin) / COLS, down = (841 - 2 * margin) / ROWS;
  carve(random);
  cairo_rectangle(cr, margin, margin, COLS * across, ROWS * down);
  for (int y = 0; y < ROWS; y++) {
    for (int x = 0; x < COLS; x++) {
      double right = margin + (x + 1) * across, bottom = margin + (y + 1) * down;
      if (!open_east[y][x]) {
        cairo_move_to(cr, right, bottom - down);
        cairo_line_to(cr, right, bottom);
      }
      if (!open_south[y][x]) {
        cairo_move_to(cr, right - across, bottom);
        cairo_line_to(cr, right, bottom);
      }
    }
  }
  cairo_set_source_rgb(cr, 0.1, 0.1, 0.1);
  cairo_set_line_width(cr, 0.3);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
  cairo_stroke(cr);
}

static void draw_strokes(cairo_t *cr, Random *random) {
  cairo_set_line_width(cr, 0.5);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (int line = 0; line < 4000; line++) {
    double x = random_between(random, 0, 594);
    double y = random_between(random, 0, 841);
    double heading = random_between(random, 0, 2 * M_PI);
    cairo_move_to(cr, x, y);
    for (int i = 0; i < 50; i++) {
      heading += random_between(random, -0.3, 0.3);
      cairo_line_to(cr, x += 2 * cos(heading), y += 2 * sin(heading));
    }
    cairo_set_source_rgba(cr, random_unit(random), 0.3, 0.5, 0.5);
    cairo_stroke(cr);
  }
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(surface);
  Random random = random_from(1);
  cairo_scale(cr, WIDTH / 594.0, HEIGHT / 841.0);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
  (strcmp(argv[1], "maze") ? draw_strokes : draw_maze)(cr, &random);
  return cairo_surface_write_to_png(surface, argv[2]) != CAIRO_STATUS_SUCCESS;
}
