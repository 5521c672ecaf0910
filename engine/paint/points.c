#include "paint/points.h"

#include "base/sort.h"

enum { CELL_PIXELS = 16, MOST_CELLS = 2048, AHEAD = 8 };

typedef struct {
  Object object;
  PointsSpec spec;
} Held;

static void destroy_held(void *object) {
  const PointsSpec *spec = &((Held *)object)->spec;
  const void *held[] = {spec->xs, spec->ys, spec->size.column, spec->opacity.column, spec->paint};
  for (size_t i = 0; i < COUNT_OF(held); i++) object_drop(held[i]);
}

// Of a paint that paint_points made.
static const PointsSpec *points_spec(const Paint *paint) {
  return &((const Held *)paint->owned)->spec;
}

static double largest_radius(const PointsSpec *spec) {
  return greater(0, spec->size.column ? column_summary(spec->size.column)->high
                                      : spec->size.constant) /
         2;
}

Box points_bounds(const PointsSpec *spec) {
  const ColumnSummary *x = column_summary(spec->xs), *y = column_summary(spec->ys);
  return box_grown((Box){x->low, y->low, x->high, y->high}, largest_radius(spec));
}

typedef struct {
  float x, y; // From its cell's corner.
} Offset;

// The points that can show, sorted into square cells, row by row.
typedef struct {
  Object object;
  Box area;
  double cell, radius;
  size_t cols, rows;
  uint32_t *starts; // Of each cell's points, and then their count.
  Offset *offsets;
  uint32_t *items; // NULL when the grains are all alike.
} Cells;

static void destroy_cells(void *object) {
  Cells *cells = object;
  memory_free(cells->starts);
  memory_free(cells->offsets);
  memory_free(cells->items);
}

static size_t col_of(const Cells *cells, double x) {
  return (size_t)(int)clamp((x - cells->area.left) / cells->cell, 0, (double)cells->cols - 1);
}

static size_t row_of(const Cells *cells, double y) {
  return (size_t)(int)clamp((y - cells->area.top) / cells->cell, 0, (double)cells->rows - 1);
}

static Vec corner_of(const Cells *cells, size_t col, size_t row) {
  return (Vec){cells->area.left + (double)col * cells->cell,
               cells->area.top + (double)row * cells->cell};
}

static void *prepare(const void *owner, Box area, double pixel) {
  static const ObjectType TYPE = {"sorted points", destroy_cells};
  const PointsSpec *spec = points_spec(owner);
  Cells *cells = object_new(&TYPE, sizeof(Cells));
  cells->radius = largest_radius(spec);
  cells->area = area = box_grown(area, cells->radius + 4 * pixel);
  cells->cell = greater(CELL_PIXELS * pixel, box_size(area) / MOST_CELLS);
  cells->cols = (size_t)(box_width(area) / cells->cell) + 1;
  cells->rows = (size_t)(box_height(area) / cells->cell) + 1;
  size_t count = cells->cols * cells->rows;
  uint32_t *ends = cells->starts = NEW(uint32_t, count + 1);
  const double *xs = spec->xs->at, *ys = spec->ys->at;
  for (size_t i = 0; i < spec->xs->count; i++)
    if (box_holds(area, box_at((Vec){xs[i], ys[i]})))
      ends[row_of(cells, ys[i]) * cells->cols + col_of(cells, xs[i])]++;
  for (size_t i = 1; i <= count; i++) ends[i] += ends[i - 1];
  cells->offsets = memory_resize(NULL, ends[count], sizeof(Offset));
  if (spec->size.column || spec->opacity.column || spec->paint->colors)
    cells->items = memory_resize(NULL, ends[count], sizeof(uint32_t));
  for (size_t i = spec->xs->count; i-- > 0;) {
    if (!box_holds(area, box_at((Vec){xs[i], ys[i]}))) continue;
    size_t col = col_of(cells, xs[i]), row = row_of(cells, ys[i]);
    uint32_t at = --ends[row * cells->cols + col];
    Vec corner = corner_of(cells, col, row);
    cells->offsets[at] = (Offset){(float)(xs[i] - corner.x), (float)(ys[i] - corner.y)};
    if (cells->items) cells->items[at] = (uint32_t)i;
  }
  return cells;
}

// The cells whose grains can touch a box, with both ends included.
typedef struct {
  size_t left, top, right, bottom;
} CellRange;

static CellRange cells_near(const Cells *cells, Box box) {
  box = box_grown(box, cells->radius);
  return (CellRange){col_of(cells, box.left), row_of(cells, box.top), col_of(cells, box.right),
                     row_of(cells, box.bottom)};
}

static size_t count_in(const Cells *cells, CellRange range) {
  size_t count = 0;
  for (size_t row = range.top; row <= range.bottom; row++)
    count += cells->starts[row * cells->cols + range.right + 1] -
             cells->starts[row * cells->cols + range.left];
  return count;
}

