#include "render/pen.h"

#include "render/gradient.h"

void pen_set_color(cairo_t *cr, Rgba color) {
  Color c = color_unpack(color);
  cairo_set_source_rgba(cr, c.r, c.g, c.b, c.a);
}

void pen_trace(Tracer *tracer, const Step *step, const Contour *contour, double reach) {
  if (step->draw.stroke)
    trace_line(tracer, step->draw.shapes, contour, &step->matrix, reach);
  else
    trace_area(tracer, step->draw.shapes, contour, &step->matrix);
}

cairo_matrix_t pen_matrix(Matrix matrix) {
  return (cairo_matrix_t){matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.dx, matrix.dy};
}

static void stroke_path(cairo_t *cr, const Step *step, double scale, double width) {
  static const cairo_line_cap_t CAPS[] = {CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_BUTT,
                                          CAIRO_LINE_CAP_SQUARE};
  static const cairo_line_join_t JOINS[] = {CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_MITER,
                                            CAIRO_LINE_JOIN_BEVEL};
  const Stroke *stroke = step->draw.stroke;
  double dashes[MAX_DASHES];
  for (int i = 0; i < stroke->dash_count; i++) dashes[i] = stroke->dashes[i] * scale;
  cairo_set_dash(cr, dashes, stroke->dash_count, 0);
  cairo_set_line_width(cr, width);
  cairo_set_line_cap(cr, CAPS[stroke->cap]);
  cairo_set_line_join(cr, JOINS[stroke->join]);
  cairo_set_miter_limit(cr, MITER_LIMIT);
  // The path is already on the device. A layer that is scaled unevenly still squashes the pen.
  const Matrix *m = &step->matrix;
  bool uneven = matrix_stretch(m) > scale * 1.001;
  if (uneven)
    cairo_set_matrix(
        cr, &(cairo_matrix_t){m->xx / scale, m->yx / scale, m->xy / scale, m->yy / scale, 0, 0});
  cairo_stroke(cr);
  if (uneven) cairo_identity_matrix(cr);
}

void pen_draw(Tracer *tracer, const Step *step, Style style) {
  tracer->tangle = 0;
  cairo_t *cr = tracer->cr;
  double scale = sqrt(fabs(matrix_determinant(&step->matrix)));
  double width = style.width * scale;
  if (step->draw.stroke && !tracer->keeps_curves && width < HAIRLINE) {
    // Wider and fainter, for the same ink, but never so faint that it is lost.
    double alpha = (style.color & 255) * greater(width / HAIRLINE, 0.08);
    style.color = (style.color & ~255U) | (Rgba)ceil(alpha);
    width = HAIRLINE;
  }
  if (step->draw.paint->gradient && tracer->keeps_curves)
    gradient_set_source(cr, step->draw.paint->gradient, &step->matrix, (style.color & 255) / 255.0);
  else
    pen_set_color(cr, style.color);
  if (step->draw.stroke) {
    stroke_path(cr, step, scale, width);
    return;
  }
  cairo_set_fill_rule(cr, step->draw.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  cairo_fill(cr);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
}

void pen_lay_group(cairo_t *cr, double opacity, int blend) {
  // cairo lists the blend modes in the order that CSS does.
  cairo_set_operator(cr, blend ? (cairo_operator_t)(CAIRO_OPERATOR_MULTIPLY + blend - 1)
                               : CAIRO_OPERATOR_OVER);
  cairo_paint_with_alpha(cr, opacity);
}

void pen_check(cairo_status_t status) {
  if (status == CAIRO_STATUS_NO_MEMORY) memory_exhausted();
  if (status) give_up("cairo cannot draw this scene: %s", cairo_status_to_string(status));
}
