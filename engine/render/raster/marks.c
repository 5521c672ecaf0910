// cairo paints an opaque mark itself. Of any other it gives only the coverage, and the paint is
// laid in floats. A mark that is too small for cairo to measure adds its area.
#include "render/raster/marks.h"

#include "geom/measure.h"
#include "render/pen.h"
#include "render/raster/deep.h"

// One path: an item, or several that are one coat.
typedef struct {
  const Step *step;
  Surface *target; // NULL when it is drawn on a mask.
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
    if (path->target)
      path->tracer.cr = (path->alpha == 1 ? path->target : surface_scratch(path->target))->cr;
    if (path->target && path->alpha == 1) pen_set_color(path->tracer.cr, style.color);
  }
  path->box = BOX_EMPTY;
}

// Paints what has been traced so far. A translucent path is not yet laid on the target.
static void path_flush(Path *path) {
  cairo_t *cr = path->tracer.cr;
  if (!cairo_has_current_point(cr)) return;
  if (path->target && path->alpha < 1) {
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
    deep_lay_color(path->target, path->target->scratch, part,
                   deep_color(path->style.color, path->alpha));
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
    deep_lay_speck(path->target, box_grown(box, width / 2), (length + caps * width) * width,
                   deep_color(path->style.color, path->style.alpha));
    return;
  }
  path->has_dots |= cap == CAP_ROUND && box_size(box) < width / 4;
  pen_trace(&path->tracer, step, contour, path->reach);
}

// Specks are laid as if they fell at random, so those that may lie side by side must be smaller.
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
    deep_lay_speck(path->target, box, area, deep_color(path->style.color, path->style.alpha));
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

static void draw_paths(Surface *target, const Surface *on, Run run) {
  const Step *step = run.step;
  Path path = {.step = step,
               .target = target,
               .tracer = {.cr = on->cr, .view = surface_view(on)},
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

void marks_cover(const Surface *mask, Run run) {
  if (run.step->seams) cairo_set_operator(mask->cr, CAIRO_OPERATOR_ADD);
  draw_paths(NULL, mask, run);
}

bool marks_are_one_coat(const Step *step) {
  const Draw *draw = &step->draw;
  Style style = draw_style(draw, 0);
  if (step->oversampling > 1 || draw->opacity.column) return false;
  if (draw->stroke)
    return !draw->stroke->width.column && style.width * step_scale(step) >= HAIRLINE;
  return step->joins || style.alpha == 1 || shapes_count(draw->shapes) == 1;
}

// Raises each pixel to the coverage that the items have as one path, keeping its colour.
static void close_seams(const Surface *drawn, Run run) {
  Surface cover = surface_new(drawn->box, CAIRO_FORMAT_A8);
  Tracer tracer = {.cr = cover.cr, .view = surface_view(drawn)};
  cairo_set_operator(cover.cr, CAIRO_OPERATOR_ADD);
  for (const BinEntry *entry = run.first; entry < run.end; entry++) {
    pen_trace(&tracer, run.step, &entry->contour, 0);
    if (entry + 1 == run.end || (entry[1].item != entry->item && trace_is_tangled(&tracer)))
      pen_draw(&tracer, run.step, 0);
  }
  for (size_t y = 0; y < (size_t)drawn->box.height; y++) {
    for (size_t x = 0; x < (size_t)drawn->box.width; x++) {
      uint8_t *pixel = drawn->data + y * drawn->stride + 4 * x;
      unsigned has = pixel[3], needs = cover.data[y * cover.stride + x];
      if (has == 0 || has >= needs) continue;
      for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (uint8_t)((pixel[channel] * needs + has / 2) / has);
    }
  }
  tracer_free(&tracer);
  surface_free(&cover);
}

static void draw_seamless(Surface *target, Run run, PixelBox part) {
  Surface drawn = surface_new(part, CAIRO_FORMAT_ARGB32);
  if (run.step->seams == SEAMS_TILED) surface_set_adding(&drawn);
  draw_paths(&drawn, &drawn, run);
  if (run.step->seams == SEAMS_POSSIBLE) close_seams(&drawn, run);
  if (drawn.deep)
    deep_lay_surface(target, &drawn, NULL, 1);
  else
    surface_paint(target->cr, &drawn, NULL);
  surface_free(&drawn);
}

static void draw_oversampled(Surface *target, Run run, PixelBox part) {
  int factor = run.step->oversampling;
  Step large = *run.step;
  large.oversampling = 1;
  large.matrix =
      matrix_then(large.matrix, (Matrix){factor, 0, 0, factor, -(double)part.left * factor,
                                         -(double)part.top * factor});
  Surface fine =
      surface_new((PixelBox){0, 0, part.width * factor, part.height * factor}, CAIRO_FORMAT_ARGB32);
  marks_draw(&fine, (Run){&large, run.first, run.end}, fine.box);
  DeepColor *row = NEW(DeepColor, (size_t)fine.box.width),
            *means = NEW(DeepColor, (size_t)part.width);
  for (int y = 0; y < fine.box.height; y++) {
    deep_read(&fine, 0, y, fine.box.width, row);
    for (int x = 0; x < part.width; x++)
      for (int k = 0; k < factor; k++)
        means[x] += row[x * factor + k] * (1.0F / (float)(factor * factor));
    if ((y + 1) % factor) continue;
    deep_lay_row(target, part.left, part.top + y / factor, part.width, means, false);
    memset(means, 0, (size_t)part.width * sizeof *means);
  }
  memory_free(row);
  memory_free(means);
  surface_free(&fine);
}

void marks_draw(Surface *target, Run run, PixelBox part) {
  if (run.step->oversampling > 1)
    draw_oversampled(target, run, part);
  else if (run.step->seams && run.first->item != run.end[-1].item)
    draw_seamless(target, run, part);
  else
    draw_paths(target, target, run);
}
