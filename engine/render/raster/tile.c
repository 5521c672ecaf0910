#include "render/raster/tile.h"

#include "render/pen.h"

typedef struct {
  const Step *step;
  const BinEntry *first, *end;
} Run;

// An image with its own context. The context's coordinates are the whole picture's.
typedef struct {
  PixelBox box;
  cairo_surface_t *surface;
  cairo_t *cr;
  uint8_t *data;
  size_t stride;
} Surface;

static Surface surface_on(PixelBox box, cairo_format_t format, uint8_t *data, size_t stride) {
  Surface target = {
      box, cairo_image_surface_create_for_data(data, format, box.width, box.height, (int)stride),
      NULL, data, stride};
  cairo_surface_set_device_offset(target.surface, -box.left, -box.top);
  target.cr = cairo_create(target.surface);
  return target;
}

static void surface_end(Surface *target) {
  pen_check(cairo_status(target->cr));
  cairo_destroy(target->cr);
  cairo_surface_destroy(target->surface);
}

static Surface surface_new(PixelBox box, cairo_format_t format) {
  size_t stride = (size_t)cairo_format_stride_for_width(format, box.width);
  return surface_on(box, format, NEW(uint8_t, stride * (size_t)box.height), stride);
}

static void surface_free(Surface *target) {
  surface_end(target);
  memory_free(target->data);
}

static void paint_surface(cairo_t *cr, const Surface *target, const Surface *mask) {
  cairo_surface_mark_dirty(target->surface);
  cairo_set_source_surface(cr, target->surface, 0, 0);
  if (mask)
    cairo_mask_surface(cr, mask->surface, 0, 0);
  else
    cairo_paint(cr);
  pen_set_color(cr, 0); // Lets go of the surface.
}

static void draw_items(Tracer *tracer, Run run) {
  const Step *step = run.step;
  Style style = draw_style(&step->draw, run.first->item);
  double reach = step_reach(step, style);
  for (const BinEntry *entry = run.first; entry < run.end; entry++) {
    pen_trace(tracer, step, &entry->contour, reach);
    const BinEntry *next = entry + 1;
    if (next < run.end && next->item == entry->item) continue;
    Style coming = next < run.end ? draw_style(&step->draw, next->item) : (Style){0};
    bool may_cut = (style.color & 255) == 255 && !step->draw.shapes->disjoint;
    if (step->joins && style_equal(style, coming) && !(may_cut && trace_is_tangled(tracer)))
      continue;
    pen_draw(tracer, step, style);
    reach = step_reach(step, style = coming);
  }
}

static void draw_items_on(const Surface *target, Tracer *tracer, Run run) {
  cairo_t *usual = tracer->cr;
  tracer->cr = target->cr;
  draw_items(tracer, run);
  cairo_surface_flush(target->surface);
  tracer->cr = usual;
}

static void trace_areas(Tracer *tracer, Run run) {
  for (const BinEntry *entry = run.first; entry < run.end; entry++)
    if (entry->contour.count) pen_trace(tracer, run.step, &entry->contour, 0);
}

// Raises each pixel to the coverage that the items have as one path, keeping its colour.
static void close_seams(const Surface *drawn, Tracer *tracer, Run run) {
  Surface cover = surface_new(drawn->box, CAIRO_FORMAT_A8);
  cairo_set_operator(cover.cr, CAIRO_OPERATOR_ADD);
  SWAP(tracer->cr, cover.cr);
  for (const BinEntry *entry = run.first; entry < run.end; entry++) {
    pen_trace(tracer, run.step, &entry->contour, 0);
    if (entry + 1 < run.end && (entry[1].item == entry->item || !trace_is_tangled(tracer)))
      continue;
    cairo_fill(tracer->cr);
    tracer->tangle = 0;
  }
  SWAP(tracer->cr, cover.cr);
  cairo_surface_flush(cover.surface);
  for (size_t y = 0; y < (size_t)drawn->box.height; y++) {
    for (size_t x = 0; x < (size_t)drawn->box.width; x++) {
      uint8_t *pixel = drawn->data + y * drawn->stride + 4 * x;
      unsigned has = pixel[3], needs = cover.data[y * cover.stride + x];
      if (has == 0 || has >= needs) continue;
      for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (uint8_t)((pixel[channel] * needs + has / 2) / has);
    }
  }
  surface_free(&cover);
}