// The pixels that grains are laid on.
typedef struct {
  const PointsSpec *spec;
  int cols, rows;
  Matrix to_pixels; // The centres of its pixels lie at whole numbers from 1.
  Matrix to_round;  // From steps in pixels to ones in which a grain is round, at the same scale.
  double scale, stretch;
  Groups pixels;
} Sheet;

static inline void lay(const Sheet *sheet, int x, int y, Pixel color, float cover) {
  if ((unsigned)x - 1 < (unsigned)sheet->cols && (unsigned)y - 1 < (unsigned)sheet->rows &&
      cover > 0)
    composite_pixel(&sheet->pixels, (size_t)x - 1, (size_t)y - 1, color * cover, GROUP_SHADED);
}

static inline Pixel color_of(const PointsSpec *spec, size_t item) {
  const Paint *paint = spec->paint;
  Rgba rgba = paint->colors ? paint->colors[item] : paint->color;
  float alpha = (float)greater(paint_alpha(paint, item) * per_item(spec->opacity, item), 0);
  return (Pixel){(float)(rgba >> 8 & 255), (float)(rgba >> 16 & 255), (float)(rgba >> 24), 255} *
         (alpha / 255);
}

static void lay_disc(const Sheet *sheet, Vec at, double radius, Pixel color) {
  // Its edge fades over a pixel, which adds a little area.
  float edge = (float)sqrt(radius * radius - 1.0 / 12) + 0.5F;
  double reach = edge * sheet->stretch;
  int left = (int)clamp(at.x - reach + 1, 1, sheet->cols + 1);
  int right = (int)clamp(at.x + reach, 0, sheet->cols);
  int bottom = (int)clamp(at.y + reach, 0, sheet->rows);
  for (int y = (int)clamp(at.y - reach + 1, 1, sheet->rows + 1); y <= bottom; y++) {
    Vec off = matrix_apply(&sheet->to_round, (Vec){left - at.x, y - at.y});
    for (int x = left; x <= right; x++) {
      float cover = edge - sqrtf((float)vec_dot(off, off));
      lay(sheet, x, y, color, (float)clamp(cover, 0, 1));
      off = vec_add(off, (Vec){sheet->to_round.xx, sheet->to_round.yx});
    }
  }
}

// A grain of less than a pixel shares its area among the four nearest.
static inline void lay_grain(const Sheet *sheet, Vec point, double size, Pixel color) {
  Vec at = matrix_apply(&sheet->to_pixels, point);
  double radius = size / 2 * sheet->scale, area = M_PI * radius * radius;
  if (area > 1) {
    lay_disc(sheet, at, radius, color);
  } else if (area > 0 && at.x > 0 && at.y > 0 && at.x < sheet->cols + 1 && at.y < sheet->rows + 1) {
    int x = (int)at.x, y = (int)at.y;
    float across = (float)(at.x - x), lower = (float)((at.y - y) * area);
    float upper = (float)area - lower;
    lay(sheet, x, y, color, upper * (1 - across));
    lay(sheet, x + 1, y, color, upper * across);
    lay(sheet, x, y + 1, color, lower * (1 - across));
    lay(sheet, x + 1, y + 1, color, lower * across);
  }
}

// Grains of several colours are laid in the order that they were given.
static void lay_in_order(const Sheet *sheet, const Cells *cells, CellRange range) {
  const PointsSpec *spec = sheet->spec;
  size_t count = 0;
  uint64_t *items = memory_resize(NULL, count_in(cells, range), sizeof(uint64_t));
  for (size_t row = range.top; row <= range.bottom; row++)
    for (uint32_t at = cells->starts[row * cells->cols + range.left];
         at < cells->starts[row * cells->cols + range.right + 1]; at++)
      items[count++] = cells->items[at];
  uint32_t *order = sort_order(items, count);
  for (size_t i = 0; i < count; i++) {
    // The items lie far apart in their columns, so each is asked for well ahead.
    size_t item = items[order[i]], later = items[order[i + AHEAD < count ? i + AHEAD : i]];
    __builtin_prefetch(&spec->xs->at[later]);
    __builtin_prefetch(&spec->ys->at[later]);
    __builtin_prefetch(&spec->paint->colors[later]);
    if (spec->size.column) __builtin_prefetch(&spec->size.column->at[later]);
    if (spec->opacity.column) __builtin_prefetch(&spec->opacity.column->at[later]);
    lay_grain(sheet, (Vec){spec->xs->at[item], spec->ys->at[item]}, per_item(spec->size, item),
              color_of(spec, item));
  }
  memory_free(order);
  memory_free(items);
}

