// A plot as SVG, with a layer for each pen.
#include "render/formats/svg.h"

#include "geom/measure.h"
#include "plot/plot.h"
#include "print/survey.h"

// libxml2 refuses an attribute of 10 MB, so only a line that nears that is cut.
enum { MOST_LINE_BYTES = 9000000 };

typedef struct {
  OutFile *file;
  Text out;
  size_t unpadded;
  Indices numbers; // Of the pens written so far.
  size_t lifts;
  double drawn, travel;
} Writer;

// A line that returns to its start is a polygon, which cutters and editors take as a closed path.
static void write_line(Writer *writer, const Vec *points, size_t count, bool is_closed) {
  Text list = {0};
  for (size_t first = 0, end = 1; end < count; first = end - 1) {
    size_t before_last = list.count = 0;
    for (end = first; end < count && list.count < MOST_LINE_BYTES; end++) {
      before_last = list.count;
      plot_add_length(&list, points[end].x, ',');
      plot_add_length(&list, points[end].y, ' ');
    }
    bool is_polygon = is_closed && first == 0 && end == count;
    text_print(&writer->out, "<%s points=\"", is_polygon ? "polygon" : "polyline");
    text_add(&writer->out, list.at, (is_polygon ? before_last : list.count) - 1);
    text_print(&writer->out, "\"/>\n");
    writer->lifts++;
    if (writer->out.count > 1 << 16) svg_flush(&writer->out, &writer->unpadded, writer->file);
  }
  array_free(&list);
}

// AxiDraw's software reads the number that a label begins with. vpype reads the first digits
// anywhere in the label, or else those in the id. Both must find the pen's number.
static void write_pen(Writer *writer, const Pen *pen, const Shapes *lines) {
  bool is_shared = false;
  for (size_t i = 0; i < writer->numbers.count; i++)
    is_shared |= writer->numbers.at[i] == pen->number;
  array_push(&writer->numbers, (uint32_t)pen->number);
  text_print(&writer->out, "<g id=\"layer%ld", pen->number);
  if (is_shared) text_print(&writer->out, "-%zu", writer->numbers.count);
  text_print(&writer->out, "\" inkscape:groupmode=\"layer\" inkscape:label=\"");
  pen_add_label(&writer->out, pen);
  text_print(&writer->out,
             "\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"0.3\" stroke-linecap=\"round\" "
             "stroke-linejoin=\"round\">\n",
             pen->color >> 8);
  Vec at = {0, 0};
  for (const Contour *line = lines->contours.at; line < lines->contours.at + lines->contours.count;
       line++) {
    const Vec *points = contour_points(lines, line);
    write_line(writer, points, line->count, pen_line_is_closed(lines, line));
    writer->travel += vec_distance(at, points[0]);
    writer->drawn += contour_length(lines, line);
    at = points[line->count - 1];
  }
  text_print(&writer->out, "</g>\n");
}

static bool write_plot(const Picture *picture, OutFile *file, Error *error) {
  (void)error;
  const Page *page = &picture->scene->page;
  AllPenLines all = plot_lines(picture);
  Writer writer = {.file = file};
  Vec size = vec_scale((Vec){page->width, page->height}, page_millimetres(page));
  svg_add_head(&writer.out, picture, size, "mm", size);
  for (size_t i = 0; i < all.count; i++) write_pen(&writer, &all.at[i].pen, all.at[i].lines);
  text_print(&writer.out, "</svg>\n");
  outfile_write(file, writer.out.at, writer.out.count);
  array_free(&writer.out);
  plot_lines_free(&all);
  Error report;
  fail(&report, "%s: %zu pen%s, %.1f mm drawn, %.1f mm of travel, %zu pen lifts", file->name.at,
       writer.numbers.count, writer.numbers.count == 1 ? "" : "s", writer.drawn, writer.travel,
       writer.lifts);
  array_free(&writer.numbers);
  complain(&report, STATUS_OK);
  return true;
}

const Format PLOT_FORMAT = {"SVG", {"svg"}, false, INT32_MAX, INFINITY, write_plot, NULL, NULL};
