#include "render/raster/raster.h"

#include "base/progress.h"
#include "base/threads.h"
#include "render/raster/batches.h"
#include "render/raster/layer_paint.h"
#include "render/raster/tile.h"

// A scene, ready to be drawn band by band.
typedef struct {
  TiledPlan tiles;
  struct {
    void *pixels;
    Workspace space;
  } threads[THREADS_MAX];
} Banded;

Device picture_device(const Picture *picture, double width, double height, bool is_raster) {
  Box sheet = page_sheet(&picture->scene->page);
  double across = width / box_width(sheet), down = height / box_height(sheet);
  return (Device){{across, 0, 0, down, -sheet.left * across, -sheet.top * down},
                  {0, 0, width, height},
                  is_raster,
                  {picture->width / width, picture->height / height},
                  picture->samples,
                  paint_of_layer,
                  picture->is_deep,
                  picture->tiles,
                  NULL,
                  batches_keep};
}

typedef struct {
  const Picture *picture;
  const BandSink *sink;
  int band_height;
  size_t band_count;
  Banded art, blacks;
  Bytes *encoded; // By band, modulo the threads' window.
} Raster;

static Band band_of(const Raster *raster, Banded *banded, size_t index, int thread) {
  int width = raster->picture->width;
  int top = (int)index * raster->band_height;
  int height = (int)lesser(raster->band_height, raster->picture->height - top);
  bool is_deep = raster->picture->is_deep;
  void **pixels = &banded->threads[thread].pixels;
  size_t size = is_deep ? sizeof(Tone) : sizeof(uint32_t);
  if (!*pixels) *pixels = memory_resize(NULL, (size_t)width * (size_t)raster->band_height, size);
  const Bins *bins = &banded->tiles.bins;
  for (int col = 0; col < bins->cols; col++)
    tiled_plan_draw(&banded->tiles, col, (int)index, &banded->threads[thread].space,
                    (char *)*pixels + size * (size_t)col * (size_t)bins->width, (size_t)width);
  return (Band){*pixels, is_deep ? *pixels : NULL, width, height};
}

static void draw_band(void *context, size_t index, int thread) {
  Raster *raster = context;
  const Picture *picture = raster->picture;
  Band band = band_of(raster, &raster->art, index, thread);
  size_t count = (size_t)band.width * (size_t)band.height;
  if (picture->proof || picture->cmyk) pixels_on_white(band.pixels, count);
  if (picture->proof)
    cmyk_proof(picture->proof, band.pixels, count);
  else if (picture->blacks)
    cmyk_separate_keeping_black(picture->cmyk, band.pixels,
                                band_of(raster, &raster->blacks, index, thread).pixels, count);
  else if (picture->cmyk)
    cmyk_separate(picture->cmyk, band.pixels, count, (uint8_t *)band.pixels);
  Bytes *encoded = &raster->encoded[index % threads_window()];
  encoded->count = 0;
  raster->sink->encode(raster->sink->context, band, encoded);
}

static bool deliver_band(void *context, size_t index) {
  const Raster *raster = context;
  progress_show((double)(index + 1) / (double)raster->band_count);
  return raster->sink->deliver(raster->sink->context, &raster->encoded[index % threads_window()]);
}

static void banded_make(Banded *banded, const Raster *raster, const Scene *scene) {
  const Picture *picture = raster->picture;
  Device device = picture_device(picture, picture->width, picture->height, true);
  if ((device.batches = picture->batches)) device.tiles = NULL;
  banded->tiles = (TiledPlan){.plan = plan_make(scene, device),
                              .form = picture->is_deep ? PIXELS_DEEP : PIXELS_BYTES};
  tiled_plan_make(&banded->tiles, picture->preparations, TILE_WIDTH, raster->band_height);
}

static void banded_free(Banded *banded) {
  for (size_t i = 0; i < THREADS_MAX; i++) {
    memory_free(banded->threads[i].pixels);
    if (banded->threads[i].space.box.width) workspace_free(&banded->threads[i].space);
  }
  tiled_plan_free(&banded->tiles);
}

void raster_draw(const Picture *picture, const BandSink *sink) {
  Raster raster = {.picture = picture, .sink = sink, .band_height = raster_band_height(picture)};
  raster.band_count = (size_t)((picture->height + raster.band_height - 1) / raster.band_height);
  banded_make(&raster.art, &raster, picture->scene);
  if (picture->blacks) banded_make(&raster.blacks, &raster, picture->blacks);
  raster.encoded = NEW(Bytes, threads_window());
  threads_for_ordered(raster.band_count, draw_band, deliver_band, &raster);
  for (size_t i = 0; i < threads_window(); i++) array_free(&raster.encoded[i]);
  memory_free(raster.encoded);
  banded_free(&raster.art);
  if (picture->blacks) banded_free(&raster.blacks);
}

static void copy_band(void *context, Band band, Bytes *out) {
  (void)context;
  array_append(out, band.pixels, (size_t)band.width * (size_t)band.height * sizeof(uint32_t));
}

static bool keep_band(void *pixels, const Bytes *band) {
  array_append((Bytes *)pixels, band->at, band->count);
  return true;
}

Bytes raster_pixels(const Picture *picture) {
  Bytes pixels = {0};
  raster_draw(picture, &(BandSink){copy_band, keep_band, &pixels});
  return pixels;
}
