#include "render/vector/stored_image.h"

#include <stdatomic.h>
#include <zlib.h>

#include "base/progress.h"
#include "base/threads.h"
#include "render/deflate.h"
#include "render/jpeg_bands.h"

enum { BAND = 64, MOST_SHRINK = 16, BACKDROP = 64, TILE_SIDE = 1024 };

// An SVG holds an image in strips of a few bands, and its readers limit the size of each.
enum { MOST_BAND_PIXELS = 1 << 19, LEAST_JPEG_SIDE = 64, MOST_JPEG_SIDE = 65000 };

// The most levels by which a pixel may be off, where a viewer enlarges the image without smoothing.
static const double MOST_LOSS = 2.5;

typedef struct {
  StoredImages *images;
  const Plan *plan;
  int samples;
  Coverage *coverages;   // By image. A tile has none.
  _Atomic int *steepest; // By image: the most that a tone differs from its two next neighbours.
  int first_band;        // Bands are numbered across all the images, which can then share samples.
  size_t band_count;
} Making;

static int band_at(int row, int rows) {
  return (int)floor((double)row / rows);
}

// Images are shaded BAND rows at a time, though wide ones are stored in lower bands.
static int band_of(int row) {
  return band_at(row, BAND);
}

// The part of an image in a band, with more rows after it if the image has them.
static PixelBox band_box(PixelBox box, int band, int more) {
  int top = (int)greater(box.top, band * BAND), bottom = box.top + box.height;
  if (top >= bottom || top >= (band + 1) * BAND) return (PixelBox){0};
  return (PixelBox){box.left, top, box.width, (int)lesser(bottom, (band + 1) * BAND + more) - top};
}

// Leaves `tones` unset where the mask that it returns is 0.
static uint8_t *shade_part(const Making *making, size_t index, PixelBox part, SampleCache *cache,
                           Tone *tones) {
  const StoredImage *image = &making->images->all.at[index];
  uint8_t *mask = image->repeats ? NULL : coverage_mask(&making->coverages[index], part);
  shade_into((Shading){.shader = image->shader,
                       .cache = cache,
                       .to_page = image->to_paint,
                       .samples = making->samples,
                       .box = part,
                       .mask = mask,
                       .mask_stride = (size_t)part.width},
             tones);
  return mask;
}

static int shrink_for(int steepest) {
  return (int)lesser(MOST_SHRINK, 1 + 2 * MOST_LOSS * 256 / steepest);
}

static void measure_band(void *context, size_t task, int thread) {
  (void)thread;
  const Making *making = context;
  // Out of order, so that the detail is soon found, which ends the search.
  int band = making->first_band + (int)(task * 1000003 % making->band_count);
  SampleCache cache = {.uses = &making->plan->costly_uses};
  for (size_t i = 0; i < making->images->all.count; i++) {
    const StoredImage *image = &making->images->all.at[i];
    PixelBox part = band_box(image->box, band, 1);
    if (!part.height || image->repeats || shrink_for(making->steepest[i]) == 1) continue;
    Tone *tones = memory_resize(NULL, (size_t)part.width * (size_t)part.height, sizeof(Tone));
    uint8_t *mask = shade_part(making, i, part, &cache, tones);
    int steepest = tones_steepest(tones, mask, part.width, part.height);
    for (int known = making->steepest[i];
         known < steepest && !atomic_compare_exchange_weak(&making->steepest[i], &known, steepest);)
      continue;
    memory_free(mask);
    memory_free(tones);
  }
  sample_cache_free(&cache);
}

// The tone of one pixel near the middle of a square. It keeps off the image's rim, where a paint
// has not been prepared, and would depend on the other outputs that share its preparation.
static Tone tone_amid(const StoredImage *image, PixelBox square) {
  Box all = pixel_box_extent(image->box), inner = box_grown(all, -3);
  if (box_is_empty(inner)) inner = box_at(box_center(all));
  Vec middle = box_center(pixel_box_extent(square));
  Tone tone;
  shade_into((Shading){.shader = image->shader,
                       .to_page = image->to_paint,
                       .samples = 1,
                       .box = {(int)floor(clamp(middle.x, inner.left, inner.right)),
                               (int)floor(clamp(middle.y, inner.top, inner.bottom)), 1, 1}},
             &tone);
  return tone;
}

