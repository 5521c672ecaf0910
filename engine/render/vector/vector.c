#include "render/vector/vector.h"

#include "base/progress.h"
#include "render/gradient.h"
#include "render/pen.h"
#include "render/raster/raster.h"
#include "render/vector/flatten.h"
#include "render/vector/underlay.h"

// What one operation and one point take in an SVG file.
enum { OPERATION_BYTES = 220, POINT_BYTES = 26 };

typedef struct {
  VectorSink *sink;
  Tracer tracer;
  bool is_masking;
  const char *warned; // The place of the last warning.
} Vector;

Vec vector_page_size(const Picture *picture) {
  const Page *page = &picture->scene->page;
  Box sheet = page_sheet(page);
  return vec_scale((Vec){box_width(sheet), box_height(sheet)}, 72 / page_units_per_inch(page));
}

void vector_trace_areas(cairo_t *cr, ItemRange items) {
  Tracer tracer = {.cr = cr, .view = items.step->box, .keeps_curves = true};
  for (size_t position = items.first; position < items.end && !box_is_empty(tracer.view);
       position++)
    FOR_CONTOURS (contour, items.step->draw.shapes, step_item(items.step, position))
      pen_trace(&tracer, items.step, contour, 0);
  tracer_free(&tracer);
}

static size_t item_points(const Shapes *shapes, size_t item) {
  size_t count = 0;
  FOR_CONTOURS (contour, shapes, item) count += contour->count;
  return count;
}

static size_t range_points(ItemRange items) {
  size_t count = 0;
  for (size_t position = items.first; position < items.end; position++)
    count += item_points(items.step->draw.shapes, step_item(items.step, position));
  return count;
}

// One path on its way to cairo, cut wherever it would grow too long.
typedef struct {
  Vector *vector;
  const Step *step;
  Style style;
  size_t points, left; // In the path so far, and still to come.
} Path;

static void path_end(Path *path) {
  if (!path->points) return;
  Tracer *tracer = &path->vector->tracer;
  const Gradient *gradient = path->step->draw.paint->gradient;
  if (gradient && !path->vector->is_masking)
    gradient_set_source(tracer->cr, gradient, &path->step->matrix,
                        (path->style.color & 255) / 255.0);
  else
    pen_set_color(tracer->cr, path->style.color);
  pen_draw(tracer, path->step, path->style.width * step_scale(path->step));
  path->points = 0;
}

static void path_add(Path *path, const Contour *contour, bool may_cut) {
  VectorSink *sink = path->vector->sink;
  Tracer *tracer = &path->vector->tracer;
  if (may_cut && path->points + contour->count > sink->max_path_points) path_end(path);
  if (!path->points) {
    size_t coming = path->left < sink->max_path_points ? path->left : sink->max_path_points;
    tracer->cr = sink->context(sink, OPERATION_BYTES + POINT_BYTES * coming);
  }
  pen_trace(tracer, path->step, contour, step_reach(path->step, path->style));
  path->points += contour->count;
  path->left -= path->left < contour->count ? path->left : contour->count;
}

// A very long line goes in stretches. Each repeats the last edge of the one before, for the join.
static void path_add_line(Path *path, Contour rest) {
  const Draw *draw = &path->step->draw;
  const Bytes *controls = &draw->shapes->controls;
  size_t most = path->vector->sink->max_path_points;
  while (!rest.closed && rest.count > 8 && rest.count - 8 > most) {
    Contour part = {rest.first, (uint32_t)most, false, rest.curved};
    uint32_t next = rest.first + part.count;
    while (next < controls->count && controls->at[next]) next++;
    part.count = next - rest.first + (shapes_curve_at(draw->shapes, next) ? 4 : 2);
    path_add(path, &part, true);
    rest.count -= next - rest.first;
    rest.first = next;
  }
  path_add(path, &rest, true);
}

