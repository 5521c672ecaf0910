#include <glib.h>

#include "geom/boolean.h"
#include "geom/curve.h"
#include "geom/hatch.h"
#include "geom/measure.h"
#include "plot/plot.h"
#include "print/survey.h"
#include "scene/cover.h"

enum { MOST_COLORS = 12 };

static const double WIDEST_PEN = 2, HATCH_ANGLE = 45;

typedef enum {
  FAULT_PAINT,
  FAULT_OPACITY,
  FAULT_WIDTH,
  FAULT_PAPER,
  FAULT_COLORS,
  FAULT_MIXED,
  FAULT_EFFECT,
  FAULT_POINTS,
  FAULT_LOOK,
  FAULT_COUNT
} Fault;

static const char *const FAULTS[] = {
    "a pen cannot draw a gradient, an image or a field, so such fills are left out and such "
    "strokes are plain; try field:contour",
    "a pen cannot draw opacity or a blend mode, so this is plain ink, and hides nothing",
    "a pen cannot draw a wide or tapered stroke, so this is one line; fill shape:outline(width) "
    "instead",
    "a pen cannot draw in the paper's own colour, so this stroke is left out",
    "there are more than 12 colours, so each further one takes the nearest pen; choose pens with "
    "named layers",
    "a named layer is one pen, so all its colours are drawn alike",
    "a pen cannot draw a layer's warp, blur, shadow or mask, so its marks are drawn without them",
    "a pen cannot draw piled grains, so these points are left out; stroke craze.dots instead",
    "this is left out of plots; of a look, a pen draws only the centre lines or outlines",
};

typedef struct {
  Plot plot;
  const Page *page;
  double hatch;
  Shapes *trim;
  uint32_t order;
  const Scope *scope;
  const char *place;
  bool warned[FAULT_COUNT];
} Collector;

static void note(Collector *all, Fault fault) {
  if (!all->warned[fault]) warn_at(all->place, FAULTS[fault]);
  all->warned[fault] = true;
}

double color_gap(Rgba one, Rgba other) {
  Color a = color_unpack(one), b = color_unpack(other);
  return fabs(a.r - b.r) + fabs(a.g - b.g) + fabs(a.b - b.b);
}

static uint32_t pen_for(Collector *all, Rgba color) {
  Plot *plot = &all->plot;
  const char *layer = all->scope->plate;
  uint32_t nearest = NONE, count = 0;
  for (uint32_t i = 0; i < plot->pens.count; i++) {
    if (g_strcmp0(plot->pens.at[i].layer, layer)) continue;
    if (!count++ ||
        color_gap(plot->pens.at[i].color, color) < color_gap(plot->pens.at[nearest].color, color))
      nearest = i;
  }
  bool is_same = count && color_gap(plot->pens.at[nearest].color, color) < SAME_INK;
  if (!is_same && count < (layer ? 1 : MOST_COLORS)) {
    array_push(&plot->pens, (Pen){layer, color, 0});
    return (uint32_t)plot->pens.count - 1;
  }
  if (!is_same) note(all, layer ? FAULT_MIXED : FAULT_COLORS);
  return nearest;
}

static void clip_to_layers(PenSegments *pieces, size_t first, const Scope *scope) {
  if (scope->clip) pen_segments_clip(pieces, first, shapes_region(scope->clip));
  if (scope->parent) clip_to_layers(pieces, first, scope->parent);
}

static void add_lines(Collector *all, const Shapes *shapes, size_t item, Rgba color) {
  PenSegments *pieces = &all->plot.pieces;
  size_t first = pieces->count;
  Points line = {0};
  FOR_CONTOURS (contour, shapes, item) {
    contour_flatten(shapes, contour, &line);
    if (contour->closed || line.count == 1) array_push(&line, line.at[0]);
    if (box_size(box_around(line.at, line.count)) == 0) line.count = 2; // A dot.
    for (size_t i = 1; i < line.count; i++)
      if (line.count == 2 || !vec_equal(line.at[i - 1], line.at[i]))
        array_push(pieces, (PenSegment){line.at[i - 1], line.at[i], 0, all->order});
  }
  array_free(&line);
  pen_segments_clip(pieces, first, shapes_region(all->trim));
  clip_to_layers(pieces, first, all->scope);
  uint32_t pen = pieces->count > first ? pen_for(all, color) : NONE;
  for (size_t i = first; i < pieces->count; i++) pieces->at[i].pen = pen;
}

static double opacity_of(Collector *all, Rgba color) {
  double opacity = (color & 255) / 255.0 * all->scope->opacity;
  if (opacity < 1 || all->scope->blends) note(all, FAULT_OPACITY);
  return opacity;
}