// Where the image cannot show, it has large squares of about the right colour. A viewer that
// reduces it then mixes no foreign colour into a thin shape.
static void fill_backdrop(const StoredImage *image, PixelBox part, const uint8_t *mask,
                          Tone *tones) {
  for (int left = 0; left < part.width; left += BACKDROP) {
    PixelBox square = {part.left + left, part.top, (int)lesser(BACKDROP, part.width - left),
                       part.height};
    bool has_tone = false;
    Tone tone = {0};
    for (size_t y = 0; y < (size_t)part.height; y++) {
      size_t first = y * (size_t)part.width + (size_t)left;
      for (size_t at = first; at < first + (size_t)square.width; at++) {
        if (mask[at]) continue;
        if (!has_tone) tone = tone_amid(image, square);
        has_tone = true;
        tones[at] = tone;
      }
    }
  }
}

static void store_band(void *context, size_t task, int thread) {
  (void)thread;
  const Making *making = context;
  int band = making->first_band + (int)task;
  SampleCache cache = {.uses = &making->plan->costly_uses};
  for (size_t i = 0; i < making->images->all.count; i++) {
    const StoredImage *image = &making->images->all.at[i];
    PixelBox part = band_box(image->box, band, 0);
    if (!part.height) continue;
    Tone *tones = memory_resize(NULL, (size_t)part.width * (size_t)part.height, sizeof(Tone));
    uint8_t *mask = shade_part(making, i, part, &cache, tones);
    if (mask) fill_backdrop(image, part, mask, tones);
    for (int top = part.top, end = 0, rows = image->band_rows; top < part.top + part.height;
         top = end) {
      end = (int)lesser((band_at(top, rows) + 1) * rows, part.top + part.height);
      image_rows_encode(tones + (size_t)(top - part.top) * (size_t)part.width, part.width,
                        end - top, image->streams,
                        (size_t)(band_at(top, rows) - band_at(image->box.top, rows)));
    }
    memory_free(mask);
    memory_free(tones);
  }
  sample_cache_free(&cache);
}

static bool show_progress(void *context, size_t task) {
  progress_show(0.8 * (double)(task + 1) / (double)((const Making *)context)->band_count);
  return true;
}

static void for_each_band(Making *making, int square, ThreadTask *task) {
  int first = INT32_MAX, last = INT32_MIN;
  for (size_t i = 0; i < making->images->all.count; i++) {
    StoredImage *image = &making->images->all.at[i];
    first = (int)lesser(first, band_of(image->box.top));
    last = (int)greater(last, band_of(image->box.top + image->box.height - 1));
    if (!image->repeats)
      making->coverages[i] =
          coverage_find(making->plan, &image->uses, image->shrink, image->box, square);
  }
  making->first_band = first;
  making->band_count = (size_t)(last - first) + 1;
  threads_for_ordered(making->band_count, task, task == store_band ? show_progress : NULL, making);
  for (size_t i = 0; i < making->images->all.count; i++) memory_free(making->coverages[i].squares);
}

// With a rim, so that a viewer has pixels to interpolate between at the edge of a shape.
static void fit_box(StoredImage *image) {
  Box all = BOX_EMPTY;
  for (size_t i = 0; i < image->uses.count; i++)
    all = box_union(all, matrix_apply_box(&image->uses.at[i].to_image, image->uses.at[i].box));
  image->box = pixel_box(box_grown(
      matrix_apply_box(&(Matrix){1.0 / image->shrink, 0, 0, 1.0 / image->shrink, 0, 0}, all), 2));
}

