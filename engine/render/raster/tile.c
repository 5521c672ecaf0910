#include "render/raster/tile.h"

#include "render/pen.h"

typedef struct {
  const Step *step;
  const Piece *first, *end;
} Run;

// An image with its own context. The context's coordinates are the whole picture's.
typedef struct {
  PixelBox box;
  cairo_surface_t *surface;
  cairo_t *cr;
  uint8_t *data;
  size_t stride;
} Sheet;

static Sheet sheet_on(PixelBox box, cairo_format_t format, uint8_t *data, size_t stride) {
  Sheet sheet = {
      box, cairo_image_surface_create_for_data(data, format, box.width, box.height, (int)stride),
      NULL, data, stride};
  cairo_surface_set_device_offset(sheet.surface, -box.left, -box.top);
  sheet.cr = cairo_create(sheet.surface);
  return sheet;
}

static void sheet_end(Sheet *sheet) {
  pen_check(cairo_status(sheet->cr));
  cairo_destroy(sheet->cr);
  cairo_surface_destroy(sheet->surface);
}

static Sheet sheet_new(PixelBox box, cairo_format_t format) {
  size_t stride = (size_t)cairo_format_stride_for_width(format, box.width);
  return sheet_on(box, format, NEW(uint8_t, stride * (size_t)box.height), stride);
}

static void sheet_free(Sheet *sheet) {
  sheet_end(sheet);
  memory_free(sheet->data);
}

static void lay_sheet(cairo_t *cr, const Sheet *sheet, const Sheet *mask) {
  cairo_surface_mark_dirty(sheet->surface);
  cairo_set_source_surface(cr, sheet->surface, 0, 0);
  if (mask)
    cairo_mask_surface(cr, mask->surface, 0, 0);
  else
    cairo_paint(cr);
  pen_set_color(cr, 0); // Lets go of the sheet.
}

static void draw_items(Tracer *tracer, Run run) {
  const Step *step = run.step;
  Look look = draw_look(&step->draw, run.first->item);
  double reach = step_reach(step, look);
  for (const Piece *piece = run.first; piece < run.end; piece++) {
    pen_trace(tracer, step, &piece->contour, reach);
    const Piece *next = piece + 1;
    if (next < run.end && next->item == piece->item) continue;
    Look coming = next < run.end ? draw_look(&step->draw, next->item) : (Look){0};
    if (step->joins && look_equal(look, coming)) continue;
    pen_draw(tracer, step, look);
    reach = step_reach(step, look = coming);
  }
}

static void draw_items_on(const Sheet *sheet, Tracer *tracer, Run run) {
  cairo_t *usual = tracer->cr;
  tracer->cr = sheet->cr;
  draw_items(tracer, run);
  cairo_surface_flush(sheet->surface);
  tracer->cr = usual;
}

static void trace_areas(Tracer *tracer, Run run) {
  for (const Piece *piece = run.first; piece < run.end; piece++)
    if (piece->contour.count) pen_trace(tracer, run.step, &piece->contour, 0);
}

// Raises each pixel to the coverage that the items have as one path, keeping its colour.
static void close_seams(const Sheet *drawn, Tracer *tracer, Run run) {
  Sheet cover = sheet_new(drawn->box, CAIRO_FORMAT_A8);
  SWAP(tracer->cr, cover.cr);
  trace_areas(tracer, run);
  SWAP(tracer->cr, cover.cr);
  cairo_fill(cover.cr);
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
  sheet_free(&cover);
}

static void draw_seamless(Tracer *tracer, Run run, PixelBox box) {
  Sheet drawn = sheet_new(box, CAIRO_FORMAT_ARGB32);
  // Where nothing overlaps, the shares of a pixel can simply be added up.
  if (run.step->seams == SEAMS_TILED) cairo_set_operator(drawn.cr, CAIRO_OPERATOR_ADD);
  draw_items_on(&drawn, tracer, run);
  if (run.step->seams == SEAMS_POSSIBLE) close_seams(&drawn, tracer, run);
  lay_sheet(tracer->cr, &drawn, NULL);
  sheet_free(&drawn);
}

static void draw_shaded(Tracer *tracer, Run run, PixelBox box, int samples) {
  Sheet mask = sheet_new(box, CAIRO_FORMAT_A8);
  if (run.step->seams == SEAMS_TILED) cairo_set_operator(mask.cr, CAIRO_OPERATOR_ADD);
  draw_items_on(&mask, tracer, run);
  enum { SLICE = 512 }; // Keeps the working set in the cache.
  for (int left = 0; left < box.width; left += SLICE) {
    PixelBox part = {box.left + left, box.top, box.width - left < SLICE ? box.width - left : SLICE,
                     box.height};
    Sheet shaded = sheet_new(part, CAIRO_FORMAT_ARGB32);
    shade_pixels(&(Shading){run.step->draw.paint, matrix_inverse(&run.step->matrix), samples, part,
                            mask.data + left, mask.stride, (uint32_t *)shaded.data});
    lay_sheet(tracer->cr, &shaded, &mask);
    sheet_free(&shaded);
  }
  sheet_free(&mask);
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
  Sheet sheet = sheet_on(box, CAIRO_FORMAT_ARGB32, (uint8_t *)pixels, stride * 4);
  Tracer tracer = {.cr = sheet.cr,
                   .view = {box.left, box.top, box.left + box.width, box.top + box.height}};
  cairo_set_operator(sheet.cr, CAIRO_OPERATOR_SOURCE);
  pen_set_color(sheet.cr, plan->background);
  cairo_paint(sheet.cr);
  cairo_set_operator(sheet.cr, CAIRO_OPERATOR_OVER);
  for (size_t at = 0; at < bin->count;) {
    Run run = {&plan->steps.at[bin->at[at].step], &bin->at[at], NULL};
    while (at < bin->count && bin->at[at].step == run.first->step) at++;
    run.end = bin->at + at;
    PixelBox touched = pixel_box(box_intersection(run.step->box, tracer.view));
    if (touched.width == 0 || touched.height == 0) continue;
    if (run.step->kind == STEP_OPEN)
      open_layer(sheet.cr, touched);
    else if (run.step->kind == STEP_CLOSE)
      close_layer(&tracer, run);
    else if (run.step->draw.paint->shade)
      draw_shaded(&tracer, run, touched, samples);
    else if (run.step->seams && run.first->item != run.end[-1].item)
      draw_seamless(&tracer, run, touched);
    else
      draw_items(&tracer, run);
  }
  tracer_free(&tracer);
  sheet_end(&sheet);
}
