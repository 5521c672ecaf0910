#include "render/pen.h"

void pen_set_color(cairo_t *cr, Rgba color) {
  Color c = color_unpack(color);
  cairo_set_source_rgba(cr, c.r, c.g, c.b, c.a);
}

void pen_trace(Tracer *tracer, const Step *step, const Contour *contour, double reach) {
  const Stroke *stroke = step->draw.stroke;
  tracer->is_draft = step->is_draft;
  tracer->needs_tangents =
      stroke && !step->is_draft && (stroke->cap != CAP_ROUND || stroke->join != JOIN_ROUND);
  if (stroke)
    trace_line(tracer, step->draw.shapes, contour, &step->matrix, reach);
  else
    trace_area(tracer, step->draw.shapes, contour, &step->matrix);
}

cairo_matrix_t pen_matrix(Matrix matrix) {
  return (cairo_matrix_t){matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.dx, matrix.dy};
}

static void stroke_path(cairo_t *cr, const Step *step, double width) {
  static const cairo_line_cap_t CAPS[] = {CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_BUTT,
                                          CAIRO_LINE_CAP_SQUARE};
  static const cairo_line_join_t JOINS[] = {CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_MITER,
                                            CAIRO_LINE_JOIN_BEVEL};
  const Stroke *stroke = step->draw.stroke;
  cairo_set_line_width(cr, width);
  cairo_set_line_cap(
      cr, CAPS[step->is_draft && width < 1 && stroke->cap == CAP_ROUND ? CAP_SQUARE : stroke->cap]);
  cairo_set_line_join(cr, JOINS[step->is_draft && width < 2 ? JOIN_BEVEL : stroke->join]);
  cairo_set_miter_limit(cr, MITER_LIMIT);
  // The path is already on the device. A layer that is scaled unevenly still squashes the pen.
  // cairo 1.16 takes a matrix that keeps areas for one that keeps lengths, so this one does not.
  const Matrix *m = &step->matrix;
  double scale = step_scale(step), stretch = matrix_stretch(m);
  bool uneven = stretch > scale * 1.001;
  if (uneven) {
    cairo_set_matrix(cr, &(cairo_matrix_t){m->xx / stretch, m->yx / stretch, m->xy / stretch,
                                           m->yy / stretch, 0, 0});
    cairo_set_line_width(cr, width * stretch / scale);
  }
  cairo_stroke(cr);
  if (uneven) cairo_identity_matrix(cr);
}

void pen_draw(Tracer *tracer, const Step *step, double width) {
  tracer->tangle = 0;
  cairo_t *cr = tracer->cr;
  if (step->draw.stroke) {
    stroke_path(cr, step, width);
    return;
  }
  cairo_set_fill_rule(cr, step->draw.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  cairo_fill(cr);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
}

void pen_set_blend(cairo_t *cr, int blend) {
  // cairo lists the blend modes in the order that CSS does.
  cairo_set_operator(cr, blend ? (cairo_operator_t)(CAIRO_OPERATOR_MULTIPLY + blend - 1)
                               : CAIRO_OPERATOR_OVER);
}

void pen_check(cairo_status_t status) {
  if (status == CAIRO_STATUS_NO_MEMORY) memory_exhausted();
  if (status) give_up("cairo cannot draw this scene: %s", cairo_status_to_string(status));
}

cairo_t *pen_context_on(void *pixels, cairo_format_t format, PixelBox box, size_t stride) {
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data(pixels, format, box.width, box.height, (int)stride);
  cairo_surface_set_device_offset(surface, -box.left, -box.top);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

void pen_context_free(cairo_t *cr) {
  pen_check(cairo_status(cr));
  cairo_destroy(cr);
}
