// cairo gives the coverage of a mark, and its colour is laid through that. A mark that is too small
// for cairo to measure adds its area.
#include "render/raster/marks.h"

#include "geom/measure.h"
#include "render/pen.h"
#include "scene/cover.h"

// One path: an item, or several that are one coat.
typedef struct {
  const Step *step;
  Surface *target;  // NULL when only cairo's own drawing is wanted.
  const Mask *mask; // For the coverage. NULL when cairo paints the colours itself.
  Tracer tracer;
  Style style;
  double width, reach; // On the device.
  double alpha;        // Less than the style's for a line that is drawn wider than it is.
  Box box;             // Round what has been traced.
  bool has_dots;
} Path;

static void path_begin(Path *path, Style style) {
  const Step *step = path->step;
  if (!style_equal(style, path->style)) {
    path->style = style;
    path->width = style.width * step_scale(step);
    path->reach = step_reach(step, style);
    path->alpha = style.alpha * (step->draw.stroke ? lesser(1, path->width / HAIRLINE) : 1);
    if (!path->mask) pen_set_color(path->tracer.cr, style.color);
  }
  path->box = BOX_EMPTY;
}

// Paints what has been traced so far. It is not yet laid on the target.
static void path_flush(Path *path) {
  cairo_t *cr = path->tracer.cr;
  if (!cairo_has_current_point(cr)) return;
  if (path->target) {
    Box box;
    cairo_path_extents(cr, &box.left, &box.top, &box.right, &box.bottom);
    path->box = box_union(path->box, box_grown(box, path->reach + 0.5));
  }
  // With its usual tolerance cairo draws a small round dot as a square.
  if (path->has_dots) cairo_set_tolerance(cr, clamp(path->width / 300, 0.004, 0.1));
  pen_draw(&path->tracer, path->step, greater(path->width, HAIRLINE));
  if (path->has_dots) cairo_set_tolerance(cr, 0.1);
  path->has_dots = false;
}

static void path_end(Path *path) {
  path_flush(path);
  PixelBox part = pixel_box(box_intersection(path->box, path->tracer.view));
  if (path->target && part.width)
    surface_lay_color(path->target, path->mask, part, pixel_of(path->style.color, path->alpha));
}

static Box contour_box(const Step *step, const Contour *contour) {
  return matrix_apply_box(&step->matrix,
                          box_around(contour_points(step->draw.shapes, contour), contour->count));
}

static void add_line(Path *path, const Contour *contour) {
  const Step *step = path->step;
  Cap cap = step->draw.stroke->cap;
  double width = path->width;
  Box box = contour->count <= 4 ? contour_box(step, contour) : path->tracer.view;
  if (path->target && width < 1 && box_size(box) < width) {
    double length = contour_length(step->draw.shapes, contour) * step_scale(step);
    double caps = cap == CAP_ROUND ? M_PI / 4 : cap == CAP_SQUARE;
    surface_lay_speck(path->target, box_grown(box, width / 2), (length + caps * width) * width,
                      pixel_of(path->style.color, path->style.alpha));
    return;
  }
  path->has_dots |= cap == CAP_ROUND && box_size(box) < width / 4;
  pen_trace(&path->tracer, step, contour, path->reach);
}

// The size in pixels below which a mark is a speck: it is not drawn, but adds its area to one
// pixel. That treats specks in a pixel as overlapping by chance. Marks that tile never overlap, and
// would come out too light, so for them the limit is lower, or there is none.
static double speck_size(const Step *step) {
  if (step->draw.even_odd || (step->draw.shapes->disjoint && !step->seams)) return 0;
  return step->joins || step->seams ? HAIRLINE : 1;
}

static void add_item(Path *path, const BinEntry *first, const BinEntry *end) {
  const Step *step = path->step;
  Box box =
      step->draw.stroke || !path->target ? path->tracer.view : contour_box(step, &first->contour);
  if (box_size(box) < speck_size(step) &&
      box_size(box = step_item_box(step, first->item)) < speck_size(step) &&
      first->contour.closed) {
    double area =
        fabs(item_signed_area(step->draw.shapes, first->item) * matrix_determinant(&step->matrix));
    surface_lay_speck(path->target, box, area, pixel_of(path->style.color, path->style.alpha));
    return;
  }
  for (const BinEntry *entry = first; entry < end; entry++) {
    if (step->draw.stroke)
      add_line(path, &entry->contour);
    else
      pen_trace(&path->tracer, step, &entry->contour, 0);
  }
}

static const BinEntry *item_end(Run run, const BinEntry *first) {
  const BinEntry *end = first + 1;
  while (end < run.end && end->item == first->item) end++;
  return end;
}