static void draw_paths(Vector *vector, ItemRange items, Style style) {
  const Step *step = items.step;
  Path path = {vector, step, style, 0, range_points(items)};
  // Parts of one translucent path must not darken each other where they overlap.
  Group whole = {.opacity = (style.color & 255) / 255.0, .isolated = true};
  bool grouped = path.left > vector->sink->max_path_points && whole.opacity < 1;
  if (grouped) {
    vector->sink->open(vector->sink, &whole);
    path.style.color |= 255;
  }
  for (size_t position = items.first; position < items.end; position++) {
    bool first = true;
    FOR_CONTOURS (contour, step->draw.shapes, step_item(step, position)) {
      if (step->draw.stroke)
        path_add_line(&path, *contour);
      else
        path_add(&path, contour, first); // A hole must stay with its outline.
      first = false;
    }
  }
  path_end(&path);
  if (grouped) vector->sink->close(vector->sink, &whole);
}

static void draw_items(Vector *vector, const Step *step) {
  const Draw *draw = &step->draw;
  size_t count = shapes_count(draw->shapes);
  for (ItemRange items = {step, 0, 0}; items.first < count; items.first = items.end) {
    Style style = draw_style(draw, step_item(step, items.end++));
    while (step->joins && items.end < count &&
           style_equal(style, draw_style(draw, step_item(step, items.end))))
      items.end++;
    if (color_byte(style.alpha)) {
      draw_paths(vector, items, style);
    } else if (style.color && step->place && vector->warned != step->place &&
               !draw->opacity.column && !draw->paint->colors) {
      warn_at(vector->warned = step->place, "an opacity below 0.002 is too faint for a PDF or an "
                                            "SVG, which leaves it out; write a PNG or a TIFF");
    }
  }
}

static void draw_underlay(Vector *vector, const Step *step) {
  Underlay underlay;
  underlay_make(&underlay, step);
  draw_items(vector, &underlay.step);
  underlay_free(&underlay);
}

static void draw_step(Vector *vector, const Step *step) {
  bool is_cut = step->joins && !step->draw.stroke && step->draw.shapes->disjoint &&
                step->draw.shapes->points.count > vector->sink->max_path_points;
  if ((step->seams || is_cut) && (!step->draw.paint->gradient || vector->is_masking))
    draw_underlay(vector, step);
  draw_items(vector, step);
}

static bool is_one_path(const Step *step) {
  const Draw *draw = &step->draw;
  return shapes_count(draw->shapes) == 1 || (step->joins && draw_summarise(draw).one_style);
}

// A paint is laid once through all of a step's items. A gradient can be laid item by item only
// where that looks the same.
static bool needs_a_mask(const Step *step) {
  const Paint *paint = step->draw.paint;
  return paint->kind &&
         (!paint->gradient || (!is_one_path(step) && (step->seams || !step->is_opaque)));
}

static void lay_gradient(Vector *vector, const Step *step, Box shown) {
  cairo_t *cr = vector->sink->context(vector->sink, OPERATION_BYTES);
  gradient_set_source(cr, step->draw.paint->gradient, &step->matrix, 1);
  cairo_rectangle(cr, shown.left, shown.top, box_width(shown), box_height(shown));
  cairo_fill(cr);
}

static void lay_image(VectorSink *sink, StoredImage *image, const Step *step, Box shown) {
  PixelBox box = image->box;
  Matrix to_device = matrix_then(image->to_paint, step->matrix), back = matrix_inverse(&to_device);
  PixelBox tiles = {0, 0, 1, 1};
  if (image->repeats) {
    back = matrix_then(back, (Matrix){1.0 / box.width, 0, 0, 1.0 / box.height, 0, 0});
    tiles = pixel_box(matrix_apply_box(&back, shown));
  }
  for (int row = tiles.top; row < tiles.top + tiles.height; row++)
    for (int col = tiles.left; col < tiles.left + tiles.width; col++)
      sink->draw_image(sink, image,
                       matrix_then((Matrix){1, 0, 0, 1, box.left + (double)col * box.width,
                                            box.top + (double)row * box.height},
                                   to_device));
}

