#include "render/vector/coverage.h"

#include "render/pen.h"

enum { MOST_SQUARES = 4096 }; // Along a side.

// An image of fewer squares is not worth a search for what hides it.
enum { LEAST_HIDDEN = 4096 };

// Fills the step's shapes, grown by a square and a half.
static void cover(Tracer *tracer, const Step *step, Matrix to_squares) {
  Step moved = *step;
  moved.matrix = matrix_then(step->matrix, to_squares);
  const Shapes *shapes = step->draw.shapes;
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    Style style = step->kind == STEP_DRAW ? draw_style(&step->draw, item) : (Style){255, 0, 1};
    if (!style.color) continue;
    double reach = (step->draw.stroke ? step_reach(&moved, style) : 0) + 1.5;
    FOR_CONTOURS (contour, shapes, item) {
      Contour whole = *contour;
      whole.closed |= !step->draw.stroke;
      trace_line(tracer, shapes, &whole, &moved.matrix, lesser(reach, TRACE_GUARD / 2));
      cairo_set_line_width(tracer->cr, 2 * lesser(reach, TRACE_GUARD / 2));
      cairo_stroke(tracer->cr);
    }
    if (step->draw.stroke) continue;
    FOR_CONTOURS (contour, shapes, item) trace_area(tracer, shapes, contour, &moved.matrix);
    cairo_fill(tracer->cr);
  }
}

// Only the innermost clip is heeded. The step's box already lies within the others'.
static void cover_use(Tracer *tracer, const Plan *plan, const Step *step, Matrix to_squares) {
  Box box = box_intersection(tracer->view, box_grown(matrix_apply_box(&to_squares, step->box), 2));
  PixelBox squares = pixel_box(box);
  const Step *clip = step->clip != NONE ? &plan->steps.at[step->clip] : NULL;
  cairo_save(tracer->cr);
  cairo_rectangle(tracer->cr, squares.left, squares.top, squares.width, squares.height);
  cairo_clip(tracer->cr);
  // A long clip is worth drawing only for a use that is large.
  if (clip && clip->draw.shapes->points.count < (size_t)squares.width * (size_t)squares.height) {
    cairo_push_group(tracer->cr);
    cover(tracer, clip, to_squares);
    cairo_pattern_t *inside = cairo_pop_group(tracer->cr);
    cairo_push_group(tracer->cr);
    cover(tracer, step, to_squares);
    cairo_pop_group_to_source(tracer->cr);
    cairo_mask(tracer->cr, inside);
    cairo_pattern_destroy(inside);
  } else {
    cover(tracer, step, to_squares);
  }
  cairo_restore(tracer->cr);
}

// Clears the squares that lie well inside the step's larger items.
static void uncover(Tracer *tracer, const Step *step, Matrix to_squares) {
  enum { RIM = 2, LEAST_SIDE = 8 * RIM };
  cairo_t *cr = tracer->cr;
  Matrix matrix = matrix_then(step->matrix, to_squares);
  for (size_t item = 0; item < shapes_count(step->draw.shapes); item++) {
    Box box =
        box_intersection(tracer->view, matrix_apply_box(&to_squares, step_item_box(step, item)));
    if (box_is_empty(box) || lesser(box_width(box), box_height(box)) < LEAST_SIDE ||
        draw_style(&step->draw, item).alpha < 1)
      continue;
    cairo_save(cr);
    cairo_rectangle(cr, box.left, box.top, box_width(box), box_height(box));
    cairo_clip(cr);
    cairo_push_group(cr);
    FOR_CONTOURS (contour, step->draw.shapes, item)
      trace_area(tracer, step->draw.shapes, contour, &matrix);
    cairo_set_fill_rule(cr,
                        step->draw.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_fill_preserve(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_set_line_width(cr, 2 * RIM);
    cairo_stroke(cr);
    cairo_pop_group_to_source(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OUT);
    cairo_paint(cr);
    cairo_restore(cr);
  }
}

static void uncover_hidden(Tracer *tracer, const Plan *plan, const Step *use, Matrix to_squares) {
  int depth = 0; // Of the layers above it, which may let it show.
  for (const Step *step = use + 1; step < plan->steps.at + plan->steps.count; step++) {
    if (step->isolates) depth = step->kind == STEP_OPEN ? depth + 1 : depth - (depth > 0);
    if (!depth && step->kind == STEP_DRAW && !step->is_mask && !step->draw.stroke &&
        box_touches(step->box, use->box) && (!step->shader || step->is_opaque))
      uncover(tracer, step, to_squares);
  }
}

Coverage coverage_find(const Plan *plan, const ImageUses *uses, int shrink, PixelBox box,
                       int side) {
  while (greater(box.width, box.height) > (double)MOST_SQUARES * side) side *= 2;
  int cols = (box.width + side - 1) / side, rows = (box.height + side - 1) / side;
  Coverage coverage = {box, side, (size_t)cairo_format_stride_for_width(CAIRO_FORMAT_A8, cols),
                       NULL};
  coverage.squares = NEW(uint8_t, coverage.stride * (size_t)rows);
  Tracer tracer = {.cr = pen_context_on(coverage.squares, CAIRO_FORMAT_A8,
                                        (PixelBox){0, 0, cols, rows}, coverage.stride),
                   .view = {0, 0, cols, rows}};
  cairo_set_line_cap(tracer.cr, CAIRO_LINE_CAP_ROUND); // cairo gives a dot no square cap.
  cairo_set_line_join(tracer.cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_tolerance(tracer.cr, 0.3);
  cairo_set_antialias(tracer.cr, CAIRO_ANTIALIAS_NONE);
  double scale = 1.0 / shrink / side;
  Matrix to_squares = {scale, 0, 0, scale, -(double)box.left / side, -(double)box.top / side};
  for (size_t i = 0; i < uses->count; i++)
    cover_use(&tracer, plan, uses->at[i].step, matrix_then(uses->at[i].to_image, to_squares));
  if (uses->count == 1 && cols * rows >= LEAST_HIDDEN)
    uncover_hidden(&tracer, plan, uses->at->step, matrix_then(uses->at->to_image, to_squares));
  pen_context_free(tracer.cr);
  tracer_free(&tracer);
  return coverage;
}

uint8_t *coverage_mask(const Coverage *coverage, PixelBox part) {
  size_t width = (size_t)part.width;
  uint8_t *mask = memory_resize(NULL, width, (size_t)part.height);
  for (int y = 0; y < part.height; y++) {
    uint8_t *row = mask + (size_t)y * width;
    int down = part.top + y - coverage->box.top;
    if (y && down % coverage->side) {
      memcpy(row, row - width, width);
      continue;
    }
    const uint8_t *squares = coverage->squares + (size_t)(down / coverage->side) * coverage->stride;
    for (int x = 0; x < part.width; x++)
      row[x] = squares[(part.left + x - coverage->box.left) / coverage->side];
  }
  return mask;
}