// An image lies on the pixels of its first use. Another shares it unless that would leave it too
// coarse, or make it much larger than the two would be.
static bool can_share(const StoredImage *image, const ImageUse *use, Matrix to_pixels) {
  Matrix from_image = matrix_then(matrix_inverse(&use->to_image), to_pixels);
  Box own = matrix_apply_box(&use->to_image, use->box);
  PixelBox known = image->box;
  Box both = box_union(own, pixel_box_extent(known));
  Box shown = matrix_apply_box(&to_pixels, use->box);
  double apart = (double)known.width * known.height + box_width(shown) * box_height(shown);
  return matrix_stretch(&from_image) < 1.02 && box_width(both) * box_height(both) < 4 * apart + 1e5;
}

static void add_use(StoredImages *images, Map *latest, const Step *step, size_t index,
                    Matrix to_pixels) {
  uint32_t found = map_get(latest, (uintptr_t)step->shader);
  Box items = BOX_EMPTY;
  for (size_t item = 0; item < shapes_count(step->draw.shapes); item++)
    items = box_union(items, step_item_box(step, item));
  items = box_intersection(items, step->box);
  ImageUse use = {step, box_is_empty(items) ? step->box : items, to_pixels};
  if (found != NONE) {
    use.to_image =
        matrix_then(matrix_inverse(&step->matrix), matrix_inverse(&images->all.at[found].to_paint));
    if (!can_share(&images->all.at[found], &use, to_pixels)) found = NONE;
  }
  if (found == NONE) {
    Matrix forward = matrix_then(step->matrix, to_pixels);
    found = (uint32_t)images->all.count;
    use.to_image = to_pixels;
    array_push(&images->all,
               (StoredImage){.shader = step->shader,
                             .to_paint = matrix_inverse(&forward),
                             .shrink = 1,
                             .box = pixel_box(matrix_apply_box(&to_pixels, use.box))});
    map_put(latest, (uintptr_t)step->shader, found);
  }
  StoredImage *image = &images->all.at[found];
  PixelBox box = image->box;
  image->box =
      pixel_box(box_union(matrix_apply_box(&use.to_image, use.box), pixel_box_extent(box)));
  array_push(&image->uses, use);
  map_put(&images->by_step, index, found);
}

static void try_repeating(StoredImage *image, Plan *plan) {
  const Paint *paint = shader_paint(image->shader);
  double pixel = matrix_stretch(&image->to_paint);
  if (!paint->kind->repeating ||
      (double)image->box.width * image->box.height < 2.0 * TILE_SIDE * TILE_SIDE)
    return;
  Paint *tile = paint->kind->repeating(paint, TILE_SIDE * pixel);
  if (!tile) return;
  Shader *shader = shader_new(tile, &plan->preparations);
  object_drop(tile);
  array_push(&plan->objects, shader);
  image->shader = shader;
  image->repeats = true;
  image->to_paint = (Matrix){pixel, 0, 0, pixel, 0, 0};
  image->box = (PixelBox){0, 0, TILE_SIDE, TILE_SIDE};
}

static void choose_streams(StoredImage *image, const Picture *picture, bool alpha_apart) {
  PixelBox box = image->box;
  ShaderRun run = shader_run_new(image->shader, NULL, 1);
  const PaintBounds *bounds =
      shader_bound(&run, matrix_apply_box(&image->to_paint, pixel_box_extent(box)),
                   matrix_stretch(&image->to_paint));
  image->is_opaque = bounds->is_opaque || picture->cmyk || picture->is_spot;
  image->streams[0].cmyk = picture->cmyk;
  image->streams[0].channels = picture->cmyk                         ? CHANNELS_INKS
                               : picture->is_grey || bounds->is_grey ? CHANNELS_GREY
                                                                     : CHANNELS_COLOR;
  for (image->band_rows = BAND;
       image->band_rows > 1 && (double)image->band_rows * box.width > MOST_BAND_PIXELS;)
    image->band_rows /= 2;
  // A coarse image or a tile is small already, and JPEG would show in it.
  if (picture->quality && image->streams[0].channels == CHANNELS_COLOR && image->shrink == 1 &&
      !image->repeats && image->band_rows >= JPEG_BAND_ROWS &&
      lesser(box.width, box.height) >= LEAST_JPEG_SIDE && box.height <= MOST_JPEG_SIDE) {
    image->streams[0].quality = picture->quality;
    alpha_apart = true;
    int top = band_at(box.top, image->band_rows) * image->band_rows;
    image->box = box = (PixelBox){box.left, top, box.width, box.top + box.height - top};
  }
  if (!image->is_opaque) image->streams[alpha_apart].channels |= CHANNELS_ALPHA;
  shader_run_free(&run);
  image->band_count = (size_t)(band_at(box.top + box.height - 1, image->band_rows) -
                               band_at(box.top, image->band_rows)) +
                      1;
  for (int i = 0; i < 2; i++) image->streams[i].bands = NEW(ImageBand, image->band_count);
}

