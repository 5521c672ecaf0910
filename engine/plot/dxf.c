// A plot as DXF for cutters. Release 12 with plain polylines is what every cutter's software reads.
#include "render/formats/dxf.h"

#include <glib.h>

#include "base/sort.h"
#include "geom/measure.h"
#include "plot/plot.h"
#include "print/survey.h"

enum { MOST_NAME_LETTERS = 31 };

// Release 12 has one byte for each letter, and a name cannot hold its punctuation.
static char *plain_name(const Pen *pen) {
  char *name =
      pen->layer ? g_convert_with_fallback(pen->layer, -1, "CP1252", "UTF-8", "_", NULL, NULL, NULL)
                 : NULL;
  if (!name || !*name) {
    g_free(name);
    return g_strdup_printf("%ld_%06X", pen->number, pen->color >> 8);
  }
  name[MIN(strlen(name), MOST_NAME_LETTERS)] = '\0';
  for (char *at = name; *at; at++)
    if ((unsigned char)*at < 0xc0 && !g_ascii_isalnum(*at) && *at != '-') *at = '_';
  return name;
}

// DXF takes names that differ only in case for the same layer.
static char **layer_names(const AllPenLines *all) {
  char **names = NEW(char *, all->count);
  for (size_t i = 0; i < all->count; i++) {
    names[i] = plain_name(&all->at[i].pen);
    for (size_t k = 0; k < i;) {
      if (g_ascii_strcasecmp(names[k++], names[i])) continue;
      char *other = g_strdup_printf("%s_%zu", names[i], i + 1);
      g_free(names[i]);
      names[i] = other;
      k = 0;
    }
  }
  return names;
}

// Cutters choose the power by colour, so each layer gets the nearest standard one that is free.
static int take_color(Rgba color, unsigned *taken) {
  static const Rgba STANDARD[] = {0xff0000ff, 0xffff00ff, 0x00ff00ff, 0x00ffffff, 0x0000ffff,
                                  0xff00ffff, 0x000000ff, 0x808080ff, 0xc0c0c0ff};
  if (*taken == (1u << COUNT_OF(STANDARD)) - 1) *taken = 0;
  int best = -1;
  for (int i = 0; i < (int)COUNT_OF(STANDARD); i++)
    if (!(*taken >> i & 1) &&
        (best < 0 || color_gap(color, STANDARD[i]) < color_gap(color, STANDARD[best])))
      best = i;
  *taken |= 1u << best;
  return best + 1;
}

static void add_head(Text *out, const AllPenLines *all, char **names, Vec size) {
  text_print(out, "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$DWGCODEPAGE\n3\nANSI_1252\n"
                  "9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1\n9\n$"
                  "EXTMIN\n10\n0\n20\n0\n30\n0\n9\n$EXTMAX\n10\n");
  plot_add_length(out, size.x, '\n');
  text_print(out, "20\n");
  plot_add_length(out, size.y, '\n');
  text_print(out,
             "30\n0\n0\nENDSEC\n0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLTYPE\n70\n1\n"
             "0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n"
             "0\nTABLE\n2\nLAYER\n70\n%zu\n",
             all->count);
  unsigned taken = 0;
  for (size_t i = 0; i < all->count; i++)
    text_print(out, "0\nLAYER\n2\n%s\n70\n0\n62\n%d\n6\nCONTINUOUS\n", names[i],
               take_color(all->at[i].pen.color, &taken));
  text_print(out, "0\nENDTAB\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n");
}

// DXF's y points up.
static void add_line(Text *out, const Shapes *lines, const Contour *line, const char *layer,
                     double height) {
  bool is_closed = pen_line_is_closed(lines, line);
  text_print(out, "0\nPOLYLINE\n8\n%s\n66\n1\n10\n0\n20\n0\n30\n0\n70\n%d\n", layer, is_closed);
  const Vec *points = contour_points(lines, line);
  for (size_t i = 0; i < line->count - is_closed; i++) {
    text_print(out, "0\nVERTEX\n8\n%s\n10\n", layer);
    plot_add_length(out, points[i].x, '\n');
    text_print(out, "20\n");
    plot_add_length(out, height - points[i].y, '\n');
  }
  text_print(out, "0\nSEQEND\n8\n%s\n", layer);
}

// A piece that is cut free may shift, so whatever lies inside it must come first. That is open
// lines, and closed ones of a smaller area.
static uint32_t *cutting_order(const Shapes *lines) {
  uint64_t *keys = NEW(uint64_t, lines->contours.count);
  for (size_t i = 0; i < lines->contours.count; i++) {
    const Contour *line = &lines->contours.at[i];
    if (pen_line_is_closed(lines, line))
      keys[i] =
          1 + (uint64_t)lesser(
                  fabs(ring_signed_area(contour_points(lines, line), line->count)) * 100, 1e18);
  }
  uint32_t *order = sort_order(keys, lines->contours.count);
  memory_free(keys);
  return order;
}

static bool write_cuts(const Picture *picture, OutFile *file, Error *error) {
  (void)error;
  const Page *page = &picture->scene->page;
  Vec size = vec_scale((Vec){page->width, page->height}, page_millimetres(page));
  AllPenLines all = plot_lines(picture);
  char **names = layer_names(&all);
  Text out = {0};
  dxf_add_recipe(&out, picture->recipe);
  add_head(&out, &all, names, size);
  double length = 0;
  size_t count = 0;
  for (size_t i = 0; i < all.count; i++) {
    const Shapes *lines = all.at[i].lines;
    uint32_t *order = cutting_order(lines);
    for (size_t k = 0; k < lines->contours.count; k++, count++) {
      add_line(&out, lines, &lines->contours.at[order[k]], names[i], size.y);
      length += contour_length(lines, &lines->contours.at[order[k]]);
      if (out.count < 1 << 16) continue;
      outfile_write(file, out.at, out.count);
      out.count = 0;
    }
    memory_free(order);
  }
  text_print(&out, "0\nENDSEC\n0\nEOF\n");
  outfile_write(file, out.at, out.count);
  Error report;
  fail(&report, "%s: %zu layer%s, %.1f mm in %zu cut%s", file->name.at, all.count,
       all.count == 1 ? "" : "s", length, count, count == 1 ? "" : "s");
  complain(&report, STATUS_OK);
  array_free(&out);
  for (size_t i = 0; i < all.count; i++) g_free(names[i]);
  memory_free((void *)names);
  plot_lines_free(&all);
  return true;
}

const Format CUT_FORMAT = {"DXF", {"dxf"}, false, INT32_MAX, INFINITY, write_cuts, NULL, NULL};