static void draw_seamless(Tracer *tracer, Run run, PixelBox box) {
  Surface drawn = surface_new(box, CAIRO_FORMAT_ARGB32);
  // Where nothing overlaps, the shares of a pixel can simply be added up.
  if (run.step->seams == SEAMS_TILED) cairo_set_operator(drawn.cr, CAIRO_OPERATOR_ADD);
  draw_items_on(&drawn, tracer, run);
  if (run.step->seams == SEAMS_POSSIBLE) close_seams(&drawn, tracer, run);
  paint_surface(tracer->cr, &drawn, NULL);
  surface_free(&drawn);
}

static void draw_shaded(Tracer *tracer, Run run, PixelBox box, int samples, SampleCache *cache) {
  Surface mask = surface_new(box, CAIRO_FORMAT_A8);
  if (run.step->seams == SEAMS_TILED) cairo_set_operator(mask.cr, CAIRO_OPERATOR_ADD);
  draw_items_on(&mask, tracer, run);
  enum { SLICE = 8 * SHADE_TILE_WIDTH }; // Keeps the working set in the cache.
  for (int left = box.left, end = 0; left < box.left + box.width; left = end) {
    end = (int)lesser(left - left % SLICE + SLICE, box.left + box.width);
    PixelBox part = {left, box.top, end - left, box.height};
    Surface shaded = surface_new(part, CAIRO_FORMAT_ARGB32);
    shade_pixels(&(Shading){run.step->shader, cache, matrix_inverse(&run.step->matrix), samples,
                            part, mask.data + (left - box.left), mask.stride,
                            (uint32_t *)shaded.data, NULL});
    paint_surface(tracer->cr, &shaded, &mask);
    surface_free(&shaded);
  }
  surface_free(&mask);
}

static void open_layer(cairo_t *cr, PixelBox box) {
  cairo_save(cr);
  cairo_rectangle(cr, box.left, box.top, box.width, box.height);
  cairo_clip(cr);
  cairo_push_group(cr);
}

static void close_layer(Tracer *tracer, Run run) {
  const Layer *layer = run.step->layer;
  cairo_pop_group_to_source(tracer->cr);
  // pixman 0.42 gets these blends wrong under a mask, so the clip and the opacity go on first.
  bool masks_first = layer->blend >= BLEND_HUE;
  if (masks_first) cairo_push_group(tracer->cr);
  if (layer->clip) {
    trace_areas(tracer, run);
    cairo_clip(tracer->cr);
  }
  pen_lay_group(tracer->cr, layer->opacity, masks_first ? 0 : layer->blend);
  if (masks_first) {
    cairo_pop_group_to_source(tracer->cr);
    pen_lay_group(tracer->cr, 1, layer->blend);
  }
  cairo_restore(tracer->cr);
}

void tile_draw(const Plan *plan, const Bin *bin, int samples, PixelBox box, uint32_t *pixels,
               size_t stride) {
  Surface target = surface_on(box, CAIRO_FORMAT_ARGB32, (uint8_t *)pixels, stride * 4);
  Tracer tracer = {.cr = target.cr,
                   .view = {box.left, box.top, box.left + box.width, box.top + box.height}};
  SampleCache cache = {.uses = &plan->costly_uses};
  cairo_set_operator(target.cr, CAIRO_OPERATOR_SOURCE);
  pen_set_color(target.cr, plan->background);
  cairo_paint(target.cr);
  cairo_set_operator(target.cr, CAIRO_OPERATOR_OVER);
  for (size_t at = 0; at < bin->count;) {
    Run run = {&plan->steps.at[bin->at[at].step], &bin->at[at], NULL};
    while (at < bin->count && bin->at[at].step == run.first->step) at++;
    run.end = bin->at + at;
    PixelBox touched = pixel_box(box_intersection(run.step->box, tracer.view));
    if (touched.width == 0 || touched.height == 0) continue;
    if (run.step->kind == STEP_OPEN)
      open_layer(target.cr, touched);
    else if (run.step->kind == STEP_CLOSE)
      close_layer(&tracer, run);
    else if (run.step->draw.paint->kind)
      draw_shaded(&tracer, run, touched, samples, &cache);
    else if (run.step->seams && run.first->item != run.end[-1].item)
      draw_seamless(&tracer, run, touched);
    else
      draw_items(&tracer, run);
  }
  tracer_free(&tracer);
  sample_cache_free(&cache);
  surface_end(&target);
}