static void lay_by_cell(const Sheet *sheet, const Cells *cells, CellRange range) {
  const PointsSpec *spec = sheet->spec;
  Pixel color = cells->items ? (Pixel){0} : color_of(spec, 0);
  double size = spec->size.constant;
  for (size_t row = range.top; row <= range.bottom; row++) {
    for (size_t col = range.left; col <= range.right; col++) {
      const uint32_t *start = &cells->starts[row * cells->cols + col];
      Vec corner = corner_of(cells, col, row);
      for (uint32_t at = start[0]; at < start[1]; at++) {
        if (cells->items) {
          color = color_of(spec, cells->items[at]);
          size = per_item(spec->size, cells->items[at]);
        }
        lay_grain(sheet, vec_add(corner, (Vec){cells->offsets[at].x, cells->offsets[at].y}), size,
                  color);
      }
    }
  }
}

void points_lay(const Paint *paint, const void *prepared, Matrix to_page, int cols,
                const Groups *pixels) {
  const Cells *cells = prepared;
  int rows = (int)pixels->rows;
  double pixel = sqrt(fabs(matrix_determinant(&to_page)));
  Sheet sheet = {.spec = points_spec(paint),
                 .cols = cols,
                 .rows = rows,
                 .to_pixels = matrix_then(matrix_inverse(&to_page), (Matrix){1, 0, 0, 1, 0.5, 0.5}),
                 .to_round = {to_page.xx / pixel, to_page.yx / pixel, to_page.xy / pixel,
                              to_page.yy / pixel, 0, 0},
                 .scale = 1 / pixel,
                 .stretch = matrix_stretch(&to_page) / pixel,
                 .pixels = *pixels};
  CellRange range =
      cells_near(cells, matrix_apply_box(&to_page, (Box){-1, -1, cols + 1, rows + 1}));
  (sheet.spec->paint->colors ? lay_in_order : lay_by_cell)(&sheet, cells, range);
}

// The grains by themselves, on up to a tile of pixels.
static void pile_up(const Paint *paint, const void *prepared, Matrix to_page, size_t cols,
                    size_t rows, Tone *tones) {
  enum { ACROSS = TILE_COLS / GROUP_PIXELS };
  PixelGroup groups[ACROSS * TILE_ROWS];
  uint8_t states[ACROSS * TILE_ROWS] = {0};
  Groups row = {groups, states, (cols + GROUP_PIXELS - 1) / GROUP_PIXELS, rows, ACROSS, {0}, false};
  points_lay(paint, prepared, to_page, (int)cols, &row);
  for (size_t y = 0; y < rows; y++, row.at += ACROSS, row.states += ACROSS)
    CPU_PICK(composite_to_tones)(&row, TONE_FULL, cols, tones + y * cols);
}

static void shade(const Paint *paint, const PaintInput *input, Tone *tones) {
  const Samples *samples = input->samples;
  if (samples->spans) {
    Tone tile[TILE_ROWS][TILE_COLS];
    pile_up(paint, input->prepared,
            matrix_then((Matrix){1, 0, 0, 1, samples->left, samples->top}, samples->to_page),
            TILE_COLS, TILE_ROWS, tile[0]);
    for (size_t i = 0; i < samples->count / SPAN; i++)
      memcpy(tones + i * SPAN, &tile[samples->spans[i].row][samples->spans[i].col],
             SPAN * sizeof *tones);
  }
  for (size_t i = 0; !samples->spans && i < samples->count; i++) {
    double size = samples->pixel;
    if (i && vec_equal(samples_point(samples, i), samples_point(samples, i - 1)))
      tones[i] = tones[i - 1];
    else
      pile_up(paint, input->prepared,
              (Matrix){size, 0, 0, size, samples->x[i] - size / 2, samples->y[i] - size / 2}, 1, 1,
              tones + i);
  }
  for (size_t i = 0; input->parts[0] && i < samples->count; i++)
    tones[i] = tone_of_floats(tone_floats(input->parts[0][i]) * ((float)tones[i][3] / TONE_FULL));
}

static void bound(const Paint *paint, PaintBounds *bounds) {
  (void)paint;
  const Cells *cells = bounds->prepared;
  bounds->is_flat =
      cells && !count_in(cells, cells_near(cells, box_grown(bounds->box, bounds->pixel)));
}

bool paint_is_plain_points(const Paint *paint) {
  return paint->kind && paint->kind->shade == shade && !paint->parts[0];
}

Paint *paint_points(const PointsSpec *spec) {
  static const PaintKind KIND = {
      .name = "points", .shade = shade, .bound = bound, .prepare = prepare};
  static const ObjectType HELD_TYPE = {"points", destroy_held};
  Paint *paint = paint_shaded(sizeof(Paint), &KIND);
  Held *held = paint->owned = object_new(&HELD_TYPE, sizeof(Held));
  held->spec = *spec;
  PerItem each[] = {{spec->xs, 0}, {spec->ys, 0}, spec->size, spec->opacity};
  for (size_t i = 0; i < COUNT_OF(each); i++) {
    object_keep(each[i].column);
    per_item_hash(&paint->digest, each[i]);
  }
  paint_include(paint, spec->paint->kind ? 0 : -1, object_keep(spec->paint));
  paint->sharp = false;
  paint->spills = true;
  return paint;
}
