#include "render/raster/tile.h"

#include "render/pen.h"
#include "render/raster/deep.h"
#include "render/raster/shaded.h"

static Surface clip_mask(Run run, PixelBox box) {
  Surface mask = surface_new(box, CAIRO_FORMAT_A8);
  Tracer tracer = {.cr = mask.cr, .view = surface_view(&mask)};
  for (const BinEntry *entry = run.first; entry < run.end; entry++)
    if (entry->contour.count) pen_trace(&tracer, run.step, &entry->contour, 0);
  cairo_fill(mask.cr);
  tracer_free(&tracer);
  return mask;
}

// Whether even its strongest pixel is so weak that eight bits would spoil a pile of such layers.
static bool is_faint(const Surface *drawn) {
  uint32_t any = 0;
  for (int y = drawn->box.top; y < drawn->box.top + drawn->box.height && any >> 31 == 0; y++)
    for (int x = 0; x < drawn->box.width; x++) any |= surface_pixel(drawn, drawn->box.left, y)[x];
  return drawn->deep && any >> 31 == 0;
}

static void close_layer(Surface *target, const Surface *drawn, Run run) {
  const Layer *layer = run.step->layer;
  Surface clip = layer->clip ? clip_mask(run, drawn->box) : (Surface){0};
  const Surface *mask = layer->clip ? &clip : NULL;
  if (layer->blend == BLEND_ADD) {
    deep_add_surface(target, drawn, mask, layer->opacity);
    // pixman 0.42 gets the last four blends wrong under a mask.
  } else if (layer->blend &&
             (layer->opacity < 1 || (mask && layer->blend >= BLEND_HUE) || is_faint(drawn))) {
    deep_blend_surface(target, drawn, mask, layer->opacity, layer->blend);
  } else if (!layer->blend && (layer->opacity < 1 || drawn->deep)) {
    deep_lay_surface(target, drawn, mask, layer->opacity);
  } else {
    cairo_save(target->cr);
    pen_set_blend(target->cr, layer->blend);
    surface_paint(target->cr, drawn, mask);
    cairo_restore(target->cr);
  }
  if (mask) surface_free(&clip);
}

void tile_draw(const Plan *plan, const Bin *bin, Surface *surface) {
  Surface layers[SCENE_MAX_DEPTH + 2 * SCENE_MAX_EFFECTS + 2] = {*surface}, *target = layers;
  PixelBox box = surface->box;
  int samples = plan->device.samples;
  SampleCache cache = {.uses = &plan->costly_uses};
  cairo_set_operator(target->cr, CAIRO_OPERATOR_SOURCE);
  pen_set_color(target->cr, plan->background);
  cairo_paint(target->cr);
  // cairo would take a clear surface to stay so, and wipe out what we write there ourselves.
  cairo_surface_mark_dirty(target->surface);
  cairo_set_operator(target->cr, CAIRO_OPERATOR_OVER);
  for (size_t at = 0; at < bin->count;) {
    Run run = {&plan->steps.at[bin->at[at].step], &bin->at[at], NULL};
    while (at < bin->count && bin->at[at].step == run.first->step) at++;
    run.end = bin->at + at;
    PixelBox part = pixel_box(box_intersection(run.step->box, pixel_box_extent(box)));
    if (part.width == 0 || part.height == 0) continue;
    if (run.step->kind == STEP_OPEN) {
      *++target = surface_new(part, CAIRO_FORMAT_ARGB32);
      if (run.step->seams) surface_set_adding(target);
    } else if (run.step->kind == STEP_CLOSE) {
      if (run.step->mask)
        shaded_lay_masked(target - 1, target, &plan->steps.at[run.step->mask - 1], samples);
      else
        close_layer(target - 1, target, run);
      surface_free(target--);
    } else if (run.step->draw.paint->kind) {
      shaded_draw(target, run, part, samples, &cache);
    } else {
      marks_draw(target, run, part);
    }
  }
  sample_cache_free(&cache);
  *surface = layers[0];
}
