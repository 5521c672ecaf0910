#include "import/type_outline.h"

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

const Shapes *glyph_outline(cairo_t *cr, unsigned glyph) {
  if (kept.count == MOST_KEPT) {
    while (kept.count) object_drop(kept.at[--kept.count]);
    map_free(&kept_indices);
  }
  Shapes *outline = read_outline(cr, glyph);
  uint64_t key = shapes_digest(outline).low;
  if (map_get(&kept_indices, key) == NONE) {
    map_put(&kept_indices, key, (uint32_t)kept.count);
    array_push(&kept, glyph_without_overlaps(outline));
  }
  object_drop(outline);
  return kept.at[map_get(&kept_indices, key)];
}
