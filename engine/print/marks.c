#include "print/marks.h"

#include "base/text.h"
#include "print/label.h"
#include "print/survey.h"
#include "render/formats/pdf_color.h"
#include "scene/window.h"

// In millimetres.
static const double MARK_LENGTH = 5, MARK_WIDTH = 0.1, MARK_GAP = 1, TYPE_SIZE = 2.4;
static const Rgba BLACK = 0x000000ff;
// Only an exact grey is kept to the black plate, so the profile separates this one.
static const Rgba RICH_BLACK = 0x000001ff;

enum { MOST_TILES = 1000 };

// Short lines outside `box`, in line with a point.
static void add_ticks(Shapes *marks, Box box, Vec point, double length) {
  const Vec ends[][2] = {{{point.x, box.top}, {point.x, box.top - length}},
                         {{point.x, box.bottom}, {point.x, box.bottom + length}},
                         {{box.left, point.y}, {box.left - length, point.y}},
                         {{box.right, point.y}, {box.right + length, point.y}}};
  for (size_t i = 0; i < COUNT_OF(ends); i++) shapes_add_points(marks, ends[i], 2, false);
}

Scene *scene_with_marks(const Scene *scene, const char *text, MarksInk ink) {
  Page page = scene->page;
  double mm = 1 / page_millimetres(&page);
  Box trim = {0, 0, page.width, page.height},
      clear = box_grown(trim, greater(page.bleed, 2 * mm) + MARK_GAP * mm);
  page.slug = -clear.left + (MARK_LENGTH + MARK_GAP) * mm - page.bleed;
  page.background = rgba_is_opaque(page.background) ? 0xffffffff : 0;
  Scene *marked = scene_new(page);
  scene_add_placed(marked, 0, scene, MATRIX_IDENTITY, page_sheet(&scene->page), NULL);
  Shapes *marks = shapes_new();
  add_ticks(marks, clear, (Vec){0, 0}, MARK_LENGTH * mm);
  add_ticks(marks, clear, (Vec){trim.right, trim.bottom}, MARK_LENGTH * mm);
  shapes_end_item(marks);
  Scene *slug = scene_new(page);
  scene_add_plain(slug, marks, ink == MARKS_RICH_BLACK ? RICH_BLACK : BLACK, MARK_WIDTH * mm);
  scene_add_label(slug, text, (Vec){3 * mm, clear.bottom + 3.5 * mm}, TYPE_SIZE * mm, 0, BLACK);
  Layer layer = *slug->layers.at[0];
  layer.is_spot = ink == MARKS_REGISTRATION;
  layer.name = layer.is_spot ? SPOT_REGISTRATION : NULL;
  scene_add_copy(marked, 0, &layer);
  scene_free(slug);
  return marked;
}

static double sheets_along(double poster, double step, double overlap) {
  return greater(1, ceil((poster - overlap) / step - 1e-9));
}

bool tiling_make(Tiling *tiling, const Page *page, Vec paper, double overlap, Error *error) {
  Vec size = vec_scale((Vec){page->width, page->height}, page_millimetres(page));
  double fewest = INFINITY;
  for (int turns = 0; turns < 2; turns++, paper = (Vec){paper.y, paper.x}) {
    Vec step = {paper.x - 2 * TILE_MARGIN - overlap, paper.y - 2 * TILE_MARGIN - overlap};
    double cols = sheets_along(size.x, step.x, overlap),
           rows = sheets_along(size.y, step.y, overlap);
    if (cols * rows < fewest && cols * rows <= MOST_TILES)
      *tiling = (Tiling){paper, step, overlap, (size_t)cols, (size_t)rows};
    fewest = lesser(fewest, cols * rows);
  }
  return fewest <= MOST_TILES ||
         fail(error,
              "the poster would take %.0f sheets, and the limit is %d; give --tile a larger paper",
              fewest, MOST_TILES);
}

// Ticks show where to cut this sheet, and where the cut edges of the next ones will lie.
Scene *scene_tile(const Scene *scene, const Tiling *tiling, size_t index, const char *text) {
  size_t col = index % tiling->cols, row = index / tiling->cols;
  double scale = page_millimetres(&scene->page);
  Matrix placing = {scale,
                    0,
                    0,
                    scale,
                    TILE_MARGIN - (double)col * tiling->step.x,
                    TILE_MARGIN - (double)row * tiling->step.y};
  Box shown = box_intersection(
      box_grown((Box){0, 0, tiling->paper.x, tiling->paper.y}, -TILE_MARGIN),
      matrix_apply_box(&placing, (Box){0, 0, scene->page.width, scene->page.height}));
  Scene *tile = scene_new((Page){.width = tiling->paper.x, .height = tiling->paper.y});
  scene_add_placed(tile, 0, scene, placing, shown, NULL);
  Shapes *marks = shapes_new();
  add_ticks(marks, box_grown(shown, MARK_GAP / 2), (Vec){shown.left, shown.top}, MARK_LENGTH);
  add_ticks(marks, box_grown(shown, MARK_GAP / 2),
            (Vec){col + 1 < tiling->cols ? shown.left + tiling->step.x : shown.right,
                  row + 1 < tiling->rows ? shown.top + tiling->step.y : shown.bottom},
            MARK_LENGTH);
  shapes_end_item(marks);
  scene_add_plain(tile, marks, BLACK, 2 * MARK_WIDTH);
  Text label = {0};
  text_print(&label, "Row %zu of %zu, column %zu of %zu  ·  %s", row + 1, tiling->rows, col + 1,
             tiling->cols, text);
  scene_add_label(tile, label.at, (Vec){shown.left + 3, shown.top - 2}, TYPE_SIZE, 0, BLACK);
  array_free(&label);
  return tile;
}
