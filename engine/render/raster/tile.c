#include "render/raster/tile.h"

#include "paint/points.h"
#include "render/pen.h"
#include "render/raster/hidden.h"
#include "render/raster/marks.h"
#include "render/raster/sparse.h"
#include "render/raster/tile_cache.h"
#include "render/raster/tile_key.h"

// cairo's surfaces stop at 32,767 pixels, and lose accuracy well before.
enum { PLAIN_TILE_WIDTH = 8192 };

// A layer that is being drawn.
typedef struct {
  Surface *surface;
  Mask own_clip;
  const Mask *clip; // Its own, or else the nearest round it, or NULL.
} Level;

typedef struct {
  Workspace *space;
  const Plan *plan;
  SampleCache cache;
  Hidden hidden;
  Level *level;
} Tile;

typedef struct {
  Surface *target;
  const Mask *mask;
  float alpha;
} Coat;

static void lay_row(void *context, PixelBox row, const Tone *tones) {
  const Coat *coat = context;
  surface_lay_tones(coat->target, coat->mask, row, tones, coat->alpha);
}

// Lays a step's paint through the workspace's mask, but for what will not be seen, and clears it.
static void lay_paint(Tile *tile, const Step *step, PixelBox part, Surface *target, float alpha) {
  const Mask *mask = &tile->space->mask, *clip = tile->level->clip;
  for (int y = part.top; clip && y < part.top + part.height; y++) {
    uint8_t *covers = mask_at(mask, part.left, y);
    const uint8_t *inside = mask_at(clip, part.left, y);
    for (int x = 0; x < part.width; x++) covers[x] = inside[x] ? covers[x] : 0;
  }
  hidden_erase(&tile->hidden, step, mask);
  shade_pixels(&(Shading){.shader = step->shader,
                          .cache = &tile->cache,
                          .to_page = matrix_inverse(&step->matrix),
                          .samples = tile->plan->device.samples,
                          .is_deep = tile->plan->device.is_deep,
                          .box = part,
                          .mask = mask_at(mask, part.left, part.top),
                          .mask_stride = mask->stride,
                          .take = lay_row,
                          .context = &(Coat){target, mask, alpha}});
  mask_clear(mask, part);
}

// A step's paint by itself, wherever something has been laid on a surface.
static Surface *paint_over(Tile *tile, const Step *step, PixelBox part, const Surface *surface) {
  surface_find_laid(surface, &tile->space->mask, part);
  Surface *paint = workspace_surface(tile->space);
  lay_paint(tile, step, part, paint, 1);
  return paint;
}

// A shaded paint is laid once through all the items.
static void draw_shaded(Tile *tile, Run run, PixelBox part) {
  if (marks_are_one_coat(run.step)) {
    marks_cover(&tile->space->mask, run, part);
    lay_paint(tile, run.step, part, tile->level->surface,
              draw_style(&run.step->draw, run.first->item).alpha);
    return;
  }
  Surface *coats = workspace_surface(tile->space);
  marks_draw(tile->space, coats, run, part);
  surface_lay_layer(tile->level->surface, paint_over(tile, run.step, part, coats), part,
                    &(Laying){.mask = coats, .opacity = 1});
  workspace_give_back(tile->space, 2);
}

static void draw_grains(const Tile *tile, const Step *step) {
  const Surface *target = tile->level->surface;
  Groups pixels = surface_groups(target, target->box);
  points_lay(step->draw.paint, array_last(&step->shader->stages).preparation->made,
             matrix_then((Matrix){1, 0, 0, 1, target->box.left, target->box.top},
                         matrix_inverse(&step->matrix)),
             target->box.width, &pixels);
}

static void open_layer(Tile *tile, Run run, PixelBox part) {
  Level *level = ++tile->level;
  *level = (Level){.surface = workspace_surface(tile->space), .clip = level[-1].clip};
  level->surface->adds = run.step->seams;
  if (!run.step->layer->clip) return;
  level->own_clip = workspace_mask(tile->space);
  level->clip = &level->own_clip;
  marks_cover_together(level->clip, run, part);
}

static void close_layer(Tile *tile, const Step *step, PixelBox part) {
  Level *level = tile->level;
  Laying how = {step->layer->clip ? level->clip : NULL, NULL, step->layer->opacity,
                step->layer->blend};
  if (step->mask)
    how.mask = paint_over(tile, &tile->plan->steps.at[step->mask - 1], part, level->surface);
  surface_lay_layer(level[-1].surface, level->surface, part, &how);
  workspace_give_back(tile->space, how.mask ? 2 : 1);
  if (how.clip) mask_free(&level->own_clip);
  tile->level--;
}

// An effect's pixels are let go once the last tile that needs them is done.
static void count_as_drawn(const Bins *bins, Run run) {
  if (run.step->is_effect &&
      !__atomic_sub_fetch(&bins->waiting[run.first->step], 1, __ATOMIC_RELAXED))
    shader_forget(run.step->shader);
}