static void collect_stroke(Collector *all, const Draw *draw) {
  const Stroke *stroke = draw->stroke;
  Shapes *dashed =
             stroke->dash_count ? stroke_dashed(draw->shapes, stroke) : object_keep(draw->shapes),
         *lines = shapes_moved(dashed, &all->scope->matrix);
  for (size_t item = 0; item < shapes_count(lines); item++, all->order++) {
    Rgba color = survey_item_color(draw, item);
    if (!color) continue;
    opacity_of(all, color);
    if (stroke_varies(stroke) ||
        per_item(stroke->width, item) * matrix_stretch(&all->scope->matrix) > WIDEST_PEN)
      note(all, FAULT_WIDTH);
    if (!draw->paint->kind && (color | 255) == all->page->background)
      note(all, FAULT_PAPER);
    else
      add_lines(all, lines, item, draw->paint->kind ? 255 : color);
  }
  object_drop(lines);
  object_drop(dashed);
}

static Shapes *inside_clips(const Shapes *areas, const Scope *scope) {
  Shapes *left = object_keep(areas);
  for (; scope; scope = scope->parent) {
    if (!scope->clip) continue;
    Shapes *less = shapes_combined(left, scope->clip, BOOLEAN_INTERSECT);
    object_drop(left);
    left = less;
  }
  return left;
}

static void add_hatching(Collector *all, const Shapes *areas, uint32_t item, Rgba color,
                         double opacity) {
  Error error;
  Shapes *whole = shapes_select(areas, &item, 1);
  // Most of the lines across a vast area would miss the page.
  bool is_vast = box_size(shapes_bounds(whole)) > 10 * box_size(shapes_bounds(all->trim));
  Shapes *one = is_vast ? shapes_combined(whole, all->trim, BOOLEAN_INTERSECT) : object_keep(whole),
         *lines = shapes_hatched(one, (PerItem){NULL, all->hatch / opacity},
                                 (PerItem){NULL, HATCH_ANGLE}, &error);
  if (!lines)
    give_up("%shatching this would take over 10 million lines; give --hatch a larger spacing",
            all->place);
  add_lines(all, lines, 0, color);
  object_drop(lines);
  object_drop(one);
  object_drop(whole);
}

// Bounds cannot prove every opaque field so, and a plot should hide what the picture hides, so
// samples decide the rest.
static bool is_opaque_shade(const Draw *draw) {
  if (draw_shade_is_opaque(draw)) return true;
  if (draw->paint->kind->prepare) return false;
  Colors colors = {0};
  survey_colors(draw, &colors);
  bool is_opaque = colors.count == SURVEY_SAMPLES;
  for (size_t i = 0; i < colors.count; i++) is_opaque &= rgba_is_opaque(colors.at[i]);
  array_free(&colors);
  return is_opaque;
}

// A fill in the paper's colour, or with a shaded paint, only hides what lies under it.
static void collect_fill(Collector *all, const Draw *draw) {
  Shapes *whole = fill_areas(draw, &all->scope->matrix), *areas = inside_clips(whole, all->scope);
  for (uint32_t item = 0; item < shapes_count(areas); item++) {
    Rgba color = survey_item_color(draw, item);
    if (!color || shapes_item_is_empty(areas, item)) continue;
    double opacity = opacity_of(all, color);
    all->order++;
    if (!draw->paint->kind && (color | 255) != page_paper(all->page)) {
      add_lines(all, whole, item, color);
      if (all->hatch > 0) add_hatching(all, areas, item, color, opacity);
    }
    if (opacity < 1 || all->scope->blends) continue;
    shapes_add_contours(all->plot.covers, areas, item);
    shapes_end_item(all->plot.covers);
    array_push(&all->plot.cover_orders, all->order);
  }
  object_drop(areas);
  object_drop(whole);
}

static void collect(void *context, const Scope *scope, const Node *node) {
  Collector *all = context;
  all->scope = scope;
  all->place = node->place;
  if (scope->plot == PLOT_WARN || node->draw.paint->spills) {
    note(all, scope->plot == PLOT_WARN ? FAULT_LOOK : FAULT_POINTS);
    return;
  }
  if (scope->effects) note(all, FAULT_EFFECT);
  if (node->draw.paint->kind) note(all, FAULT_PAINT);
  if (node->draw.stroke)
    collect_stroke(all, &node->draw);
  else if (!node->draw.paint->kind || is_opaque_shade(&node->draw))
    collect_fill(all, &node->draw);
}

Plot plot_collect(const Scene *scene, double hatch) {
  const Page *page = &scene->page;
  Collector all = {.plot.covers = shapes_new(), .page = page, .hatch = hatch, .trim = shapes_new()};
  shapes_add_rect(all.trim, (Box){0, 0, page->width * page_millimetres(page),
                                  page->height * page_millimetres(page)});
  shapes_end_item(all.trim);
  all.trim->tidy = all.plot.covers->tidy = true;
  survey_scene(scene, AUDIENCE_PENS, collect, &all);
  object_drop(all.trim);
  return all.plot;
}

void plot_free(Plot *plot) {
  array_free(&plot->pens);
  array_free(&plot->pieces);
  array_free(&plot->cover_orders);
  object_drop(plot->covers);
}
