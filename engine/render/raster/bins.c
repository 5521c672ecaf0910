#include "render/raster/bins.h"

static void add_to_bin(Bins *bins, Bin *bin, BinEntry entry) {
  BinEntry *before = bin->count && array_last(bin).step == entry.step ? &array_last(bin) : NULL;
  bins->waiting[entry.step] += !before;
  // Only stretches of one contour share a point.
  if (before && before->contour.count &&
      before->contour.first + before->contour.count - 1 == entry.contour.first)
    before->contour.count += entry.contour.count - 1;
  else
    array_push(bin, entry);
}

static void add_entry(Bins *bins, const Step *step, Box box, BinEntry entry) {
  box = box_intersection(box, step->box);
  if (box_is_empty(box)) return;
  int right = (int)lesser(box.right / bins->width, bins->cols - 1),
      bottom = (int)lesser(box.bottom / bins->height, bins->rows - 1);
  for (int row = (int)(box.top / bins->height); row <= bottom; row++)
    for (int col = (int)(box.left / bins->width); col <= right; col++)
      add_to_bin(bins, bins_at(bins, col, row), entry);
}

static void add_item(Bins *bins, const Step *step, uint32_t index, uint32_t item, double reach) {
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
      add_entry(bins, step, box_grown(box, reach + 0.01), (BinEntry){index, item, part});
      more = part.count < rest.count;
      rest.first += part.count - 1;
      rest.count -= part.count - 1;
    }
  }
}

Bins bins_fill(const Plan *plan, int width, int height) {
  Box view = plan->device.view;
  Bins bins = {width,
               height,
               (int)ceil(view.right / width),
               (int)ceil(view.bottom / height),
               NULL,
               NEW(uint32_t, plan->steps.count)};
  bins.at = NEW(Bin, (size_t)bins.cols * (size_t)bins.rows);
  for (uint32_t index = 0; index < plan->steps.count; index++) {
    const Step *step = &plan->steps.at[index];
    if (step->kind != STEP_DRAW) {
      if (!step->isolates && !step->kept) continue;
      add_entry(&bins, step, step->box, (BinEntry){.step = index});
      if (step->kind == STEP_OPEN && step->draw.shapes) add_item(&bins, step, index, 0, 0);
      continue;
    }
    if (step->is_mask) continue;
    Style previous = {0};
    double reach = 0;
    for (size_t position = 0; position < shapes_count(step->draw.shapes); position++) {
      uint32_t item = step_item(step, position);
      Style style = draw_style(&step->draw, item);
      if (style.width != previous.width) reach = step_reach(step, previous = style);
      if (style.color) add_item(&bins, step, index, item, reach);
    }
  }
  return bins;
}

void bins_free(Bins *bins) {
  for (size_t i = 0; i < (size_t)bins->cols * (size_t)bins->rows; i++) array_free(&bins->at[i]);
  memory_free(bins->at);
  memory_free(bins->waiting);
}