void stored_images_make(StoredImages *images, Plan *plan, const Picture *picture, Matrix to_pixels,
                        bool alpha_apart) {
  Map latest = {0}; // By shader.
  for (size_t i = 0; i < plan->steps.count; i++)
    if (plan->steps.at[i].kind == STEP_DRAW && paint_is_image(plan->steps.at[i].draw.paint))
      add_use(images, &latest, &plan->steps.at[i], i, to_pixels);
  map_free(&latest);
  size_t count = images->all.count;
  if (!count) return;
  Making making = {images, plan, picture->samples, NEW(Coverage, count), NEW(_Atomic int, count),
                   0,      0};
  for (size_t i = 0; i < count; i++) {
    fit_box(&images->all.at[i]);
    try_repeating(&images->all.at[i], plan);
    making.steepest[i] = 1;
  }
  for_each_band(&making, MOST_SHRINK, measure_band);
  for (size_t i = 0; i < count; i++) {
    StoredImage *image = &images->all.at[i];
    if (!image->repeats) {
      image->shrink = shrink_for(making.steepest[i]);
      image->to_paint =
          matrix_then((Matrix){image->shrink, 0, 0, image->shrink, 0, 0}, image->to_paint);
      fit_box(image);
    }
    choose_streams(image, picture, alpha_apart);
  }
  for_each_band(&making, 8, store_band);
  memory_free(making.coverages);
  memory_free((void *)making.steepest);
}

void image_stream_join(const ImageStream *stream, size_t first, size_t end, Bytes *out) {
  uint32_t adler = 1;
  size_t size = 8;
  int rows = 0;
  for (size_t i = first; i < end; i++) {
    size += stream->bands[i].bytes.count;
    rows += stream->bands[i].rows;
  }
  array_reserve(out, size);
  if (stream->quality) {
    for (size_t i = first; i < end; i++)
      jpeg_bands_add(out, &stream->bands[i].bytes, i - first, rows);
    array_append(out, JPEG_END, 2);
    return;
  }
  array_append(out, DEFLATE_HEAD, 2);
  for (const ImageBand *band = stream->bands + first; band < stream->bands + end; band++) {
    array_append(out, band->bytes.at, band->bytes.count);
    adler = (uint32_t)adler32_combine(adler, band->adler, (z_off_t)band->size);
  }
  array_append(out, DEFLATE_TAIL, 2);
  array_append(out, &(uint32_t){__builtin_bswap32(adler)}, 4);
}

void stored_image_free_streams(StoredImage *image) {
  for (ImageStream *stream = image->streams; stream < image->streams + 2; stream++) {
    for (size_t i = 0; stream->bands && i < image->band_count; i++)
      array_free(&stream->bands[i].bytes);
    memory_free(stream->bands);
    stream->bands = NULL;
  }
}

void stored_images_free(StoredImages *images) {
  for (size_t i = 0; i < images->all.count; i++) {
    stored_image_free_streams(&images->all.at[i]);
    array_free(&images->all.at[i].uses);
  }
  array_free(&images->all);
  map_free(&images->by_step);
}