// The workspace lies on the tile, and holds the result.
static const Surface *composite(Workspace *space, const Plan *plan, const Bins *bins,
                                const Bin *bin) {
  Level levels[SCENE_MAX_DEPTH + 2 * SCENE_MAX_EFFECTS + 2];
  levels[0] = (Level){.surface = workspace_surface(space)};
  levels->surface->base = pixel_of(plan->background, (plan->background & 255) / 255.0);
  Tile tile = {space, plan, {.uses = &plan->costly_uses}, hidden_find(space, plan, bin), levels};
  for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end)) {
    const Step *step = run.step;
    PixelBox part = pixel_box(box_intersection(step->box, pixel_box_extent(space->box)));
    if (part.width && part.height) {
      if (step->kind == STEP_OPEN)
        open_layer(&tile, run, part);
      else if (step->kind == STEP_CLOSE)
        close_layer(&tile, step, part);
      else if (step->kind == STEP_KEPT)
        sparse_lay(step->kept, tile.level->surface, (float)step->layer->opacity);
      else if (paint_is_plain_points(step->draw.paint))
        draw_grains(&tile, step);
      else if (step->shader)
        draw_shaded(&tile, run, part);
      else
        marks_draw(space, tile.level->surface, run, part);
    }
    count_as_drawn(bins, run);
  }
  sample_cache_free(&tile.cache);
  hidden_free(&tile.hidden);
  return levels->surface;
}

// A batch is always drawn in floats, so that a frame alone matches that frame of a film.
static bool can_be_plain(const Plan *plan) {
  for (size_t i = 0; i < plan->steps.count; i++) {
    const Step *step = &plan->steps.at[i];
    if (step->kind == STEP_DRAW ? !marks_are_plain(step) : step->isolates || step->layer->is_batch)
      return false;
  }
  return rgba_is_opaque(plan->background);
}

static void paint_plain(const Plan *plan, const Bin *bin, PixelBox box, uint32_t *pixels,
                        size_t stride) {
  cairo_t *cr = pen_context_on(pixels, CAIRO_FORMAT_ARGB32, box, stride * sizeof *pixels);
  pen_set_color(cr, plan->background);
  cairo_paint(cr);
  for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end))
    marks_paint(cr, box, run);
  pen_context_free(cr);
}

void tiled_plan_make(TiledPlan *tiles, Preparations *shared, int width, int height) {
  Plan *plan = &tiles->plan;
  plan_compile(plan, MATRIX_IDENTITY, shared);
  tiles->is_plain = tiles->form == PIXELS_BYTES && can_be_plain(plan);
  tiles->bins = bins_fill(plan, tiles->is_plain ? PLAIN_TILE_WIDTH : width, height);
  if (plan->device.tiles) tiles->keys = step_keys(plan);
}

void tiled_plan_free(TiledPlan *tiles) {
  memory_free(tiles->keys);
  bins_free(&tiles->bins);
  plan_free(&tiles->plan);
}

static PixelBox tile_box(const TiledPlan *tiles, int col, int row) {
  const Bins *bins = &tiles->bins;
  PixelBox box = {col * bins->width, row * bins->height, 0, 0};
  box.width = (int)lesser(bins->width, tiles->plan.device.view.right - box.left);
  box.height = (int)lesser(bins->height, tiles->plan.device.view.bottom - box.top);
  return box;
}

const Surface *tiled_plan_composite(const TiledPlan *tiles, int col, int row, Workspace *space) {
  if (!space->box.width) {
    Box view = tiles->plan.device.view;
    *space = workspace_new((PixelBox){0, 0, (int)lesser(tiles->bins.width, view.right),
                                      (int)lesser(tiles->bins.height, view.bottom)});
  }
  workspace_move(space, tile_box(tiles, col, row));
  return composite(space, &tiles->plan, &tiles->bins, bins_at(&tiles->bins, col, row));
}

static void draw_afresh(const TiledPlan *tiles, int col, int row, Workspace *space, void *pixels,
                        size_t stride) {
  if (tiles->is_plain) {
    paint_plain(&tiles->plan, bins_at(&tiles->bins, col, row), tile_box(tiles, col, row), pixels,
                stride);
    return;
  }
  const Surface *drawn = tiled_plan_composite(tiles, col, row, space);
  if (tiles->form == PIXELS_BYTES)
    surface_read_bytes(drawn, pixels, stride);
  else
    surface_read_tones(drawn, tiles->form == PIXELS_DEEP ? UINT16_MAX : TONE_FULL, pixels, stride);
}

void tiled_plan_draw(const TiledPlan *tiles, int col, int row, Workspace *space, void *pixels,
                     size_t stride) {
  const Plan *plan = &tiles->plan;
  const Bins *bins = &tiles->bins;
  const Bin *bin = bins_at(bins, col, row);
  PixelBox box = tile_box(tiles, col, row);
  TileCache *cache = plan->device.tiles;
  size_t size = tiles->form == PIXELS_BYTES ? sizeof(uint32_t) : sizeof(Tone);
  TileRows rows = {pixels, size * (size_t)box.width, size * stride, box.height};
  Hash key = cache ? tile_key(plan, tiles->keys, bin, box, size) : (Hash){0};
  if (cache && tile_cache_read(cache, key, rows)) {
    for (Run run = bin_run(plan, bin, bin->at); run.step; run = bin_run(plan, bin, run.end))
      count_as_drawn(bins, run);
    return;
  }
  draw_afresh(tiles, col, row, space, pixels, stride);
  if (cache) tile_cache_write(cache, key, rows);
}
