#include <glib.h>

#include "paint/css.h"
#include "plot/plot.h"

static const char *number_in(const char *name) {
  const char *digits = name + (*name == '!');
  size_t count = strspn(digits, G_CSET_DIGITS);
  return count && count < 5 && strchr(" +-_:", digits[count]) ? digits : NULL;
}

bool pen_is_labelled(const Pen *pen) {
  return pen->layer && (*pen->layer == '%' || *pen->layer == '!' || number_in(pen->layer));
}

// By its layer's name, or else the nearest in colour.
static Pen *pen_called(const Plot *plot, const char *name) {
  Color color;
  bool is_color = css_parse_color(name, &color, &(Error){0});
  Pen *found = NULL;
  double least = SAME_INK;
  for (Pen *pen = plot->pens.at; pen < plot->pens.at + plot->pens.count; pen++) {
    if (pen->number || pen_is_labelled(pen)) continue;
    if (!g_strcmp0(pen->layer, name)) return pen;
    double gap = is_color ? color_gap(pen->color, color_pack(color)) : INFINITY;
    if (gap < least) found = pen;
    least = lesser(least, gap);
  }
  return found;
}

static bool is_taken(const Plot *plot, long number) {
  for (size_t i = 0; i < plot->pens.count; i++)
    if (plot->pens.at[i].number == number) return true;
  return false;
}

void plot_number_pens(Plot *plot, const char *order) {
  Pen *end = plot->pens.at + plot->pens.count;
  for (Pen *pen = plot->pens.at; pen < end; pen++)
    if (pen->layer && number_in(pen->layer)) pen->number = strtol(number_in(pen->layer), NULL, 10);
  char **names = g_strsplit(order ? order : "", ",", -1);
  long next = 1;
  for (char **name = names; *name; name++, next++) {
    Pen *pen = pen_called(plot, g_strstrip(*name));
    if (pen) pen->number = next;
  }
  g_strfreev(names);
  for (Pen *pen = plot->pens.at; pen < end; pen++) {
    if (pen->number || pen_is_labelled(pen)) continue;
    while (is_taken(plot, next)) next++;
    pen->number = next;
    if (order)
      warn("--pens names neither #%06x nor its layer%s%s, so that is pen %ld", pen->color >> 8,
           pen->layer ? " " : "", pen->layer ? pen->layer : "", next);
  }
}
