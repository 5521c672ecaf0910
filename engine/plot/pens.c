#include <glib.h>

#include "paint/css.h"
#include "plot/plot.h"

static const char *number_in(const char *name) {
  const char *digits = name + (*name == '!');
  size_t count = strspn(digits, G_CSET_DIGITS);
  return count && count < 5 && strchr(" +-_:", digits[count]) ? digits : NULL;
}

static bool begins_with(const Pen *pen, char mark) {
  return pen->layer && *pen->layer == mark;
}

void pen_add_label(Text *out, const Pen *pen) {
  const char *name = pen->layer;
  if (!name) {
    text_print(out, "%ld #%06x", pen->number, pen->color >> 8);
    return;
  }
  bool is_marked = begins_with(pen, '%') || begins_with(pen, '!');
  if (!number_in(name) && (!is_marked || strpbrk(name, G_CSET_DIGITS))) {
    if (is_marked) text_add(out, name++, 1);
    text_print(out, "%ld%s", pen->number, is_marked && strchr("+ ", *name) ? "" : " ");
  }
  text_add_xml(out, name);
}

// By its layer's name, or else the nearest in colour.
static Pen *pen_called(const Plot *plot, const char *name) {
  Color color;
  bool is_color = css_parse_color(name, &color, &(Error){0});
  Pen *found = NULL;
  double least = SAME_INK;
  for (Pen *pen = plot->pens.at; pen < plot->pens.at + plot->pens.count; pen++) {
    if (pen->number) continue;
    if (!g_strcmp0(pen->layer, name)) return pen;
    if (begins_with(pen, '!')) continue;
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
    if (begins_with(pen, '%'))
      pen->number = NOTES_NUMBER;
    else if (pen->layer && number_in(pen->layer)) // vpype reads 0 as 1.
      pen->number = MAX(1, strtol(number_in(pen->layer), NULL, 10));
  char **names = g_strsplit(order ? order : "", ",", -1);
  long next = 1;
  for (char **name = names; *name; name++, next++) {
    Pen *pen = pen_called(plot, g_strstrip(*name));
    if (pen && is_taken(plot, next))
      warn(
          "--pens makes %s pen %ld, which a layer's name claims too, so they share it; rename that "
          "layer, or change the order",
          *name, next);
    if (pen) pen->number = next;
  }
  g_strfreev(names);
  for (Pen *pen = plot->pens.at; pen < end; pen++) {
    if (pen->number || begins_with(pen, '!')) continue;
    while (is_taken(plot, next)) next++;
    pen->number = next;
    if (order)
      warn("--pens names neither #%06x nor its layer%s%s, so that is pen %ld", pen->color >> 8,
           pen->layer ? " " : "", pen->layer ? pen->layer : "", next);
  }
  // What is left are pauses, as "!gold". They come last, so that they move no other pen's number.
  for (Pen *pen = plot->pens.at; pen < end; pen++) {
    while (is_taken(plot, next)) next++;
    if (!pen->number) pen->number = next;
  }
}
