#include "render/step.h"

#include "render/trace.h"
#include "scene/extent.h"

double step_reach(const Step *step, Style style) {
  if (!step->draw.stroke) return 0;
  return stroke_reach(step->draw.stroke,
                      greater(style.width * matrix_stretch(&step->matrix), HAIRLINE));
}

Box step_item_box(const Step *step, size_t item) {
  const Shapes *shapes = step->draw.shapes;
  Box box = BOX_EMPTY;
  FOR_CONTOURS (contour, shapes, item)
    box = box_union(box, box_around(contour_points(shapes, contour), contour->count));
  return box_grown(matrix_apply_box(&step->matrix, box),
                   step_reach(step, draw_style(&step->draw, item)));
}
