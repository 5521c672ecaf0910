#include "render/raster/hidden.h"

#include "render/raster/marks.h"
#include "scene/cover.h"

// Finding a fill's coverage twice pays only if it is large and simple. A tile sees about the square
// root of a contour's points, and there must be this many pixels for each.
enum { LEAST_PIXELS = 300 };

static bool hides(Run run, PixelBox part) {
  const Step *step = run.step;
  if (step->draw.stroke || step->oversampling > 1 || step->draw.opacity.column ||
      (step->shader && !step->is_opaque))
    return false;
  double points = 0;
  for (const BinEntry *entry = run.first; entry < run.end; entry++) {
    if (draw_style(&step->draw, entry->item).alpha < 1) return false;
    points += 1 + sqrt(entry->contour.count);
  }
  return part.width >= 2 * GROUP_PIXELS && points * LEAST_PIXELS < (double)part.width * part.height;
}

static void note_cover(Hidden *hidden, const Mask *mask, Run run, PixelBox part) {
  if (!hidden->by) hidden->by = NEW(const Step *, hidden->count);
  marks_cover(mask, run, part);
  for (size_t i = 0; i < hidden->count; i++) {
    uint64_t covers[2];
    memcpy(covers, mask->covers + i * GROUP_PIXELS, sizeof covers);
    if ((covers[0] & covers[1]) == UINT64_MAX) hidden->by[i] = run.step;
  }
  memset(mask->covers, 0, hidden->count * GROUP_PIXELS);
}

Hidden hidden_find(const Workspace *space, const Plan *plan, const Bin *bin) {
  Hidden hidden = {.count = space->group_count};
  Box shaded = BOX_EMPTY;
  int depth = 0; // Of the layers that may let what is under them show.
  for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end)) {
    const Step *step = run.step;
    Box box = box_intersection(step->box, pixel_box_extent(space->box));
    if (step->kind != STEP_DRAW) {
      if (!step->seams && !step->kept) depth += step->kind == STEP_OPEN ? 1 : -1;
      continue;
    }
    PixelBox part = pixel_box(box_intersection(box, shaded));
    if (!depth && hides(run, part)) note_cover(&hidden, &space->mask, run, part);
    if (step->shader) shaded = box_union(shaded, box);
  }
  return hidden;
}

void hidden_free(Hidden *hidden) {
  memory_free((void *)hidden->by);
}

void hidden_erase(const Hidden *hidden, const Step *step, const Mask *mask) {
  for (size_t i = 0; hidden->by && i < hidden->count; i++)
    if (hidden->by[i] && hidden->by[i] > step)
      memset(mask->covers + i * GROUP_PIXELS, 0, GROUP_PIXELS);
}
