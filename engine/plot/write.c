#include <glib.h>

#include "base/sort.h"
#include "geom/join.h"
#include "geom/measure.h"
#include "plot/plot.h"
#include "print/survey.h"
#include "render/formats/svg.h"

// libxml2 refuses a very long attribute.
enum { MOST_POINTS = 50000 };

typedef struct {
  OutFile *file;
  Text out;
  size_t unpadded;
  size_t pens, lifts;
  double drawn, travel;
} Writer;

// To a ten-thousandth, and far quicker than printf.
static void add_length(Text *out, double length, char after) {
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

static void write_line(Writer *writer, const Vec *points, size_t count) {
  for (size_t first = 0, end = 1; end < count; first = end - 1) {
    end = count - first < MOST_POINTS ? count : first + MOST_POINTS;
    text_print(&writer->out, "<polyline points=\"");
    for (size_t i = first; i < end; i++) {
      add_length(&writer->out, points[i].x, ',');
      add_length(&writer->out, points[i].y, i + 1 < end ? ' ' : '"');
    }
    text_print(&writer->out, "/>\n");
    writer->lifts++;
    if (writer->out.count > 1 << 16) svg_flush(&writer->out, &writer->unpadded, writer->file);
  }
}

// Plotters' drivers pick a layer by the number that its label begins with.
static void write_pen(Writer *writer, const Pen *pen, const Shapes *lines) {
  writer->pens++;
  text_print(&writer->out, "<g id=\"layer%zu\" inkscape:groupmode=\"layer\" inkscape:label=\"",
             writer->pens);
  if (!pen_is_labelled(pen)) text_print(&writer->out, "%ld ", pen->number);
  if (pen->layer)
    text_add_xml(&writer->out, pen->layer);
  else
    text_print(&writer->out, "#%06x", pen->color >> 8);
  text_print(&writer->out,
             "\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"0.3\" stroke-linecap=\"round\" "
             "stroke-linejoin=\"round\">\n",
             pen->color >> 8);
  Vec at = {0, 0};
  for (const Contour *line = lines->contours.at; line < lines->contours.at + lines->contours.count;
       line++) {
    const Vec *points = contour_points(lines, line);
    write_line(writer, points, line->count);
    writer->travel += vec_distance(at, points[0]);
    writer->drawn += contour_length(lines, line);
    at = points[line->count - 1];
  }
  text_print(&writer->out, "</g>\n");
}

static bool write_plot(const Picture *picture, OutFile *file, Error *error) {
  (void)error;
  const Page *page = &picture->scene->page;
  Plot plot = plot_collect(picture->scene, picture->hatch);
  plot_hide(&plot);
  pen_segments_merge(&plot.pieces);
  Writer writer = {.file = file};
  Vec size = vec_scale((Vec){page->width, page->height}, page_millimetres(page));
  svg_add_head(&writer.out, picture, size, "mm", size);
  plot_number_pens(&plot, picture->pens);
  uint64_t *keys = NEW(uint64_t, plot.pens.count);
  for (size_t i = 0; picture->pens && i < plot.pens.count; i++)
    keys[i] = (uint64_t)plot.pens.at[i].number;
  uint32_t *order = sort_order(keys, plot.pens.count);
  for (size_t i = 0; i < plot.pens.count; i++) {
    uint32_t pen = order[i];
    if (picture->only_layer && g_strcmp0(picture->only_layer, plot.pens.at[pen].layer)) continue;
    Shapes *own = shapes_new();
    for (const PenSegment *piece = plot.pieces.at; piece < plot.pieces.at + plot.pieces.count;
         piece++)
      if (piece->pen == pen) shapes_add_points(own, (Vec[]){piece->from, piece->to}, 2, false);
    Shapes *lines = lines_join(own, JOIN_ANY, NULL, NULL), *ordered = lines_order(lines);
    if (ordered->contours.count) write_pen(&writer, &plot.pens.at[pen], ordered);
    object_drop(ordered);
    object_drop(lines);
    object_drop(own);
  }
  text_print(&writer.out, "</svg>\n");
  outfile_write(file, writer.out.at, writer.out.count);
  array_free(&writer.out);
  memory_free(order);
  memory_free(keys);
  plot_free(&plot);
  Error report;
  fail(&report, "%s: %zu pen%s, %.1f mm drawn, %.1f mm of travel, %zu pen lifts", file->name.at,
       writer.pens, writer.pens == 1 ? "" : "s", writer.drawn, writer.travel, writer.lifts);
  complain(&report, STATUS_OK);
  return true;
}

const Format PLOT_FORMAT = {"SVG", {"svg"}, false, INT32_MAX, INFINITY, write_plot, NULL, NULL};
