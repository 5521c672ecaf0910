#include "render/raster/bins.h"

typedef struct {
  Bin *bins;
  double bands_per_pixel;
  size_t band_count;
} Binner;

static void add_entry(const Binner *binner, const Step *step, Box box, BinEntry entry) {
  box = box_intersection(box, step->box);
  if (box_is_empty(box)) return;
  size_t last =
      (size_t)lesser(box.bottom * binner->bands_per_pixel, (double)binner->band_count - 1);
  for (size_t band = (size_t)(box.top * binner->bands_per_pixel); band <= last; band++) {
    Bin *bin = &binner->bins[band];
    BinEntry *before = bin->count ? &array_last(bin) : NULL;
    // Only stretches of one contour share a point.
    if (before && before->step == entry.step && before->contour.count &&
        before->contour.first + before->contour.count - 1 == entry.contour.first)
      before->contour.count += entry.contour.count - 1;
    else
      array_push(bin, entry);
  }
}

static void add_item(const Binner *binner, const Step *step, uint32_t index, uint32_t item,
                     double reach) {
  enum { STRETCH = 16 };
  const Shapes *shapes = step->draw.shapes;
  FOR_CONTOURS (contour, shapes, item) {
    Contour rest = *contour;
    for (bool more = true; more;) {
      Contour part = rest;
      if (step->draw.stroke && !rest.closed && rest.count > STRETCH + 3) {
        part.count = STRETCH;
        while (part.first + part.count - 1 < shapes->controls.count &&
               shapes->controls.at[part.first + part.count - 1])
          part.count++;
      }
      Box box =
          matrix_apply_box(&step->matrix, box_around(contour_points(shapes, &part), part.count));
      add_entry(binner, step, box_grown(box, reach + 0.01), (BinEntry){index, item, part});
      more = part.count < rest.count;
      rest.first += part.count - 1;
      rest.count -= part.count - 1;
    }
  }
}

Bin *bins_fill(const Plan *plan, int band_height, size_t band_count) {
  Binner binner = {NEW(Bin, band_count), 1.0 / band_height, band_count};
  for (uint32_t index = 0; index < plan->steps.count; index++) {
    const Step *step = &plan->steps.at[index];
    if (step->kind != STEP_DRAW) {
      if (!step->isolates) continue;
      add_entry(&binner, step, step->box, (BinEntry){.step = index});
      if (step->kind == STEP_CLOSE && step->draw.shapes) add_item(&binner, step, index, 0, 0);
      continue;
    }
    if (step->is_mask) continue;
    Style previous = {0};
    double reach = 0;
    for (size_t position = 0; position < shapes_count(step->draw.shapes); position++) {
      uint32_t item = step_item(step, position);
      Style style = draw_style(&step->draw, item);
      if (style.width != previous.width) reach = step_reach(step, previous = style);
      if (style.color) add_item(&binner, step, index, item, reach);
    }
  }
  return binner.bins;
}

void bins_free(Bin *bins, size_t band_count) {
  for (size_t band = 0; band < band_count; band++) array_free(&bins[band]);
  memory_free(bins);
}
