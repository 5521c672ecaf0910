#include "render/raster/raster.h"

#include "base/progress.h"
#include "base/threads.h"
#include "render/raster/tile.h"

// cairo's surfaces stop at 32,767 pixels, and lose accuracy well before.
enum { TILE_WIDTH = 8192 };

typedef struct {
  const Picture *picture;
  const BandSink *sink;
  Plan plan;
  int band_height;
  size_t band_count;
  Bin *bins;
  uint32_t *pixels[THREADS_MAX];
  Bytes *encoded; // By band, modulo the threads' window.
} Raster;

static void draw_band(void *context, size_t index, int thread) {
  Raster *raster = context;
  const Picture *picture = raster->picture;
  int width = picture->width;
  int top = (int)index * raster->band_height;
  int height = (int)lesser(raster->band_height, picture->height - top);
  uint32_t **pixels = &raster->pixels[thread];
  if (!*pixels) *pixels = NEW(uint32_t, (size_t)width * (size_t)raster->band_height);
  for (int left = 0; left < width; left += TILE_WIDTH) {
    Surface tile = surface_on((PixelBox){left, top, (int)lesser(TILE_WIDTH, width - left), height},
                              CAIRO_FORMAT_ARGB32, (uint8_t *)(*pixels + left), (size_t)width * 4);
    tile_draw(&raster->plan, &raster->bins[index], &tile);
    surface_free(&tile);
  }
  if (picture->proof) {
    pixels_on_white(*pixels, (size_t)width * (size_t)height);
    cmyk_proof(picture->proof, *pixels, (size_t)width * (size_t)height);
  }
  Bytes *encoded = &raster->encoded[index % threads_window()];
  encoded->count = 0;
  raster->sink->encode(raster->sink->context, (Band){*pixels, width, height}, encoded);
}

static bool deliver_band(void *context, size_t index) {
  const Raster *raster = context;
  progress_show((double)(index + 1) / (double)raster->band_count);
  return raster->sink->deliver(raster->sink->context, &raster->encoded[index % threads_window()]);
}

void raster_draw(const Picture *picture, const BandSink *sink) {
  Raster raster = {.picture = picture, .sink = sink, .band_height = raster_band_height(picture)};
  raster.band_count = (size_t)((picture->height + raster.band_height - 1) / raster.band_height);
  raster.plan =
      plan_make(picture->scene, picture_device(picture, picture->width, picture->height, true));
  plan_compile(&raster.plan, MATRIX_IDENTITY, picture->preparations);
  raster.bins = bins_fill(&raster.plan, raster.band_height, raster.band_count);
  raster.encoded = NEW(Bytes, threads_window());
  threads_for_ordered(raster.band_count, draw_band, deliver_band, &raster);
  for (size_t i = 0; i < threads_window(); i++) array_free(&raster.encoded[i]);
  for (size_t i = 0; i < THREADS_MAX; i++) memory_free(raster.pixels[i]);
  memory_free(raster.encoded);
  bins_free(raster.bins, raster.band_count);
  plan_free(&raster.plan);
}
