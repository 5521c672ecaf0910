#include "import/type_outline.h"

#include <cairo-ft.h>
#include FT_OUTLINE_H

#include "base/map.h"
#include "import/type_overlaps.h"

enum { MOST_KEPT = 4096 };

// Looking for overlaps costs far more than setting a letter, and most letters come again. They are
// known by their digests.
static ARRAY(Shapes *) kept;
static Map kept_indices;

static Shapes *read_outline(cairo_t *cr, unsigned glyph) {
  cairo_new_path(cr);
  cairo_glyph_path(cr, &(cairo_glyph_t){glyph, 0, 0}, 1);
  cairo_path_t *path = cairo_copy_path(cr);
  Shapes *outline = shapes_new();
  Vec p[3] = {0};
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t *data = &path->data[i];
    for (int k = 1; k < data->header.length; k++)
      p[k - 1] = (Vec){data[k].point.x, data[k].point.y};
    int next = i + data->header.length;
    bool leads_on = next < path->num_data && path->data[next].header.type != CAIRO_PATH_MOVE_TO;
    if (data->header.type == CAIRO_PATH_MOVE_TO && leads_on) shapes_move_to(outline, p[0]);
    if (data->header.type == CAIRO_PATH_LINE_TO) shapes_line_to(outline, p[0]);
    if (data->header.type == CAIRO_PATH_CURVE_TO) shapes_curve_to(outline, p[0], p[1], p[2]);
    if (data->header.type == CAIRO_PATH_CLOSE_PATH) shapes_close(outline);
  }
  cairo_path_destroy(path);
  shapes_end_item(outline);
  return outline;
}

// FreeType ends a contour with a line back to its start, so a line waits until more follows it.
typedef struct {
  Shapes *shapes;
  Vec at;
  bool has_line;
} OpenTracer;

static Vec from_font(const FT_Vector *point) {
  return (Vec){(double)point->x / 64, (double)-point->y / 64};
}

static Vec advance_to(OpenTracer *tracer, const FT_Vector *to, bool is_line) {
  Vec from = tracer->at;
  if (tracer->has_line) shapes_line_to(tracer->shapes, from);
  tracer->at = from_font(to);
  tracer->has_line = is_line;
  return from;
}

static int trace_move(const FT_Vector *to, void *context) {
  OpenTracer *tracer = context;
  *tracer = (OpenTracer){tracer->shapes, from_font(to), false};
  shapes_move_to(tracer->shapes, tracer->at);
  return 0;
}

static int trace_line(const FT_Vector *to, void *context) {
  advance_to(context, to, true);
  return 0;
}

static int trace_quadratic(const FT_Vector *control, const FT_Vector *to, void *context) {
  OpenTracer *tracer = context;
  Vec from = advance_to(tracer, to, false), middle = from_font(control);
  shapes_curve_to(tracer->shapes, vec_lerp(from, middle, 2.0 / 3),
                  vec_lerp(tracer->at, middle, 2.0 / 3), tracer->at);
  return 0;
}

static int trace_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                       void *context) {
  OpenTracer *tracer = context;
  advance_to(tracer, to, false);
  shapes_curve_to(tracer->shapes, from_font(first), from_font(second), tracer->at);
  return 0;
}

// Cairo's own path would not do: it merges the closing line with the last that the font drew.
static Shapes *read_open(cairo_t *cr, unsigned glyph) {
  static const FT_Outline_Funcs TRACE = {trace_move,  trace_line, trace_quadratic,
                                         trace_cubic, 0,          0};
  OpenTracer tracer = {.shapes = shapes_new()};
  cairo_scaled_font_t *font = cairo_get_scaled_font(cr);
  FT_Face face = cairo_ft_scaled_font_lock_face(font);
  if (face && !FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) &&
      face->glyph->format == FT_GLYPH_FORMAT_OUTLINE)
    FT_Outline_Decompose(&face->glyph->outline, &TRACE, &tracer);
  if (face) cairo_ft_scaled_font_unlock_face(font);
  shapes_end_item(tracer.shapes);
  return tracer.shapes;
}

const Shapes *glyph_outline(cairo_t *cr, unsigned glyph, bool is_open) {
  if (kept.count == MOST_KEPT) {
    while (kept.count) object_drop(kept.at[--kept.count]);
    map_free(&kept_indices);
  }
  Shapes *outline = is_open ? read_open(cr, glyph) : read_outline(cr, glyph);
  uint64_t key = shapes_digest(outline).low;
  if (map_get(&kept_indices, key) == NONE) {
    map_put(&kept_indices, key, (uint32_t)kept.count);
    array_push(&kept, is_open ? object_keep(outline) : glyph_without_overlaps(outline));
  }
  object_drop(outline);
  return kept.at[map_get(&kept_indices, key)];
}