static void draw_paths(Surface *target, const Mask *mask, cairo_t *cr, PixelBox box, Run run) {
  const Step *step = run.step;
  Path path = {.step = step,
               .target = target,
               .mask = mask,
               .tracer = {.cr = cr, .view = pixel_box_extent(box)},
               .box = BOX_EMPTY};
  for (const BinEntry *first = run.first, *end = NULL; first < run.end; first = end) {
    Style style = draw_style(&step->draw, first->item);
    if (!step->joins || !style_equal(style, path.style)) {
      path_end(&path);
      path_begin(&path, style);
    } else if (!step->draw.shapes->disjoint && trace_is_tangled(&path.tracer)) {
      path_flush(&path);
    }
    add_item(&path, first, end = item_end(run, first));
  }
  path_end(&path);
  tracer_free(&path.tracer);
}

// A step's shapes may reach beyond its box, where nobody would clear the mask again.
static void begin_cover(const Mask *mask, PixelBox part, bool adds) {
  cairo_save(mask->cr);
  cairo_rectangle(mask->cr, part.left, part.top, part.width, part.height);
  cairo_clip(mask->cr);
  if (adds) cairo_set_operator(mask->cr, CAIRO_OPERATOR_ADD);
}

void marks_cover(const Mask *mask, Run run, PixelBox part) {
  begin_cover(mask, part, run.step->seams);
  draw_paths(NULL, mask, mask->cr, part, run);
  cairo_restore(mask->cr);
}

void marks_paint(cairo_t *cr, PixelBox box, Run run) {
  draw_paths(NULL, NULL, cr, box, run);
}

bool marks_are_plain(const Step *step) {
  const Draw *draw = &step->draw;
  if (draw->paint->kind || step->seams || step->oversampling > 1 || !draw_items_are_opaque(draw))
    return false;
  if (draw->stroke) {
    PerItem width = draw->stroke->width;
    return (width.column ? column_summary(width.column)->low : width.constant) * step_scale(step) >=
           1;
  }
  for (size_t item = 0; speck_size(step) > 0 && item < shapes_count(draw->shapes); item++)
    if (box_size(step_item_box(step, item)) < speck_size(step)) return false;
  return true;
}

bool marks_are_one_coat(const Step *step) {
  const Draw *draw = &step->draw;
  Style style = draw_style(draw, 0);
  if (step->oversampling > 1 || draw->opacity.column) return false;
  if (draw->stroke)
    return !draw->stroke->width.column && style.width * step_scale(step) >= HAIRLINE;
  return step->joins || style.alpha == 1 || shapes_count(draw->shapes) == 1;
}

void marks_cover_together(const Mask *mask, Run run, PixelBox part) {
  Tracer tracer = {.cr = mask->cr, .view = pixel_box_extent(part)};
  begin_cover(mask, part, true);
  for (const BinEntry *entry = run.first; entry < run.end; entry++) {
    if (entry->contour.count) pen_trace(&tracer, run.step, &entry->contour, 0);
    if (entry + 1 == run.end || (entry[1].item != entry->item && trace_is_tangled(&tracer)))
      pen_draw(&tracer, run.step, 0);
  }
  cairo_restore(mask->cr);
  tracer_free(&tracer);
}

static void draw_seamless(Workspace *space, Surface *target, Run run, PixelBox part) {
  Surface *drawn = workspace_surface(space);
  drawn->adds = run.step->seams == SEAMS_TILED;
  draw_paths(drawn, &space->mask, space->mask.cr, space->box, run);
  if (run.step->seams == SEAMS_POSSIBLE) {
    marks_cover_together(&space->mask, run, part);
    surface_raise_alpha(drawn, &space->mask, part);
  }
  surface_lay_layer(target, drawn, part, &(Laying){.opacity = 1});
  workspace_give_back(space, 1);
}

static void draw_oversampled(Surface *target, Run run, PixelBox part) {
  int factor = run.step->oversampling;
  Step large = *run.step;
  large.oversampling = 1;
  large.matrix =
      matrix_then(large.matrix, (Matrix){factor, 0, 0, factor, -(double)part.left * factor,
                                         -(double)part.top * factor});
  Workspace space = workspace_new((PixelBox){0, 0, part.width * factor, part.height * factor});
  Surface *fine = workspace_surface(&space);
  marks_draw(&space, fine, (Run){&large, run.first, run.end}, space.box);
  for (int y = 0; y < part.height; y++) {
    for (int x = 0; x < part.width; x++) {
      Pixel sum = {0};
      for (int down = 0; down < factor; down++)
        for (int across = 0; across < factor; across++)
          sum += surface_pixel(fine, x * factor + across, y * factor + down);
      if (sum[3] > 0)
        surface_lay_pixel(target, part.left + x, part.top + y, sum / (float)(factor * factor));
    }
  }
  workspace_free(&space);
}

void marks_draw(Workspace *space, Surface *target, Run run, PixelBox part) {
  if (run.step->oversampling > 1)
    draw_oversampled(target, run, part);
  else if (run.step->seams && run.first->item != run.end[-1].item)
    draw_seamless(space, target, run, part);
  else
    draw_paths(target, &space->mask, space->mask.cr, space->box, run);
}
