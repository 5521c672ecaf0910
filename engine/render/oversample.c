#include "render/oversample.h"

#include "geom/measure.h"
#include "render/gather.h"
#include "render/trace.h"

enum { MOST_PIXELS = 1 << 21, BAND_ROWS = 64, MOST_FACTOR = 32 };

// Marks are crowded when there are more than this for each pixel, or as much length of line.
static const double CROWDED = 0.1;

// Thin lines are drawn wider and fainter, which is right only while they seldom meet.
static double factor_for_lines(const Step *step, StyleSummary styles, double area) {
  double scale = sqrt(fabs(matrix_determinant(&step->matrix))), width = styles.widest.width * scale;
  const Shapes *shapes = step->draw.shapes;
  if (width >= HAIRLINE || shapes->points.count < 8) return 1;
  double length = 0;
  for (size_t item = 0; item < shapes_count(shapes); item++)
    length += item_length(shapes, item) * scale;
  return length > CROWDED * area ? HAIRLINE / width : 1;
}

// How many times larger to draw a crowd of small fills. When they form one path, cairo measures
// their joint coverage well once each is a pixel wide. When they are composited one by one, those
// that share a pixel seem to overlap, so each must be about three pixels wide.
static double factor_for_fills(const Step *step, StyleSummary styles, double area) {
  const Shapes *shapes = step->draw.shapes;
  double wanted = step->joins && styles.one_style ? 1 : 3, small = 0, sizes = 0;
  if ((double)shapes_count(shapes) < CROWDED * area || styles.most_alpha < SEAMS_SHOW_ABOVE ||
      step->seams == SEAMS_TILED || shapes->disjoint)
    return 1;
  for (size_t item = 0; item < shapes_count(shapes); item++) {
    double size = box_size(step_item_box(step, item));
    if (!(size > 0 && size < wanted)) continue;
    small++;
    sizes += size;
  }
  return small > greater(16, CROWDED * area) ? wanted * small / sizes : 1;
}

int oversampling_for(const Step *step, StyleSummary styles) {
  double width = box_width(step->box) + 1, height = box_height(step->box) + 1;
  double factor =
      (step->draw.stroke ? factor_for_lines : factor_for_fills)(step, styles, width * height);
  double most = lesser(sqrt(MOST_PIXELS / width / lesser(height, BAND_ROWS)), TRACE_GUARD / width);
  return (int)clamp(lesser(ceil(factor - 0.2), most), 1, MOST_FACTOR);
}
