#include <glib.h>

#include "base/sort.h"
#include "geom/join.h"
#include "geom/measure.h"
#include "plot/plot.h"

static Shapes *lines_of(const Plot *plot, uint32_t pen) {
  Shapes *own = shapes_new();
  for (const PenSegment *piece = plot->pieces.at; piece < plot->pieces.at + plot->pieces.count;
       piece++)
    if (piece->pen == pen) shapes_add_points(own, (Vec[]){piece->from, piece->to}, 2, false);
  Shapes *lines = lines_join(own, JOIN_ANY, NULL, NULL), *ordered = lines_order(lines);
  object_drop(lines);
  object_drop(own);
  return ordered;
}

AllPenLines plot_lines(const Picture *picture) {
  Plot plot = plot_collect(picture->scene, picture->hatch);
  plot_hide(&plot);
  pen_segments_merge(&plot.pieces);
  plot_number_pens(&plot, picture->pens);
  uint64_t *keys = NEW(uint64_t, plot.pens.count);
  for (size_t i = 0; picture->pens && i < plot.pens.count; i++)
    keys[i] = (uint64_t)plot.pens.at[i].number;
  uint32_t *order = sort_order(keys, plot.pens.count);
  AllPenLines all = {0};
  for (size_t i = 0; i < plot.pens.count; i++) {
    Pen pen = plot.pens.at[order[i]];
    if (picture->only_layer && g_strcmp0(picture->only_layer, pen.layer)) continue;
    Shapes *lines = lines_of(&plot, order[i]);
    if (lines->contours.count)
      array_push(&all, (PenLines){pen, lines});
    else
      object_drop(lines);
  }
  memory_free(order);
  memory_free(keys);
  plot_free(&plot);
  return all;
}

void plot_lines_free(AllPenLines *all) {
  for (size_t i = 0; i < all->count; i++) object_drop(all->at[i].lines);
  array_free(all);
}

bool pen_line_is_closed(const Shapes *lines, const Contour *line) {
  const Vec *points = contour_points(lines, line);
  return line->count > 3 && vec_equal(points[0], points[line->count - 1]);
}

void plot_add_length(Text *out, double length, char after) {
  char digits[32], *at = digits + sizeof digits;
  *--at = after;
  long long rest = llround(greater(0, length) * 1e4);
  for (int place = -4; place <= 0 || rest; place++, rest /= 10) {
    bool has_fraction = *at != after;
    if (place == 0 && has_fraction) *--at = '.';
    if (place >= 0 || has_fraction || rest % 10) *--at = (char)('0' + rest % 10);
  }
  text_add(out, at, (size_t)(digits + sizeof digits - at));
}