// A viewer decodes an image anew each time that it is drawn. So steps in a row share one drawing of
// it, if it is opaque and their order cannot matter. Returns how many steps it drew.
static size_t draw_masked(Vector *vector, const Plan *plan, const StoredImages *images,
                          size_t first) {
  const Step *step = &plan->steps.at[first];
  StoredImage *image = step->draw.paint->gradient ? NULL : stored_image_of(images, first);
  size_t count = 1, items = shapes_count(step->draw.shapes);
  Box shown = step->box;
  while (image && image->is_opaque && first + count < plan->steps.count &&
         step[count].shader == step->shader && !step[count].is_mask &&
         stored_image_of(images, first + count) == image &&
         matrix_equal(&step[count].matrix, &step->matrix)) {
    items += shapes_count(step[count].draw.shapes);
    shown = box_union(shown, step[count++].box);
  }
  // A clip is the plainer thing for a press, and serves wherever there is one path to fill.
  bool clips = count == 1 && !step->draw.stroke && !step->draw.opacity.column &&
               is_one_path(step) &&
               step->draw.shapes->points.count <= vector->sink->max_path_points;
  VectorSink *sink = vector->sink;
  Group group = {.opacity = 1, .masked = !clips, .box = shown, .marks = items};
  if (clips) {
    group.clip = (ItemRange){step, 0, items};
    group.opacity = color_byte(draw_style(&step->draw, 0).alpha) / 255.0;
  } else {
    sink->begin_mask(sink, &group);
    vector->is_masking = true;
    for (size_t i = 0; i < count; i++) draw_step(vector, &step[i]);
    vector->is_masking = false;
    sink->end_mask(sink);
  }
  group.isolated = group.masked || group.opacity < 1;
  group.marks = 1;
  sink->open(sink, &group);
  if (image)
    lay_image(sink, image, step, shown);
  else
    lay_gradient(vector, step, shown);
  sink->close(sink, &group);
  return count;
}

static size_t count_marks(const Layer *layer) {
  size_t marks = 0;
  for (size_t i = 0; i < layer->nodes.count; i++) {
    const Node *node = &layer->nodes.at[i];
    marks += node->layer ? count_marks(node->layer) : shapes_count(node->draw.shapes);
  }
  return marks;
}

StoredImages vector_draw(const Picture *picture, double unit, VectorSink *sink) {
  Vec size = vec_scale(vector_page_size(picture), 1 / unit);
  Device device = picture_device(picture, size.x, size.y, false);
  Scenes made = {0};
  Plan plan = plan_make(scene_flattened(picture, &device, &made), device);
  Matrix to_pixels = {picture->width / size.x, 0, 0, picture->height / size.y, 0, 0};
  plan_compile(&plan, to_pixels, picture->preparations);
  StoredImages images = {0};
  stored_images_make(&images, &plan, picture, to_pixels, sink->keeps_alpha_apart);
  preparations_free(&plan.preparations);
  Vector vector = {.sink = sink, .tracer = {.view = plan.device.view, .keeps_curves = true}};
  if (plan.background & 255) {
    cairo_t *cr = sink->context(sink, OPERATION_BYTES);
    pen_set_color(cr, plan.background);
    cairo_rectangle(cr, 0, 0, ceil(size.x) + 1, ceil(size.y) + 1);
    cairo_fill(cr);
  }
  for (size_t i = 0; i < plan.steps.count; i++) {
    const Step *step = &plan.steps.at[i];
    const Layer *layer = step->layer;
    if (step->is_mask) {
      sink->begin_mask(sink, &(Group){.opacity = 1, .box = step->box, .marks = 1});
      lay_image(sink, stored_image_of(&images, i), step, step->box);
      sink->end_mask(sink);
    } else if (step->kind == STEP_DRAW && needs_a_mask(step)) {
      i += draw_masked(&vector, &plan, &images, i) - 1;
    } else if (step->kind == STEP_UNDERLAY) {
      draw_underlay(&vector, step);
    } else if (step->kind == STEP_DRAW) {
      draw_step(&vector, step);
    } else if (layer->name || (step->isolates && !box_is_empty(step->box))) {
      Group group = {layer->name,    {layer->clip ? step : NULL, 0, 1},
                     layer->opacity, layer->blend,
                     step->isolates, step->mask,
                     step->box,      layer->nodes.count ? count_marks(layer) : SIZE_MAX};
      (step->kind == STEP_OPEN ? sink->open : sink->close)(sink, &group);
    }
    progress_show(lerp(images.all.count ? 0.8 : 0, 1, (double)(i + 1) / (double)plan.steps.count));
  }
  tracer_free(&vector.tracer);
  plan_free(&plan);
  scenes_free(&made);
  return images;
}
